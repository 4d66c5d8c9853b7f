"""What lies under the cities: regions, neighbouring land, lakes, rivers and the compass."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from powergrid.atlas import plane
from powergrid.atlas.drawing import borders
from powergrid.atlas.drawing.placing import window_parts
from powergrid.atlas.drawing.sheet import MapSheet
from powergrid.atlas.plan import Plan
from powergrid.atlas.world import Floats
from powergrid.maps.labels import CAPSULE, plate, plate_width
from powergrid.maps.layout import Side

#: Smaller islands and lakes are left out.
_SPECK = 14
#: Smaller bays and enclaves that a land closes in are filled.
_HOLE = 70
#: Detail finer than this is smoothed away.
_DETAIL = 0.45
#: Fjords and straits narrower than twice this would only be scratches, and are closed.
_CRACK = 0.9
#: A city on less land than this gets a larger island.
_ISLET = 1500
#: How far land with no border of its own reaches beyond its cities.
_OUTSKIRTS = 46
#: The compass with the title under it, from the compass's centre.
_COMPASS = np.array([(-46, -24), (46, 58)])


class Landscape(NamedTuple):
    size: Floats
    #: No polygon here has a hole, as Tiled has none.
    regions: dict[str, list[Polygon]]
    land: list[Polygon]
    lakes: list[Polygon]
    rivers: list[Floats]
    compass: Floats | None


def lay(sheet: MapSheet, plan: Plan, tracks: Sequence[Floats], sides: Sequence[Side]) -> Landscape:
    countries = sheet.areas("countries")
    lakes = [p for lake in sheet.areas("lakes") for p in plane.polygons(lake) if p.area > _SPECK]
    water = shapely.union_all([_smoothed(lake) for lake in lakes])
    whole = sheet.home() or _around(sheet) & shapely.union_all(countries).buffer(0.3)
    home = _under_cities(_tidied(whole, water), sheet.spots)
    water -= shapely.MultiPoint(sheet.spots).buffer(6)
    land = [part for country in countries for part in plane.polygons(country)]
    if plan.land:
        land = _abroad(land, whole, home)
    regions = borders.divide(home, plan, sheet.spots, tracks, sheet.frame)
    return Landscape(
        sheet.size,
        {name: _solid(parts, 0) for name, parts in regions.items()},
        _solid([part for part in land if part.area > _SPECK], _DETAIL),
        _solid(plane.polygons(water), _DETAIL),
        list(_rivers(sheet.rivers(), water)),
        _compass(sheet, plan, tracks, sides, home),
    )


def _abroad(land: list[Polygon], whole: BaseGeometry, home: BaseGeometry) -> list[Polygon]:
    """The neighbours. They reach a little under the regions, so that no sea shows between."""
    shapely.prepare([whole, home])
    others = [
        piece
        for part in land
        if part.area > _SPECK and not whole.covers(part)
        for piece in plane.polygons(part - whole if whole.intersects(part) else part)
        if piece.area > piece.length / 3  # not a sliver along the coast
    ]
    beside = [home.dwithin(part, 1) for part in others]
    return [
        piece
        for part, is_beside in zip(others, beside, strict=True)
        for piece in plane.polygons(
            part | part.simplify(_DETAIL).buffer(2, quad_segs=1) & home if is_beside else part
        )
    ]


def _smoothed(lake: Polygon) -> BaseGeometry:
    shore = shapely.get_coordinates(lake.exterior.simplify(0.6))
    return plane.mended(Polygon(plane.rounded_off(shore), list(lake.interiors)))


def _around(sheet: MapSheet) -> BaseGeometry:
    cities = shapely.MultiPoint(sheet.spots)
    joined = cities.buffer(_OUTSKIRTS + 90).buffer(-90) & sheet.frame.buffer(-74).buffer(60)
    joined |= cities.buffer(16)
    filled = shapely.MultiPolygon([Polygon(part.exterior) for part in plane.polygons(joined)])
    return plane.mended(shapely.transform(filled.segmentize(4), plane.wavy))


def _tidied(land: BaseGeometry, water: BaseGeometry) -> BaseGeometry:
    """Without specks, and without lakes on its border. Those inland are painted over it."""
    outer = [lake for lake in plane.polygons(water) if not land.contains(lake)]
    parts = (
        Polygon(part.exterior, [r for r in part.interiors if Polygon(r).area > _HOLE])
        for part in plane.polygons(land - shapely.union_all(outer))
        if part.area > _SPECK
    )
    coarse = plane.mended(
        shapely.MultiPolygon(list(parts)).simplify(_DETAIL, preserve_topology=False)
    )
    return coarse.buffer(_CRACK, quad_segs=2).buffer(-_CRACK, quad_segs=2).simplify(_DETAIL / 2)


def _under_cities(land: BaseGeometry, spots: Floats) -> BaseGeometry:
    """Grown where a city would stand in the sea, or hide its whole island."""
    patches, large = [], shapely.MultiPolygon([p for p in plane.polygons(land) if p.area > _ISLET])
    for spot in map(shapely.Point, spots):
        if not large.dwithin(spot, 24):
            island = shapely.transform(
                spot.buffer(19), lambda p: (p - p.mean(0)) * (1.65, 1) + p.mean(0)
            )
            patches.append(shapely.transform(island, plane.wavy))
        elif not land.contains(spot.buffer(3)):
            bridge = shapely.shortest_line(spot, land).buffer(12).segmentize(3)
            patches += [shapely.transform(bridge, plane.wavy), spot.buffer(6)]
    return shapely.union_all([land, *(plane.mended(p).simplify(_DETAIL) for p in patches)])


def _solid(parts: Sequence[Polygon], detail: float) -> list[Polygon]:
    """A polygon with a hole is cut in two through it."""
    done, waiting = [], [part.simplify(detail) for part in parts]
    while waiting:
        for part in plane.polygons(waiting.pop(0)):
            holes = [hole for hole in map(Polygon, part.interiors) if hole.area > _HOLE]
            holes = [hole for hole in holes if hole.buffer(-1).area]  # else no cut would open it
            if holes:
                left, top, _, bottom = part.bounds
                half = shapely.box(left - 9, top - 9, holes[0].centroid.x, bottom + 9)
                # The halves overlap, or a hairline would show between them.
                waiting += [part & half.buffer(0.5), part - half.buffer(-0.5)]
            elif part.area > 2:
                done.append(Polygon(part.exterior))
    return done


def _rivers(lines: Sequence[Floats], water: BaseGeometry) -> Iterator[Floats]:
    for line in lines:
        for part in shapely.get_parts(shapely.LineString(line) - water):
            if part.length > 8:
                yield shapely.get_coordinates(part.simplify(_DETAIL))


def _compass(
    sheet: MapSheet, plan: Plan, tracks: Sequence[Floats], sides: Sequence[Side], home: BaseGeometry
) -> Floats | None:
    """Clear of the board but beside it, towards the bottom right; or nowhere."""
    things: list[BaseGeometry] = [shapely.LineString(track).buffer(10, 2) for track in tracks]
    for city, (x, y), side in zip(plan.cities, sheet.spots, sides, strict=True):
        things.append(shapely.box(*plate((x, y), side, plate_width(city.name[:40]))))
        things.append(shapely.Point(x, y).buffer(CAPSULE[0] / 2, 2))
    things += [shapely.box(*(at - half), *(at + half)) for at, half in window_parts(sheet.size)]
    low, high = 4 - _COMPASS[0], sheet.size - 4 - _COMPASS[1]
    spots = np.mgrid[low[0] : high[0] : 12, low[1] : high[1] : 12].reshape(2, -1).T
    boxes = shapely.box(*(spots + _COMPASS[0]).T, *(spots + _COMPASS[1]).T)
    clear = np.setdiff1d(
        np.arange(len(boxes)), shapely.STRtree(things).query(boxes, "intersects")[0]
    )
    if not len(clear):
        return None
    coarse = plane.mended(home.simplify(3))
    covered = shapely.area(shapely.intersection(boxes[clear], coarse))
    gap = shapely.distance(boxes[clear], coarse)
    penalty = covered / 20 + np.abs(gap - 30) + np.hypot(*(sheet.size - spots[clear]).T) / 25
    return np.asarray(spots[clear[penalty.argmin()]])
