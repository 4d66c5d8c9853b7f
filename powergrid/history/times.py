"""How long a game has taken, and how much of that each person spent deciding."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

_Count = Annotated[int, Meta(ge=0, le=10**9)]


class Times(Struct, frozen=True):
    """In whole seconds."""

    game: _Count
    seats: tuple[_Count, ...]
    #: So many moves were made before anybody kept the time.
    since: _Count = field(default=0, name="from")


def read_times(data: Any, players: int) -> Times | None:
    """Times are only ever shown, so those that make no sense are no reason to refuse a game."""
    try:
        times = msgspec.convert(data, Times)
    except msgspec.ValidationError:
        return None
    return times if len(times.seats) == players else None


class Stopwatch:
    """It is told of the time that passes, and reads no clock: a paused game takes none."""

    def __init__(self, times: Times | None, players: int, moves: int) -> None:
        times = times or Times(0, (0,) * players, moves)
        self._game, self._since = float(times.game), times.since
        #: By seat, the seconds spent deciding.
        self.seats = [*map(float, times.seats)]
        #: Who is deciding, if a person is, and for how many seconds so far.
        self.seat: int | None = None
        self.turn = 0.0
        self._move = moves

    @property
    def times(self) -> Times | None:
        """None until a second has passed."""
        if self._game < 1:
            return None
        return Times(int(self._game), tuple(map(int, self.seats)), self._since)

    def spend(self, seconds: float, seat: int | None, move: int) -> None:
        """`seat` is the person who is being asked, if any, after so many moves."""
        if (seat, move) != (self.seat, self._move):
            self.seat, self._move, self.turn = seat, move, 0
        self._since = min(self._since, move)
        self._game += seconds
        if seat is not None:
            self.seats[seat] += seconds
            self.turn += seconds
