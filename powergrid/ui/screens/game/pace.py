"""How long a move stays on show before the next one that no person makes."""

from powergrid.history.timeline import Entry
from powergrid.rules import Ask, Table
from powergrid.rules import events as e

#: By bot speed: the seconds that a move stays, and the speed of its animation.
_SPEEDS = {"slow": (1.8, 0.8), "normal": (1.0, 1.0), "fast": (0.4, 2.0), "instant": (0.0, 0.0)}
#: A bid or a pass is quicker to take in than other moves; a new Step is slower.
_SMALL_MOVE, _NEW_STEP = 0.5, 3.0
#: The Trust, the mines or a blackout have added to it.
_LONG_MOVE = 2.0
_LONG_EVENTS = e.TrustTookPlant, e.TrustTookFuel, e.OreSold, e.BlackoutStruck
#: A single token of many.
_TOKEN = 0.15
_BEFORE_RESULTS = 2.0


class Pace:
    def __init__(self) -> None:
        self.left = 0.0
        #: Skipping ahead to a person's next decision.
        self.hurry = False

    @property
    def due(self) -> bool:
        return self.left <= 0 or self.hurry

    def animation(self, speed: str) -> float:
        return 0 if self.hurry else _SPEEDS[speed][1]

    def after(self, entry: Entry, before: Table, table: Table, speed: str) -> None:
        small = before.ask in (Ask.AUCTION, Ask.BID) and len(entry.events) == 1
        share = _NEW_STEP if table.step != before.step else _SMALL_MOVE if small else 1
        if table.rules.token_turns and before.ask is table.ask is Ask.BUY:
            share = _TOKEN
        elif any(isinstance(event, _LONG_EVENTS) for event in entry.events):
            share = max(share, _LONG_MOVE)
        self.left = _BEFORE_RESULTS if table.over else _SPEEDS[speed][0] * share

    def toggle_hurry(self) -> None:
        self.hurry = not self.hurry
