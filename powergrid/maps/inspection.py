"""From a Tiled file to a map, with every fault on the way."""

from collections import defaultdict
from pathlib import Path

from powergrid.maps import limits, oversights, roles, values
from powergrid.maps.arrangement import arrange
from powergrid.maps.blocks import warn_of_blocks
from powergrid.maps.clauses import check_clauses, in_stored_order
from powergrid.maps.layout import Map
from powergrid.maps.links import read_lines
from powergrid.maps.pace import warn_of_endless_games
from powergrid.maps.places import read_regions, read_towns
from powergrid.maps.report import Report
from powergrid.maps.settings import read_settings
from powergrid.maps.soundness import check_connections, check_length, warn_of_empty_regions
from powergrid.maps.tiled.drawing import Drawing, TiledObject
from powergrid.maps.tiled.reader import read_drawing
from powergrid.message import BadInput
from powergrid.rules import Board, City, Link
from powergrid.rules.special.island_fee import IslandFee
from powergrid.rules.special.link_cap import LinkCap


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
    items = _by_role(drawing)
    roles.warn_of_misspelt_classes(items["plain"], report)
    regions = read_regions(items["region"], report)
    towns = read_towns(items["city"], regions, report)
    if not towns:
        raise BadInput(
            'The map has no cities. Put named points in an object layer called "cities".'
        )
    if len(regions) > limits.REGIONS:
        raise _too_large()
    lines = read_lines(items["link"], towns, report)
    if not any(isinstance(c.rule, IslandFee | LinkCap) for c in settings.clauses):
        check_connections(towns, lines)
    warn_of_empty_regions(regions.values(), towns)

    placed = {town: town.region.name for town in towns if town.named and town.region}
    lines = [line for line in lines if line.a in placed and line.b in placed]
    homes = set(placed.values())
    peopled = [region for region in regions.values() if region.name in homes]
    local = [clause for region in peopled for clause in region.clauses]
    local += [clause for town in placed for clause in town.clauses]
    board = Board(
        settings.title,
        tuple(region.name for region in peopled),
        tuple(City(town.name, home) for town, home in placed.items()),
        tuple(Link(line.a.name, line.b.name, line.cost) for line in lines),
        in_stored_order((*settings.clauses, *local)),
    )
    if len(placed) == len(towns):
        check_clauses(board, settings.rules, drawing.properties, report)
    check_length(board, len(towns) - len(placed), report)
    layout = arrange(drawing, list(regions.values()), towns, lines, settings.unit, report)
    map = Map(name, board, layout, settings.rules)
    report.author, report.description = (_stated(drawing, key) for key in ("author", "description"))
    report.single_source = _stated(drawing, "single_source").lower() in ("true", "yes", "1")
    report.credits = _stated(drawing, "credits")
    oversights.warn_of_idle_properties(drawing, report)
    oversights.warn_of_stray_points(items["plain"], report)
    oversights.warn_of_passed_cities(towns, lines, layout.unit)
    oversights.warn_of_missing_letters(map, towns, report)
    if not report.faults:
        edition = map.suggested_rules or "classic"
        warn_of_blocks(board, edition, drawing.properties.get("left_out"), report)
        warn_of_endless_games(board, edition, report)
    return map


def _stated(drawing: Drawing, key: str) -> str:
    entry = drawing.properties.get(key)
    return values.tidy(entry.value[: limits.TEXT]) if entry else ""


def _by_role(drawing: Drawing) -> dict[str, list[TiledObject]]:
    items: dict[str, list[TiledObject]] = defaultdict(list)
    for item in drawing.objects:
        items[roles.role_of(item)].append(item)
    if len(items["city"]) > limits.CITIES or len(items["link"]) > limits.LINKS:
        raise _too_large()
    return items


def _too_large() -> BadInput:
    return BadInput(
        "The map is over the limit of {cities} cities, {links} links or {regions} regions.",
        cities=limits.CITIES,
        links=limits.LINKS,
        regions=limits.REGIONS,
    )
