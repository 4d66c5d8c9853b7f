"""Shares the land out among the regions."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import polygonize

from powergrid.atlas import plane
from powergrid.atlas.plan import Plan
from powergrid.atlas.world import Floats

#: A piece of a region with no city goes to its neighbour, unless it is larger than this.
_SCRAP = 5000


def divide(
    land: BaseGeometry, plan: Plan, spots: Floats, tracks: Sequence[Floats], frame: BaseGeometry
) -> dict[str, list[Polygon]]:
    """Each region is the land nearest to its cities and to the links among them."""
    seeds, owners = [*spots], [city.region for city in plan.cities]
    for (a, b), track in zip(plan.pairs, tracks, strict=True):
        if owners[a] == owners[b]:
            foreign = spots[[city.region != owners[a] for city in plan.cities]]
            for point in shapely.get_coordinates(shapely.LineString(track).segmentize(30))[1:-1]:
                if (np.hypot(*(foreign - point).T) > 45).all():
                    seeds.append(point)
                    owners.append(owners[a])
    extent = frame.buffer(60, join_style="mitre")
    cells = np.array(plane.cells(np.array(seeds), extent))
    zones = [shapely.union_all(cells[np.array(owners) == name]) & extent for name in plan.regions]
    pieces = [
        (plan.regions[int(np.argmax([(face & zone).area for zone in zones]))], piece)
        for face in _faces(zones, extent)
        for piece in plane.polygons(face & land)
    ]
    return _gathered(pieces, plan.regions, shapely.MultiPoint(spots))


def _faces(zones: Sequence[BaseGeometry], extent: BaseGeometry) -> list[Polygon]:
    """The zones again, with borders that wind."""
    inner = extent.buffer(-10, join_style="mitre")
    edges = shapely.union_all(shapely.boundary(zones), grid_size=0.01) & inner
    lines: list[BaseGeometry] = [inner.buffer(-30, join_style="mitre").boundary]
    for border in shapely.get_parts(shapely.line_merge(edges)):
        if border.length:
            smooth = shapely.LineString(
                plane.rounded_off(shapely.get_coordinates(border.segmentize(40)))
            )
            lines.append(shapely.transform(smooth.segmentize(4), plane.wavy).simplify(0.3))
    return list(polygonize(shapely.union_all(lines)))


def _gathered(
    pieces: list[tuple[str, Polygon]], regions: Sequence[str], cities: BaseGeometry
) -> dict[str, list[Polygon]]:
    """The tip of a cape that a border cut off goes to the region that has the cape."""
    firm = [(name, p) for name, p in pieces if p.area > _SCRAP or p.intersects(cities)]
    parts: dict[str, list[BaseGeometry]] = {name: [] for name in regions}
    for name, piece in pieces:
        if (name, piece) not in firm:
            touching = [(n, p) for n, p in firm if p.dwithin(piece, 0.01)]
            name = max(touching, key=lambda t: t[1].area, default=(name, piece))[0]
        parts[name].append(piece)
    return {n: plane.polygons(shapely.union_all(p, grid_size=0.01)) for n, p in parts.items()}
