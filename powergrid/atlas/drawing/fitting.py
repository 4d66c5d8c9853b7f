"""Fits a place into the window as it is, before any stretching."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from powergrid.atlas import plane, world
from powergrid.atlas.globe import Projection
from powergrid.atlas.world import Floats
from powergrid.maps.starter import TILE

#: The room for a board in the smallest window, upright and lying.
_WINDOWS = np.array([(600.0, 720.0), (880.0, 520.0)])
_LAND_MARGIN = 16
_CITY_MARGIN = 42
#: Where the land is made up around the cities, it needs room beyond them.
_OPEN_MARGIN = 68
#: The area that a city has on Germany.
_AMPLE = 6600
#: A land with less is widened by this much at most, and its cities are drawn that much smaller.
_WIDENING = 1.3
_SHRINKING = 1.06
#: More cities than this get a larger sheet, and so are drawn smaller.
_CITIES_IN_WINDOW = 44
#: On a sheet more than so many times the window, names show only when the player zooms in.
_NAMES_VANISH = 1.4
_MOST_WITH_NAMES = 100
_DETAIL = 0.25
#: Map pixels to one of the window, so that whole numbers are exact enough.
SCALE = 3
_TILE = TILE // SCALE


class Framing(NamedTuple):
    view: Projection
    middle: tuple[float, float]
    scale: tuple[float, float]
    size: tuple[float, float]

    def points(self, points: Floats) -> Floats:
        return self._scaled(self.view.flat(points))

    def area(self, shape: BaseGeometry) -> BaseGeometry:
        """With corners close enough together for it to be bent."""
        flat = self.view.flatten(shape, _DETAIL / max(self.scale))
        fitted = shapely.transform(flat, self._scaled)
        fitted = fitted if fitted.is_valid else fitted.buffer(0)  # quicker than `plane.mended`
        if not (frame := shapely.box(0, 0, *self.size)).contains(fitted.envelope):
            fitted = shapely.MultiPolygon(plane.polygons(fitted & frame))
        return fitted.segmentize(4)

    def in_view(self, layer: world.Layer) -> list[BaseGeometry]:
        reach = np.abs(self.middle) + np.divide(self.size, self.scale) / 2
        window, shapes = self.view.window(np.hypot(*reach)), world.layer(layer)
        parts, owners = shapely.get_parts(shapes, return_index=True)
        shapely.prepare(window)
        near = shapely.intersects(window, shapely.envelope(parts))
        parts, owners = parts[near], owners[near]
        partly = ~shapely.contains(window, shapely.envelope(parts))
        parts[partly] = shapely.intersection(parts[partly], window)
        if layer == "rivers":
            return list(parts)
        groups = (parts[owners == owner] for owner in np.unique(owners))
        return [shapely.MultiPolygon([p for s in g for p in plane.polygons(s)]) for g in groups]

    def _scaled(self, flat: Floats) -> Floats:
        return np.asarray((flat - self.middle) * self.scale + np.divide(self.size, 2))


@lru_cache(maxsize=2)
def areas(fit: Framing, layer: world.Layer) -> list[BaseGeometry]:
    """Kept, as choosing a board and drawing it both ask."""
    return [area for area in map(fit.area, fit.in_view(layer)) if area.area]


def fit(cities: Floats, land: BaseGeometry | None) -> Framing:
    coast = shapely.get_coordinates(land)
    view = Projection.over(np.concatenate([cities, coast]))
    cities, coast = view.flat(cities), view.flat(coast)
    points = np.concatenate([cities, coast])
    middle = (points.min(axis=0) + points.max(axis=0)) / 2

    def scales(size: Floats) -> Floats:
        """The largest, across and down, at which all is on the sheet."""
        parts = (
            [(cities, _CITY_MARGIN), (coast, _LAND_MARGIN)] if land else [(cities, _OPEN_MARGIN)]
        )
        reaches = ((np.abs(part - middle).max(axis=0), margin) for part, margin in parts)
        return np.asarray(np.min([(size / 2 - m) / np.maximum(r, 0.5) for r, m in reaches], axis=0))

    size = max(_WINDOWS, key=lambda window: scales(window).min() * window.prod() ** 0.8)
    zoom, widening = math.sqrt(max(1, len(cities) / _CITIES_IN_WINDOW)), 1.15
    if len(cities) <= _MOST_WITH_NAMES:
        zoom = min(zoom, _NAMES_VANISH)
    if land:
        area = shapely.transform(land, view.flat).area
        lacking = max(1, len(cities) * _AMPLE / (area * scales(size).min() ** 2))
        zoom = max(zoom, min((lacking / 2.4) ** 0.3, _SHRINKING))
        widening = min(max(1, lacking / 2) ** 0.25, _WIDENING)
    size = size * zoom // _TILE * _TILE
    scale = np.minimum(scales(size), scales(size).min() * widening)
    return Framing(view, tuple(middle.tolist()), tuple(scale.tolist()), tuple(size.tolist()))
