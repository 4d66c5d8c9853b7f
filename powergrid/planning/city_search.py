"""The cheapest set of so many cities, by branch and bound.

Always adding the cheapest next city overpays in most positions. The problem is NP-hard (it is the
k-minimum spanning tree), so the work is bounded: where it runs out, which takes nine or more
cities at once or a first turn on a board of hundreds, the best set found by then is the answer.
"""

from collections.abc import Iterable, Sequence
from math import inf

from powergrid.planning.routes import cheapest_order, needs_empty_city, open_sites
from powergrid.rules import Table

#: Candidate cities looked at in one search, summed over its nodes.
WORK = 60_000
#: A search chooses among this many sites nearest to the network or to a first city.
_NEAREST = 42
#: First cities tried.
_STARTS = 42

_Site = tuple[int, int]  # links from the tree so far, numbered city


def cheapest_cities(
    table: Table,
    seat: int,
    n: int,
    including: Iterable[str] = (),
    *,
    budget: float = inf,
    work: int = WORK,
) -> tuple[str, ...] | None:
    """The cheapest `n` cities to build, `including` among them, in paying order.

    None if the seat cannot build so many, however rich it were, or not within `budget`.
    """
    area, sites = table.area, open_sites(table, seat)
    forced = [area.index[name] for name in dict.fromkeys(including)]
    room = min(len(sites), table.rules.most_cities - len(table.cities[seat]))
    if not len(forced) <= n <= room or any(city not in sites for city in forced):
        return None
    if n == 0:
        return ()
    search = _Search(table, sites, frozenset(forced), n, budget)
    if table.reach[seat]:
        search.run([((), table.reach[seat])], work)
    else:
        starts = _first_cities(table, seat, sites, forced)
        search.run([((city,), area.distance[city]) for city in starts], work)
    if not search.best:
        return None
    return tuple(
        leg.city for leg in cheapest_order(table, seat, (area.names[c] for c in search.best))
    )


def _first_cities(table: Table, seat: int, sites: dict[int, int], forced: list[int]) -> list[int]:
    """Cities of which every allowed set holds one, the likeliest first."""
    starts = [c for c in sites if not (table.houses[c] and needs_empty_city(table, seat))]
    if chosen := [city for city in forced if city in starts]:
        return chosen[:1]
    if forced:
        return sorted(starts, key=table.area.distance[forced[0]].__getitem__)[:_STARTS]
    links = table.area.link_costs
    return sorted(starts, key=lambda city: sum((links[city] * 3)[:3]))[:_STARTS]


class _Search:
    """Takes or leaves the site nearest to the tree, so each set is met once, in Prim's order."""

    def __init__(
        self, table: Table, house: dict[int, int], forced: frozenset[int], n: int, budget: float
    ) -> None:
        self.distance = table.area.distance
        self.house = house
        self.forced = forced
        self.n = n
        #: By site, the least that a link from any other site costs.
        self.shortest = {city: min(table.area.link_costs[city], default=0) for city in house}
        self.best: tuple[int, ...] = ()
        self.price = budget + 1
        self.work = 0

    def run(self, roots: list[tuple[tuple[int, ...], Sequence[int]]], work: int) -> None:
        """Search from each root: a first city, if one is needed, and the links from there."""
        problems = []
        tried: set[int] = set()
        keep, farthest = max(_NEAREST, self.n), self.price - self.n * min(self.house.values())
        for tree, reach in roots:
            tried.update(tree)
            sites = sorted(
                [(reach[c], c) for c in self.house if c not in tried and reach[c] < farthest]
            )
            sites[keep:] = [site for site in sites[keep:] if site[1] in self.forced]
            if not self.forced.issubset([*tree, *(city for _, city in sites)]):
                continue
            problems.append((tree, sum(self.house[city] for city in tree), sites))
            self._greedy(*problems[-1])
        if len(self.house) <= _NEAREST and len(self.house) ** 2 < work:
            self._tighten()
        self.work = work
        for problem in problems:
            self._branch(*problem)

    def _tighten(self) -> None:
        for city in self.house:
            row = self.distance[city]
            self.shortest[city] = min((row[c] for c in self.house if c != city), default=0)

    def _greedy(self, tree: tuple[int, ...], price: int, sites: list[_Site]) -> None:
        """A first answer, to prune by: the cheapest next city each time."""
        house = self.house
        while len(tree) < self.n and sites:
            owed = self.forced and [site for site in sites if site[1] in self.forced]
            _, links, city = min([(d + house[c], d, c) for d, c in owed or sites])
            tree, price = (*tree, city), price + links + house[city]
            sites = self._after(city, [site for site in sites if site[1] != city])
        if len(tree) == self.n and price < self.price and self.forced.issubset(tree):
            self.best, self.price = tree, float(price)

    def _after(self, city: int, sites: list[_Site]) -> list[_Site]:
        row = self.distance[city]
        return sorted([(d if d < row[c] else row[c], c) for d, c in sites])

    def _branch(self, tree: tuple[int, ...], price: int, sites: list[_Site]) -> None:
        house, shortest, forced = self.house, self.shortest, self.forced
        missing = self.n - len(tree)
        owed = len(forced.difference(tree))
        if owed > missing:
            return
        if not missing:
            if price < self.price:
                self.best, self.price = tree, float(price)
            return
        if owed == missing:
            sites = [site for site in sites if site[1] in forced]
        self.work -= len(sites)
        floors = [house[c] + (d if d < shortest[c] else shortest[c]) for d, c in sites]
        rest = sorted(floors)
        farthest = max(d for d, c in sites if c in forced) if owed else 0
        if price + farthest + missing * min([house[c] for _, c in sites], default=0) >= self.price:
            return
        for i, (links, city) in enumerate(sites):
            rest.remove(floors[i])
            if self.work < 0 or len(rest) < missing - 1:
                return
            paid = price + links + house[city]
            if paid + sum(rest[: missing - 1]) < self.price:
                others = self._after(city, sites[i + 1 :]) if missing > 1 else []
                self._branch((*tree, city), paid, others)
            if city in forced:
                return
