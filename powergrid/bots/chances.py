"""Who is winning, and what a move does to that, from what everyone at the table knows."""

from collections.abc import Sequence
from math import fsum
from random import Random
from typing import NamedTuple

from powergrid.bots.heuristic import Heuristic
from powergrid.bots.heuristic.style import Style, table_kind, tuned
from powergrid.bots.search.candidates import WORK, candidates
from powergrid.bots.search.trials import Trials, making
from powergrid.rules import Action, Table, score

#: Trials of a position or move at an effort of 1. One takes about a millisecond.
TRIALS = 16


class Verdict(NamedTuple):
    """The acting seat's chance after a move, and its gain over the first move compared."""

    action: Action
    chance: float
    gain: float
    #: The standard error of the gain, over the piles and rivals tried. The network's own error
    #: comes on top of it.
    error: float


def win_chances(table: Table, rng: Random, effort: float = 1.0) -> tuple[float, ...]:
    """By seat, its chance to win among competent players. They add up to 1."""
    if table.over:
        winners = score(table).winners
        return tuple((seat in winners) / len(winners) for seat in range(table.players))
    trials = Trials(table, rng)
    line = trials.add(lambda _game, _players: None)
    for trial in range(_trials(effort)):
        trials.run([line], trial)
    totals = [fsum(column) for column in zip(*trials.outcomes[line], strict=True)]
    return tuple(total / fsum(totals) for total in totals)


def moves_to_compare(table: Table) -> list[Action]:
    """A few legal moves of different purpose for the seat to act, the usual one first."""
    usual = Heuristic(Style(tuned(table_kind(table.rules))), work=WORK).move(table)
    return candidates(table, usual)


def compare(
    table: Table, actions: Sequence[Action], rng: Random, effort: float = 1.0
) -> list[Verdict]:
    """Try legal moves with the same piles and the same rivals, so that luck cancels out."""
    trials, count = Trials(table, rng), _trials(effort)
    lines = [trials.add(making(action)) for action in actions]
    for trial in range(count):
        trials.run(lines, trial)
    return [
        Verdict(
            action,
            fsum(chances[table.seat] for chances in trials.outcomes[line]) / count,
            *trials.gain(line, lines[0]),
        )
        for action, line in zip(actions, lines, strict=True)
    ]


def _trials(effort: float) -> int:
    return max(2, round(TRIALS * effort))
