"""What tells one map from another in a list. Those of the bundled maps are made ahead."""

import hashlib
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from powergrid import folders
from powergrid.maps.catalogue import MapEntry
from powergrid.maps.report import Report
from powergrid.rules import EDITIONS, player_counts

#: Written by tools/thumbnails.py, with a picture of each map beside it.
INDEX = folders.ASSETS / "thumbnails" / "index.json"


class Overview(Struct, frozen=True, kw_only=True):
    title: str
    description: str
    author: str
    single_source: bool
    #: The edition that it was made for, if it says.
    made_for: str | None
    #: For each edition that it offers, the numbers of players.
    players: dict[str, tuple[int, ...]]
    regions: int
    cities: tuple[str, ...]

    @property
    def counts(self) -> list[int]:
        """The numbers of players, in any edition."""
        return sorted({count for counts in self.players.values() for count in counts})


class Prepared(Struct, frozen=True):
    #: Of the map's file.
    digest: str
    overview: Overview


def overview_of(report: Report) -> Overview:
    map_ = report.playable()
    board = map_.board
    return Overview(
        title=board.title,
        description=report.description,
        author=report.author,
        single_source=report.single_source,
        made_for=map_.suggested_rules,
        players={name: counts for name in EDITIONS if (counts := player_counts(board, name))},
        regions=len(board.regions),
        cities=tuple(city.name for city in board.cities),
    )


def prepared_overview(entry: MapEntry) -> Overview | None:
    """Without reading the map; None unless it is bundled, and unchanged since that was made."""
    known = _index().get(entry.name) if entry.bundled else None
    return known.overview if known and known.digest == digest(entry.path) else None


def thumbnail_path(entry: MapEntry) -> Path:
    return INDEX.with_name(f"{entry.name}.jpg")


@cache
def digest(path: Path) -> str:
    return hashlib.sha1(path.read_bytes(), usedforsecurity=False).hexdigest()


@cache
def _index() -> dict[str, Prepared]:
    return msgspec.json.decode(INDEX.read_bytes(), type=dict[str, Prepared])
