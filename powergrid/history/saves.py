"""The folder of saved games: listing, renaming and deleting, and who may write which file."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from powergrid import files, folders
from powergrid.history.record import encode, read_date, record_from_json, record_to_json
from powergrid.history.schema import (
    FORMAT,
    MOST_MEGABYTES,
    Heading,
    Player,
    check_edition,
    document_from_json,
    seated,
)
from powergrid.history.timeline import Timeline
from powergrid.jsontext import parse, typed
from powergrid.message import BadInput, Message
from powergrid.text import plain

# File times that every system can show as a local date.
_DAY, _FAR_FUTURE = 86_400, 2**33


class SavedGame(Struct, frozen=True, kw_only=True):
    """A line in the list of games. A broken one has only `path`, `date` and `fault`."""

    path: Path
    #: When it was last played; `astimezone()` gives local time.
    date: datetime
    fault: Message | None = None
    #: Empty until the user gives it one.
    title: str = ""
    #: The board's title.
    map: str = ""
    rules: str = "classic"
    players: tuple[Player, ...] = ()
    round: int = 1
    moves: int = 0
    #: Seats; empty while the game goes on.
    winners: tuple[int, ...] = ()

    @property
    def finished(self) -> bool:
        return bool(self.winners)


class InUse(BadInput):
    def __init__(self) -> None:
        super().__init__(Message("This game is open in another window."))


class _Board(Struct):
    title: str


class _Glance(Heading, kw_only=True):
    """A record with its long parts left unread."""

    moves: list[Raw]
    checkpoints: tuple[Raw, ...] = ()
    board: _Board | None = None


class _Result(Struct):
    ranking: Annotated[tuple[int, ...], Meta(min_length=1)]
    places: tuple[int, ...] = ()


def list_saves() -> list[SavedGame]:
    """The games in the saves folder, latest first. A save's moves are judged when it is opened."""
    found = []
    with suppress(OSError):
        for path in folders.saves().iterdir():
            with suppress(OSError):  # another window may just have deleted it
                if path.suffix.lower() == ".json" and path.name[0] != "." and path.is_file():
                    stat = path.stat()
                    found.append(_describe(path, stat.st_mtime, stat.st_ctime_ns, stat.st_size))
    return sorted(found, key=lambda game: (game.date, game.path), reverse=True)


def latest_unfinished() -> SavedGame | None:
    """The game that Continue opens."""
    return next((game for game in list_saves() if not game.fault and not game.finished), None)


def rename_save(path: Path, title: str) -> None:
    """Give a game a title. Its file keeps its name. Raises `BadInput`."""
    with _changing(path):
        data = parse(files.read_limited(path, MOST_MEGABYTES))
        document_from_json(data)
        data["title"] = plain(title)
        files.write_safely(path, encode(data))


def delete_save(path: Path) -> None:
    """Move a game to the `deleted` folder, from which it can be fetched back. Raises `BadInput`."""
    with _changing(path), suppress(FileNotFoundError):
        bin_ = folders.home() / "deleted"
        bin_.mkdir(exist_ok=True)
        shutil.move(path, files.spare_name(bin_ / path.name))


def is_among_saves(path: Path) -> bool:
    try:
        return path.parent.samefile(folders.saves()) and not path.is_symlink()
    except OSError:
        return False


def new_path(folder: Path) -> Path:
    """A file for a new game. No name that a user typed goes into it."""
    return folder / f"{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(4)}.json"


def claim(path: Path) -> ExitStack:
    """Be the only one to write a save, until the claim is closed or the process ends."""
    import filelock  # slow to import, and the menu can do without it

    locks = path.parent.parent / "locks"
    locks.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(locks / f"{path.name}.lock", timeout=0, thread_local=False)
    held = ExitStack()
    try:
        held.enter_context(lock)
    except filelock.Timeout:
        raise InUse from None
    except (NotImplementedError, OSError):
        pass  # no locks here; comparing a file before writing it still finds another's changes
    return held


@contextmanager
def _changing(path: Path) -> Iterator[None]:
    with files.naming(path):
        if not is_among_saves(path):
            raise BadInput(Message("This is not one of the saved games."))
        try:
            with claim(folders.saves() / path.name):
                yield
        except OSError as error:
            raise BadInput(files.unwritable(error)) from None


@lru_cache(maxsize=4096)
def _describe(path: Path, modified: float, *_version: int) -> SavedGame:
    date = datetime.fromtimestamp(min(max(modified, _DAY), _FAR_FUTURE), UTC)
    try:
        glance = _glance(files.read_limited(path, MOST_MEGABYTES), path.parent)
        check_edition(glance)
        players = seated(glance.players, glance.seats)
    except BadInput as fault:
        return SavedGame(path=path, date=date, fault=fault.messages[0])
    return SavedGame(
        path=path,
        date=read_date(glance.date) or date,
        title=plain(glance.title or ""),
        map=plain(glance.board.title if glance.board else glance.map),
        rules=glance.rules,
        players=players,
        round=len(glance.checkpoints) + 1,
        moves=len(glance.moves),
        winners=_winners(glance),
    )


def _glance(content: bytes, folder: Path) -> _Glance:
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        glance = msgspec.json.decode(content, type=_Glance)
        if glance.format == FORMAT and (glance.date or glance.checkpoints):
            return glance
    # Edited, foreign or broken: only reading all of it tells how far it is, or what is wrong.
    record = record_from_json(parse(content), folder)
    played = record.following(Timeline(record.setup, record.moves))
    return msgspec.json.decode(encode(record_to_json(played)), type=_Glance)


def _winners(glance: _Glance) -> tuple[int, ...]:
    try:
        result = typed(glance.result, _Result)
    except BadInput:
        return ()
    first = [seat for seat, place in enumerate(result.places) if place == 1] or result.ranking[:1]
    return tuple(seat for seat in first if 0 <= seat < glance.players)
