"""Cities and links, and the cheapest connections among the regions in play."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct

from powergrid.rules.ruleset import Overrides

if TYPE_CHECKING:
    import networkx as nx


class City(NamedTuple):
    name: str
    region: str


class Link(NamedTuple):
    a: str
    b: str
    cost: int


class Board(Struct, frozen=True, cache_hash=True):
    """A map as the rules see it, with no geometry."""

    title: str
    regions: tuple[str, ...]
    cities: tuple[City, ...]
    links: tuple[Link, ...]
    #: The rule numbers that this board changes; a later entry wins.
    overrides: tuple[Overrides, ...] = ()

    def islands(self, regions: Iterable[str] | None = None) -> list[set[str]]:
        """The groups of cities that are linked without leaving these regions, largest first."""
        import networkx as nx

        graph = _graph(self, self.regions if regions is None else regions)
        return sorted(nx.connected_components(graph), key=lambda g: (-len(g), min(g)))


class Area:
    """The part of a board that is in play. Its cities are numbered in the board's order."""

    __slots__ = ("_graph", "board", "distance", "index", "link_costs", "links", "names", "regions")

    def __init__(self, board: Board, regions: tuple[str, ...]) -> None:
        self.board = board
        self.regions = regions
        self._graph = _graph(board, regions)
        self.names: tuple[str, ...] = tuple(self._graph)
        self.index = {name: i for i, name in enumerate(self.names)}
        self.links = tuple(k for k in board.links if k.a in self.index and k.b in self.index)
        #: By numbered city, what its own links cost, ascending.
        self.link_costs = tuple(
            tuple(sorted(int(link["cost"]) for link in self._graph[name].values()))
            for name in self.names
        )
        #: `distance[a][b]` is what the cheapest path between two numbered cities costs.
        self.distance: Mapping[int, tuple[int, ...]] = _Distances(self._graph)

    def route(self, start: str, end: str) -> tuple[str, ...]:
        """The cities along a cheapest path, both ends included."""
        import networkx as nx

        return tuple(nx.dijkstra_path(self._graph, start, end, weight="cost"))

    def __reduce__(self) -> tuple[Any, ...]:
        return area_of, (self.board, self.regions)


@lru_cache(maxsize=64)
def area_of(board: Board, regions: tuple[str, ...]) -> Area:
    """The one `Area` shared by all games on these linked regions, so paths are found only once."""
    return Area(board, regions)


class _Distances(dict[int, tuple[int, ...]]):
    """Rows are computed when first asked for: on a large board most never are."""

    def __init__(self, graph: "nx.Graph[str]") -> None:
        self._graph = graph
        self._names = tuple(graph)

    def __missing__(self, city: int) -> tuple[int, ...]:
        import networkx as nx

        costs = nx.single_source_dijkstra_path_length(self._graph, self._names[city], weight="cost")
        row = self[city] = tuple(int(costs[name]) for name in self._names)
        return row


def _graph(board: Board, regions: Iterable[str]) -> "nx.Graph[str]":
    import networkx as nx  # slow to import, and the menu can do without it

    wanted = set(regions)
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(city.name for city in board.cities if city.region in wanted)
    graph.add_weighted_edges_from(
        (link for link in board.links if link.a in graph and link.b in graph), weight="cost"
    )
    return graph
