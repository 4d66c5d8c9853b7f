"""Puts a map's picture together, and chooses whatever its maker left open."""

import colorsys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import cast

from msgspec.structs import replace

from powergrid.maps import roles
from powergrid.maps.geometry import Bounds, moved, rounded
from powergrid.maps.layout import (
    Caption,
    DrawnSite,
    Layout,
    Mosaic,
    Point,
    RegionShape,
    Scenery,
    SceneryShape,
    Style,
    Track,
)
from powergrid.maps.legibility import Fit, best_fit, warn_if_illegible
from powergrid.maps.links import DrawnLink
from powergrid.maps.places import Region, Town, read_color
from powergrid.maps.report import Report
from powergrid.maps.tiled.drawing import Drawing, TiledObject

PALETTE = ("#357571", "#8A5043", "#85703A", "#41648F", "#6C5288", "#557543")


def arrange(
    drawing: Drawing,
    regions: Sequence[Region],
    towns: Sequence[Town],
    lines: Sequence[DrawnLink],
    unit: float | None,
    report: Report,
) -> Layout:
    items = drawing.objects
    compass = next((i.centre for i in items if i.visible and roles.role_of(i) == "compass"), None)
    points = [point for region in regions for shape in region.shapes for point in shape.points]
    points += [town.at for town in towns] + [bend for line in lines for bend in line.bends]
    frame = _frame(drawing.canvas, Bounds.around([*points, *([compass] if compass else [])]))
    fit = best_fit(towns, lines, unit, frame)
    warn_if_illegible(fit, unit is not None, report)
    frame, placement = fit.frame, fit.placement
    report.moved = {town.at: at for town, at in fit.places.items() if at != town.at}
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
        unit=fit.unit,
        regions={
            region.name: RegionShape(color, tuple(map(shifted, _outlines(region, fit))))
            for region, color in colors.items()
        },
        sites={
            town.name: DrawnSite(moved(fit.places[town], shift), side)
            for town, side in shown.items()
        },
        tracks=tuple(
            Track(shifted(track), moved(badge, shift))
            for track, badge in zip(fit.tracks, placement.badges(), strict=True)
        ),
        compass=compass and moved(compass, shift),
        scenery=tuple(sorted(scenery, key=lambda art: isinstance(art, Caption))),
        background=drawing.background,
    )


def _frame(canvas: Bounds | None, board: Bounds) -> Bounds:
    """The board with a margin. That is the map's own, unless the board fills little of the map."""
    span = max(board.width, board.height, 1.0)
    if canvas is None or not canvas.meets(board):
        return board.grown(span / 25)
    most = board.grown(span / 5)
    margin = Bounds(*map(max, canvas[:2], most[:2]), *map(min, canvas[2:], most[2:]))
    return Bounds.around(board.corners + margin.corners)


def _outlines(region: Region, fit: Fit) -> list[Sequence[Point]]:
    """A region that was never drawn is a patch under each of its cities."""
    if region.shapes:
        return [shape.points for shape in region.shapes if len(shape.points) > 2]
    places = (at for town, at in fit.places.items() if town.region is region)
    patches = (Bounds.centred(at, 76 * fit.unit, 56 * fit.unit) for at in places)
    return [rounded(box, box.width / 2, box.height / 2)[::3] for box in patches]


def _colors(
    regions: Sequence[Region], towns: Sequence[Town], lines: Sequence[DrawnLink]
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
    drawing: Drawing, in_regions: set[TiledObject], shift: Point, report: Report
) -> Iterator[Scenery]:
    above = False
    for entry in drawing.contents:
        if isinstance(entry, TiledObject) and entry in in_regions:
            above = True
            continue
        art = entry if isinstance(entry, Mosaic) else _art(entry, report)
        if isinstance(art, SceneryShape):
            points = tuple(moved(point, shift) for point in art.points)
            yield replace(
                art, points=points, above=art.style == "river" or (above and art.style != "land")
            )
        elif art:
            yield replace(art, at=moved(art.at, shift), above=above or isinstance(art, Caption))


def _art(item: TiledObject, report: Report) -> Scenery | None:
    role = roles.role_of(item)
    if not item.visible or role in ("city", "link", "compass") or item.form == "point":
        return None
    if item.form in ("text", "tile"):
        return item.art
    color = read_color(roles.who_is(item, report), item)
    return SceneryShape(
        style=cast("Style", "land" if role == "region" else role),
        points=item.points,
        closed=item.form == "area",
        color=(color or item.color) if role == "plain" else None if role == "region" else color,
        opacity=round(item.opacity, 3),
    )
