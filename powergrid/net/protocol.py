"""The messages: each a JSON object whose `say` names its type. Moves are spelt as in records."""

from enum import StrEnum
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct

from powergrid.history.schema import COLORS, MOST_MOVES, Player
from powergrid.jsontext import parse
from powergrid.message import BadInput, Message
from powergrid.rules.blind import Sight
from powergrid.text import excerpt

#: Rises whenever a message or a rule changes: both sides must play every move alike.
VERSION = "powergrid-net/1"
#: The fields of a record that every player sees from the start.
PUBLIC = (
    *("format", "id", "rules", "map", "players", "options", "regions", "order", "market"),
    *("house_rules", "numbers", "board"),
)
#: Stands for a guest where a person or a bot is chosen.
GUEST = "guest"

Json: TypeAlias = dict[str, Any]
_Seat: TypeAlias = Annotated[int, Meta(ge=0, lt=COLORS)]
_Seats: TypeAlias = Annotated[tuple[_Seat, ...], Meta(max_length=COLORS)]
_Position: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_MOVES)]
_Number: TypeAlias = Annotated[int, Meta(ge=0, lt=1 << 53)]


class _Said(Struct, frozen=True, omit_defaults=True, tag_field="say", tag=str.lower):
    pass


# From a guest


class Hello(_Said, frozen=True):
    version: str
    secret: _Number
    #: Made up by the guest, who keeps it. Whoever shows it again gets the same seat.
    ticket: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
    name: Annotated[str, Meta(max_length=200)] = ""
    #: Otherwise a bot, which needs no pictures and no time to take a move back.
    person: bool = False
    #: It has the board, and wants its own seat or none.
    returning: bool = False


class Play(_Said, frozen=True):
    """It counts only after just so many moves and take-backs, and so only once."""

    at: _Position
    takebacks: _Number
    move: Json


class AskBack(_Said, frozen=True):
    """To take the game back to one's own last decision; if `free`, only where it is."""

    to: _Position
    free: bool


class Vote(_Said, frozen=True):
    proposal: _Number
    agree: bool


class Hinted(_Said, frozen=True):
    seat: _Seat
    at: _Position


class Goodbye(_Said, frozen=True):
    """The finished game is saved."""


Request: TypeAlias = Play | AskBack | Vote | Hinted | Goodbye


# From a host


class Dismissal(StrEnum):
    VERSION = "version"
    CODE = "code"
    FULL = "full"
    FREED = "freed"
    REPLACED = "replaced"
    MALFORMED = "malformed"
    BUSY = "busy"


class Refused(_Said, frozen=True):
    """The last message of a connection."""

    why: Dismissal


class Pictures(_Said, frozen=True):
    """A part of the map's pack. All come before the welcome."""

    part: bytes


class Welcome(_Said, frozen=True):
    version: str
    #: The `PUBLIC` fields.
    game: Json
    #: The cards in the pile before any was drawn.
    pile: Annotated[int, Meta(ge=0, le=100)]
    opening: Sight


class Attendance(StrEnum):
    #: A person or a bot at the host's computer.
    HOST = "host"
    #: For a guest, and nobody has taken it.
    OPEN = "open"
    IN = "in"
    AWAY = "away"


class Proposal(Struct, frozen=True):
    """A rewind that waits for consent."""

    number: _Number
    seat: _Seat
    to: _Position
    waiting: _Seats


class Roster(Struct, frozen=True):
    started: bool
    #: By seat. A guest's seat has a `bot` while one stands in.
    players: tuple[Player, ...]
    attendance: tuple[Attendance, ...]
    yours: _Seats
    proposal: Proposal | None = None

    @property
    def missing(self) -> list[int]:
        """The guests' seats that nobody is playing just now."""
        absent = Attendance.OPEN, Attendance.AWAY
        seats = enumerate(zip(self.players, self.attendance, strict=True))
        return [seat for seat, (player, now) in seats if now in absent and player.bot is None]


class Told(Struct, frozen=True, omit_defaults=True):
    move: Json
    sight: Sight
    reason: Any = None


class Objection(StrEnum):
    #: The game has moved on since, or has not begun.
    STALE = "stale"
    OTHER_SEAT = "other_seat"
    OUT_OF_TURN = "out_of_turn"
    ILLEGAL = "illegal"
    NO_TAKEBACK = "no_takeback"
    DECLINED = "declined"

    @property
    def is_of_move(self) -> bool:
        return self not in (Objection.NO_TAKEBACK, Objection.DECLINED)


class Rejection(Struct, frozen=True):
    why: Objection
    #: The position that the request named.
    at: _Position


class Update(_Said, frozen=True):
    """What has changed. The first of a connection has every move, and the roster."""

    #: So many moves stand. `moves` take the place of any others.
    keep: _Position
    takebacks: _Number
    moves: tuple[Told, ...] = ()
    roster: Roster | None = None
    rejection: Rejection | None = None
    #: With the last move come the record's other fields.
    ending: Json | None = None


News: TypeAlias = Refused | Pictures | Welcome | Update


class OtherVersion(BadInput):
    def __init__(self) -> None:
        super().__init__(
            Message("The host has another version of Power Grid. You both need the same one.")
        )


def encode(message: Hello | Request | News) -> str:
    return msgspec.json.encode(message).decode()


def decode(text: str | bytes, kind: Any) -> Any:
    """A message of this type or union, read within the limits of a file. Raises `BadInput`."""
    data = parse(text.encode() if isinstance(text, str) else text)
    if isinstance(data, dict) and data.get("version", VERSION) != VERSION:
        raise OtherVersion  # whatever else is in it
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise BadInput("{text}", text=excerpt(str(error), 100)) from None
