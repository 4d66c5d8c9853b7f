"""Weighing lines in few trials: what was thought before counts too, and clear losers drop out."""

from collections.abc import Callable, Sequence

from powergrid.bots.search.depths import Heat
from powergrid.bots.search.rollout import Line
from powergrid.bots.search.trials import Trials

#: How wrong an earlier opinion of a line tends to be.
_OLD_ERROR = 0.04
#: The standard errors by which a line must trail the best to be dropped early.
_DOUBT = 1.5
#: The trials of each line between two looks, and the most of all lines together.
_BETWEEN_LOOKS, _AT_ONCE = 8, 48


def race(
    trials: Trials,
    lines: Sequence[Line],
    merits: Sequence[float],
    heat: Heat,
    stop: Callable[[], bool],
) -> list[float]:
    """The lines' merits once each has had up to the heat's trials. Only their differences count."""
    running = numbers = [trials.add(line) for line in lines]
    found, done, most = [*merits], 0, heat.trials
    while len(running) > 1 and done < most and not stop():
        done = min(most, done + max(2, min(_BETWEEN_LOOKS, _AT_ONCE // len(running))))
        trials.run(running, done)
        leader, hopes = max(running, key=found.__getitem__), []
        for line in numbers:
            mean, error = trials.gain(line, leader)
            trust = 1 / (1 / heat.trust + (error / _OLD_ERROR) ** 2)
            found[line] = trust * mean + (1 - trust) * (merits[line] - merits[leader])
            hopes.append(found[line] + _DOUBT * trust * error)
        best = max(found[line] for line in running)
        running = [line for line in running if hopes[line] >= best]
    return found
