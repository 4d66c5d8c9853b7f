"""A game as the host tells it. Whatever leaves the host about the game is put into words here."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace

from powergrid.history.record import Record, record_to_json
from powergrid.history.timeline import Timeline
from powergrid.maps.catalogue import find_map, list_maps
from powergrid.maps.layout import Map, Mosaic
from powergrid.maps.packing import pack_map
from powergrid.message import BadInput
from powergrid.net import limits
from powergrid.net.protocol import PUBLIC, VERSION, Json, Pictures, Told, Welcome
from powergrid.notation.moves import Move, move_to_json
from powergrid.rules.blind import Sight

_PART = 128 * 1024


def welcome(record: Record, timeline: Timeline) -> Welcome:
    data = record_to_json(_public(record))
    game = {name: data[name] for name in PUBLIC if name in data}
    opening = Sight.of(timeline.opening, timeline.table_at(0))
    return Welcome(VERSION, game, len(record.setup.deck), opening)


def told(timeline: Timeline, position: int, hide_money: bool) -> Told:
    """A bot's reason may tell who is poor."""
    entry = timeline.entry_at(position)
    return Told(
        move_to_json(Move(entry.seat, entry.action)),
        Sight.of(entry.events, timeline.table_at(position + 1)),
        None if hide_money else msgspec.to_builtins(entry.reason),
    )


def ending(record: Record) -> Json:
    """Only for a game that is over: it has the pile and the seed."""
    assert record.result is not None
    data = record_to_json(_public(record), board={})
    return {name: value for name, value in data.items() if name not in PUBLIC}


def pictures(map_: Map) -> list[Pictures]:
    """The pack of a map that has images. The welcome has all the rest of the board."""
    if any(isinstance(art, Mosaic) for art in map_.layout.scenery):
        with suppress(BadInput, OSError), TemporaryDirectory() as folder:
            pack = pack_map(find_map(map_.name).path, Path(folder)).path.read_bytes()
            if len(pack) <= limits.PACK:
                return [Pictures(pack[at : at + _PART]) for at in range(0, len(pack), _PART)]
    return []


def public_name(map_name: object) -> str:
    """A bundled map's name. Any other is a path, which is neither told nor followed."""
    return next((e.name for e in list_maps() if e.bundled and e.name == map_name), "")


def public_bot(spec: str | None) -> str | None:
    """Without a program's command."""
    return spec and spec.partition(":")[0]


def shared_start(a: Sequence[object], b: Sequence[object]) -> int:
    """How many moves two versions of a game have in common, as the very same objects."""
    n = min(len(a), len(b))
    while n and a[n - 1] is not b[n - 1]:
        n -= 1
    return n


def _public(record: Record) -> Record:
    return replace(
        record,
        map=replace(record.map, name=public_name(record.map.name)),
        players=tuple(replace(player, bot=public_bot(player.bot)) for player in record.players),
        handovers=tuple(replace(note, old=public_bot(note.old)) for note in record.handovers),
    )
