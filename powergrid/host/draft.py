"""Choosing the regions in turn, as at a table."""

from random import Random
from typing import NamedTuple

from powergrid.rules import Rules, deal
from powergrid.rules.regions import draft_choices


class Draft(NamedTuple):
    """The seats choose in the game's first turn order, round and round until there are enough."""

    rules: Rules
    seed: int
    order: tuple[int, ...]
    taken: tuple[str, ...]
    #: What may be taken next. Empty at the end.
    choices: tuple[str, ...]

    @classmethod
    def begin(cls, rules: Rules, seed: int) -> "Draft":
        board = rules.source.board
        choices = tuple(draft_choices(board, rules, ()))
        return cls(rules, seed, deal(board, rules, seed).order, (), choices)

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return self.seat_at(len(self.taken))

    def seat_at(self, turn: int) -> int:
        return self.order[turn % len(self.order)]

    def taking(self, region: str) -> "Draft":
        assert region in self.choices
        taken, rules = (*self.taken, region), self.rules
        left = draft_choices(rules.source.board, rules, taken) if len(taken) < rules.regions else ()
        return self._replace(taken=taken, choices=tuple(left))

    def bots_choice(self) -> str:
        """By lot, as the board is the same for all; and by the seed, so that it can be repeated."""
        return Random(f"draft {self.seed} {len(self.taken)}").choice(self.choices)
