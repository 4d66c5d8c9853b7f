"""Which lessons and puzzles have been solved. Nothing in the file is ever lost by writing it."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from powergrid import files, folders
from powergrid.jsontext import parse, quote, typed
from powergrid.message import BadInput, Message

FORMAT = "powergrid-progress/1"
#: These are noted as the exercises are.
FIRST_GAME, FULL_GAME, COACH_DISMISSED = "first-game", "full-game", "coach-dismissed"
_MOST_MEGABYTES = 1


class _Document(Struct):
    solved: list[str] = []


class _OtherFormat(BadInput):
    """Perhaps of a later version, so the file is left as it is."""


def progress_path() -> Path:
    return folders.home() / "progress.json"


def load_solved() -> tuple[frozenset[str], Message | None]:
    """Their names, and what was wrong with the file. Never raises, and writes nothing."""
    try:
        return frozenset(_read().get("solved", ())), None
    except BadInput as fault:
        return frozenset(), files.about(progress_path(), fault.messages[0])


def wants_coach() -> bool:
    """From the end of the first game until a full one is finished, or the coach is sent away."""
    solved = load_solved()[0]
    return FIRST_GAME in solved and solved.isdisjoint((FULL_GAME, COACH_DISMISSED))


def note_solved(name: str) -> Message | None:
    """Returns a warning if that fails. A broken file is put aside."""
    path = progress_path()
    try:
        data = _read_or_put_aside()
        if name not in (solved := data.get("solved", [])):
            data |= {"format": FORMAT, "solved": [*solved, name]}
            files.write_safely(path, msgspec.json.format(msgspec.json.encode(data)) + b"\n")
    except BadInput as fault:
        return files.about(path, fault.messages[0])
    except (OSError, UnicodeError) as error:
        return files.about(path, files.unwritable(error))
    return None


def _read() -> dict[str, Any]:
    path = progress_path()
    with suppress(OSError):
        if not path.exists():
            return {}
    data = typed(parse(files.read_limited(path, _MOST_MEGABYTES)), dict[str, Any])
    if data.get("format", FORMAT) != FORMAT:
        found = quote(data["format"])
        raise _OtherFormat(Message("This version cannot read the format {name}.", name=found))
    typed(data, _Document)
    return data


def _read_or_put_aside() -> dict[str, Any]:
    try:
        return _read()
    except _OtherFormat:
        raise
    except BadInput:
        path = progress_path()
        path.replace(files.spare_name(path.with_stem("progress-broken")))
        return {}
