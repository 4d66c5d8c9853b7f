"""The fields of a record. Saves outlive releases: a field here keeps its meaning for ever."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from powergrid.history.numbers import Amount, Numbers, refuse_unknown
from powergrid.jsontext import quote, typed
from powergrid.message import BadInput
from powergrid.rules import EDITIONS, Fuels
from powergrid.text import plain

#: Each format only adds to the one before, and a game is written in the first that holds it.
FORMATS = ("powergrid-game/1", "powergrid-game/2")
MOST_MEGABYTES = 16
MOST_MOVES = 100_000
COLORS = 6
_LONGEST_COMMAND = 4096

_Card = int | Literal["step3"]


class Player(Struct, frozen=True):
    name: str
    color: Annotated[int, Meta(ge=0, lt=COLORS)]
    #: A level or `exec:COMMAND`; None for a person.
    bot: str | None = None


class Options(Struct, frozen=True):
    hide_money: bool = False
    coach: bool = False
    #: No hints and no rewinds.
    serious: bool = False


class Rewind(Struct, frozen=True):
    """A seat took the game back from one number of moves to another, beyond a free undo."""

    seat: Amount
    start: Amount = field(name="from")
    end: Amount = field(name="to")


class Hint(Struct, frozen=True):
    """A seat asked for a hint after so many moves."""

    seat: Amount
    at: Amount


class Handover(Struct, frozen=True):
    """A seat changed hands after so many moves. `old` is the `bot` that it had until then."""

    seat: Amount
    at: Amount
    old: str | None = field(name="from", default=None)


class BidLimit(Struct, frozen=True):
    """How far bids are made for a person in the auction under way."""

    seat: Amount
    up_to: Amount


class FuelOrder(Struct, frozen=True):
    """A basket that is being bought for a person, where a turn is one token."""

    seat: Amount
    #: What is yet to be bought, and the most that it may cost.
    fuel: Fuels
    market: Amount
    most: int
    #: Once it is bought the player is asked again, and does not leave the phase.
    ask_again: bool = False


class RecordHead(Struct, kw_only=True):
    """What tells one game from another in a list."""

    format: str
    rules: str = "classic"
    map: str
    players: int
    title: str | None = None
    date: str | None = None
    seats: tuple[Player, ...] | None = None
    result: dict[str, Any] | None = None
    id: str | None = field(name="save_id", default=None)
    seed: int | None = None
    rewinds: tuple[Rewind, ...] = ()
    hints: tuple[Hint, ...] = ()
    handovers: tuple[Handover, ...] = ()
    branched_at: Amount = 0
    remote: tuple[Amount, ...] = ()
    #: Spelt as a map's properties are.
    house_rules: dict[str, Any] = {}


class Document(RecordHead, kw_only=True):
    regions: tuple[str, ...]
    order: tuple[int, ...]
    market: tuple[int, ...]
    deck: tuple[_Card, ...]
    step3_deck: tuple[_Card, ...] | None = None
    reshuffles: tuple[tuple[int, ...], ...] = ()
    bot_seed: int | None = None
    options: Options = Options()
    bid_limits: tuple[BidLimit, ...] = ()
    fuel_orders: tuple[FuelOrder, ...] = ()
    time: Any = None
    numbers: Numbers = field(default_factory=Numbers)
    board: Any = None
    moves: list[Any]
    undone: list[Any] = []
    checkpoints: tuple[dict[str, Any], ...] | None = None


def document_from_json(data: Any) -> Document:
    """A record of any format that we know."""
    name = data.get("format") if isinstance(data, dict) else None
    if name is None:
        raise BadInput("This is not a Power Grid game: it has no “format” field.")
    found = re.fullmatch(r"powergrid-game/([1-9][0-9]{0,8})", str(name))
    if found is None:
        raise BadInput("This is not a Power Grid game: its format is {name}.", name=quote(name))
    if int(found[1]) > len(FORMATS):
        raise BadInput(
            "The game has the newer format {name}. Update Power Grid to open it.", name=quote(name)
        )
    refuse_unknown(data.get("numbers"))
    document = typed(data, Document)
    if len(document.moves) + len(document.undone) > MOST_MOVES:
        raise BadInput("The game has more moves than the limit of {n}.", n=MOST_MOVES)
    return document


def check_edition(heading: RecordHead) -> None:
    if heading.rules not in EDITIONS:
        raise BadInput(
            "There are no rules called {name}. Known rules: {known}.",
            name=quote(heading.rules),
            known=", ".join(EDITIONS),
        )
    counts = EDITIONS[heading.rules]
    if heading.players not in counts:
        raise BadInput(
            "The {rules} rules are for {least} to {most} players, not {n}.",
            rules=heading.rules,
            least=min(counts),
            most=max(counts),
            n=quote(heading.players),
        )


def seated(count: int, players: Sequence[Player] | None = None) -> tuple[Player, ...]:
    """Players with printable names and a colour each; people, if none are given."""
    players = players or [Player("", color) for color in range(count)]
    if len(players) != count:
        raise BadInput("There are {n} seats for {count} players.", n=len(players), count=count)
    spare = [color for color in range(COLORS) if all(color != p.color for p in players)]
    tidy: list[Player] = []
    for seat, player in enumerate(players):
        color = spare.pop(0) if any(player.color == p.color for p in tidy) else player.color
        bot = player.bot and plain(player.bot, _LONGEST_COMMAND)
        tidy.append(Player(plain(player.name) or f"Player {seat + 1}", color, bot or None))
    return tuple(tidy)
