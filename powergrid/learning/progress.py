"""Which lessons and puzzles have been solved. Nothing in the file is ever lost by writing it."""

from msgspec import Struct

from powergrid import files
from powergrid.message import BadInput, Message
from powergrid.user.documents import UserFile

FORMAT = "powergrid-progress/1"
#: These are noted as the exercises are.
FIRST_GAME, FULL_GAME, COACH_DISMISSED = "first-game", "full-game", "coach-dismissed"


class _Document(Struct):
    solved: list[str] = []


FILE = UserFile("progress.json", {"format": FORMAT}, _Document)


def load_solved() -> tuple[frozenset[str], Message | None]:
    """Their names, and what was wrong with the file. Never raises, and writes nothing."""
    try:
        return frozenset(FILE.read().get("solved", ())), None
    except BadInput as fault:
        return frozenset(), files.about(FILE.path, fault.messages[0])


def wants_coach() -> bool:
    """From the end of the first game until a full one is finished, or the coach is sent away."""
    solved = load_solved()[0]
    return FIRST_GAME in solved and solved.isdisjoint((FULL_GAME, COACH_DISMISSED))


def note_solved(name: str) -> Message | None:
    """Returns a warning if that fails. A broken file is put aside."""
    try:
        with FILE.changing() as data:
            if name not in (solved := data.get("solved", [])):
                data.update(format=FORMAT, solved=[*solved, name])
    except BadInput as fault:
        return fault.messages[0]
    return None
