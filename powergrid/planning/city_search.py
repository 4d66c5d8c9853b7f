"""The cheapest set of so many cities, by branch and bound.

Always adding the cheapest next city overpays in most positions. The problem is NP-hard (it is the
k-minimum spanning tree), so the work is bounded: where it runs out, which takes nine or more
cities at once or a first turn on a board of hundreds, the best set found by then is the answer.
"""

from collections.abc import Iterable, Sequence
from math import inf

from powergrid.planning.routes import cheapest_order, open_sites
from powergrid.rules import CLOSED, Build, Table
from powergrid.rules.sites import (
    add_houses,
    building_price,
    fresh_starts,
    only_starts_allowed,
    second_starts,
)

#: Candidate cities looked at in one search, summed over its nodes.
WORK = 60_000
#: A search chooses among this many sites nearest to the network or to a first city.
_NEAREST = 42
#: First cities tried.
_STARTS = 42
_SECOND_STARTS = 8

_Site = tuple[int, int]  # links from the tree so far, numbered city
_Root = tuple[tuple[int, ...], int, Sequence[int]]  # a start if any, its price, links from there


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
    if only_starts_allowed(table) and (n > 1 or table.cities[seat]):
        return None
    reach, starts = table.reach[seat], fresh_starts(table, seat)
    roots: list[_Root] = [((), 0, reach)] if reach else []
    for city in _likely_starts(table, starts, forced):
        row = area.distance[city]
        roots.append(((city,), starts[city], [*map(min, row, reach)] if reach else row))
    search = _Search(table, sites, frozenset(forced), n, budget)
    search.run(roots, work)
    if not search.best:
        return None
    return tuple(
        leg.city for leg in cheapest_order(table, seat, (area.names[c] for c in search.best))
    )


def cheapest_build(
    table: Table, seat: int, n: int, work: int = WORK, budget: float = inf
) -> Build | None:
    """As `cheapest_cities`, but beginning a second network where that is cheaper."""
    cities = cheapest_cities(table, seat, n, budget=budget, work=work)
    builds = [] if cities is None else [Build(cities)]
    # With no network yet, its first city is the one that would be chosen anyway.
    first = () if table.cities[seat] else (cities or cheapest_cities(table, seat, 1) or ())[:1]
    starts = second_starts(table, seat, [table.area.index[city] for city in first])
    for start in _likely_starts(table, starts, [])[:_SECOND_STARTS] if n > len(first) else ():
        trial, begun = table.copy(), (*first, table.area.names[start])
        left = budget - add_houses(trial, seat, begun, begun[-1])
        if left < 0:
            continue
        rest = cheapest_cities(
            trial, seat, n - len(begun), budget=left, work=work // _SECOND_STARTS
        )
        if rest is not None and len(table.cities[seat]) + n <= table.rules.most_cities:
            builds.append(Build(begun + rest, begun[-1]))
    return min(
        builds, key=lambda b: building_price(table, seat, b.cities, b.new_network), default=None
    )


def _likely_starts(table: Table, starts: Iterable[int], forced: list[int]) -> list[int]:
    """Cities to begin in, the likeliest first; but one that saves a higher toll before others."""
    area, starts = table.area, list(starts)
    if chosen := [city for city in forced if city in starts]:
        saved = max(area.sites[city].toll for city in chosen)
        better = [city for city in starts if area.sites[city].toll > saved]
        starts = better + [city for city in chosen if area.sites[city].toll == saved][:1]
        starts += [city for city in chosen if area.island and city not in starts]
    elif forced:
        starts = sorted(starts, key=area.distance[forced[0]].__getitem__)[:_STARTS]
    else:
        starts = sorted(starts, key=lambda city: sum((area.link_costs[city] * 3)[:3]))[:_STARTS]
    return sorted(starts, key=lambda city: -area.sites[city].toll)


class _Search:
    """Takes or leaves the site nearest to the tree, so each set is met once, in Prim's order."""

    def __init__(
        self, table: Table, house: dict[int, int], forced: frozenset[int], n: int, budget: float
    ) -> None:
        self.distance = table.area.distance
        self.house = house
        self.cheapest_house = min(house.values())
        self.forced = forced
        self.n = n
        #: By site, the least that a link from any other site costs.
        self.shortest = [costs[0] if costs else 0 for costs in table.area.link_costs]
        self.best: tuple[int, ...] = ()
        self.price = min(budget + 1, CLOSED)
        self.highest_toll = max(site.toll for site in table.area.sites)
        self.work = 0

    def run(self, roots: list[_Root], work: int) -> None:
        problems = []
        tried: set[int] = set()
        keep, farthest = max(_NEAREST, self.n), self.price - self.n * self.cheapest_house
        farthest += self.highest_toll  # which a start saves
        for tree, price, reach in roots:
            tried.update(tree)
            sites = sorted(
                [(reach[c], c) for c in self.house if c not in tried and reach[c] < farthest]
            )
            sites[keep:] = [site for site in sites[keep:] if site[1] in self.forced]
            if not self.forced.issubset([*tree, *(city for _, city in sites)]):
                continue
            problems.append((tree, price, sites))
            self._greedy(*problems[-1])
        if len(self.house) <= _NEAREST and len(self.house) ** 2 < work:
            self._tighten()
        self.work = work
        for problem in problems:
            self._branch(*problem)

    def _tighten(self) -> None:
        for city in self.house:
            row = self.distance[city]
            self.shortest[city] = min([row[c] for c in self.house if c != city], default=0)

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
        if owed:
            farthest = max(d for d, c in sites if c in forced)
            if price + farthest + missing * min([house[c] for _, c in sites]) >= self.price:
                return
        for i, (links, city) in enumerate(sites):
            rest.remove(floors[i])
            if self.work < 0 or len(rest) < missing - 1:
                return
            paid, to_come = price + links + house[city], sum(rest[: missing - 1])
            if price + links + self.cheapest_house + to_come >= self.price:
                return  # the sites after this one are no nearer
            if paid + to_come < self.price:
                others = self._after(city, sites[i + 1 :]) if missing > 1 else []
                self._branch((*tree, city), paid, others)
            if city in forced:
                return
