"""Comparing moves on equal terms: each is tried with the same invented piles and rivals."""

from collections.abc import Sequence
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

from powergrid.bots.heuristic.style import Style, table_kind, tuned_style
from powergrid.bots.learned.evaluation import BEATEN, CHANCE, LEAD, MERIT, estimates
from powergrid.bots.learned.network import Array, trained
from powergrid.bots.learned.policy.pupil import Policy
from powergrid.bots.search.rollout import Line, Skill, World
from powergrid.rules import Table


class Gain(NamedTuple):
    """By how much one line has more merit than another, with its standard error."""

    mean: float
    error: float


class Finish(NamedTuple):
    """How a seat is expected to finish: 1 is first; the margin is in cities over its best rival."""

    place: float
    margin: float


class Trials:
    """The lines of one decision, and what has become of each so far.

    Positions are judged when a result is next read, as many together take hardly longer than one.
    """

    def __init__(
        self,
        table: Table,
        rng: Random,
        style: Style | None = None,
        rounds: int = 1,
        skill: Skill = Skill.OWN,
        policy: Policy | None = None,
        even: bool = False,
    ) -> None:
        """`style` is how the acting seat plays on; a trial lasts `rounds`, this one included.

        With `even` that seat plays no better than the others, as a fair estimate needs.
        """
        self.table = table
        self._rng, self._rounds, self._skill = rng, rounds, Skill.ALL if even else skill
        self._style = None if even else style or tuned_style(table_kind(table.rules))
        self._policy = policy or Policy(trained())
        self._worlds: list[World] = []
        self._lines: list[Line] = []
        self._done: list[int] = []
        self._unjudged: list[tuple[int, Table]] = []
        self._estimates: list[list[Array]] = []
        self._values: list[list[float]] = []

    def add(self, line: Line) -> int:
        """Returns the line's number."""
        self._lines.append(line)
        self._done.append(0)
        self._estimates.append([])
        self._values.append([])
        return len(self._lines) - 1

    def run(self, lines: Sequence[int], trial: int) -> None:
        """Make that trial, counted from 0, for those of these lines whose next one it is."""
        if trial == len(self._worlds):
            world = World(self.table, self._rng, self._policy, self._style, self._skill)
            self._worlds.append(world)
        for line in lines:
            if self._done[line] == trial:
                self._done[line] += 1
                after = self._worlds[trial].after(self._lines[line], self._rounds)
                self._unjudged.append((line, after))

    @property
    def values(self) -> list[list[float]]:
        """By line and trial, the acting seat's merit: its chance, and a little for its finish."""
        self._judge()
        return self._values

    @property
    def outcomes(self) -> list[list[list[float]]]:
        """By line and trial, every seat's chance to win. Read it anew after each `run`."""
        self._judge()
        return [[seats[:, CHANCE].tolist() for seats in line] for line in self._estimates]

    @property
    def standings(self) -> list[list[list[Finish]]]:
        """By line, trial and seat."""
        self._judge()
        return [[_finishes(seats) for seats in line] for line in self._estimates]

    def gain(self, line: int, over: int) -> Gain:
        """From the trials that both lines have had."""
        gains = [a - b for a, b in zip(self.values[line], self.values[over], strict=False)]
        n = len(gains)
        mean = fsum(gains) / n
        return Gain(
            mean, sqrt(fsum([(g - mean) * (g - mean) for g in gains]) / max(1, n * (n - 1)))
        )

    def _judge(self) -> None:
        if not self._unjudged:
            return
        lines, tables = zip(*self._unjudged, strict=True)
        found = estimates(self._policy.networks.chances, tables)
        merits = (found[:, self.table.seat] * MERIT).sum(1).tolist()
        for line, seats, merit in zip(lines, found, merits, strict=True):
            self._estimates[line].append(seats)
            self._values[line].append(merit)
        self._unjudged.clear()


def _finishes(seats: Array) -> list[Finish]:
    leads, rivals = seats[:, LEAD].tolist(), len(seats) - 1
    return [
        Finish(1 + rivals * (1 - beaten), leads[seat] - max(leads[:seat] + leads[seat + 1 :]))
        for seat, beaten in enumerate(seats[:, BEATEN].tolist())
    ]
