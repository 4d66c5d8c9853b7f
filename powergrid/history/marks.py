"""What a record notes beside its moves: which game it is, and what help it had."""

import secrets
from collections.abc import Sequence
from enum import StrEnum
from hashlib import sha256
from typing import TypeAlias

from msgspec.structs import replace

from powergrid.history.record import Record, read_date
from powergrid.history.schema import Handover, Hint, Player, RecordHead
from powergrid.text import plain

_Game: TypeAlias = Record | RecordHead
_ID_BYTES = 8


class Mark(StrEnum):
    """A game that has one is not rated."""

    REWOUND = "rewound"
    HINTED = "hinted"
    HANDED_OVER = "handed_over"
    BRANCHED = "branched"


def marks_of(game: _Game) -> tuple[Mark, ...]:
    notes = game.rewinds, game.hints, game.handovers, game.branched_at
    return tuple(mark for mark, noted in zip(Mark, notes, strict=True) if noted)


def new_id() -> str:
    return secrets.token_hex(_ID_BYTES)


def identity(game: _Game) -> str:
    """A game without an `id` is known by when it was last played, by whom, and how it ended."""
    if given := plain(game.id or ""):
        return given
    if isinstance(game, Record):
        date, players = game.date, game.players
    else:
        date, players = read_date(game.date), game.seats or ()
    result = [(game.result or {}).get(name) for name in ("ranking", "powered", "money")]
    facts = date and date.timestamp(), [plain(player.name) for player in players], result
    return sha256(ascii(facts).encode()).hexdigest()[: 2 * _ID_BYTES]


def as_begun(players: Sequence[Player], handovers: Sequence[Handover]) -> tuple[Player, ...]:
    """The players before any seat changed hands."""
    first = {note.seat: note.old for note in reversed(handovers)}
    return tuple(replace(p, bot=first.get(seat, p.bot)) for seat, p in enumerate(players))


def hinted(record: Record, seat: int, at: int) -> Record:
    hint = Hint(seat, at)
    return record if hint in record.hints else replace(record, hints=(*record.hints, hint))


def reseated(record: Record, players: tuple[Player, ...], at: int) -> Record:
    """A seat that is given back before another move is made has not changed hands."""
    if players == record.players:
        return record
    notes = list(record.handovers)
    for seat, (old, new) in enumerate(zip(record.players, players, strict=True)):
        last = next((note for note in reversed(notes) if note.seat == seat), None)
        if last and last.at == at:
            if last.old == new.bot:
                notes.remove(last)
        elif old.bot != new.bot:
            notes.append(Handover(seat, at, old.bot))
    return replace(record, players=players, handovers=tuple(notes))


def branching(record: Record) -> Record:
    """The beginning of another game, which keeps the notes on the moves that it takes over."""
    at = len(record.moves)
    return replace(
        record,
        rewinds=tuple(note for note in record.rewinds if note.end < at),
        hints=tuple(note for note in record.hints if note.at < at),
        handovers=tuple(note for note in record.handovers if note.at < at),
        branched_at=at,
        remote=(),
    )
