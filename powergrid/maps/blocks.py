"""Blocks of regions that seem to be playable and are not, and those left out on purpose."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from powergrid.maps import values
from powergrid.maps.report import Report
from powergrid.maps.tiled.drawing import Property
from powergrid.message import Message
from powergrid.rules import Board, City, Link, player_counts, rules_for

#: With more blocks of one size than this, only the regions that are in pieces are named.
_MOST_BLOCKS = 1000
_MOST_WARNINGS = 10


class _Pieces:
    """A board in which each linked part of a region is one city, which makes it quick to ask."""

    def __init__(self, board: Board) -> None:
        home = dict(board.cities)
        inner = tuple(link for link in board.links if home[link.a] == home[link.b])
        parts = Board("", board.regions, board.cities, inner).islands()
        self.cities = {min(part): part for part in parts}
        piece = {city: name for name, part in self.cities.items() for city in part}
        self.pieces = _merged(board, piece)
        self.regions = _merged(board, home)
        self.split = [r for r, n in Counter(c.region for c in self.pieces.cities).items() if n > 1]

    def cut_off(self, block: Sequence[str]) -> list[str]:
        """The cities that cannot be reached from most of the block."""
        groups = [
            sorted(city for piece in island for city in self.cities[piece])
            for island in self.pieces.islands(block)
        ]
        return [city for group in sorted(groups, key=len)[:-1] for city in group]


def warn_of_blocks(board: Board, edition: str, left_out: Property | None, report: Report) -> None:
    meant = _read_left_out(left_out, board, report)
    pieces, sizes = _Pieces(board), Counter(city.region for city in board.cities)
    games = [rules_for(board, players, edition) for players in player_counts(board, edition)]
    needs = {r.regions: r.end_cities for r in sorted(games, key=lambda r: -r.end_cities)}
    if any(math.comb(len(board.regions), size) > _MOST_BLOCKS for size in needs):
        _warn_of_split(pieces, meant, report)
        return
    played: set[str] = set()
    broken = []
    for block in _linked_blocks(pieces.regions, sorted(needs)):
        if sum(sizes[region] for region in block) < needs[len(block)]:
            continue
        if cut_off := pieces.cut_off(block):
            broken += [] if frozenset(block) in meant else [_cut_off(block, cut_off)]
            continue
        played.update(block)
        if frozenset(block) in meant:
            message = Message(
                '{block} is in "left_out", but all its cities are linked, so it is played.',
                block=_spelt(block),
            )
            report.warn(message)
    for message in broken[:_MOST_WARNINGS]:
        report.warn(message)
    if needs and (idle := [region for region in board.regions if region not in played]):
        message = Message(
            "No game can use {names}: no linked block with them has cities enough to end it.",
            names=values.listed(idle),
        )
        report.warn(message)


def _linked_blocks(regions: Board, sizes: Sequence[int]) -> Iterator[tuple[str, ...]]:
    blocks = (block for size in sizes for block in combinations(regions.regions, size))
    return (block for block in blocks if len(regions.islands(block)) == 1)


def _merged(board: Board, into: dict[str, str]) -> Board:
    cities = dict.fromkeys(City(into[city.name], city.region) for city in board.cities)
    links = dict.fromkeys(Link(into[link.a], into[link.b], 0) for link in board.links)
    return Board("", board.regions, tuple(cities), tuple(links))


def _cut_off(block: Sequence[str], cities: Sequence[str]) -> Message:
    return Message(
        "{block} cannot be played together, as that cuts off {names}. Add a link; or, if it is "
        'meant so, put this block in the map property "left_out".',
        block=_spelt(block),
        names=values.listed(cities),
    )


def _warn_of_split(pieces: _Pieces, meant: set[frozenset[str]], report: Report) -> None:
    excused = set().union(*meant)
    for region in [region for region in pieces.split if region not in excused][:_MOST_WARNINGS]:
        message = Message(
            "In region {name} there is no way to {names} but through other regions, so it cannot "
            "be played without those.",
            name=values.quoted(region),
            names=values.listed(pieces.cut_off([region])),
        )
        report.warn(message)


def _spelt(block: Sequence[str]) -> str:
    return '"' + " + ".join(block) + '"'


def _read_left_out(entry: Property | None, board: Board, report: Report) -> set[frozenset[str]]:
    """`North + East + West; North + South + West`, or a block to a line or to a list's item."""
    known = {values.key(region): region for region in board.regions}
    lines = (entry.items or re.split(r"[;\n]", entry.value)) if entry else ()
    blocks = [re.split(r"\+" if "+" in line else ",", line.strip(' "')) for line in lines]
    names = [name for block in blocks for name in block if name.strip()]
    if unknown := [name for name in names if values.key(name) not in known]:
        message = Message(
            'The map property "left_out" names {names}, but the regions are {regions}.',
            names=values.listed(unknown),
            regions=values.listed(board.regions),
        )
        report.warn(message)
    return {frozenset(filter(None, (known.get(values.key(n)) for n in b))) for b in blocks}
