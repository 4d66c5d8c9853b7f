"""What goes into a review, and what comes out."""

from collections.abc import Hashable
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from powergrid.bots.reasons import Reason
from powergrid.history.timeline import Timeline
from powergrid.rules import Action, Table

#: By seat, the chance to win. A shared win counts as its share.
Chances: TypeAlias = tuple[float, ...]


class Transcript(NamedTuple):
    """A finished game as its players saw it. The pile is not in it, so no verdict can use it."""

    #: The position before each move, and the last one.
    tables: tuple[Table, ...]
    actions: tuple[Action, ...]

    @classmethod
    def of(cls, timeline: Timeline) -> "Transcript":
        actions = tuple(entry.action for entry in timeline.entries)
        return cls(tuple(map(timeline.table_at, range(len(actions) + 1))), actions)

    def fingerprint(self) -> Hashable:
        """Equal for the same game, also after it was saved and opened again."""
        last, markets = self.tables[-1], tuple(table.market for table in self.tables)
        return repr(last.rules), last.area.names, tuple(last.reach), markets, self.actions


class Grade(IntEnum):
    """Each is worth the percentage points from which it applies."""

    INACCURACY = 3
    MISTAKE = 10
    BLUNDER = 20


class Mistake(NamedTuple):
    #: The number of moves made before it.
    at: int
    seat: int
    better: Action
    reason: Reason | None
    after_played: Chances
    after_better: Chances
    #: The standard error of `cost`.
    error: float

    @property
    def cost(self) -> float:
        return self.after_better[self.seat] - self.after_played[self.seat]

    @property
    def points(self) -> int:
        """The cost as it is shown: the difference of two whole percentages."""
        return round(100 * self.after_better[self.seat]) - round(100 * self.after_played[self.seat])

    @property
    def grade(self) -> Grade:
        return max((grade for grade in Grade if grade <= self.points), default=Grade.INACCURACY)


class Review(NamedTuple):
    #: For each of the transcript's tables.
    chances: tuple[Chances, ...]
    #: Each seat's few costliest, the costliest first.
    mistakes: tuple[Mistake, ...]

    def mistakes_of(self, seat: int) -> list[Mistake]:
        return [mistake for mistake in self.mistakes if mistake.seat == seat]

    def mistake_at(self, at: int) -> Mistake | None:
        return next((mistake for mistake in self.mistakes if mistake.at == at), None)
