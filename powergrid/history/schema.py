"""The fields of a record. Saves outlive releases: a field here keeps its meaning for ever."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import asdict, replace

from powergrid.history.moves import Tokens
from powergrid.jsontext import quote, typed
from powergrid.message import BadInput, Message
from powergrid.rules import EDITIONS, Rules
from powergrid.rules.fuel import ALL_FUEL
from powergrid.text import plain

VERSION = 1
FORMAT = f"powergrid-game/{VERSION}"
MOST_MEGABYTES = 16
MOST_MOVES = 100_000
COLORS = 6
_LONGEST_COMMAND = 4096

#: By format number, the function that turns such a record into one of the next format.
UPGRADES: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}

_Amount = Annotated[int, Meta(ge=0, le=1_000_000_000)]
_Count = Annotated[int, Meta(ge=1, le=1_000_000_000)]
_Card = int | Literal["step3"]


class Player(Struct, frozen=True):
    name: str
    color: Annotated[int, Meta(ge=0, lt=COLORS)]
    #: A level or `exec:COMMAND`; None for a person.
    bot: str | None = None


class Options(Struct, frozen=True):
    hide_money: bool = False
    coach: bool = False


class Rewind(Struct, frozen=True):
    """A seat took the game back from one number of moves to another, beyond a free undo."""

    seat: _Amount
    start: _Amount = field(name="from")
    end: _Amount = field(name="to")


class BidLimit(Struct, frozen=True):
    """How far bids are made for a person in the auction under way."""

    seat: _Amount
    up_to: _Amount


class Numbers(Struct, kw_only=True):
    """The rule numbers in force. One that is left out is the edition's, on this board."""

    regions: _Count | UnsetType = UNSET
    plant_limit: Annotated[int, Meta(ge=1, le=6)] | UnsetType = UNSET
    step2_cities: _Amount | UnsetType = UNSET
    end_cities: _Count | UnsetType = UNSET
    refill: tuple[Tokens, Tokens, Tokens] | UnsetType = UNSET
    start_fuel: Tokens | UnsetType = UNSET
    #: Enough for any plant, as everyone must buy one in the first round.
    start_money: Annotated[int, Meta(ge=50, le=1_000_000)] | UnsetType = UNSET
    house_prices: tuple[_Amount, _Amount, _Amount] | UnsetType = UNSET
    most_cities: _Count | UnsetType = UNSET
    last_step: Literal[1, 3] | UnsetType = UNSET
    removed: _Amount | UnsetType = UNSET
    removed_low: _Amount | UnsetType = UNSET
    top_plant: _Count | UnsetType | None = UNSET
    obsolete_plants_leave: bool | UnsetType = UNSET
    discount: bool | UnsetType = UNSET
    skipped_step2_replaces: bool | UnsetType = UNSET
    board_specials: bool | UnsetType = UNSET
    coal_store: _Amount | UnsetType | None = UNSET
    last_uranium_plant: _Count | UnsetType | None = UNSET


class Heading(Struct, kw_only=True):
    """What tells one game from another in a list."""

    format: str
    rules: str = "classic"
    map: str
    players: int
    title: str | None = None
    date: str | None = None
    seats: tuple[Player, ...] | None = None
    result: dict[str, Any] | None = None


class Document(Heading, kw_only=True):
    regions: tuple[str, ...]
    order: tuple[int, ...]
    market: tuple[int, ...]
    deck: tuple[_Card, ...]
    step3_deck: tuple[_Card, ...] | None = None
    seed: int | None = None
    bot_seed: int | None = None
    options: Options = Options()
    rewinds: tuple[Rewind, ...] = ()
    bid_limits: tuple[BidLimit, ...] = ()
    numbers: Numbers = field(default_factory=Numbers)
    board: Any = None
    moves: list[Any]
    undone: list[Any] = []
    checkpoints: tuple[dict[str, Any], ...] | None = None


def document_from_json(data: Any) -> Document:
    """A record of any format up to ours, as one of ours."""
    name = data.get("format") if isinstance(data, dict) else None
    if name is None:
        raise BadInput(Message("This is not a Power Grid game: it has no “format” field."))
    found = re.fullmatch(r"powergrid-game/([1-9][0-9]{0,8})", str(name))
    if found is None:
        raise BadInput(
            Message("This is not a Power Grid game: its format is {name}.", name=quote(name))
        )
    if int(found[1]) > VERSION:
        raise BadInput(
            Message(
                "The game has the newer format {name}. Update Power Grid to open it.",
                name=quote(name),
            )
        )
    for version in range(int(found[1]), VERSION):
        data = UPGRADES[version](data)
    document = typed(data, Document)
    if len(document.moves) + len(document.undone) > MOST_MOVES:
        raise BadInput(Message("The game has more moves than the limit of {n}.", n=MOST_MOVES))
    return document


def check_edition(heading: Heading) -> None:
    if heading.rules not in EDITIONS:
        raise BadInput(
            Message(
                "There are no rules called {name}. Known rules: {known}.",
                name=quote(heading.rules),
                known=", ".join(EDITIONS),
            )
        )
    counts = EDITIONS[heading.rules]
    if heading.players not in counts:
        raise BadInput(
            Message(
                "The {rules} rules are for {least} to {most} players, not {n}.",
                rules=heading.rules,
                least=min(counts),
                most=max(counts),
                n=quote(heading.players),
            )
        )


def seated(count: int, players: Sequence[Player] | None = None) -> tuple[Player, ...]:
    """Players with printable names and a colour each; people, if none are given."""
    players = players or [Player("", color) for color in range(count)]
    if len(players) != count:
        raise BadInput(
            Message("There are {n} seats for {count} players.", n=len(players), count=count)
        )
    spare = [color for color in range(COLORS) if all(color != p.color for p in players)]
    tidy: list[Player] = []
    for seat, player in enumerate(players):
        color = spare.pop(0) if any(player.color == p.color for p in tidy) else player.color
        bot = player.bot and plain(player.bot, _LONGEST_COMMAND)
        tidy.append(Player(plain(player.name) or f"Player {seat + 1}", color, bot or None))
    return tuple(tidy)


def numbers_to_json(rules: Rules) -> dict[str, Any]:
    numbers = {name: getattr(rules, name) for name in Numbers.__struct_fields__}
    numbers["refill"] = [tokens._asdict() for tokens in rules.refill]
    numbers["start_fuel"] = rules.start_fuel._asdict()
    return numbers


def with_numbers(rules: Rules, numbers: Numbers) -> Rules:
    changes = {name: value for name, value in asdict(numbers).items() if value is not UNSET}
    if numbers.refill is not UNSET:
        changes["refill"] = tuple(tokens.fuels for tokens in numbers.refill)
    if numbers.start_fuel is not UNSET:
        changes["start_fuel"] = numbers.start_fuel.fuels
    rules = replace(rules, **changes)
    for name, wrong in (
        ("start_fuel", min(*rules.start_fuel, *ALL_FUEL.minus(rules.start_fuel)) < 0),
        ("refill", min(map(min, rules.refill)) < 0),
        ("most_cities", rules.most_cities < rules.end_cities),
    ):
        if wrong:
            value = quote(numbers_to_json(rules)[name])
            raise BadInput(
                Message("“{field}” cannot be {value}.", field=f"numbers.{name}", value=value)
            )
    return rules
