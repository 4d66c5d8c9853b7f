"""The career's file. It takes in each finished save once, and keeps it if the save is deleted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from powergrid import files, folders
from powergrid.career import ratings
from powergrid.career.games import PastGame, PastSeat, name_key, past_game, tidy_name
from powergrid.history import saves
from powergrid.jsontext import parse, quote, typed
from powergrid.message import BadInput, Message

FORMAT = "powergrid-career/1"
_MOST_MEGABYTES = 32
#: Seconds to wait while another window writes.
_PATIENCE = 10


class _Ledger(Struct, frozen=True, kw_only=True):
    format: str
    scale: str = ""
    #: Earliest first.
    games: list[PastGame]
    #: The saves that have been looked at, each with its size and time then.
    files: dict[str, str] = {}


_EMPTY = _Ledger(format=FORMAT, scale=ratings.SCALE, games=[])


class _Damaged(BadInput):
    """Unlike a file that cannot be opened or is of a later version, it is put aside."""


def career_path() -> Path:
    return folders.home() / "career.json"


def load_games() -> tuple[list[PastGame], list[Message]]:
    """All games, with those finished since the last call, and any warnings. Never raises."""
    warnings: list[Message] = []
    known = _EMPTY
    with suppress(BadInput):
        known = _read()
        if known.scale == ratings.SCALE and not saves.saves_since(known.files)[1]:
            return known.games, warnings
    try:
        return _change(lambda games: games, warnings), warnings
    except BadInput as fault:
        text = Message(
            "{cause} The file is left as it is, and the saved games still count.",
            cause=fault.messages[0],
        )
        return _caught_up(known).games, [*warnings, text]


def rename_player(old: str, new: str) -> None:
    """If somebody has the new name, the two become one. Raises `BadInput`."""
    name, keys = tidy_name(new), {name_key(old), name_key(new)}
    if not name:
        raise BadInput(Message("A player needs a name."))

    def rename(games: list[PastGame]) -> list[PastGame]:
        if any(sum(seat.person in keys for seat in game.seats) > 1 for game in games):
            text = Message(
                "{old} and {new} have played against each other, so they are not one player.",
                old=old,
                new=new,
            )
            raise BadInput(text)
        return ratings.rated(_reseated(games, keys, name=name))

    _change(rename, [])


def remove_player(name: str) -> None:
    """The name leaves the career, and whoever plays under it next starts afresh."""

    def remove(games: list[PastGame]) -> list[PastGame]:
        number = 1 + max((seat.removed for game in games for seat in game.seats), default=0)
        return _reseated(games, {name_key(name)}, name="", removed=number)

    _change(remove, [])


def _reseated(games: list[PastGame], keys: set[str], **changes: object) -> list[PastGame]:
    def change(seat: PastSeat) -> PastSeat:
        return replace(seat, **changes) if seat.name and seat.person in keys else seat

    return [replace(game, seats=tuple(map(change, game.seats))) for game in games]


def _change(
    change: Callable[[list[PastGame]], list[PastGame]], warnings: list[Message]
) -> list[PastGame]:
    """Read, change and write, with no other window in between."""
    path = career_path()
    with _alone(path):
        try:
            ledger = _read()
        except _Damaged as fault:
            aside = path.replace(files.spare_name(path.with_stem("career-broken")))
            text = Message(
                "{cause} It is kept as {name}, and the career is made anew from the saved games.",
                cause=fault.messages[0],
                name=aside.name,
            )
            warnings.append(text)
            ledger = _EMPTY
        ledger = _caught_up(ledger)
        ledger = replace(ledger, games=change(ledger.games))
        files.sweep_drafts(path)
        files.write_safely(path, _encode(ledger))
    return ledger.games


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    try:
        with saves.lock(path.parent / "locks" / "career.lock", _PATIENCE):
            yield
    except saves.InUse:
        raise BadInput(Message("Another window is writing the career.")) from None
    except OSError as error:
        raise BadInput(files.about(path, files.unwritable(error))) from None


def _caught_up(ledger: _Ledger) -> _Ledger:
    """A game counts once, as it first ended, however many copies and later endings it has."""
    stamps, changed = saves.saves_since(ledger.files)
    games = {game.id: game for game in ledger.games}
    for game in filter(None, map(past_game, changed)):
        games.setdefault(game.id, game)
    ordered = sorted(games.values(), key=lambda game: game.date)
    same = [new is old for new, old in zip(ordered, ledger.games, strict=False)]
    since = [*same, False].index(False) if ledger.scale == ratings.SCALE else 0
    return replace(_EMPTY, games=ratings.rated(ordered, since), files=stamps)


def _read() -> _Ledger:
    path = career_path()
    with files.naming(path):
        with suppress(OSError):
            if not path.exists():
                return _EMPTY
        return _decode(files.read_limited(path, _MOST_MEGABYTES))


@lru_cache(maxsize=1)  # the file is read once more under the lock, and is mostly the same
def _decode(content: bytes) -> _Ledger:
    try:
        data = typed(parse(content), dict[str, Any])
        if (found := data.get("format", FORMAT)) == FORMAT:
            return typed(data, _Ledger)
    except BadInput as fault:
        raise _Damaged(*fault.messages) from None
    raise BadInput(Message("This version cannot read the format {name}.", name=quote(found)))


def _encode(ledger: _Ledger) -> bytes:
    """With a line for each game."""
    head = msgspec.json.encode({"format": ledger.format, "scale": ledger.scale})[:-1]
    games = b",\n".join(map(msgspec.json.encode, ledger.games))
    stamps = msgspec.json.encode(ledger.files)
    return b'%b,"games":[\n%b\n],"files":%b}\n' % (head, games, stamps)
