"""Distances on the Earth, and flat pictures of a part of it."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from powergrid.atlas.plane import polygons
from powergrid.atlas.world import Floats

EARTH_KM = 6371.0
KM_PER_DEGREE = EARTH_KM * math.pi / 180


def distance(a: Floats, b: Floats) -> Floats:
    """In kilometres, between longitudes and latitudes. The arrays broadcast."""
    chord = np.linalg.norm(_in_space(a) - _in_space(b), axis=-1)
    return np.asarray(2 * EARTH_KM * np.arcsin(np.minimum(chord / 2, 1)))


def _in_space(points: Floats) -> Floats:
    lon, lat = np.radians(points[..., 0]), np.radians(points[..., 1])
    return np.stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)], axis=-1)


class Projection(NamedTuple):
    """Lambert's equal-area view from over a point, in kilometres east and south of it."""

    lon: float
    lat: float

    @staticmethod
    def over(points: Floats) -> "Projection":
        """From over the middle of some points, whichever side of the date line they are on."""
        space = _in_space(points)
        x, y, z = (space.min(axis=0) + space.max(axis=0)) / 2
        rough = math.degrees(math.atan2(y, x))
        east = (points[:, 0] - rough + 180) % 360 - 180
        lon = (rough + (east.min() + east.max()) / 2 + 180) % 360 - 180
        return Projection(float(lon), math.degrees(math.atan2(z, math.hypot(x, y))))

    def flat(self, points: Floats) -> Floats:
        lon, lat = np.radians(points[:, 0] - self.lon), np.radians(points[:, 1])
        sin, cos = math.sin(math.radians(self.lat)), math.cos(math.radians(self.lat))
        towards = np.cos(lat) * np.cos(lon)
        scale = EARTH_KM * np.sqrt(2 / np.maximum(1 + sin * np.sin(lat) + cos * towards, 1e-6))
        east, south = np.cos(lat) * np.sin(lon), sin * towards - cos * np.sin(lat)
        return np.stack([east * scale, south * scale], axis=1)

    def flatten(self, shape: BaseGeometry, detail_km: float) -> BaseGeometry:
        """An area, whole again where the date line cut it."""
        detail = detail_km / KM_PER_DEGREE
        parts = shapely.get_parts(shape)
        parts = parts[shapely.area(parts) > 12 * detail**2]
        coarse = shapely.simplify(parts, detail, preserve_topology=False)
        flat = shapely.transform(shapely.segmentize(coarse, 1), self.flat)
        broken = ~shapely.is_valid(flat)
        flat[broken] = shapely.buffer(flat[broken], 0)
        cut = np.abs(shapely.bounds(coarse)[:, ::2]).max(axis=1, initial=0) >= 180
        joined = shapely.union_all(shapely.buffer(flat[cut], detail_km, join_style="bevel"))
        return shapely.MultiPolygon([p for part in (joined, *flat[~cut]) for p in polygons(part)])

    def window(self, km: float) -> BaseGeometry:
        """Longitudes and latitudes that hold all within this distance."""
        reach = math.degrees(2 * math.asin(min(km / EARTH_KM / 2, 0.8)))
        if abs(self.lat) + reach < 89:
            sine = math.sin(math.radians(reach)) / math.cos(math.radians(self.lat))
            wide = math.degrees(math.asin(sine))
        else:  # the far side of the Earth has no picture
            wide = 180 if reach < 2 * abs(self.lat) - 10 else 140
        west, south, north = self.lon - wide, self.lat - reach, self.lat + reach
        turns = (west - 360, west, west + 360)
        return shapely.union_all([shapely.box(w, south, w + 2 * wide, north) for w in turns])
