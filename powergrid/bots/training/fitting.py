"""Gradient descent for a `Network`: back-propagation and Adam, on inputs brought to one scale."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple, TypeAlias

import numpy as np

from powergrid.bots.learned.network import Array, Network

BATCH = 256

#: From a batch's scores, how its loss rises with each of them.
Loss: TypeAlias = Callable[[Array], Array]


class Shape(NamedTuple):
    """The widths of a network's inputs, layers and output."""

    shared: int
    own: int
    first: int
    second: int
    third: int
    scores: int


class Schedule(NamedTuple):
    """The passes over the lessons, the size of the first steps, and the pull towards zero."""

    epochs: int
    rate: float
    decay: float


def minibatches(sizes: Sequence[int], rng: np.random.Generator) -> Iterator[tuple[int, Array]]:
    """All rows of several groups, shuffled: each time a group, and some of its rows."""
    orders = [rng.permutation(size) for size in sizes]
    starts = [(group, at) for group, size in enumerate(sizes) for at in range(0, size, BATCH)]
    for group, at in rng.permutation(starts):
        yield group, orders[group][at : at + BATCH]


class Fitter:
    """Improves a network, or makes a new one of a shape, in steps that shrink to nothing."""

    def __init__(
        self, start: Network | Shape, groups: Sequence[Array], rows: int, schedule: Schedule
    ) -> None:
        self.rng = np.random.default_rng(rows)
        self._schedule, self._step = schedule, 0
        self._steps = schedule.epochs * sum(ceil(len(group) / BATCH) for group in groups)
        network = _untrained(start, self.rng) if isinstance(start, Shape) else start
        parts = [network.split(group[:: 1 + rows // 20_000]) for group in groups]
        shared = np.concatenate([part[0] for part in parts])
        own = np.concatenate([part[1].reshape(-1, len(network.own)) for part in parts])
        self._means = shared.mean(0), own.mean(0)
        self._sizes = shared.std(0) + 0.2, own.std(0) + 0.2
        if network is start:
            bias = self._means[0] @ network.shared + self._means[1] @ network.own
            network = network._replace(
                shared=network.shared * self._sizes[0][:, None],
                own=network.own * self._sizes[1][:, None],
                first_bias=network.first_bias + bias,
            )
        self._network = Network(*(weights.astype(np.float32) for weights in network))
        self._moments = [(np.zeros_like(w), np.zeros_like(w)) for w in self._network]

    def step(self, positions: Array, loss: Loss) -> None:
        self._step += 1
        rate = self._schedule.rate * min(self._step / 30, 1.01 - self._step / self._steps)
        parts = self._network.split(positions)
        shared, own = ((parts[i] - self._means[i]) / self._sizes[i] for i in (0, 1))
        slopes = gradient(self._network, shared, own, loss)
        for weights, slope, (mean, square) in zip(
            self._network, slopes, self._moments, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += max(0.002, 1 / self._step) * (slope * slope - square)
            weights -= rate * (mean / (np.sqrt(square) + 1e-7) + self._schedule.decay * weights)

    def network(self) -> Network:
        """As it is now, with the scale folded in so that it reads plain features."""
        network = Network(*map(np.copy, self._network))
        shared = network.shared / self._sizes[0][:, None]
        own = network.own / self._sizes[1][:, None]
        bias = network.first_bias - self._means[0] @ shared - self._means[1] @ own
        return network._replace(shared=shared, own=own, first_bias=bias)


def all_scores(network: Network, positions: Array) -> Array:
    """`Network.scores` for more positions than fit in the processor's cache."""
    starts = range(0, len(positions), BATCH)
    return np.concatenate([network.scores(positions[at : at + BATCH]) for at in starts])


def gradient(network: Network, shared: Array, own: Array, loss: Loss) -> Network:
    first, second, third, scores = network.layers(shared, own)
    d_scores = loss(scores).astype(scores.dtype).reshape(-1, scores.shape[-1]) / BATCH
    flat_own, flat_first, flat_second, flat_third = (
        layer.reshape(len(d_scores), -1) for layer in (own, first, second, third)
    )
    d_third = d_scores @ network.score.T * (flat_third > 0)
    d_second = d_third @ network.third.T * (flat_second > 0)
    d_table = d_second.reshape(second.shape).sum(1)
    best = first.max(1)
    d_first = (d_second @ network.second.T).reshape(first.shape)
    d_first += (d_table @ network.from_mean.T / first.shape[1])[:, None]
    d_first += (d_table @ network.from_best.T)[:, None] * (first == best[:, None])
    d_first *= first > 0
    d_shared = d_first.sum(1)
    return Network(
        shared=shared.T @ d_shared,
        own=flat_own.T @ d_first.reshape(flat_first.shape),
        first_bias=d_shared.sum(0),
        second=flat_first.T @ d_second,
        from_mean=first.mean(1).T @ d_table,
        from_best=best.T @ d_table,
        second_bias=d_table.sum(0),
        third=flat_second.T @ d_third,
        third_bias=d_third.sum(0),
        score=flat_third.T @ d_scores,
    )


def _untrained(shape: Shape, rng: np.random.Generator) -> Network:
    def layer(inputs: int, outputs: int) -> Array:
        weights: Array = rng.standard_normal((inputs, outputs), np.float32) * 0.7 / inputs**0.5
        return weights

    shared, own, first, second, third, scores = shape
    return Network(
        *(layer(shared, first) / 2, layer(own, first), np.zeros(first, np.float32)),
        *(layer(first, second), layer(first, second) / 2, layer(first, second) / 2),
        np.zeros(second, np.float32),
        *(layer(second, third), np.zeros(third, np.float32), layer(third, scores)),
    )
