"""From a Tiled file to a map, with every fault on the way."""

from collections import defaultdict
from pathlib import Path

from powergrid.maps import limits, roles
from powergrid.maps.arrangement import arrange
from powergrid.maps.layout import Map
from powergrid.maps.links import read_lines
from powergrid.maps.places import read_regions, read_towns
from powergrid.maps.report import Report
from powergrid.maps.settings import read_settings
from powergrid.maps.soundness import check_connections, check_length
from powergrid.maps.tiled.drawing import Drawing, Item
from powergrid.maps.tiled.reader import read_drawing
from powergrid.message import BadInput, Message
from powergrid.rules import Board, City, Link


def inspect_map(path: Path, name: str | None = None) -> Report:
    """Read a map file. Nothing in it raises: what is wrong is in the report."""
    report = Report(path, files=[path])
    try:
        drawing = read_drawing(report, lambda c: roles.role_by_classes(c) not in roles.BOARD_ROLES)
        report.draft = _read_map(name or str(path.absolute()), drawing, report)
    except BadInput as error:
        for message in error.messages:
            report.fault(message)
    if not report.faults:
        report.map = report.draft
    return report


def _read_map(name: str, drawing: Drawing, report: Report) -> Map:
    settings = read_settings(drawing.properties, report)
    items: dict[str, list[Item]] = defaultdict(list)
    for item in drawing.contents:
        if isinstance(item, Item):
            items[roles.role_of(item)].append(item)
    roles.warn_of_misspelt_classes(items["plain"], report)
    _check_size(len(items["city"]), len(items["link"]), 0)
    regions = read_regions(items["region"], report)
    _check_size(0, 0, len(regions))
    towns = read_towns(items["city"], regions, report)
    _check_size(0, 0, len(regions))
    if not towns:
        raise BadInput(
            Message('The map has no cities. Put named points in an object layer called "cities".')
        )
    lines = read_lines(items["link"], towns, report)
    check_connections(towns, lines, report)

    homes = {town.region for town in towns}
    for region in regions.values():
        if region not in homes and region.name:
            message = Message("{who} has no cities, so it is only scenery.", who=region.who)
            report.warn(message, region.shapes[0].centre)
    placed = {town: town.region.name for town in towns if town.named and town.region}
    lines = [line for line in lines if line.a in placed and line.b in placed]
    board = Board(
        settings.title,
        tuple(region.name for region in regions.values() if region.name in placed.values()),
        tuple(City(town.name, home) for town, home in placed.items()),
        tuple(Link(line.a.name, line.b.name, line.cost) for line in lines),
        settings.overrides,
    )
    check_length(board, len(towns) - len(placed), report)
    layout = arrange(drawing, list(regions.values()), towns, lines, settings.unit, report)
    return Map(name, board, layout, settings.rules)


def _check_size(cities: int, links: int, regions: int) -> None:
    if cities > limits.CITIES or links > limits.LINKS or regions > limits.REGIONS:
        raise BadInput(
            Message(
                "The map is over the limit of {cities} cities, {links} links or {regions} regions.",
                cities=limits.CITIES,
                links=limits.LINKS,
                regions=limits.REGIONS,
            )
        )
