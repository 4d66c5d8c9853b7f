"""One game at one table: its people and bots, its past, and its file."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from powergrid.history.autosave import Autosave
from powergrid.history.record import Options, Player, Record, Rewind
from powergrid.history.schema import seated
from powergrid.history.statistics import Career, careers
from powergrid.history.takeback import Takeback
from powergrid.history.timeline import Entry, Stride, Timeline
from powergrid.host.seating import Seating
from powergrid.maps.layout import Map
from powergrid.message import BadInput, Message
from powergrid.rules import Action, Result, Setup, Table
from powergrid.rules.events import Event
from powergrid.text import plain

_PLAIN = Options()


class Match:
    """Make one with `new`, `resume` or `from_record`, and `close` it afterwards."""

    def __init__(self, record: Record, seating: Seating, autosave: Autosave | None) -> None:
        self._record = record
        self._seating = seating
        self._autosave = autosave
        self._timeline = Timeline(record.setup, record.moves + record.undone)
        self._timeline.seek(len(record.moves))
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
    def resume(cls, record: Record) -> "Match":
        """Play on in a game that was read from a file. See `unclaimed`.

        Nothing is written until something changes. A save goes on in its own file; any other
        file is left as it is, and the game gets a new one.
        """
        return cls(record, Seating.from_file(record.players), Autosave(record.source))

    @classmethod
    def from_record(cls, record: Record, at: int | None = None) -> "Match":
        """A game to look at, after `at` moves or at its end. It is never saved."""
        count = len(record.moves)
        if at is not None and not 0 <= at <= count:
            raise BadInput(
                Message("There is no move {n}: the game has {count}.", n=at, count=count)
            )
        match = cls(replace(record, undone=()), Seating.from_file(record.players), None)
        match._timeline.seek(count if at is None else at)
        return match

    @classmethod
    def _begin(cls, record: Record, seating: Seating, autosave: bool) -> "Match":
        match = cls(record, seating, Autosave() if autosave else None)
        match._save()
        return match

    # The game

    @property
    def map(self) -> Map:
        return self._record.map

    @property
    def setup(self) -> Setup:
        return self._record.setup

    @property
    def options(self) -> Options:
        return self._record.options

    @property
    def title(self) -> str:
        return self._record.title

    @property
    def table(self) -> Table:
        """The present position. Each move makes a new table, so one that is kept stays valid."""
        return self._timeline.table

    @property
    def result(self) -> Result | None:
        return self._timeline.result

    @property
    def opening(self) -> tuple[Event, ...]:
        return self._timeline.opening

    @property
    def entries(self) -> Sequence[Entry]:
        """The moves up to the present position."""
        return self._timeline.entries

    def table_at(self, n: int) -> Table:
        return self._timeline.table_at(n)

    def careers(self) -> tuple[Career, ...]:
        """By seat, the figures for the results screen."""
        return careers(self._timeline)

    def record(self) -> Record:
        """The game as it would be saved now."""
        return replace(self._record.following(self._timeline), players=self._seating.as_saved())

    def submit(self, action: Action) -> Entry:
        """Make a move for the seat to act. Raises `IllegalAction`, and then nothing changes."""
        return self._play(action, None)

    def set_options(self, options: Options) -> None:
        self._record = replace(self._record, options=options)
        self._changed()

    def rename(self, title: str) -> None:
        self._record = replace(self._record, title=plain(title))
        self._changed()

    # Who plays

    @property
    def players(self) -> tuple[Player, ...]:
        return self._seating.players

    @property
    def unclaimed(self) -> Mapping[int, str]:
        """By seat, the program or unknown bot that the file names. Ask who takes each.

        Such a seat counts as a person's until `set_bot` is called for it.
        """
        return self._seating.unclaimed

    @property
    def bot_to_act(self) -> bool:
        return not self.table.over and self.players[self.table.seat].bot is not None

    def set_bot(self, seat: int, spec: str | None) -> None:
        """Hand a seat to a bot or, with None, to a person. Raises `BadInput` for a bad spec."""
        self._seating.assign(seat, spec)
        self._changed()

    def think(self) -> None:
        """Start the acting bot thinking, if it is not. Never blocks."""
        if self.bot_to_act:
            players = self.players
            self._seating.ask(self.table, self._record.bot_seed, self.map.name)
            if players != self.players:
                self._changed()

    def poll(self) -> Entry | None:
        """Play the bot's answer if it is ready. Never blocks."""
        if self.saving:
            return None
        players = self.players
        decision = self._seating.answer(self.table)
        if players != self.players:
            self._changed()
        return None if decision is None else self._play(decision.action, decision.reason)

    # Taking back

    @property
    def undo_target(self) -> int | None:
        """The position of a person's last decision."""
        return self._takeback.previous()

    @property
    def can_undo(self) -> bool:
        """Whether a person's last decision can be taken back freely."""
        target = self._takeback.previous()
        return target is not None and self._takeback.is_free(target)

    @property
    def can_rewind(self) -> bool:
        """Whether it can be taken back, but only by a rewind. Never true with `can_undo`."""
        return self._takeback.previous() is not None and not self.can_undo

    @property
    def can_redo(self) -> bool:
        return self._timeline.at < self._timeline.length

    @property
    def rewinds(self) -> tuple[Rewind, ...]:
        return self._record.rewinds

    def undo(self) -> bool:
        """Go back to a person's last decision if that is free. Returns whether it did."""
        return self.can_undo and self.rewind()

    def rewind(self) -> bool:
        """Go back to a person's last decision in any case. Unless free, the record notes it."""
        target = self._takeback.previous()
        if target is None:
            return False
        if not self._takeback.is_free(target):
            note = Rewind(self.table_at(target).seat, self._timeline.at, target)
            self._record = replace(self._record, rewinds=(*self.rewinds, note))
        return self._go_to(target)

    def redo(self) -> bool:
        """Make the moves taken back again, up to a person's next decision."""
        target = self._takeback.following()
        return target is not None and self._go_to(target)

    # Looking back

    @property
    def length(self) -> int:
        """The number of moves known, those ahead included. `table.moves` is the present one."""
        return self._timeline.length

    def for_replay(self, at: int | None = None) -> "Match":
        """A copy to seek in, which is never saved."""
        return Match.from_record(self.record(), at)

    def stops(self, stride: Stride) -> Sequence[int]:
        """The positions at which a "move", "phase" or "round" begins, and the last one."""
        return self._timeline.stops(stride)

    def seek(self, n: int) -> None:
        """Show the position after `n` moves, or the nearest there is."""
        if self._autosave is not None:
            raise RuntimeError("a game being played is rewound; seek in its for_replay()")
        self._go_to(n)

    def forward(self, stride: Stride = "move") -> None:
        self.seek(self._timeline.next_stop(stride))

    def back(self, stride: Stride = "move") -> None:
        self.seek(self._timeline.previous_stop(stride))

    def play_on(self, players: Sequence[Player] | None = None, autosave: bool = True) -> "Match":
        """A new game from the present position, with the same cards to come."""
        return self._branch(self._timeline.at, players, autosave)

    def rematch(self, players: Sequence[Player] | None = None, autosave: bool = True) -> "Match":
        """A new game on the same deal."""
        return self._branch(0, players, autosave)

    # The file

    @property
    def path(self) -> Path | None:
        """Where the game is saved, once it is."""
        return self._autosave.path if self._autosave else None

    @property
    def saving(self) -> bool:
        """A write is under way, and a move would wait for it: hold automatic moves back a frame."""
        return self._autosave is not None and self._autosave.busy

    @property
    def unsaved(self) -> bool:
        """Saving fails, so closing now may lose moves."""
        return self._autosave is not None and self._autosave.failing

    def flush(self) -> None:
        """Wait until the last change is on disk, or has failed to get there."""
        if self._autosave is not None:
            self._autosave.wait()

    def take_warnings(self) -> list[Message]:
        """What the player should know and has not been told."""
        saving = self._autosave.take_warnings() if self._autosave else []
        return self._seating.take_warnings() + saving

    def close(self) -> None:
        """Finish saving and stop the bots. May be called twice."""
        try:
            if self._autosave is not None:
                self._autosave.close()
        finally:
            self._seating.close()

    @property
    def _takeback(self) -> Takeback:
        people = [seat for seat, player in enumerate(self.players) if player.bot is None]
        return Takeback(self._timeline, people, self.options.hide_money)

    def _play(self, action: Action, reason: object | None) -> Entry:
        self.flush()  # so that the file is never more than this move behind
        entry = self._timeline.play(action, reason)
        self._seating.cancel()
        self._changed()
        if (result := self.result) is not None:
            self._seating.game_over(self.table, result)
        return entry

    def _go_to(self, position: int) -> bool:
        self._seating.cancel()
        self._timeline.seek(position)
        self._changed()
        return True

    def _branch(self, at: int, players: Sequence[Player] | None, autosave: bool) -> "Match":
        now = self.record()
        rewinds = tuple(note for note in now.rewinds if note.end < at)
        record = replace(now, moves=now.moves[:at], undone=(), title="", rewinds=rewinds)
        if players is None:
            return Match._begin(record, self._seating.copy(), autosave)
        return Match._begin(record, Seating.chosen(seated(len(now.players), players)), autosave)

    def _changed(self) -> None:
        self.revision += 1
        self._save()

    def _save(self) -> None:
        if self._autosave is not None:
            self._autosave.save(replace(self.record(), date=datetime.now(UTC)))
