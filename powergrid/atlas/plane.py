"""Plane geometry that numpy and shapely do not have ready."""

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from powergrid.atlas.world import Floats


def polygons(shape: BaseGeometry) -> list[Polygon]:
    """The areas in a shape of any kind, largest first."""
    parts = [shape] if isinstance(shape, Polygon) else shapely.get_parts(shapely.get_parts(shape))
    return sorted((p for p in parts if isinstance(p, Polygon) and p.area), key=lambda p: -p.area)


def mended(shape: BaseGeometry) -> BaseGeometry:
    """An area that may have been folded over itself."""
    if shape.is_valid:
        return shape
    return shapely.make_valid(shape, method="structure", keep_collapsed=False)


def distances(points: Floats) -> Floats:
    return np.asarray(np.linalg.norm(points[:, None] - points, axis=-1))


def to_segment(point: Floats, a: Floats, b: Floats, radii: Floats) -> Floats:
    """How far a segment is from the centre of an ellipse, where 1 touches. Arrays broadcast."""
    across, down = radii[..., 0], radii[..., 1]
    x, y = (point[..., 0] - a[..., 0]) / across, (point[..., 1] - a[..., 1]) / down
    dx, dy = (b[..., 0] - a[..., 0]) / across, (b[..., 1] - a[..., 1]) / down
    share = np.minimum(np.maximum((x * dx + y * dy) / (dx * dx + dy * dy + 1e-9), 0), 1)
    return np.asarray(np.sqrt((x - share * dx) ** 2 + (y - share * dy) ** 2))


def cross(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """1 where the segments ab and cd cross; sharing an end is no crossing. Arrays broadcast."""

    def turn(p: Floats, q: Floats, r: Floats) -> Floats:
        u, v = q - p, r - p
        return np.asarray(u[..., 0] * v[..., 1] - u[..., 1] * v[..., 0])

    apart = (turn(a, b, c) * turn(a, b, d) < -1e-6) & (turn(c, d, a) * turn(c, d, b) < -1e-6)
    return apart.astype(float)


def rounded_off(line: Floats, times: int = 2) -> Floats:
    """With its corners cut, by Chaikin's method. The ends stay."""
    for _ in range(times):
        a, b = line[:-1], line[1:]
        cuts = np.stack([0.75 * a + 0.25 * b, 0.25 * a + 0.75 * b], axis=1).reshape(-1, 2)
        line = np.concatenate([line[:1], cuts, line[-1:]])
    return line


def wavy(points: Floats) -> Floats:
    """Moved a few pixels by waves, so that a made-up border does not look ruled."""
    moved = points.copy()
    for n, length in enumerate((150, 110, 83, 61, 47, 37, 29, 23, 17)):
        heading = np.array([np.cos(2.4 * n), np.sin(2.4 * n)])
        wave = np.sin((points * heading).sum(axis=1) * 2 * np.pi / length + n * n)
        moved += length / 32 * wave[:, None] * heading[::-1] * (1, -1)
    return moved


def cells(points: Floats, extent: BaseGeometry) -> list[BaseGeometry]:
    """For each point, all that is nearer to it than to another."""
    distinct, which = np.unique(points, axis=0, return_inverse=True)
    found = shapely.voronoi_polygons(shapely.MultiPoint(distinct), extend_to=extent, ordered=True)
    # Each is convex, but rounding can fold a corner over, and then no two could be joined.
    return list(shapely.convex_hull(shapely.get_parts(found))[which.ravel()])
