"""A map as the rules see it: cities, links and the rules that it sets."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from powergrid.rules.declaration import Clause


class City(NamedTuple):
    name: str
    region: str


class Link(NamedTuple):
    a: str
    b: str
    cost: int


class Board(Struct, frozen=True, cache_hash=True):
    title: str
    regions: tuple[str, ...]
    cities: tuple[City, ...]
    links: tuple[Link, ...]
    #: Its own rules, in place of the edition's.
    clauses: tuple[Clause, ...] = ()

    def islands(self, regions: Iterable[str] | None = None) -> list[set[str]]:
        """The groups of cities that are linked without leaving these regions, largest first."""
        wanted = set(self.regions if regions is None else regions)
        names = [city.name for city in self.cities if city.region in wanted]
        return sorted(linked_groups(names, self.links), key=lambda g: (-len(g), min(g)))


def linked_groups(cities: Iterable[str], links: Iterable[Link]) -> list[set[str]]:
    """These cities, grouped by the links among them."""
    import networkx as nx  # slow to import, and the menu can do without it

    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(cities)
    graph.add_edges_from((a, b) for a, b, _ in links if a in graph and b in graph)
    return list(nx.connected_components(graph))
