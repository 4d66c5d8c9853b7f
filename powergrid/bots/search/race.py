"""Weighing lines in few trials: what was thought before counts too, and clear losers drop out."""

from collections.abc import Callable, Sequence

from powergrid.bots.search.rollout import Line
from powergrid.bots.search.trials import Trials

#: How wrong an earlier opinion of a line tends to be, and how wrong countless trials would be.
_OLD_ERROR, _OWN_ERROR = 0.04, 0.022
#: The standard errors by which a line must trail the best to be dropped early.
_DOUBT = 1.5
#: The trials of each line between two looks, and the most of all lines together.
_BETWEEN_LOOKS, _AT_ONCE = 8, 48


def race(
    trials: Trials,
    lines: Sequence[Line],
    merits: Sequence[float],
    most: int,
    stop: Callable[[], bool],
) -> list[float]:
    """The lines' merits once each has had up to `most` trials. Only their differences count."""
    running = numbers = [trials.add(line) for line in lines]
    found, done = [*merits], 0
    while len(running) > 1 and done < most and not stop():
        done = min(most, done + max(2, min(_BETWEEN_LOOKS, _AT_ONCE // len(running))))
        trials.run(running, done)
        leader, hopes = max(running, key=found.__getitem__), []
        for line in numbers:
            mean, error = trials.gain(line, leader)
            trust = _OLD_ERROR**2 / (_OLD_ERROR**2 + _OWN_ERROR**2 + error**2)
            found[line] = trust * mean + (1 - trust) * (merits[line] - merits[leader])
            hopes.append(found[line] + _DOUBT * trust * error)
        best = max(found[line] for line in running)
        running = [line for line in running if hopes[line] >= best]
    return found
