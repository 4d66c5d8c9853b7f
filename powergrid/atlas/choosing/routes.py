"""The links that a board could have: between neighbours, and never across each other."""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from powergrid.atlas import plane
from powergrid.atlas.drawing.placing import CLEARING
from powergrid.atlas.drawing.sheet import MapSheet

Pair: TypeAlias = tuple[int, int]


class Route(NamedTuple):
    #: On the sheet.
    length: float
    #: The share of it that is over the sea.
    wet: float
    #: Its length, and more if it leaves the land or brushes past a city.
    effort: float


def possible(sheet: MapSheet) -> dict[Pair, Route]:
    spots = sheet.spots
    number = {tuple(spot): n for n, spot in enumerate(spots)}
    edges = shapely.delaunay_triangles(shapely.MultiPoint(spots), only_edges=True)
    ends = shapely.get_coordinates(edges).reshape(-1, 2, 2)
    pairs = sorted((min(p), max(p)) for p in ([number[tuple(e)] for e in edge] for edge in ends))
    ends = spots[pairs]
    along = np.asarray(shapely.points(np.linspace(ends[:, 0], ends[:, 1], 24, axis=1)[:, 2:-2]))
    dry = _within(along, sheet.areas("countries")) & ~_within(along, sheet.areas("lakes"))
    home = sheet.home()
    inland = _within(along, [home]) if home else dry
    routes = {}
    for n, pair in enumerate(pairs):
        (a, b), wet, away = ends[n], 1 - float(dry[n].mean()), 1 - float(inland[n].mean())
        nearest = plane.to_segment(np.delete(spots, pair, axis=0), a, b, CLEARING).min()
        length = float(np.hypot(*(b - a)))
        effort = length * (1 + 1.2 * wet + 0.8 * away + 3 * max(0.0, 1.1 - nearest))
        routes[pair] = Route(length, wet, effort)
    return routes


def _within(points: np.ndarray, shapes: list[BaseGeometry]) -> np.ndarray:
    inside = shapely.STRtree(points.ravel()).query(np.array(shapes, object), "contains")[1]
    return np.isin(np.arange(points.size), inside).reshape(points.shape)


def tree(pairs: Iterable[Pair], count: int) -> list[Pair]:
    """Those of the pairs, taken in order, that join cities not yet joined."""
    group, kept = list(range(count)), []
    for a, b in pairs:
        if (old := group[a]) != (new := group[b]):
            group = [new if g == old else g for g in group]
            kept.append((a, b))
    return kept


def among(cities: Iterable[int], routes: dict[Pair, Route]) -> list[Pair]:
    """The routes between these cities, easiest first."""
    pairs = (pair for pair in combinations(sorted(cities), 2) if pair in routes)
    return sorted(pairs, key=lambda pair: routes[pair].effort)
