"""Every position of one game, and a place among them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from powergrid.history.checkpoints import Facts, checkpoint
from powergrid.notation.moves import Move
from powergrid.rules import Action, IllegalAction, Result, Setup, Table
from powergrid.rules.events import Event
from powergrid.rules.refusals import NotYourTurn

Stride: TypeAlias = Literal["move", "phase", "round"]


class Entry(Struct, frozen=True):
    """A move, what came of it and, if a bot made it, why."""

    seat: int
    action: Action
    events: tuple[Event, ...]
    reason: object | None = None


class Timeline:
    """Position `n` is the one after `n` moves. Each is kept, so going to one is a look-up.

    A table that it hands out never changes afterwards, and must not be changed.
    """

    def __init__(self, setup: Setup, moves: Iterable[Move] = ()) -> None:
        events: list[Event] = []
        self.setup = setup
        self._games = [setup.start(events)]
        self._entries: list[Entry] = []
        self._checkpoints: list[Facts] = []
        self._phase_starts = [0]
        self._at = 0
        #: What happened before the first move.
        self.opening = tuple(events)
        for move in moves:
            self.replay(move)

    @property
    def at(self) -> int:
        return self._at

    @property
    def length(self) -> int:
        """The number of moves known, those ahead of the present position included."""
        return len(self._entries)

    @property
    def table(self) -> Table:
        return self._games[self._at].table

    @property
    def result(self) -> Result | None:
        return self._games[self._at].result

    @property
    def entries(self) -> Sequence[Entry]:
        """The moves up to the present position."""
        return self._entries[: self._at]

    @property
    def ahead(self) -> Sequence[Entry]:
        """The moves after the present position."""
        return self._entries[self._at :]

    @property
    def checkpoints(self) -> tuple[Facts, ...]:
        """One for each round from the second to the present one."""
        return tuple(self._checkpoints[: self.table.round - 1])

    @property
    def as_shuffled(self) -> Setup:
        """The deal with its later shuffles, as far as they are known."""
        last = self._games[-1]
        return replace(self.setup, step3_deck=last.step3_deck, reshuffles=last.reshuffles)

    def table_at(self, n: int) -> Table:
        if not 0 <= n <= self.length:
            raise IndexError(n)
        return self._games[n].table

    def entry_at(self, n: int) -> Entry:
        """The move made in position `n`."""
        return self._entries[n]

    def play(self, action: Action, reason: object | None = None) -> Entry:
        """Make a move here, in place of any ahead. Raises `IllegalAction`, and changes nothing."""
        before, game = self.table, self._games[self._at].copy()
        events: list[Event] = []
        game.apply(action, events)
        entry = Entry(before.seat, action, tuple(events), reason)
        self._entries[self._at :] = [entry]
        del self._checkpoints[before.round - 1 :]
        del self._phase_starts[bisect_right(self._phase_starts, self._at) :]
        self._at += 1
        self._games[self._at :] = [game]
        if game.table.round != before.round:
            self._checkpoints.append(checkpoint(game.table))
        if game.table.phase is not before.phase:
            self._phase_starts.append(self._at)
        return entry

    def replay(self, move: Move) -> Entry:
        """As `play`, for a move that says whose it is."""
        if move.seat != self.table.seat and not self.table.over:
            raise IllegalAction(NotYourTurn(self.table.seat))
        return self.play(move.action)

    def seek(self, n: int) -> None:
        """Go to position `n`, or to the end that is nearest."""
        self._at = max(0, min(n, self.length))

    def stops(self, stride: Stride) -> Sequence[int]:
        """The positions at which a move, phase or round begins, and the last one."""
        if stride == "move":
            return range(self.length + 1)
        rounds = (0, *(facts["after_moves"] for facts in self._checkpoints))
        return sorted({*(self._phase_starts if stride == "phase" else rounds), self.length})

    def next_stop(self, stride: Stride) -> int:
        stops = self.stops(stride)
        return stops[min(bisect_right(stops, self._at), len(stops) - 1)]

    def previous_stop(self, stride: Stride) -> int:
        stops = self.stops(stride)
        return stops[max(bisect_left(stops, self._at) - 1, 0)]
