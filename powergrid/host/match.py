"""One game being played: its people and bots, its past, and its file."""

from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from powergrid.history import marks
from powergrid.history.autosave import Autosave
from powergrid.history.record import Record
from powergrid.history.schema import BidLimit, Options, Player, Rewind, seated
from powergrid.history.takeback import Takeback, Undo
from powergrid.history.timeline import Entry, Timeline
from powergrid.history.times import Stopwatch
from powergrid.host.replay import Replay
from powergrid.host.seating import Seating
from powergrid.host.views import SeatView, seat_view
from powergrid.maps.layout import Map
from powergrid.message import BadInput, Message
from powergrid.rules import Action, Ask, Bid, Pass, Setup, Table, check, must_pass

_PLAIN = Options()


class Match:
    """Make one with `new`, `resume` or `branch`, and `close` it afterwards."""

    def __init__(self, record: Record, seating: Seating, file: Autosave) -> None:
        self._record = record
        self._seating = seating
        self._timeline = Timeline(record.setup, record.moves + record.undone)
        self._timeline.seek(len(record.moves))
        self._limits = {limit.seat: limit.up_to for limit in record.bid_limits}
        self._drop_spent_limits()
        #: By seat, what the window is buying for a person. It is saved with the next change.
        self.fuel_orders = {
            order.seat: order
            for order in record.fuel_orders
            if self.table.rules.token_turns and order.market < len(self.table.stocks)
        }
        self.file = file
        self.stopwatch = Stopwatch(record.times, len(record.players), len(record.moves))
        #: Rises on any change.
        self.revision = 0

    @classmethod
    def new(
        cls,
        map: Map,
        setup: Setup,
        players: Sequence[Player],
        options: Options = _PLAIN,
        autosave: bool = True,
    ) -> "Match":
        """Raises `BadInput` for a bot that does not exist."""
        record = replace(Record.of(map, setup, players=players), options=options)
        return cls._begin(record, Seating.chosen(record.players), autosave)

    @classmethod
    def resume(cls, record: Record, autosave: bool = True) -> "Match":
        """Play on in a game that was read from a file. See `unclaimed`.

        Nothing is written until something changes. A save goes on in its own file; any other
        file is left as it is, and the game gets a new one.
        """
        record = replace(record, id=marks.identity(record))
        return cls(record, Seating.from_file(record.players), Autosave(record.source, autosave))

    @classmethod
    def branch(cls, replay: Replay, players: Sequence[Player] | None = None) -> "Match":
        """A new game from the position that a replay shows, with the same cards to come.

        It is serious only if it is a rematch. Raises `BadInput` if the replay has a `binding`.
        """
        if replay.binding:
            raise BadInput(replay.binding)
        old = replay.record.following(replay.timeline)
        record = replace(marks.branching(old), undone=(), title="", times=None)
        record = replace(record, bid_limits=(), fuel_orders=())
        if record.moves:
            record = replace(record, options=replace(record.options, serious=False))
        if players is None:
            return cls._begin(record, replay.seating.copy(), True)
        return cls._begin(record, Seating.chosen(seated(len(old.players), players)), True)

    def close(self) -> None:
        """Finish saving and stop the bots. May be called twice."""
        try:
            self.file.close()
        finally:
            self._seating.close()

    # Looking

    @property
    def table(self) -> Table:
        """The true position. Each move makes a new table, so one that is kept stays valid."""
        return self._timeline.table

    def view(self, seats: Collection[int]) -> SeatView:
        return seat_view(self._timeline, self.players, self.options.hide_money, seats)

    def view_for_hint(self) -> SeatView | None:
        """What an adviser of the seat to act may see. The record notes that it was asked for.

        A serious game allows none.
        """
        if self.options.serious:
            return None
        self._record = marks.hinted(self._record, self.table.seat, self.table.moves)
        self._save()
        return self.view([self.table.seat])

    def record(self) -> Record:
        """The game as it would be saved now."""
        return replace(
            self._record.following(self._timeline),
            players=self._seating.as_saved(),
            bid_limits=tuple(BidLimit(*limit) for limit in sorted(self._limits.items())),
            fuel_orders=tuple(self.fuel_orders.values()) if self.table.ask is Ask.BUY else (),
            times=self.stopwatch.times,
        )

    def replay(self) -> Replay:
        return Replay(self.record(), self._seating.copy())

    def take_warnings(self) -> list[Message]:
        """What the player should know and has not been told."""
        return self._seating.take_warnings() + self.file.take_warnings()

    # Who plays, and how

    @property
    def players(self) -> tuple[Player, ...]:
        return self._seating.players

    @property
    def people(self) -> list[int]:
        """The seats whose moves come from `submit`: not those of people at other computers."""
        return [seat for seat, player in enumerate(self.players) if player.bot is None]

    @property
    def unclaimed(self) -> Mapping[int, str]:
        """By seat, the program or unknown bot that the file names. Ask who takes each.

        Such a seat counts as a person's until `set_bot` is called for it.
        """
        return self._seating.unclaimed

    def set_bot(self, seat: int, spec: str | None) -> None:
        """Hand a seat to a bot or, with None, to a person. Raises `BadInput` for a bad spec."""
        self._seating.assign(seat, spec)
        self._drop_spent_limits()
        self._changed()

    @property
    def options(self) -> Options:
        return self._record.options

    def set_options(self, options: Options) -> None:
        """Whether a game is serious is settled when it begins, so that its result can say so."""
        options = replace(options, serious=self.options.serious)
        self._record = replace(self._record, options=options)
        self._changed()

    # Moving

    @property
    def awaits_person(self) -> bool:
        """Whether the next move has to come from `submit`, and not from `poll`."""
        return not self.table.over and self.table.seat in self.people and not self._automatic()

    def spend(self, seconds: float) -> None:
        """So much time has passed in play. It is saved with the next change."""
        if not self.table.over:
            seat = self.table.seat if self.awaits_person else None
            self.stopwatch.spend(seconds, seat, self.table.moves)

    def submit(self, action: Action, up_to: int | None = None) -> Entry | None:
        """Make a move for the seat to act. Raises `IllegalAction`, and then nothing changes.

        After a bid, `poll` raises for that seat by one at a time, as far as `up_to`.
        Over the network this returns None, and `poll` gives the move once the host has taken it.
        """
        return self._play(action, None, up_to)

    @property
    def limited(self) -> bool:
        """Whether bids are being made for somebody."""
        return bool(self._limits)

    def drop_limits(self) -> None:
        """Nothing more is bid or bought for anybody."""
        self._limits.clear()
        self.fuel_orders.clear()
        self._changed()

    def think(self) -> None:
        """Start the acting bot thinking, if it is not. Never blocks."""
        if not self.table.over:
            players = self.players
            self._seating.ask(self.table, self._record.bot_seed, self._record.map.name)
            if players != self.players:
                self._changed()

    def poll(self) -> Entry | None:
        """Make a move that needs no person, if one is ready. Never blocks."""
        if self.file.busy:
            return None
        if action := self._automatic():
            return self._play(action, None, self._limits.get(self.table.seat))
        players = self.players
        decision = self._seating.answer(self.table)
        if players != self.players:
            self._changed()
        return None if decision is None else self._play(decision.action, decision.reason, None)

    # Taking back

    @property
    def next_undo(self) -> Undo | None:
        return self.undo_for(self.people)

    def undo_for(self, seats: Collection[int]) -> Undo | None:
        """The last decision of these seats. In a serious game, only one that is free."""
        undo = Takeback(self._timeline, seats, self.options.hide_money).previous()
        return None if undo and self.options.serious and not undo.free else undo

    def undo(self) -> Undo | None:
        """Go back to a person's last decision. Unless that is free, the record notes a rewind."""
        if undo := self.next_undo:
            self.take_back(undo)
        return undo

    def take_back(self, undo: Undo) -> None:
        if not undo.free:
            note = Rewind(undo.table.seat, self._timeline.at, undo.table.moves)
            self._record = replace(self._record, rewinds=(*self._record.rewinds, note))
        self._go_to(undo.table.moves)

    @property
    def can_redo(self) -> bool:
        return self._timeline.at < self._timeline.length

    def redo(self) -> bool:
        """Make the moves taken back again, up to a person's next decision."""
        target = Takeback(self._timeline, self.people, self.options.hide_money).following()
        if target is not None:
            self._go_to(target)
        return target is not None

    @classmethod
    def _begin(cls, record: Record, seating: Seating, autosave: bool) -> "Match":
        match = cls(replace(record, id=marks.new_id()), seating, Autosave(None, autosave))
        match._changed()
        return match

    def _automatic(self) -> Action | None:
        """The move that is made for the acting person. With hidden money no pass is."""
        table = self.table
        if table.over or table.seat not in self.people:
            return None
        limit = self._limits.get(table.seat)
        if limit is not None and table.auction and table.auction.bid < limit:
            bid = Bid(table.auction.bid + 1)
            if not check(table, bid):
                return bid
        spent = (limit is not None or must_pass(table)) and not self.options.hide_money
        return Pass() if spent and not check(table, Pass()) else None

    def _play(self, action: Action, reason: object | None, up_to: int | None) -> Entry:
        self.file.wait()  # so that the file is never more than this move behind
        entry = self._timeline.play(action, reason)
        self._seating.cancel()
        self._limits.pop(entry.seat, None)
        if up_to is not None:
            self._limits[entry.seat] = up_to
        self._drop_spent_limits()
        self._changed()
        if (result := self._timeline.result) is not None:
            self._seating.game_over(self.table, result)
        return entry

    def _drop_spent_limits(self) -> None:
        """A limit lasts while a person is in the auction."""
        auction = self.table.auction if self.table.ask is Ask.BID else None
        bidding = set(self.people).intersection(auction.bidders if auction else ())
        self._limits = {seat: n for seat, n in self._limits.items() if seat in bidding}

    def _go_to(self, position: int) -> None:
        self._seating.cancel()
        self._timeline.seek(position)
        self.drop_limits()

    def _changed(self) -> None:
        self.revision += 1
        self._record = marks.reseated(self._record, self._seating.as_saved(), self.table.moves)
        self._save()

    def _save(self) -> None:
        """The record keeps the date, so that the copies of any guests get the same."""
        self._record = replace(self._record, date=datetime.now(UTC))
        self.file.save(self.record())
