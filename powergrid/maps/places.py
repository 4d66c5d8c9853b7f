"""Regions and cities, from the objects that stand for them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import cast, get_args

from powergrid.maps import limits, values
from powergrid.maps.clauses import read_clauses
from powergrid.maps.geometry import Bounds, enclosed, signed_area
from powergrid.maps.layout import Point, Side
from powergrid.maps.report import Report, Subject
from powergrid.maps.roles import warn_of_misspelt_properties
from powergrid.maps.tiled.drawing import TiledObject
from powergrid.message import Message
from powergrid.rules import Clause

#: Where to look for a city's region: under it, then just beside it.
_PROBES = ((0, 0), (0.4, 0.3), (-0.3, 0.4), (-0.4, -0.3), (0.3, -0.4))
_MOST_ADVICE = 50


@dataclass(slots=True, eq=False)
class Region:
    name: str
    who: Subject
    shapes: list[TiledObject] = field(default_factory=list)
    color: str | None = None
    clauses: list[Clause] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Town:
    """A city as drawn. With a fault it may lack a name or region, and still end a link."""

    name: str
    who: Subject
    id: int
    at: Point
    region: Region | None = None
    label: Side | None = None
    #: Whether its name is its own.
    named: bool = False
    clauses: list[Clause] = field(default_factory=list)


def read_regions(items: Sequence[TiledObject], report: Report) -> dict[str, Region]:
    """By the key of the name."""
    regions: dict[str, Region] = {}
    for item in items:
        name = values.quoted(item.name)
        who = Subject(
            report, Message("Region {name} (id {id})", name=name, id=item.id), item.centre
        )
        warn_of_misspelt_properties(who, item.properties, ["color"])
        _check_name(who, item)
        if item.form == "point" or len(item.points) < 3 or not _is_closed(item):
            who.fault("{who} is not an area. Draw it as a polygon, rectangle or ellipse.")
        region = regions.setdefault(values.key(item.name), Region(item.name, who))
        region.shapes.append(item)
        region.clauses += read_clauses(who, item.properties, region=region.name)
        color = read_color(who, item)
        region.color = region.color or color
        if color and color != region.color:
            who.warn("{who}: another shape of this region has set its color.")
    return regions


def read_color(who: Subject, item: TiledObject) -> str | None:
    entry = item.properties.get("color")
    if entry and not values.color(entry.value):
        who.warn(
            "{who}: the color {value} is ignored. Pick one in Tiled, or write it like #357571.",
            value=values.quoted(entry.value),
        )
    return values.color(entry.value) if entry else None


def read_towns(
    items: Sequence[TiledObject], regions: dict[str, Region], report: Report
) -> list[Town]:
    """On a map with no region shapes at all, the cities' `region` properties add to `regions`."""
    atlas = _Atlas(regions, [item.centre for item in items])
    towns: list[Town] = []
    by_name: dict[str, Town] = {}
    for item in items:
        name = values.quoted(item.name)
        who = Subject(report, Message("City {name} (id {id})", name=name, id=item.id), item.centre)
        town = Town(item.name, who, item.id, item.centre)
        warn_of_misspelt_properties(who, item.properties, ["region", "label"])
        if _check_name(who, item):
            first = by_name.setdefault(values.key(item.name), town)
            town.named = first is town
            if not town.named:
                who.fault(
                    "{who} has the same name as the city with id {other}. Rename one of them.",
                    other=first.id,
                )
        town.region = atlas.region_of(item, who)
        town.label = _read_label(who, item)
        town.clauses = read_clauses(who, item.properties, city=town.name)
        towns.append(town)
    return towns


class _Atlas:
    """Finds a city's region."""

    def __init__(self, regions: dict[str, Region], cities: Sequence[Point]) -> None:
        self._regions = regions
        shapes = [(shape, region) for region in regions.values() for shape in region.shapes]
        # Where shapes overlap the smallest wins, so that a region can lie within another.
        self._shapes = sorted(shapes, key=lambda entry: abs(signed_area(entry[0].points)))
        self._region_at = self._homes(cities)

    def region_of(self, item: TiledObject, who: Subject) -> Region | None:
        entry = item.properties.get("region")
        if entry is None:
            found = self._region_at.get(item.centre)
            if found is None:
                who.fault(
                    '{who} lies in no region. Move it into one, or give it a "region" property.'
                )
            return found
        if entry.is_reference:
            wanted = values.whole_number(entry.value)
            found = next((region for shape, region in self._shapes if shape.id == wanted), None)
        elif self._shapes or len(entry.value) > limits.NAME or not values.key(entry.value):
            found = self._regions.get(values.key(entry.value))
        else:
            name = values.tidy(entry.value)
            new = Region(
                name, who._replace(name=Message("Region {name}", name=values.quoted(name)))
            )
            found = self._regions.setdefault(values.key(name), new)
        if found is None:
            names = [region.name for region in self._regions.values()]
            who.fault(
                "{who}: its region {value} is not on the map. {advice}",
                value=values.quoted(entry.value),
                advice=advice(entry.value, names, who.report),
            )
        return found

    def _homes(self, cities: Sequence[Point]) -> dict[Point, Region]:
        """A city on an outline is in that region, unless it is well within another."""
        probes = [{(x + dx, y + dy): (x, y) for x, y in cities} for dx, dy in _PROBES]
        points = sorted({probe for each in probes for probe in each}, key=lambda point: point[1])
        region_at: dict[Point, Region] = {}
        for shape, region in self._shapes:
            for point in enclosed(points, shape.points):
                region_at.setdefault(point, region)
        return {
            city: region_at[p]
            for each in probes[::-1]
            for p, city in each.items()
            if p in region_at
        }


def advice(wrong: str, names: Sequence[str], report: Report) -> Message:
    worth_it = len(report.faults) < _MOST_ADVICE  # comparing names is slow
    if worth_it and (meant := values.nearest(wrong, names)):
        return Message("Did you mean {name}?", name=values.quoted(meant))
    return Message("Correct the property, or remove it.")


def _is_closed(item: TiledObject) -> bool:
    """A polyline drawn round to near its start was meant as a polygon."""
    box = Bounds.around(item.points)
    gap = Bounds.around((item.points[0], item.points[-1]))
    closes = item.form != "line" or gap.width + gap.height <= (box.width + box.height) / 20
    return closes and box.width > 0 and box.height > 0


def _check_name(who: Subject, item: TiledObject) -> bool:
    if not item.name:
        who.fault("{who} has no name. Type one in its Name field.")
    elif len(item.name) > limits.NAME:
        who.fault("{who}: shorten its name to {n} characters.", n=limits.NAME)
    return 0 < len(item.name) <= limits.NAME


def _read_label(who: Subject, item: TiledObject) -> Side | None:
    entry = item.properties.get("label")
    if entry is None or values.key(entry.value) == "auto":
        return None
    side = values.key(entry.value)
    if side in get_args(Side):
        return cast("Side", side)
    who.warn(
        "{who}: the label side {value} is ignored. Use n, ne, e, se, s, sw, w or nw.",
        value=values.quoted(entry.value),
    )
    return None
