"""Puts a map's picture together, and chooses whatever its maker left open."""

import colorsys
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import cast

from msgspec.structs import replace

from powergrid.maps import roles, values
from powergrid.maps.geometry import Box, moved, rounded
from powergrid.maps.labels import CAPSULE, Placement, plate, plate_width, roomy_unit
from powergrid.maps.layout import (
    Caption,
    Layout,
    Mosaic,
    Point,
    RegionShape,
    Scenery,
    Shape,
    Site,
    Style,
    Track,
)
from powergrid.maps.links import Line
from powergrid.maps.places import Region, Town, read_color
from powergrid.maps.report import Report
from powergrid.maps.tiled.drawing import Drawing, Item
from powergrid.message import Message

PALETTE = ("#357571", "#8A5043", "#85703A", "#41648F", "#6C5288", "#557543")
#: The room for a board, upright or lying, in the smallest window that shows cities at full size.
_WINDOWS = ((600, 720), (880, 548))
#: Sizes to try, as shares of the largest; on a large board every other one, to save time.
_SHRINK = (1, 0.94, 0.88, 0.82, 0.75, 0.68, 0.6)
_LARGE = 150


def arrange(
    drawing: Drawing,
    regions: Sequence[Region],
    towns: Sequence[Town],
    lines: Sequence[Line],
    unit: float | None,
    report: Report,
) -> Layout:
    items = [item for item in drawing.contents if isinstance(item, Item)]
    compass = next((i.centre for i in items if i.visible and roles.role_of(i) == "compass"), None)
    points = [point for region in regions for shape in region.shapes for point in shape.points]
    points += [town.at for town in towns] + [bend for line in lines for bend in line.bends]
    frame = _frame(drawing.canvas, Box.around([*points, *([compass] if compass else [])]))
    tracks = [(line.a.at, *line.bends, line.b.at) for line in lines]
    unit, placement = _place(towns, tracks, unit, frame)
    frame = _widened(frame, towns, placement, unit)
    report.corner = frame.left, frame.top
    shift = -frame.left, -frame.top

    def shifted(points: Sequence[Point]) -> tuple[Point, ...]:
        return tuple(moved(point, shift) for point in points)

    shown = {
        town: side
        for town, side in zip(towns, placement.sides(), strict=True)
        if town.named and town.region
    }
    colors = _colors(regions, list(shown), lines)
    scenery = _scenery(drawing, {shape for r in colors for shape in r.shapes}, shift, report)
    return Layout(
        width=float(frame.width),
        height=float(frame.height),
        unit=unit,
        regions={
            region.name: RegionShape(color, tuple(map(shifted, _outlines(region, towns, unit))))
            for region, color in colors.items()
        },
        sites={town.name: Site(moved(town.at, shift), side) for town, side in shown.items()},
        tracks=tuple(
            Track(shifted(track), moved(badge, shift))
            for track, badge in zip(tracks, placement.badges(), strict=True)
        ),
        compass=compass and moved(compass, shift),
        scenery=tuple(sorted(scenery, key=lambda art: isinstance(art, Caption))),
        background=drawing.background,
    )


def _frame(canvas: Box | None, board: Box) -> Box:
    """The board with a margin. That is the map's own, unless the board fills little of the map."""
    span = max(board.width, board.height, 1.0)
    if canvas is None or not canvas.meets(board):
        return board.grown(span / 25)
    most = board.grown(span / 5)
    margin = Box(*map(max, canvas[:2], most[:2]), *map(min, canvas[2:], most[2:]))
    return Box.around(board.corners + margin.corners)


