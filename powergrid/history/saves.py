"""The folder of saved games: listing, renaming and deleting, and who may write which file."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from powergrid import files, folders
from powergrid.history.marks import Mark, as_begun, identity, marks_of
from powergrid.history.record import (
    encode,
    read_date,
    record_from_json,
    record_to_json,
)
from powergrid.history.schema import (
    FORMATS,
    MOST_MEGABYTES,
    Player,
    RecordHead,
    check_edition,
    document_from_json,
    seated,
)
from powergrid.history.timeline import Timeline
from powergrid.jsontext import parse, typed
from powergrid.message import BadInput, Message
from powergrid.text import plain

#: The earliest file time that every system can show as a local date.
_LONG_AGO = 86_400
#: Seconds by which a file's time may differ from the clock: some disks count in twos.
_SLACK = 2


class SavedGame(Struct, frozen=True, kw_only=True):
    """A line in the list of games. A broken one has only `path`, `date` and `fault`."""

    path: Path
    #: When it was last played; `astimezone()` gives local time.
    date: datetime
    fault: Message | None = None
    #: Empty until the user gives it one.
    title: str = ""
    id: str = ""
    #: The board's title, and what finds its file.
    map: str = ""
    map_name: str = ""
    rules: str = "classic"
    house_rules: bool = False
    seed: int = 0
    players: tuple[Player, ...] = ()
    #: The players before any seat changed hands; none if the record does not say who played.
    starters: tuple[Player, ...] = ()
    remote: tuple[int, ...] = ()
    marks: tuple[Mark, ...] = ()
    round: int = 1
    #: By seat, from 1; empty while the game goes on.
    places: tuple[int, ...] = ()

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

    @property
    def finished(self) -> bool:
        return bool(self.winners)


class InUse(BadInput):
    def __init__(self) -> None:
        super().__init__(Message("This game is open in another window."))


class _Board(Struct):
    title: str


class _Glance(RecordHead, kw_only=True):
    """A record with its long parts left unread."""

    moves: list[Raw]
    checkpoints: tuple[Raw, ...] = ()
    board: _Board | None = None


class _Result(Struct):
    ranking: Annotated[tuple[int, ...], Meta(min_length=1)]
    places: tuple[int, ...] = ()


class _File(NamedTuple):
    """A file in the folder. It compares by `written` first."""

    #: When it was written or copied here; long ago if its times lie in the future.
    written: float
    path: str
    modified: float
    #: Changes whenever the content does.
    version: tuple[int, int, int]


#: What has been read, by file. It holds no more than the folder does.
_known: dict[_File, SavedGame] = {}


def list_saves() -> list[SavedGame]:
    """The games in the saves folder, latest first. A save's moves are judged when it is opened."""
    return sorted(map(_listed, _files()), key=_recency, reverse=True)


def latest_unfinished() -> SavedGame | None:
    """The game that Continue opens. Files too old to hold it are not read."""
    found: list[SavedGame] = []
    for file in sorted(_files(), reverse=True):
        if found and file.written + _SLACK < found[0].date.timestamp():
            break
        if not (game := _listed(file)).fault and not game.finished:
            found = [max([game, *found], key=_recency)]
    return found[0] if found else None


def saves_since(stamps: Mapping[str, str]) -> tuple[dict[str, str], list[SavedGame]]:
    """A stamp for each game's file, and the games whose files had no such stamp, earliest first.

    The others are not read. A broken file gets no stamp, as its fault may pass.
    """
    now, games = {}, []
    for file in _files():
        name = plain(os.path.basename(file.path), None)  # noqa: PTH119
        stamp = f"{file.version[2]} {file.version[0]}"
        if stamps.get(name) != stamp:
            if (game := _listed(file)).fault:
                continue
            games.append(game)
        now[name] = stamp
    return now, sorted(games, key=_recency)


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
    return lock(path.parent.parent / "locks" / f"{path.name}.lock")


def lock(path: Path, patience: float = 0) -> ExitStack:
    """Raises `InUse` if another still holds it after so many seconds."""
    import filelock  # slow to import, and the menu can do without it

    path.parent.mkdir(parents=True, exist_ok=True)
    held = ExitStack()
    try:
        held.enter_context(filelock.FileLock(path, timeout=patience, thread_local=False))
    except filelock.Timeout:
        raise InUse from None
    except (NotImplementedError, OSError):
        pass  # no locks here; comparing a file before writing it still finds another's changes
    return held


@contextmanager
def _changing(path: Path) -> Iterator[None]:
    with files.writing(path):
        if not is_among_saves(path):
            raise BadInput("This is not one of the saved games.")
        with claim(folders.saves() / path.name):
            yield


def _recency(game: SavedGame) -> tuple[datetime, str]:
    return game.date, game.path.name


def _files() -> set[_File]:
    found, now = set(), time.time() + _SLACK
    with suppress(OSError), os.scandir(folders.saves()) as entries:
        for entry in entries:
            name = entry.name
            with suppress(OSError):  # another window may just have deleted it
                if name.lower().endswith(".json") and name[0] != "." and entry.is_file():
                    stat = entry.stat()
                    past = [t for t in (stat.st_mtime, stat.st_ctime) if _LONG_AGO < t <= now]
                    version = stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size
                    times = past or [_LONG_AGO]
                    found.add(_File(max(times), entry.path, times[0], version))
    for file in _known.keys() - found:
        _known.pop(file, None)
    return found


def _listed(file: _File) -> SavedGame:
    return _known.get(file) or _known.setdefault(file, _describe(file))


def _describe(file: _File) -> SavedGame:
    """No game was played after its file was written: such a date came from a wrong clock."""
    path, date = Path(file.path), datetime.fromtimestamp(file.modified, UTC)
    try:
        glance = _glance(files.read_limited(path, MOST_MEGABYTES), path.parent)
        check_edition(glance)
        players = seated(glance.players, glance.seats)
    except BadInput as fault:
        return SavedGame(path=path, date=date, fault=fault.messages[0])
    played = read_date(glance.date)
    return SavedGame(
        path=path,
        date=played if played and played.timestamp() <= file.written + _SLACK else date,
        title=plain(glance.title or ""),
        map=plain(glance.board.title if glance.board else glance.map),
        map_name=plain(glance.map),
        id=identity(glance),
        rules=glance.rules,
        house_rules=bool(glance.house_rules),
        seed=glance.seed or 0,
        players=players,
        starters=as_begun(players, glance.handovers) if glance.seats else (),
        remote=glance.remote,
        marks=marks_of(glance),
        round=len(glance.checkpoints) + 1,
        places=_places(glance),
    )


def _glance(content: bytes, folder: Path) -> _Glance:
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        glance = msgspec.json.decode(content, type=_Glance)
        if glance.format in FORMATS and (glance.date or glance.checkpoints):
            return glance
    # Edited, foreign or broken: only reading all of it tells how far it is, or what is wrong.
    data = parse(content)
    record = record_from_json(data, folder)
    played = record.following(Timeline(record.setup, record.moves))
    whole = msgspec.json.decode(encode(record_to_json(played)), type=_Glance)
    return whole if data.get("seats") else replace(whole, seats=None)


def _places(glance: _Glance) -> tuple[int, ...]:
    try:
        result = typed(glance.result, _Result)
    except BadInput:
        return ()
    seats = range(glance.players)
    if len(result.places) == len(seats) and all(place - 1 in seats for place in result.places):
        return result.places
    ranking = [seat for seat in dict.fromkeys(result.ranking) if seat in seats]
    return tuple(ranking.index(seat) + 1 if seat in ranking else len(seats) for seat in seats)
