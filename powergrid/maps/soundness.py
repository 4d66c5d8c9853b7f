"""Whether a game can be played to its end on a board whose parts are each in order."""

from collections import Counter
from collections.abc import Iterable, Sequence

from powergrid.maps import values
from powergrid.maps.links import DrawnLink
from powergrid.maps.places import Region, Town
from powergrid.maps.report import Report
from powergrid.rules import PLAYERS, Board, Link, player_counts, rules_for
from powergrid.rules.board import linked_groups


def check_connections(towns: Sequence[Town], lines: Sequence[DrawnLink]) -> None:
    """Cities with other faults count here, so that one slip is not reported twice."""
    number = {town: str(i) for i, town in enumerate(towns)}
    links = (Link(number[line.a], number[line.b], 0) for line in lines)
    _, *islands = sorted(linked_groups(number.values(), links), key=lambda g: (-len(g), min(g)))
    sizes = Counter(town.region for town in towns)
    for island in sorted(islands, key=lambda names: min(map(int, names))):
        _report_island([towns[i] for i in sorted(map(int, island))], sizes)


def _report_island(island: list[Town], sizes: Counter[Region | None]) -> None:
    held = Counter(town.region for town in island)
    whole = [region for region in held if region and 1 < held[region] == sizes[region]]
    for region in whole:
        members = [town for town in island if town.region is region]
        region.who._replace(at=members[0].at).fault(
            "{who} is cut off from the rest of the map. Link one of its cities ({names}) to it.",
            names=values.listed([town.name for town in members]),
        )
    for town in island:
        if town.region not in whole:
            town.who.fault("{who} is cut off from the rest of the map. Draw a link to it.")


def warn_of_empty_regions(regions: Iterable[Region], towns: Sequence[Town]) -> None:
    homes = {town.region for town in towns}
    for region in regions:
        if region not in homes and region.name:
            region.who.warn("{who} has no cities, so it is only scenery.")


def check_length(board: Board, unplaced: int, report: Report) -> None:
    """Whether there are cities enough for some game, once the `unplaced` ones are mended."""
    sizes = Counter(city.region for city in board.cities)
    games = [rules_for(board, players) for players in PLAYERS]
    room = {rules: sum(n for _, n in sizes.most_common(rules.regions)) for rules in games}
    best = min(games, key=lambda rules: rules.end_cities - room[rules])
    if room[best] + unplaced < best.end_cities and not best.end_within_area:
        report.fault(
            "The map has too few cities to finish a game: {players} players need {needed}, and "
            'the regions in play hold at most {cities}. Add cities, or lower "end_cities".',
            players=best.players,
            needed=best.end_cities,
            cities=room[best] + unplaced,
        )
    elif not report.faults and not player_counts(board):
        report.fault(
            "The map has too few linked cities to finish a game: no block of regions that is "
            'linked within itself holds enough. Add cities or links, or lower "end_cities".'
        )
