"""Comparing moves on equal terms: each is tried with the same invented piles and rivals."""

from collections.abc import Sequence
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from powergrid.bots.learned.evaluation import BEATEN, CHANCE, LEAD, MERIT, estimates
from powergrid.bots.learned.network import Array, Network, trained
from powergrid.bots.search.rollout import SPREADS, Line, Rollout
from powergrid.rules import Game, Table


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

    Trials are played when a result is next read, as many together take little longer than one.
    """

    def __init__(
        self,
        table: Table,
        rng: Random,
        rounds: int = 1,
        even: bool = False,
        network: Network | None = None,
        simple_rivals: bool = False,
    ) -> None:
        """A trial lasts `rounds`, this one included.

        With `even` the acting seat has leanings like the others, as a fair estimate needs.
        Those of a longer trial differ more. With `simple_rivals` the rivals play by rules of thumb.
        """
        self.table = table
        self._rng, self._rounds, self._even = rng, rounds, even
        self._network, self._only = network or trained(), table.seat if simple_rivals else None
        #: By trial: how the hidden cards lie, and each seat's leanings.
        self._worlds: list[tuple[Game, Array]] = []
        self._lines: list[Line] = []
        self._done: list[int] = []
        self._unplayed: list[tuple[int, int]] = []
        self._estimates: list[list[Array]] = []
        self._values: list[list[float]] = []

    def add(self, line: Line) -> int:
        """Returns the line's number."""
        self._lines.append(line)
        self._done.append(0)
        self._estimates.append([])
        self._values.append([])
        return len(self._lines) - 1

    def run(self, lines: Sequence[int], count: int) -> None:
        """Bring each of these lines up to so many trials."""
        while len(self._worlds) < count:
            draws = [[self._rng.uniform(-1.7, 1.7) for _ in SPREADS] for _ in self.table.order]
            leanings = np.array(draws) * SPREADS * min(2, self._rounds)
            leanings[self.table.seat] *= self._even
            self._worlds.append((Game.imagine(self.table, self._rng), leanings))
        for line in lines:
            self._unplayed += [(line, trial) for trial in range(self._done[line], count)]
            self._done[line] = max(self._done[line], count)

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
        if not self._unplayed:
            return
        lines, trials = zip(*self._unplayed, strict=True)
        games = [self._worlds[trial][0].copy() for trial in trials]
        for line, game in zip(lines, games, strict=True):
            self._lines[line](game)
        leanings = np.array([self._worlds[trial][1] for trial in trials])
        Rollout(self._network, games, leanings, self._only).play(self.table.round + self._rounds)
        found = estimates(self._network, [game.table for game in games])
        merits = (found[:, self.table.seat] * MERIT).sum(1).tolist()
        for line, seats, merit in zip(lines, found, merits, strict=True):
            self._estimates[line].append(seats)
            self._values[line].append(merit)
        self._unplayed.clear()


def _finishes(seats: Array) -> list[Finish]:
    leads, rivals = seats[:, LEAD].tolist(), len(seats) - 1
    return [
        Finish(1 + rivals * (1 - beaten), leads[seat] - max(leads[:seat] + leads[seat + 1 :]))
        for seat, beaten in enumerate(seats[:, BEATEN].tolist())
    ]
