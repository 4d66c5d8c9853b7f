"""Animations. Each acts out something that has already happened, so skipping is always safe."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from powergrid.ui.kit.paint.canvas import Canvas

#: The panels may take a few frames to show what has landed, so they hear of it this much early.
_LEAD = 0.05


@dataclass(slots=True)
class Flight:
    #: Called with how far it has come, from 0 to 1.
    draw: Callable[[Canvas, float], object]
    seconds: float
    delay: float = 0
    #: What the panels leave out until it has landed.
    hides: tuple[Hashable, ...] = ()
    #: It is drawn at its start while it waits to leave.
    waits_in_view: bool = False


class Motion:
    def __init__(self) -> None:
        self._flights: list[Flight] = []
        self._clock = 0.0
        self._speed = 1.0

    def __bool__(self) -> bool:
        return bool(self._flights)

    @property
    def moving(self) -> frozenset[tuple[Hashable, ...]]:
        soon = self._clock + _LEAD * self._speed
        return frozenset(f.hides for f in self._flights if f.hides and soon < f.delay + f.seconds)

    def play(self, flights: list[Flight], speed: float = 1) -> None:
        self._flights, self._clock, self._speed = flights, 0, speed

    def skip(self) -> None:
        self._flights = []

    def update(self, seconds: float) -> bool:
        busy = bool(self._flights)
        self._clock += seconds * self._speed
        self._flights = [f for f in self._flights if self._clock < f.delay + f.seconds]
        return busy

    def draw(self, canvas: Canvas) -> None:
        for flight in self._flights:
            if self._clock >= flight.delay or flight.waits_in_view:
                flight.draw(canvas, max(0, self._clock - flight.delay) / flight.seconds)
