"""A small network that scores each seat.

Every seat goes through the same layers, which then compare it with the mean and the best of them
all, so one network serves any number of players.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from powergrid.bots.heuristic.style import WEIGHTS

Array: TypeAlias = NDArray[Any]

NETWORK_FILE = WEIGHTS / "network.npz"
#: So many positions at a time stay in the processor's cache.
_AT_ONCE = 128


class Inputs(NamedTuple):
    """By position, the numbers that hold for everyone; by seat and position, a seat's own."""

    shared: Array
    own: Array

    def rows(self, positions: Array | slice) -> "Inputs":
        return Inputs(self.shared[positions], self.own[:, positions])


class Weights(NamedTuple):
    shared: Array
    own: Array
    first_bias: Array
    #: From a seat's own first layer, from the mean of all seats', and from their maximum.
    second: Array
    from_mean: Array
    from_best: Array
    second_bias: Array
    third: Array
    third_bias: Array
    #: A column for each score that a seat gets.
    score: Array

    def layers(self, inputs: Inputs) -> tuple[Array, Array, Array, Array]:
        """The three hidden layers and the scores, by seat and position."""
        first = _active(inputs.own @ self.own, inputs.shared @ self.shared + self.first_bias)
        table = first.sum(0) @ self.from_mean / len(first) + first.max(0) @ self.from_best
        second = _active(first @ self.second, table + self.second_bias)
        third = _active(second @ self.third, self.third_bias)
        return first, second, third, third @ self.score

    def scores(self, inputs: Inputs) -> Array:
        inputs = Inputs(*(part.astype(self.own.dtype, copy=False) for part in inputs))
        parts = (slice(at, at + _AT_ONCE) for at in range(0, len(inputs.shared), _AT_ONCE))
        return np.concatenate([self.layers(inputs.rows(part))[-1] for part in parts], 1)


def _active(sums: Array, bias: Array) -> Array:
    sums += bias
    np.maximum(sums, np.zeros(sums.shape[1:], sums.dtype), out=sums)  # quicker than with a 0
    return sums


class Network(NamedTuple):
    weights: Weights
    #: The names of its inputs, in the order that it reads them.
    shared: tuple[str, ...]
    own: tuple[str, ...]

    def save(self, path: Path) -> None:
        arrays: Any = {name: w.astype(np.float32) for name, w in self.weights._asdict().items()}
        np.savez_compressed(path, **arrays, shared_inputs=self.shared, own_inputs=self.own)


@cache
def trained(path: Path = NETWORK_FILE) -> Network:
    """In double precision, so that processors differ only far below the estimates' grain."""
    with np.load(path) as arrays:
        weights = Weights(*(arrays[name].astype(np.float64) for name in Weights._fields))
        return Network(weights, *(tuple(arrays[f"{p}_inputs"].tolist()) for p in Inputs._fields))
