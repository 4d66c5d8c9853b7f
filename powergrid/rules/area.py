"""The part of a board that is in play: its cities' slots, and the cheapest ways between them."""

from functools import lru_cache
from typing import Any

from msgspec import Struct

from powergrid.rules.board import Board
from powergrid.rules.fuel import NO_FUEL, Fuels
from powergrid.rules.memo import Memo
from powergrid.rules.plants import Kind

#: Stands for the price of a house that has no room, and of a way that does not exist.
CLOSED = 1 << 29
_SlotPrices = Memo[tuple[int, ...], int]


class Site(Struct, frozen=True):
    """What holds in one city."""

    #: The price of each slot, in the order that they are taken.
    slots: tuple[int, ...]
    #: How many of them are open in Steps 1, 2 and 3.
    open: tuple[int, int, int] = (1, 2, 3)
    #: Whether a network may begin here.
    start: bool = True
    #: What a way pays for entering the city.
    toll: int = 0
    #: What a house here saves on each token of a fuel.
    rebate: Fuels = NO_FUEL
    #: A house here gives no permit for plants of these kinds.
    no_permit: frozenset[Kind] = frozenset()

    def open_slots(self, step: int) -> tuple[int, ...]:
        return self.slots[: self.open[step - 1]]


class Land(Struct, frozen=True, cache_hash=True):
    """All that the rules say about building on a board."""

    usual: Site
    special: tuple[tuple[str, Site], ...] = ()
    #: The most that the way to a city costs, also where there is none.
    link_cap: int | None = None
    #: What a player's first city on a further island costs on top of its slot.
    island_fee: int | None = None

    @property
    def needs_links(self) -> bool:
        """Whether every city of the board must be linked to the others."""
        return self.link_cap is None and self.island_fee is None


class Area:
    """Get one from `area_of`. Its cities are numbered in the board's order."""

    __slots__ = (
        "_graph", "_slot_prices", "board", "distance", "index", "island", "land", "link_costs",
        "links", "names", "regions", "room", "sites",
    )  # fmt: skip

    def __init__(self, board: Board, regions: tuple[str, ...], land: Land) -> None:
        import networkx as nx  # slow to import, and the menu can do without it

        self.board, self.regions, self.land = board, regions, land
        wanted, special = set(regions), dict(land.special)
        self.names = tuple(city.name for city in board.cities if city.region in wanted)
        self.index = {name: i for i, name in enumerate(self.names)}
        self.links = tuple(k for k in board.links if k.a in self.index and k.b in self.index)
        self.sites = tuple(special.get(name, land.usual) for name in self.names)
        #: By Step from 0 and by city, the houses that it holds.
        self.room = tuple(tuple(len(s.open_slots(n)) for s in self.sites) for n in (1, 2, 3))
        self._slot_prices: dict[tuple[int, int], list[_SlotPrices]] = {}

        # A step along a link pays the toll of the city that it enters.
        self._graph: nx.DiGraph[int] = nx.DiGraph()
        self._graph.add_nodes_from(range(len(self.names)))
        costs: list[list[int]] = [
            [] if land.link_cap is None else [land.link_cap] for _ in self.names
        ]
        for link in self.links:
            a, b = self.index[link.a], self.index[link.b]
            for start, end in (a, b), (b, a):
                self._graph.add_edge(start, end, cost=link.cost + self.sites[end].toll)
                costs[start].append(link.cost)
        #: By city, what its own links cost, ascending.
        self.link_costs = tuple(tuple(sorted(own)) for own in costs)
        #: `distance[a][b]` is what the cheapest way between two cities costs, apart from their
        #: own tolls, or `CLOSED`. It is the same in both directions. On a large board most rows
        #: are never asked for.
        self.distance = Memo(self._distances_from)
        #: By city, the number of its island; empty unless there are several to pay a fee for.
        self.island: tuple[int, ...] = ()
        if land.link_cap is None and len(groups := board.islands(regions)) > 1:
            number = {name: n for n, group in enumerate(groups) for name in group}
            self.island = tuple(number[name] for name in self.names)

    def route(self, start: str, end: str) -> tuple[str, ...]:
        """The cities along the way that is paid for, both ends included; () if no links are."""
        import networkx as nx

        a, b = self.index[start], self.index[end]
        try:
            cost, way = nx.bidirectional_dijkstra(self._graph, a, b, weight="cost")
        except nx.NetworkXNoPath:
            return ()
        capped = cost - self.sites[b].toll > self.distance[a][b]
        return () if capped else tuple(self.names[city] for city in way)

    def slot_prices(self, seat: int, step: int) -> list[_SlotPrices]:
        """By city and by the houses in it, this seat's slot and the toll together, or `CLOSED`.

        Where all cities are alike there is only one entry.
        """
        if (found := self._slot_prices.get((seat, step))) is None:
            sites = self.sites if self.land.special else [self.land.usual]
            found = [_slot_prices(seat, site.open_slots(step), site.toll) for site in sites]
            self._slot_prices[seat, step] = found
        return found

    def _distances_from(self, city: int) -> tuple[int, ...]:
        import networkx as nx

        most = CLOSED if self.land.link_cap is None else self.land.link_cap
        costs = nx.single_source_dijkstra_path_length(self._graph, city, weight="cost")
        row = [most] * len(self.sites)
        for other, cost in costs.items():
            row[other] = min(int(cost) - self.sites[other].toll, most)
        row[city] = 0
        return tuple(row)

    def __reduce__(self) -> tuple[Any, ...]:
        return area_of, (self.board, self.regions, self.land)


@lru_cache(maxsize=64)
def area_of(board: Board, regions: tuple[str, ...], land: Land) -> Area:
    """The one `Area` shared by all games on these regions, so that ways are found only once."""
    return Area(board, regions, land)


@lru_cache(maxsize=512)
def _slot_prices(seat: int, slots: tuple[int, ...], toll: int) -> _SlotPrices:
    def price(houses: tuple[int, ...]) -> int:
        return CLOSED if seat in houses or len(houses) >= len(slots) else slots[len(houses)] + toll

    return Memo(price)
