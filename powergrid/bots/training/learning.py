"""Teaches a network from the latest batches of games."""

from collections import deque
from collections.abc import Sequence
from functools import partial, reduce

import numpy as np

from powergrid.bots.learned.evaluation import LEAD, LEAD_UNIT, from_scores, inputs
from powergrid.bots.learned.evaluation.expansion import surveyed
from powergrid.bots.learned.evaluation.features import features
from powergrid.bots.learned.network import Array, Inputs, Network, Weights
from powergrid.bots.training import twins
from powergrid.bots.training.fitting import Fitter
from powergrid.bots.training.selfplay import Batch
from powergrid.rules import Table

_REMEMBERED = 48
#: A step looks at so many positions from each of so many batches, and at so many twins.
_POSITIONS, _BATCHES, _TWINS = 16, 48, 48
#: How often a position is looked at, on average.
_LOOKS = 5
#: What errors in the chance, the place and the lead count for; and a twin that is judged worse.
_WEIGHTS, _PENALTY = np.array([1, 0.5, 0.15], np.float32), 2.0


class Student:
    def __init__(self, tables: Sequence[Table]) -> None:
        """It knows nothing yet. The tables show it what its inputs are like."""
        positions, self._rng = surveyed(tables), np.random.default_rng(0)
        self._names = shared, own = [tuple(named) for named in features(positions)]
        sample = inputs(Network(Weights(*[np.empty(0)] * 10), shared, own), positions)
        self._fitter = Fitter(sample, self._rng)
        self._batches = deque[Batch](maxlen=_REMEMBERED)

    @property
    def network(self) -> Network:
        return Network(self._fitter.weights, *self._names)

    def study(self, new: Batch, rate: float) -> None:
        self._batches.append(new)
        self._fitter.observe(new.inputs)
        for _ in range(round(_LOOKS * len(new.inputs.shared) / _POSITIONS / _BATCHES)):
            parts = [*self._from_games(), self._from_twins()]
            self._fitter.step(
                Weights(*(reduce(np.add, same) for same in zip(*parts, strict=True))), rate
            )

    def _from_games(self) -> list[Weights]:
        """The slopes, for each number of seats."""
        by_seats: dict[int, list[tuple[Array, ...]]] = {}
        for number in self._rng.integers(len(self._batches), size=_BATCHES):
            found, targets, _ = self._batches[number]
            rows = self._rng.integers(len(found.shared), size=_POSITIONS)
            by_seats.setdefault(len(targets), []).append((*found.rows(rows), targets[:, rows]))
        found_slopes = []
        for parts in by_seats.values():
            for some in (parts[at : at + 12] for at in range(0, len(parts), 12)):
                shared, own, wanted = zip(*some, strict=True)
                joined = Inputs(np.concatenate(shared), np.concatenate(own, 1))
                loss = partial(slopes, np.concatenate(wanted, 1))
                found_slopes.append(self._fitter.slopes(joined, loss))
        return found_slopes

    def _from_twins(self) -> Weights:
        pairs = self._batches[self._rng.integers(len(self._batches))].twins
        some = pairs.some(self._rng.integers(len(pairs.favoured), size=_TWINS))
        return self._fitter.slopes(some.inputs, lambda s: _PENALTY * twins.slopes(some.favoured, s))


def slopes(targets: Array, scores: Array) -> Array:
    """Of the cross-entropy in winning and in beating each rival, and of the error in the lead."""
    errors = from_scores(scores) - targets
    errors[..., LEAD] = np.clip(errors[..., LEAD] / LEAD_UNIT, -1.5, 1.5)
    errors[..., LEAD] -= errors[..., LEAD].mean(0)
    found: Array = errors * _WEIGHTS
    return found
