"""Finding the best of several lines in few trials: clear losers drop out early."""

from collections.abc import Callable, Mapping

from powergrid.bots.search.trials import Trials

#: The standard errors by which a line must beat the habitual one.
_CAUTION = 0.5
#: The standard errors by which a line must trail the best to be dropped early.
_DOUBT = 1.5
#: A change in merit that is not worth a thought.
_TRIFLE = 0.0003
_FIRST_CHECK = 4


def race(
    trials: Trials,
    lines: list[int],
    most: int,
    stop: Callable[[], bool],
    bonus: Mapping[int, float] | None = None,
) -> list[int]:
    """All of these lines, the best first. The first given is the one to beat.

    `bonus` is merit that a line has apart from its trials.
    """
    usual, dropped = lines[0], list[int]()
    check_at = max(min(_FIRST_CHECK, (most + 1) // 2), most // 7)
    for done in range(1, most + 1):
        if len(lines) == 1 or stop():
            break
        trials.run(lines, done - 1)
        if done in (max(2, check_at), most):
            check_at = done + (done + 1) // 2
            ranked, hopeful = _ranked(trials, lines, usual, done, bonus or {})
            lines = hopeful[: max(2, 2 * most // done)]
            dropped[:0] = [line for line in ranked if line not in lines]
    return lines + dropped


def _ranked(
    trials: Trials, lines: list[int], usual: int, done: int, bonus: Mapping[int, float]
) -> tuple[list[int], list[int]]:
    """The lines, the likeliest first; and those that may yet be the best."""
    standard = usual if usual in lines else lines[0]

    def merit(line: int) -> float:
        gain = trials.gain(line, standard)
        challenges = line != standard == usual
        return gain.mean + bonus.get(line, 0) - challenges * (_CAUTION * gain.error + _TRIFLE)

    def is_hopeful(line: int) -> bool:
        gain, extra = trials.gain(line, best), bonus.get(line, 0) - bonus.get(best, 0)
        return gain.mean + extra + _DOUBT * (1 + 2 / done) * gain.error > _TRIFLE

    best, *rest = sorted(lines, key=merit, reverse=True)
    return [best, *rest], [best, *filter(is_hopeful, rest)]
