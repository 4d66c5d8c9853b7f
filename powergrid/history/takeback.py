"""How far undo and redo go, and when taking a move back is free."""

from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from powergrid.history.timeline import Timeline
from powergrid.rules import Action, Buy, Table, must_pass
from powergrid.rules.events import Drawn


class Undo(NamedTuple):
    """A person's decision that can be taken back: the position before it, and the move."""

    table: Table
    action: Action
    #: Otherwise it is a rewind.
    free: bool


class Takeback:
    """A pass that is the only choice is neither a decision nor an answer.

    With hidden money it is both: nobody else may learn that it was forced.
    """

    def __init__(self, timeline: Timeline, people: Collection[int], hide_money: bool) -> None:
        self._timeline = timeline
        self._people = people
        self._hide_money = hide_money

    def previous(self) -> Undo | None:
        """The last decision that a person made."""
        timeline = self._timeline
        earlier = reversed(range(timeline.at if self._people else 0))
        at = next(filter(self._person_decides, earlier), None)
        if at is None:
            return None
        return Undo(timeline.table_at(at), timeline.entry_at(at).action, self._is_free(at))

    def following(self) -> int | None:
        """The position of a person's next decision among the moves taken back, or their end."""
        at, end = self._timeline.at, self._timeline.length
        return next(filter(self._person_decides, range(at + 1, end)), end) if at < end else None

    def _is_free(self, position: int) -> bool:
        """Whether no card was turned up since this position, and no other seat has answered.

        Moves that were taken back count too, as they have been seen.
        """
        timeline = self._timeline
        seat = timeline.entry_at(position).seat
        for n in range(position, timeline.length):
            entry = timeline.entry_at(n)
            if any(isinstance(event, Drawn) for event in entry.events):
                return False
            if entry.seat != seat and self._is_choice(n):
                return False
        return True

    def _person_decides(self, position: int) -> bool:
        is_person = self._timeline.entry_at(position).seat in self._people
        return is_person and self._is_choice(position) and not self._is_further_token(position)

    def _is_further_token(self, position: int) -> bool:
        """Tokens bought one at a time are taken back together, as the one purchase they are."""
        earlier = map(self._timeline.entry_at, range(position, -1, -1))
        seats = [move.seat for move in takewhile(lambda e: isinstance(e.action, Buy), earlier)]
        return bool(seats) and seats[0] in seats[1:]

    def _is_choice(self, position: int) -> bool:
        return self._hide_money or not must_pass(self._timeline.table_at(position))
