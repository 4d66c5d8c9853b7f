"""What a lesson and a puzzle have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from powergrid.history.record import Record
from powergrid.history.timeline import Entry, Timeline
from powergrid.learning.replies import plain_move
from powergrid.rules import Action, Table
from powergrid.wording.coach import Page
from powergrid.wording.names import as_shown
from powergrid.wording.phrases import Phrase, Span


class Verdict(NamedTuple):
    solved: bool
    why: Phrase


class Exercise(ABC):
    """A position in which the learner takes the seat to act. No bot has a part in it."""

    #: What it is remembered by once it is solved. With none, it is not remembered.
    name: str | None = None
    #: Whether the window's warnings are shown, which would give a puzzle away.
    warns = False

    @abstractmethod
    def load(self) -> Record:
        """The game up to the position. This may be slow."""

    @abstractmethod
    def solution(self) -> Sequence[Action]:
        """The learner's moves."""

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def goal(self) -> Phrase: ...

    @abstractmethod
    def reason(self) -> Phrase:
        """Why the solution works."""

    @abstractmethod
    def verdict(self, table: Table, moves: Sequence[Entry]) -> Verdict | None:
        """On the table that these moves have led to; None while it is open. This may be slow."""

    def reply(self, table: Table) -> Action:
        """The move of the rival who is to act."""
        return plain_move(table)

    def pages(self, table: Table) -> list[Page]:
        """What the coach has to say about the learner's decision."""
        return []

    @cached_property
    def record(self) -> Record:
        return self.load()

    @cached_property
    def start(self) -> Table:
        return Timeline(self.record.setup, self.record.moves).table

    @property
    def seat(self) -> int:
        return self.start.seat

    @property
    def who(self) -> list[Span]:
        return [Span(p.name, bold=True, player=p.color) for p in as_shown(self.record.players)]


def play_out(
    exercise: Exercise, own: Iterable[Action], reply: Callable[[Table], Action] | None = None
) -> Verdict:
    """The verdict on these moves of the learner's, which must be legal and enough."""
    record, moves = exercise.record, iter(own)
    timeline, made = Timeline(record.setup, record.moves), list[Entry]()
    while True:
        table = timeline.table
        move = next(moves) if table.seat == exercise.seat else (reply or exercise.reply)(table)
        made.append(timeline.play(move))
        if verdict := exercise.verdict(timeline.table, made):
            return verdict