def _place(
    towns: Sequence[Town], tracks: Sequence[Sequence[Point]], unit: float | None, frame: Box
) -> tuple[float, Placement]:
    cities = [(town.name[:40], town.at, town.label) for town in towns]
    if unit is not None:
        return unit, Placement(cities, tracks, unit, frame)
    fitting = min(max(frame.width / width, frame.height / height) for width, height in _WINDOWS)
    roomy = roomy_unit([town.at for town in towns], max(fitting, 0.01))
    tried = []
    for attempt, share in enumerate(_SHRINK[:: 2 if len(towns) > _LARGE else 1]):
        unit = max(0.001, round(roomy * share, 4))
        placement = Placement(cities, tracks, unit, frame)
        tried.append((placement.clashes(), attempt, unit, placement))
        if not tried[-1][0]:
            break
    return min(tried)[2:]


def _widened(frame: Box, towns: Sequence[Town], placement: Placement, unit: float) -> Box:
    """So that no city or name hangs over the edge by more than a plate's padding."""
    points = list(frame.corners)
    for town, side in zip(towns, placement.sides(), strict=True):
        name = plate((0, 0), side, plate_width(town.name[:40])).grown(-4)
        for x, y in name.corners + Box.centred((0, 0), *CAPSULE).corners:
            points.append((town.at[0] + x * unit, town.at[1] + y * unit))
    left, top, right, bottom = Box.around(points)
    return Box(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))


def _outlines(region: Region, towns: Sequence[Town], unit: float) -> list[Sequence[Point]]:
    """A region that was never drawn is a patch under each of its cities."""
    if region.shapes:
        return [shape.points for shape in region.shapes if len(shape.points) > 2]
    patches = (Box.centred(t.at, 76 * unit, 56 * unit) for t in towns if t.region is region)
    return [rounded(box, box.width / 2, box.height / 2)[::3] for box in patches]


def _colors(
    regions: Sequence[Region], towns: Sequence[Town], lines: Sequence[Line]
) -> dict[Region, str]:
    """Of the regions with cities. One with no colour gets the least used that no neighbour has."""
    homes = {town.region for town in towns}
    neighbours = defaultdict(set)
    for line in lines:
        neighbours[line.a.region].add(line.b.region)
        neighbours[line.b.region].add(line.a.region)
    colors: dict[Region | None, str] = {r: r.color for r in regions if r.color and r in homes}
    uses = Counter(colors.values())
    palette = (*PALETTE, *map(_further_color, range(12)))
    for region in regions:
        if region in homes and region not in colors:
            taken = {colors.get(other) for other in neighbours[region]}
            colors[region] = min(palette, key=lambda color: (color in taken, uses[color]))
            uses[colors[region]] += 1
    return {region: colors[region] for region in regions if region in homes}


def _further_color(n: int) -> str:
    channels = colorsys.hls_to_rgb((0.92 + n * 5 / 12) % 1, (0.42, 0.32)[n % 2], 0.32)
    return "#" + bytes(round(255 * channel) for channel in channels).hex().upper()


def _scenery(
    drawing: Drawing, in_regions: set[Item], shift: Point, report: Report
) -> Iterator[Scenery]:
    above = False
    for entry in drawing.contents:
        if isinstance(entry, Item) and entry in in_regions:
            above = True
            continue
        art = entry if isinstance(entry, Mosaic) else _art(entry, report)
        if isinstance(art, Shape):
            points = tuple(moved(point, shift) for point in art.points)
            yield replace(
                art, points=points, above=art.style == "river" or (above and art.style != "land")
            )
        elif art:
            yield replace(art, at=moved(art.at, shift), above=above or isinstance(art, Caption))


def _art(item: Item, report: Report) -> Scenery | None:
    role = roles.role_of(item)
    if not item.visible or role in ("city", "link", "compass") or item.form == "point":
        return None
    if item.form in ("text", "tile"):
        return item.art
    color = read_color(
        Message("Object {name} (id {id})", name=values.quoted(item.name), id=item.id), item, report
    )
    return Shape(
        style=cast("Style", "land" if role == "region" else role),
        points=item.points,
        closed=item.form == "area",
        color=(color or item.color) if role == "plain" else None if role == "region" else color,
        opacity=round(item.opacity, 3),
    )
