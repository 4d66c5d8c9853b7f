"""A host's game as a screen follows it. Nothing is believed that the rules here do not confirm."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from powergrid import files
from powergrid.bots.reasons import Reason
from powergrid.history.deals import map_of, setup_of
from powergrid.history.record import Record, record_from_json
from powergrid.history.schema import MOST_MOVES, document_from_json, seated
from powergrid.history.timeline import Timeline
from powergrid.maps.catalogue import with_pictures
from powergrid.maps.layout import Map
from powergrid.message import BadInput
from powergrid.net import limits, papers
from powergrid.net.protocol import PUBLIC, Json, Rejection, Roster, Told, Update, Welcome
from powergrid.net.telling import public_bot, public_name
from powergrid.notation.moves import Move, Spelling, move_from_json
from powergrid.rules import IllegalAction
from powergrid.rules.blind import UNSEEN, BlindSetup, ImpossibleDraw, Sight
from powergrid.text import harmless, plain

#: In bytes. A reason is only ever shown, so one that makes no sense is left out.
_LONGEST_REASON = 600


class SeenMove(NamedTuple):
    move: Move
    sight: Sight
    reason: Reason | None


class Snapshot(Struct, frozen=True):
    """All that is known at one moment, for another thread to read."""

    #: Before the first move, with a `BlindSetup`.
    beginning: Record
    #: A move stays the same object for as long as it stands.
    moves: tuple[SeenMove, ...]
    takebacks: int
    roster: Roster
    #: The latest. Each is a new object.
    rejection: Rejection | None
    #: The whole record, once the game is over.
    ending: Record | None


class Mirror:
    """Whatever raises `BadInput` has spoilt it, but leaves the last `snapshot` whole."""

    def __init__(self, welcome: Welcome, pack: bytes = b"", map_: Map | None = None) -> None:
        """The host's own screen has the map already."""
        self.welcome = welcome
        self.snapshot: Snapshot | None = None
        board, name = welcome.game.get("board"), public_name(welcome.game.get("map"))
        if not isinstance(board, dict):  # without one, a record's map is looked for on the disk
            raise BadInput("There is no board.")
        self._public = {field: welcome.game[field] for field in PUBLIC if field in welcome.game}
        self._public |= {"map": name, "board": board | {"name": name}}
        drawn = welcome.opening.drawn
        document = document_from_json(self._public | {"deck": list(drawn), "moves": []})
        map_ = map_ or _pictured(map_of(document, None), pack)
        deck = drawn + (UNSEEN,) * (welcome.pile - len(drawn))
        self._sights = [welcome.opening]
        known: Json = asdict(setup_of(document, map_.board)) | {"deck": deck}
        setup = BlindSetup(**known, sights=self._sights)
        try:
            self._timeline = Timeline(setup)
        except ImpossibleDraw:
            raise BadInput("The first market cannot be dealt that way.") from None
        self._beginning = Record(
            map=map_,
            setup=replace(setup, sights=(welcome.opening,)),
            players=seated(document.players),
            options=replace(document.options, coach=False),
        )
        self._city = Spelling(self._timeline.table.area.names)
        self._moves: list[SeenMove] = []

    def follow(self, update: Update) -> Snapshot:
        old = self.snapshot
        if update.keep > len(self._moves) or update.keep + len(update.moves) > MOST_MOVES:
            raise BadInput("The moves are not numbered in order.")
        for position, told in enumerate(update.moves, update.keep):
            self._take(position, told)
        del self._moves[update.keep + len(update.moves) :]
        self._timeline.seek(len(self._moves))
        roster = self._checked(update.roster or (old.roster if old else None))
        ending = None
        if self._timeline.table.over:
            ending = (old and old.ending) or self._ended(update.ending or {}, roster)
        self.snapshot = Snapshot(
            self._beginning,
            tuple(self._moves),
            update.takebacks,
            roster,
            update.rejection or (old.rejection if old else None),
            ending,
        )
        return self.snapshot

    def _take(self, position: int, told: Told) -> None:
        move = move_from_json(told.move, self._city)
        if position < len(self._moves) and self._moves[position][:2] == (move, told.sight):
            return  # told again after a break
        reason = None
        with suppress(msgspec.ValidationError):
            if len(msgspec.json.encode(told.reason)) <= _LONGEST_REASON:
                reason = msgspec.convert(told.reason, Reason)
        self._sights[position + 1 :] = [told.sight]
        self._timeline.seek(position)
        try:
            self._timeline.replay(move)
        except (IllegalAction, ImpossibleDraw):
            raise BadInput("The rules refuse move {n}.", n=position + 1) from None
        self._moves[position:] = [SeenMove(move, told.sight, reason)]

    def _checked(self, roster: Roster | None) -> Roster:
        count = self._timeline.table.players
        if roster is None or not len(roster.players) == len(roster.attendance) == count:
            raise BadInput("The seats do not fit the game.")
        seats, proposal = roster.yours, roster.proposal
        if proposal:
            seats += proposal.seat, *proposal.waiting
        if max(seats, default=0) >= count or (proposal and proposal.to >= len(self._moves)):
            raise BadInput("The seats do not fit the game.")
        players = [
            replace(p, name=plain(harmless(p.name), 2 * limits.NAME), bot=public_bot(p.bot))
            for p in roster.players
        ]
        return replace(roster, players=seated(count, players))

    def _ended(self, ending: Json, roster: Roster) -> Record:
        """The deal that is shown now must give the very game that was played."""
        rest = {name: value for name, value in ending.items() if name not in PUBLIC}
        record = record_from_json(rest | self._public | {"undone": []})
        dealt = Timeline(record.setup, record.moves)
        if dealt.entries != self._timeline.entries or dealt.opening != self._timeline.opening:
            raise BadInput("The record at the end is not that of the game.")
        people = {seat for seat, player in enumerate(roster.players) if player.bot is None}
        return replace(
            record.following(dealt),
            map=self._beginning.map,
            players=roster.players,
            date=record.date or datetime.now(UTC),
            remote=tuple(sorted(people.union(record.remote).difference(roster.yours))),
        )


def _pictured(stored: Map, pack: bytes) -> Map:
    """The pack is read as any stranger's is, and used only if it shows this very board."""
    if not pack:
        return stored
    path = papers.folder() / f"map-{papers.digest(pack)}.zip"
    with suppress(OSError):
        files.write_safely(path, pack)
        named = replace(stored, name=str(path))
        if (pictured := with_pictures(named)) is not named:
            return pictured
        path.unlink()
    return stored
