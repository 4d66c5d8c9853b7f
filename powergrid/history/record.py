"""The game record: one format for saves, arena logs and games from other programs."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from powergrid import files
from powergrid.history.checkpoints import Facts, outcome
from powergrid.history.deals import LONGEST_PATH, STEP_3_NAME, map_of, setup_of
from powergrid.history.numbers import numbers_to_json, suffice_for
from powergrid.history.schema import (
    FORMATS,
    MOST_MEGABYTES,
    BidLimit,
    FuelOrder,
    Handover,
    Hint,
    Options,
    Player,
    Rewind,
    document_from_json,
    seated,
)
from powergrid.history.timeline import Timeline
from powergrid.history.times import Times, read_times
from powergrid.jsontext import parse
from powergrid.maps.catalogue import looks_like_map
from powergrid.maps.layout import Map
from powergrid.maps.stored import map_to_json
from powergrid.message import BadInput, Message
from powergrid.notation.moves import Move, Spelling, move_from_json, move_to_json
from powergrid.notation.rules import read_clause, write_house_rules
from powergrid.rules import STEP_3_CARD, Action, IllegalAction, Refusal, Rules, Setup
from powergrid.text import plain

_ONE_TO_A_LINE = ("seats", "moves", "undone", "checkpoints")
YEARS = range(1971, 3000)  # what every system can show in local time


class Source(NamedTuple):
    """A file, and what it held when it was last read or written."""

    path: Path
    content: bytes


class Record(Struct, frozen=True, kw_only=True):
    """A whole game, or one under way. Its moves are legal."""

    map: Map
    setup: Setup
    players: tuple[Player, ...]
    moves: tuple[Move, ...] = ()
    #: Moves that were taken back and can be redone.
    undone: tuple[Move, ...] = ()
    options: Options = Options()
    bot_seed: int = 0
    title: str = ""
    #: When it was last played.
    date: datetime | None = None
    #: Shared by all copies of a game, but not by a game that branches off it.
    id: str = ""
    rewinds: tuple[Rewind, ...] = ()
    hints: tuple[Hint, ...] = ()
    handovers: tuple[Handover, ...] = ()
    #: How many of its moves were taken over from another game.
    branched_at: int = 0
    #: The seats of people at other computers, who have no career on this one.
    remote: tuple[int, ...] = ()
    bid_limits: tuple[BidLimit, ...] = ()
    fuel_orders: tuple[FuelOrder, ...] = ()
    #: None if nobody kept the time.
    times: Times | None = None
    #: As recorded, which need not be what the moves give.
    checkpoints: tuple[Facts, ...] = ()
    result: Facts | None = None
    #: Set if this is the whole of a save, which may then be played on in its own file.
    source: Source | None = None

    @classmethod
    def of(
        cls,
        map: Map,
        setup: Setup,
        actions: Iterable[Action] = (),
        players: Sequence[Player] | None = None,
    ) -> "Record":
        """The record of a deal and the actions taken, with its checkpoints and result."""
        timeline = Timeline(setup)
        for action in actions:
            timeline.play(action)
        players = seated(setup.rules.players, players)
        blank = cls(map=map, setup=setup, players=players, bot_seed=_bot_seed(setup))
        return blank.following(timeline)

    def following(self, timeline: Timeline) -> "Record":
        """This game with the moves of a timeline, at its present position."""
        return replace(
            self,
            setup=timeline.as_shuffled,
            moves=tuple([Move(entry.seat, entry.action) for entry in timeline.entries]),
            undone=tuple([Move(entry.seat, entry.action) for entry in timeline.ahead]),
            checkpoints=timeline.checkpoints,
            result=outcome(timeline.result),
            source=None,
        )


class IllegalMove(BadInput):
    """A record holds a move that cannot be made. `wording.faults` tells why.

    `record` is the game up to that move. `refusal` is None if it is not a move at all.
    """

    def __init__(self, record: Record, cause: IllegalAction | BadInput) -> None:
        self.record = record
        #: Counted from 1.
        self.number = len(record.moves) + 1
        self.refusal: Refusal | None = None
        if isinstance(cause, IllegalAction):
            self.refusal = cause.refusal
            super().__init__(Message("The rules refuse move {n}.", n=self.number))
        else:
            why = cause.messages[0]
            super().__init__(Message("Cannot read move {n}. {cause}", n=self.number, cause=why))


def read_record(path: str | os.PathLike[str]) -> Record:
    """Raises `BadInput`, naming the file and the cause; for a bad move, `IllegalMove`."""
    path = Path(path)
    with files.naming(path):
        if looks_like_map(path) and path.is_file() and not _looks_like_game(path):
            raise BadInput(
                'This is a map, not a game. Play on it with "play --map", or look at it with '
                '"preview".'
            )
        content = files.read_limited(path, MOST_MEGABYTES, pipes=True)
        data = parse(content)
        record = record_from_json(data, path.parent)
    is_save = record.date is not None and data.get("board") is not None
    return replace(record, source=Source(path.absolute(), content)) if is_save else record


def _looks_like_game(path: Path) -> bool:
    """Whatever it is called."""
    with suppress(BadInput):
        return b'"powergrid-game/' in files.read_limited(path, MOST_MEGABYTES)
    return False


def write_record(path: str | os.PathLike[str], record: Record) -> None:
    """Write a record, making its folder if need be. Raises `BadInput` if that fails."""
    with files.writing(Path(path)):
        files.write_safely(Path(path), encode(record_to_json(record)))


def record_from_json(data: Any, folder: Path | None = None) -> Record:
    document = document_from_json(data)
    map_ = map_of(document, folder)
    setup = setup_of(document, map_.board)
    record = Record(
        map=map_,
        setup=setup,
        players=seated(document.players, document.seats),
        options=document.options,
        bot_seed=_bot_seed(setup) if document.bot_seed is None else document.bot_seed,
        title=plain(document.title or ""),
        date=read_date(document.date),
        id=plain(document.id or ""),
        rewinds=document.rewinds,
        hints=document.hints,
        handovers=document.handovers,
        branched_at=document.branched_at,
        remote=document.remote,
        bid_limits=document.bid_limits,
        fuel_orders=document.fuel_orders,
        times=read_times(document.time, document.players),
    )
    timeline = Timeline(setup)
    city = Spelling(city.name for city in map_.board.cities)
    try:
        for move in document.moves:
            timeline.replay(move_from_json(move, city))
    except (IllegalAction, BadInput) as cause:
        raise IllegalMove(record.following(timeline), cause) from None
    with suppress(IllegalAction, BadInput):  # they are no part of the game
        for move in document.undone:
            timeline.replay(move_from_json(move, city))
    timeline.seek(len(document.moves))
    recorded = document.checkpoints or ()
    return replace(record.following(timeline), checkpoints=recorded, result=document.result)


def record_to_json(record: Record, board: Any = None) -> dict[str, Any]:
    """`board` is the record's map in stored form, for a caller that has it at hand."""
    setup = record.setup
    data = {
        "format": FORMATS[0 if suffice_for(setup.rules) else 1],
        "title": plain(record.title) or None,
        "date": record.date and record.date.isoformat(),
        "save_id": record.id or None,
        "rules": setup.rules.name,
        "map": plain(record.map.name, LONGEST_PATH),
        "players": setup.rules.players,
        "seats": msgspec.to_builtins(list(seated(setup.rules.players, record.players))),
        "options": msgspec.to_builtins(record.options),
        "regions": list(setup.regions),
        "order": list(setup.order),
        "market": list(setup.market),
        "deck": [STEP_3_NAME if card == STEP_3_CARD else card for card in setup.deck],
        "step3_deck": list(setup.step3_deck),
        "reshuffles": [list(pile) for pile in setup.reshuffles] or None,
        "seed": setup.seed,
        "bot_seed": record.bot_seed,
        "rewinds": msgspec.to_builtins(list(record.rewinds)),
        "hints": msgspec.to_builtins(list(record.hints)) or None,
        "handovers": msgspec.to_builtins(list(record.handovers)) or None,
        "branched_at": record.branched_at or None,
        "remote": list(record.remote) or None,
        "fuel_orders": msgspec.to_builtins(list(record.fuel_orders)) or None,
        "bid_limits": msgspec.to_builtins(list(record.bid_limits)) or None,
        "time": msgspec.to_builtins(record.times),
        "moves": [move_to_json(move) for move in record.moves],
        "undone": [move_to_json(move) for move in record.undone] or None,
        "checkpoints": list(record.checkpoints),
        "result": record.result,
        "house_rules": _house_rules(setup.rules) or None,
        "numbers": numbers_to_json(setup.rules),
        "board": map_to_json(record.map) if board is None else board,
    }
    return {name: value for name, value in data.items() if value is not None}


def encode(data: dict[str, Any]) -> bytes:
    """A record as UTF-8, with a line for each field and for each move."""
    lines = []
    for name, value in data.items():
        if name in _ONE_TO_A_LINE and isinstance(value, list) and value:
            text = b"[\n  %b\n ]" % b",\n  ".join(map(msgspec.json.encode, value))
        else:
            text = msgspec.json.encode(value)
        lines.append(b" %b: %b" % (msgspec.json.encode(name), text))
    return b"{\n%b\n}\n" % b",\n".join(lines)


def read_date(text: str | None) -> datetime | None:
    """A date is only ever shown, so one that makes no sense is no reason to refuse a game."""
    try:
        date = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    return date.replace(tzinfo=date.tzinfo or UTC) if date.year in YEARS else None


def _house_rules(rules: Rules) -> dict[str, Any]:
    """One that came from a record's numbers and is outside its range is left to the numbers."""
    written = write_house_rules(rules.house)
    for name, value in list(written.items()):
        try:
            read_clause(name, value)
        except BadInput:
            del written[name]
    return written


def _bot_seed(setup: Setup) -> int:
    """Repeatable with the deal, but telling nothing about it."""
    return Random(f"bots {setup.seed}").getrandbits(32)
