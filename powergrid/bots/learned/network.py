"""A small network that scores each of several like things: seats, plants on show, or moves.

Every one goes through the same layers, which then compare it with the mean and the best of them
all, so one network serves any number of players.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from powergrid.bots.heuristic.style import WEIGHTS
from powergrid.bots.learned.inputs import INPUTS, Inputs

Array: TypeAlias = NDArray[Any]


class Network(NamedTuple):
    shared: Array
    own: Array
    first_bias: Array
    #: From a thing's own first layer, from the mean of them all, and from their maximum.
    second: Array
    from_mean: Array
    from_best: Array
    second_bias: Array
    third: Array
    third_bias: Array
    #: A column for each score that a thing gets.
    score: Array

    def layers(self, shared: Array, own: Array) -> tuple[Array, Array, Array, Array]:
        """The three hidden layers and the scores, by position and thing."""
        first = np.maximum(
            _times(own, self.own) + (shared @ self.shared + self.first_bias)[:, None], 0
        )
        mean = first.sum(1) / first.shape[1]
        table = mean @ self.from_mean + first.max(1) @ self.from_best + self.second_bias
        second = np.maximum(_times(first, self.second) + table[:, None], 0)
        third = np.maximum(_times(second, self.third) + self.third_bias, 0)
        return first, second, third, _times(third, self.score)

    def split(self, positions: Array) -> tuple[Array, Array]:
        """The numbers that all things share, which come first, and by thing its own."""
        shared, own = len(self.shared), len(self.own)
        return positions[:, :shared], positions[:, shared:].reshape(len(positions), -1, own)

    def scores(self, positions: Sequence[Sequence[float]] | Array) -> Array:
        """By position and thing. The positions must have equally many things."""
        return self.layers(*self.split(np.asarray(positions, dtype=self.own.dtype)))[-1]


def _times(values: Array, weights: Array) -> Array:
    positions, things, width = values.shape
    product: Array = (values.reshape(-1, width) @ weights).reshape(positions, things, -1)
    return product


def softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(1, keepdims=True))
    shares: Array = odds / odds.sum(1, keepdims=True)
    return shares


class Networks(NamedTuple):
    """All that a search has learned. Each is kept in a file of its name."""

    #: Scores each seat by how it will finish.
    chances: Network
    #: Score each plant on show, each basket of fuel and each number of cities to build.
    auctions: Network
    fuel: Network
    cities: Network


def save(networks: Networks, folder: Path) -> None:
    for name, network in networks._asdict().items():
        arrays = {part: weights.astype(np.float32) for part, weights in network._asdict().items()}
        inputs: Any = {f"{part}_inputs": names for part, names in INPUTS[name]._asdict().items()}
        np.savez_compressed(folder / f"{name}.npz", **arrays, **inputs)


@cache
def trained(folder: Path = WEIGHTS) -> Networks:
    return Networks(*(load(folder / f"{name}.npz") for name in Networks._fields))


def load(path: Path) -> Network:
    """Raises `ValueError` if it was trained on other inputs than it would now be given."""
    network, inputs = read(path)
    if inputs != INPUTS[path.stem]:
        raise ValueError(f"{path.name} reads other inputs: train the networks again")
    return network


def read(path: Path) -> tuple[Network, Inputs]:
    with np.load(path) as arrays:
        inputs = Inputs(*(tuple(arrays[f"{part}_inputs"]) for part in Inputs._fields))
        return Network(*(arrays[name].astype(np.float64) for name in Network._fields)), inputs
