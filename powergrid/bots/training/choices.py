"""Teaches a network of the policy which of a decision's options the search found best."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from powergrid.bots.learned.network import Array, Network, softmax
from powergrid.bots.search.rollout import Line, making
from powergrid.bots.training.fitting import Fitter, Schedule, Shape, all_scores, minibatches
from powergrid.rules import Action, Table

#: Gives the merit of each line in one trial, though only once the whole batch is played.
Trier: TypeAlias = Callable[[Table, Sequence[Line]], Array]
#: The merit that one unit of a score stands for.
_UNIT = 0.01
#: The attention that is shared among all options; the rest goes to those that look best.
_EVEN = 0.15
#: An error counts for no more units than this: the largest are one trial's luck.
_LUCK = 8


class Lesson(NamedTuple):
    position: Array
    merits: Array


def lessons(
    table: Table, moves: Sequence[Action], numbers: list[float], tried: Trier
) -> Iterator[Lesson]:
    if numbers:
        yield Lesson(np.array(numbers, np.float32), tried(table, [*map(making, moves)]))


def learn(start: Network | Shape, found: Sequence[Lesson], schedule: Schedule) -> Network:
    groups = _by_options(found)
    sizes = [len(group.merits) for group in groups]
    fitter = Fitter(start, [group.position for group in groups], sum(sizes), schedule)
    for _ in range(schedule.epochs):
        for at, rows in minibatches(sizes, fitter.rng):
            fitter.step(groups[at].position[rows], partial(slopes, groups[at].merits[rows]))
    return fitter.network()


def slopes(merits: Array, scores: Array) -> Array:
    """Of the squared error in the options' differences."""
    weights = (1 - _EVEN) * softmax(2 * scores[..., 0]) + _EVEN / merits.shape[1]
    errors = scores[..., 0] - merits / _UNIT
    errors = np.clip(errors - (weights * errors).sum(1, keepdims=True), -_LUCK, _LUCK)
    found: Array = weights * (errors - (weights * errors).sum(1, keepdims=True))
    return found[..., None]


def regret(network: Network, found: Sequence[Lesson]) -> float:
    """The merit lost in a decision, against a player who knew each trial's luck."""
    lost = 0.0
    for positions, merits in _by_options(found):
        chosen = all_scores(network, positions)[..., 0].argmax(1)
        lost += (merits.max(1) - merits[np.arange(len(merits)), chosen]).sum()
    return lost / max(1, len(found))


def _by_options(found: Sequence[Lesson]) -> list[Lesson]:
    """Those with equally many options, stacked."""
    groups: dict[int, list[Lesson]] = {}
    for lesson in found:
        groups.setdefault(len(lesson.merits), []).append(lesson)
    return [Lesson(*map(np.array, zip(*group, strict=True))) for group in groups.values()]
