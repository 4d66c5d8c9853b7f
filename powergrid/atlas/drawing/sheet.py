"""A place as it is drawn: fitted into the window, and stretched where cities are crowded."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from powergrid.atlas import plane, world
from powergrid.atlas.drawing import fitting, stretching
from powergrid.atlas.world import Floats

_SAME_SPOT = 0.02
#: No stretching could part cities that are nearer than this, so they are first pushed apart.
_TOUCHING = 8


class MapSheet:
    """Carries positions and shapes to where they are drawn."""

    def __init__(
        self, cities: Floats, land: BaseGeometry | None, pairs: Sequence[tuple[int, int]] = ()
    ) -> None:
        self._fit = fitting.fit(cities, land)
        self._home = self._fit.area(land) if land else None
        self.size = np.array(self._fit.size)
        self.frame = shapely.box(0, 0, *self.size)
        self._mesh = stretching.Mesh(self.size)
        spots = _pushed_apart(_parted(self._fit.points(cities), pairs))
        #: Where the cities are.
        self.spots = self._mesh.make_room(spots, self._home)

    def follow(self, spots: Floats) -> None:
        """Move the cities, and bend the land along with them."""
        self._mesh.drag(self.spots, spots)
        self.spots = spots

    def home(self) -> BaseGeometry | None:
        """The land that was asked for, lakes and all."""
        return self._home and self._bent(self._home)

    def areas(self, layer: world.Layer) -> list[BaseGeometry]:
        return [self._bent(shape) for shape in fitting.areas(self._fit, layer)]

    def rivers(self) -> list[Floats]:
        lines = shapely.transform(np.array(self._fit.in_view("rivers"), object), self._fit.points)
        inside = shapely.get_parts(shapely.intersection(lines, self.frame))
        smooth = (plane.rounded_off(shapely.get_coordinates(s), 1) for s in inside if s.length > 4)
        dense = (shapely.LineString(line).segmentize(4) for line in smooth)
        return [self._mesh.carry(shapely.get_coordinates(line)) for line in dense]

    def _bent(self, shape: BaseGeometry) -> BaseGeometry:
        bent = shapely.transform(shape, self._mesh.carry)
        return bent if bent.is_valid else bent.buffer(0)


def _pushed_apart(spots: Floats) -> Floats:
    for _ in range(20):
        apart = plane.distances(spots)[..., None]
        push = np.maximum(_TOUCHING - apart, 0) / (apart + 1e-9)
        spots = spots + ((spots[:, None] - spots) * push).sum(axis=1) / 4
    return spots


def _parted(spots: Floats, pairs: Sequence[tuple[int, int]]) -> Floats:
    """Cities on one spot are set in a ring, each towards the cities that it is linked to."""
    spots, done = spots.copy(), set[int]()
    for row in plane.distances(spots) < _SAME_SPOT:
        group = [int(n) for n in np.flatnonzero(row) if n not in done]
        if len(group) < 2:
            continue
        done.update(group)
        middle = spots[group].mean(axis=0)
        pull = np.array([spots[n] - middle for n in group]) * 0.01
        for a, b in [*pairs, *(pair[::-1] for pair in pairs)]:
            if a in group and b not in group:
                pull[group.index(a)] += (spots[b] - middle) / (math.dist(spots[b], middle) + 1e-6)
        pull -= pull.mean(axis=0)
        wish = np.arctan2(pull[:, 1], pull[:, 0])
        ring = np.argsort(np.argsort(wish, kind="stable")) * math.tau / len(group)
        ring += np.angle(np.exp(1j * (wish - ring)).sum())
        spots[group] = middle + 9 * math.sqrt(len(group)) * np.stack(
            [np.cos(ring), np.sin(ring)], 1
        )
    return spots
