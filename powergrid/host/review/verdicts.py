"""The three questions that a review asks about a position. Each has one answer on any machine.

A trial deals the unseen cards afresh, lets heuristic players finish the round and asks the bots'
network who is likely to win. Moves are compared on the same deals, against the same rivals.
"""

from collections.abc import Sequence
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

from powergrid.bots import decide
from powergrid.bots.reasons import reason_for
from powergrid.bots.search.candidates import candidates, variations
from powergrid.bots.search.rollout import making
from powergrid.bots.search.trials import Trials
from powergrid.host.review.findings import Chances, Grade, Mistake
from powergrid.rules import Action, Table, score

_LEAST_COST = Grade.INACCURACY / 100
#: An estimate gets more trials, up to the most, while its standard error is above this.
_STEADY = 0.02
_FEWEST_TRIALS, _MOST_TRIALS = 12, 96
#: The trials after which the search for a better move drops the hopeless ones.
_HEATS = (4, 8, 16, 24)
_CONFIRMING_TRIALS = 64
#: The trials after which the look at the next round may be content.
_FURTHER_TRIALS = (48, 96, 160)


class Gain(NamedTuple):
    mean: float
    error: float

    def at_least(self, errors: float) -> float:
        return self.mean - errors * self.error

    def at_most(self, errors: float) -> float:
        return self.mean + errors * self.error


class Suspicion(NamedTuple):
    """The best of many noisy comparisons, and so an overestimate."""

    better: Action
    cost: float


def estimate(table: Table, effort: float = 1) -> Chances:
    """Everyone's chance to win from here."""
    if table.over:
        winners = score(table).winners
        return tuple((seat in winners) / len(winners) for seat in range(table.players))
    # All positions share their luck, so that the graph moves for the game's reasons alone.
    trials = Trials(table, Random("chances"))
    line = trials.add(lambda _game, _players: None)
    batch = _scaled(_FEWEST_TRIALS, effort)
    for count in range(batch, _scaled(_MOST_TRIALS, effort) + 1, batch):
        _run(trials, [line], count)
        outcomes = trials.outcomes[line]
        if max(_summary(seat).error for seat in zip(*outcomes, strict=True)) <= _STEADY:
            break
    return _average(outcomes)


def suspect(table: Table, played: Action, effort: float = 1) -> Suspicion | None:
    """The move that looks most clearly better than the one played, if any does."""
    usual = decide("normal", table, seed=0).action
    moves = list(dict.fromkeys([played, *candidates(table, usual), *variations(table, played)]))
    trials = Trials(table, Random(f"suspect {table.moves}"))
    rivals = [trials.add(making(move)) for move in moves][1:]
    gains: dict[int, Gain] = {}
    for heat, count in enumerate(_HEATS):
        if not rivals:
            return None
        _run(trials, [0, *rivals], _scaled(count, effort))
        gains = {line: _gain(trials, line) for line in rivals}
        rivals = [line for line in rivals if gains[line].at_most(2) >= _LEAST_COST]
        rivals = sorted(rivals, key=lambda line: -gains[line].mean)[: len(_HEATS) - heat]
    if not rivals or gains[rivals[0]].mean < _LEAST_COST * 0.75:
        return None
    return Suspicion(moves[rivals[0]], gains[rivals[0]].mean)


def confirm(table: Table, played: Action, better: Action) -> Mistake | None:
    """Try the two moves on deals that had no part in choosing them.

    These trials bid as `expert`'s do, or a move would be blamed for needing a good bid after it.
    """
    trials = _duel(table, played, better, rounds=1)
    for count in _CONFIRMING_TRIALS, 3 * _CONFIRMING_TRIALS:
        _run(trials, [0, 1], count)
        gain = _gain(trials, 1)
        if gain.mean < _LEAST_COST:
            return None
        if gain.error <= _STEADY:
            break
    if gain.at_least(3) <= 0 or not _holds_a_round_later(table, played, better):
        return None
    after_played, after_better = map(_average, trials.outcomes)
    reason = reason_for(table, better, played)
    return Mistake(table.moves, table.seat, better, reason, after_played, after_better, gain.error)


def _holds_a_round_later(table: Table, played: Action, better: Action) -> bool:
    """More trials cannot cure a position that the network misjudges, but playing on can."""
    trials = _duel(table, played, better, rounds=2)
    for count in _FURTHER_TRIALS:
        _run(trials, [0, 1], count)
        gain = _gain(trials, 1)
        if gain.at_least(2.5) > 0 and gain.mean >= _LEAST_COST:
            return True
        if gain.at_most(1) < _LEAST_COST:
            break
    return False


def _duel(table: Table, played: Action, better: Action, rounds: int) -> Trials:
    rng = Random(f"confirm {table.moves} {rounds}")
    trials = Trials(table, rng, rounds=rounds)
    trials.add(making(played))
    trials.add(making(better))
    return trials


def _run(trials: Trials, lines: list[int], count: int) -> None:
    """Bring lines that have had equally many trials up to `count`."""
    for trial in range(len(trials.outcomes[lines[0]]), count):
        trials.run(lines, trial)


def _gain(trials: Trials, line: int) -> Gain:
    """For the seat to act, over line 0."""
    seat, pairs = trials.table.seat, zip(trials.outcomes[line], trials.outcomes[0], strict=True)
    return _summary([new[seat] - old[seat] for new, old in pairs])


def _summary(values: Sequence[float]) -> Gain:
    n = len(values)
    mean = fsum(values) / n
    return Gain(mean, sqrt(fsum((v - mean) * (v - mean) for v in values) / (n * (n - 1))))


def _average(outcomes: Sequence[Sequence[float]]) -> Chances:
    return tuple(fsum(seat) / len(outcomes) for seat in zip(*outcomes, strict=True))


def _scaled(trials: int, effort: float) -> int:
    return max(2, round(trials * effort))
