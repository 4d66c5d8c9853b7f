"""Blocks of regions that seem to be playable and are not, and those left out on purpose."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from powergrid.maps import values
from powergrid.maps.report import Report
from powergrid.maps.tiled.drawing import Property
from powergrid.rules import Board, Link, check_regions, player_counts, rules_for
from powergrid.rules.board import linked_groups
from powergrid.rules.regions import split_regions

#: With more blocks of one size than this, only the regions that are in pieces are named.
_MOST_BLOCKS = 1000
_MOST_WARNINGS = 10


def warn_of_blocks(board: Board, edition: str, left_out: Property | None, report: Report) -> None:
    meant = _read_left_out(left_out, board, report)
    games = [rules_for(board, players, edition) for players in player_counts(board, edition)]
    by_size = {rules.regions: rules for rules in sorted(games, key=lambda r: -r.end_cities)}
    if any(math.comb(len(board.regions), size) > _MOST_BLOCKS for size in by_size):
        if all(rules.land.needs_links for rules in games):
            _warn_of_split(board, meant, report)
        return
    home, sizes = dict(board.cities), Counter(city.region for city in board.cities)
    borders = {Link(home[link.a], home[link.b], 0) for link in board.links}
    played: set[str] = set()
    broken = []
    for size, rules in sorted(by_size.items()):
        for block in combinations(board.regions, size):
            is_meant = frozenset(block) in meant
            if check_regions(board, rules, block) is None:
                played.update(block)
                if is_meant:
                    report.warn(
                        '{block} is in "left_out", but all its cities are linked, so it is played.',
                        block=_spelt(block),
                    )
            elif not is_meant and sum(sizes[region] for region in block) >= rules.end_cities:
                broken += [block] * (len(linked_groups(block, borders)) == 1)
    for block in broken[:_MOST_WARNINGS]:
        if cities := _cities_apart(board, block):
            report.warn(
                "{block} cannot be played together, as that cuts off {names}. Add a link; or, if "
                'it is meant so, put this block in the map property "left_out".',
                block=_spelt(block),
                names=values.listed(cities),
            )
    if games and (idle := [region for region in board.regions if region not in played]):
        report.warn(
            "No game can use {names}: no linked block with them has cities enough to end it.",
            names=values.listed(idle),
        )


def _cities_apart(board: Board, block: Sequence[str]) -> list[str]:
    """Those that cannot be reached from most of the block."""
    return [city for island in board.islands(block)[1:] for city in sorted(island)]


def _warn_of_split(board: Board, meant: set[frozenset[str]], report: Report) -> None:
    excused = set().union(*meant)
    split = [region for region in split_regions(board) if region not in excused]
    for region in split[:_MOST_WARNINGS]:
        report.warn(
            "In region {name} there is no way to {names} but through other regions, so it cannot "
            "be played without those.",
            name=values.quoted(region),
            names=values.listed(_cities_apart(board, [region])),
        )


def _spelt(block: Sequence[str]) -> str:
    return '"' + " + ".join(block) + '"'


def _read_left_out(entry: Property | None, board: Board, report: Report) -> set[frozenset[str]]:
    """`North + East + West; North + South + West`, or a block to a line or to a list's item."""
    known = {values.key(region): region for region in board.regions}
    lines = (entry.items or re.split(r"[;\n]", entry.value)) if entry else ()
    blocks = [re.split(r"\+" if "+" in line else ",", line.strip(' "')) for line in lines]
    names = [name for block in blocks for name in block if name.strip()]
    if unknown := [name for name in names if values.key(name) not in known]:
        report.warn(
            'The map property "left_out" names {names}, but the regions are {regions}.',
            names=values.listed(unknown),
            regions=values.listed(board.regions),
        )
    return {frozenset(filter(None, (known.get(values.key(n)) for n in b))) for b in blocks}
