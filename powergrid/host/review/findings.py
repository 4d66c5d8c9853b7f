"""What goes into a review, and what comes out."""

from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from powergrid.history.timeline import Timeline
from powergrid.rules import Action, Table

#: Once the win is gone, a place counts as so many points, and a city of margin as so many.
_PLACE_POINTS, _CITY_POINTS = 20, 8


class Forecast(NamedTuple):
    """How the game is expected to end for one seat."""

    #: To win. A shared win counts as its share.
    chance: float
    place: float
    #: In cities, ahead of its best rival.
    margin: float

    def points(self, beaten: bool) -> float:
        """What moves are compared by: the percentage, and for a beaten seat place and margin."""
        standing = _CITY_POINTS * self.margin - _PLACE_POINTS * self.place
        return 100 * self.chance + beaten * standing

    def rounded(self) -> "Forecast":
        return Forecast(round(self.chance, 4), round(self.place, 2), round(self.margin, 2))


#: By seat.
Forecasts: TypeAlias = tuple[Forecast, ...]


def is_beaten(forecasts: Forecasts, seat: int) -> bool:
    """Whether a seat's chance is too small to tell its moves apart."""
    return forecasts[seat].chance < min(0.15, 0.6 / len(forecasts))


class Transcript(NamedTuple):
    """A finished game as its players saw it. The pile is not in it, so no verdict can use it."""

    #: The position before each move, and the last one.
    tables: tuple[Table, ...]
    actions: tuple[Action, ...]
    #: The seats whose moves get the closest look.
    people: tuple[int, ...] = ()

    @classmethod
    def of(cls, timeline: Timeline, people: Collection[int] = ()) -> "Transcript":
        actions = tuple(entry.action for entry in timeline.entries)
        tables = tuple(map(timeline.table_at, range(len(actions) + 1)))
        return cls(tables, actions, tuple(people))

    def turns_up_card(self, at: int) -> bool:
        before, after = self.tables[at : at + 2]
        new_plant = not set(after.market) <= set(before.market)
        return new_plant or before.step3_card_in_pile != after.step3_card_in_pile


class Grade(IntEnum):
    """Each is worth the points from which it applies."""

    INACCURACY = 3
    MISTAKE = 10
    BLUNDER = 20


class Comparison(NamedTuple):
    """A move that was played, against a clearly better or a clearly worse one."""

    #: The number of moves made before it.
    at: int
    seat: int
    other: Action
    after_played: Forecasts
    after_other: Forecasts
    #: It is judged by place and margin too.
    beaten: bool = False

    @property
    def points(self) -> int:
        """How far apart the two are. By chance alone, the difference of the percentages shown."""
        played, other = (
            round(after[self.seat].points(self.beaten))
            for after in (self.after_played, self.after_other)
        )
        return abs(other - played)

    @property
    def grade(self) -> Grade:
        return max((grade for grade in Grade if grade <= self.points), default=Grade.INACCURACY)


class Luck(NamedTuple):
    """The cards that a move turned up, against all that it might have."""

    at: int
    expected: Forecasts
    actual: Forecasts
    #: Those whose chance they clearly changed.
    seats: tuple[int, ...]


class Review(NamedTuple):
    """All of it is in the order of the game."""

    #: For each of the transcript's tables.
    forecasts: tuple[Forecasts, ...]
    #: The other move is a better one.
    mistakes: tuple[Comparison, ...] = ()
    #: The other move is the one that a rule of thumb gives.
    strong_moves: tuple[Comparison, ...] = ()
    luck: tuple[Luck, ...] = ()

    def mistakes_of(self, seat: int) -> list[Comparison]:
        """The costliest first."""
        own = [mistake for mistake in self.mistakes if mistake.seat == seat]
        return sorted(own, key=lambda mistake: -mistake.points)
