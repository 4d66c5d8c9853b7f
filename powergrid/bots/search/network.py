"""The learned judgement of a position: each seat's chance to win.

Every seat goes through the same small network, which then compares it with the mean and the
best of the table, so one network serves any number of players.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from powergrid.bots.search.features import PER_SEAT, SHARED

NETWORK_FILE = Path(__file__).parent.parent / "weights" / "network.npz"
#: Chances are rounded to this, so that no machine's last bit can change a move.
_GRAIN = 2.0**-20

Array: TypeAlias = NDArray[Any]


class Network(NamedTuple):
    shared: Array
    own: Array
    first_bias: Array
    #: From a seat's first layer, from the table's mean of it, and from its maximum.
    second: Array
    from_mean: Array
    from_best: Array
    second_bias: Array
    third: Array
    third_bias: Array
    score: Array

    def layers(self, shared: Array, own: Array) -> tuple[Array, Array, Array, Array]:
        """The three hidden layers and the scores, by position and seat."""
        first = np.maximum(
            _times(own, self.own) + (shared @ self.shared + self.first_bias)[:, None], 0
        )
        table = first.mean(1) @ self.from_mean + first.max(1) @ self.from_best + self.second_bias
        second = np.maximum(_times(first, self.second) + table[:, None], 0)
        third = np.maximum(_times(second, self.third) + self.third_bias, 0)
        return first, second, third, third @ self.score

    def chances(self, positions: Sequence[Sequence[int]]) -> list[list[float]]:
        """By position and seat. The positions are `features` of games with equally many seats."""
        scores = self.layers(*split(np.array(positions, dtype=np.float64)))[-1]
        chances: list[list[float]] = (np.round(softmax(scores) / _GRAIN) * _GRAIN).tolist()
        return chances


def _times(values: Array, weights: Array) -> Array:
    positions, seats, width = values.shape
    product: Array = (values.reshape(-1, width) @ weights).reshape(positions, seats, -1)
    return product


def split(positions: Array) -> tuple[Array, Array]:
    return positions[:, :SHARED], positions[:, SHARED:].reshape(len(positions), -1, PER_SEAT)


def softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(1, keepdims=True))
    shares: Array = odds / odds.sum(1, keepdims=True)
    return shares


@cache
def trained() -> Network:
    with np.load(NETWORK_FILE) as arrays:
        return Network(*(arrays[name].astype(np.float64) for name in Network._fields))
