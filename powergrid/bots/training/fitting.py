"""Gradient descent for the network.

Its inputs are much alike, and moves differ in what little sets them apart. So a step is taken as
if the inputs were uncorrelated, and equally far in every direction of a layer (the Muon method).
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from powergrid.bots.learned.network import Array, Inputs, Weights

#: From the scores of some positions, how the loss rises with each of them.
Loss: TypeAlias = Callable[[Array], Array]

_WIDTHS, _SCORES = (128, 96, 48), 3
_MOMENTUM, _DECAY = 0.92, 0.02
#: The share of the latest weights in those that play.
_FRESH = 0.01
#: Keep an input that hardly varies, and two that are nearly one, from taking huge steps.
_LEAST_SPREAD, _RIDGE = 0.25, 0.05


class _Whitening:
    """The running mean and covariance of some inputs."""

    def __init__(self, width: int) -> None:
        self._moments, self._seen = np.zeros((width + 1, width + 1)), 0
        self.mean, self.matrix = np.zeros(width, np.float32), np.eye(width, dtype=np.float32)

    def observe(self, values: Array) -> None:
        rows = np.pad(values.reshape(-1, len(self.mean)), [(0, 0), (0, 1)], constant_values=1)
        rows = rows[:: 1 + len(rows) // 2000].astype(float)
        self._seen += 1
        self._moments += (rows.T @ rows / len(rows) - self._moments) / min(self._seen, 100)
        mean = self._moments[-1, :-1]
        covariance = self._moments[:-1, :-1] - np.outer(mean, mean)
        spread = np.sqrt(covariance.diagonal() + _LEAST_SPREAD**2)
        sizes, axes = np.linalg.eigh(covariance / np.outer(spread, spread))
        matrix = (axes / np.sqrt(sizes + _RIDGE)) @ axes.T / spread[:, None]
        self.mean, self.matrix = mean.astype(np.float32), matrix.astype(np.float32)


class Fitter:
    """Makes a new network for inputs like these."""

    def __init__(self, sample: Inputs, rng: np.random.Generator) -> None:
        self._shared, self._own = (_Whitening(part.shape[-1]) for part in sample)
        self.observe(sample)

        def layer(inputs: int, outputs: int, gain: float) -> Array:
            weights: Array = rng.standard_normal((inputs, outputs), np.float32) * gain / inputs**0.5
            return weights

        first, second, third = _WIDTHS
        shared = self._shared.matrix @ layer(len(self._shared.mean), first, 0.4)
        own = self._own.matrix @ layer(len(self._own.mean), first, 0.8)
        self._weights = Weights(
            *(shared, own, -self._shared.mean @ shared - self._own.mean @ own),
            *(layer(first, second, 1), layer(first, second, 0.3), layer(first, second, 0.3)),
            *(np.zeros(second, np.float32), layer(second, third, 1), np.zeros(third, np.float32)),
            layer(third, _SCORES, 0.1),
        )
        self._slopes = Weights(*map(np.zeros_like, self._weights))
        self._average = Weights(*map(np.copy, self._weights))

    @property
    def weights(self) -> Weights:
        """The mean of the last hundred steps, which is steadier than the last."""
        return Weights(*map(np.copy, self._average))

    def observe(self, inputs: Inputs) -> None:
        self._shared.observe(inputs.shared)
        self._own.observe(inputs.own)

    def slopes(self, inputs: Inputs, loss: Loss) -> Weights:
        return gradient(self._weights, inputs, loss)

    def step(self, slopes: Weights, rate: float) -> None:
        ahead = []
        for slope, running in zip(slopes, self._slopes, strict=True):
            running *= _MOMENTUM
            running += slope
            ahead.append(slope + _MOMENTUM * running)
        found = Weights(*ahead)
        steps = {name: _evened(slope) for name, slope in [*found._asdict().items()][2:]}
        steps["score"] /= 2
        for name, inputs in ("shared", self._shared), ("own", self._own):
            centred = getattr(found, name) - np.outer(inputs.mean, found.first_bias)
            step = inputs.matrix @ _evened(inputs.matrix.T @ centred)
            steps[name] = step + _DECAY * getattr(self._weights, name)
            steps["first_bias"] -= inputs.mean @ steps[name]
        for name, weights, average in zip(
            Weights._fields, self._weights, self._average, strict=True
        ):
            if name not in ("shared", "own", "first_bias"):
                weights *= 1 - rate * _DECAY
            weights -= rate * steps[name]
            average += _FRESH * (weights - average)


def _evened(slope: Array) -> Array:
    """With all its singular values about equal, and entries of about 0.2."""
    found: Array = slope / (np.linalg.norm(slope) + np.float32(1e-12))
    if slope.ndim == 2:
        tall = slope.shape[0] > slope.shape[1]
        found = found.T if tall else found
        for _ in range(5):  # Newton-Schulz, with coefficients for speed and not for precision
            square = found @ found.T
            found = 3.4445 * found + (2.0315 * square @ square - 4.775 * square) @ found
        found = found.T if tall else found
    step: Array = found * (0.2 * max(slope.shape) ** 0.5)
    return step


def gradient(weights: Weights, inputs: Inputs, loss: Loss) -> Weights:
    """Summed over the positions."""
    first, second, third, scores = weights.layers(inputs)
    d_scores = loss(scores).astype(scores.dtype)
    d_third = d_scores @ weights.score.T * (third > 0)
    d_second = d_third @ weights.third.T * (second > 0)
    d_table, best = d_second.sum(0), first.max(0)
    d_first = d_second @ weights.second.T
    d_first += d_table @ weights.from_mean.T / len(first)
    d_first += d_table @ weights.from_best.T * (first == best)
    d_first *= first > 0
    d_shared = d_first.sum(0)

    def of(values: Array, slopes: Array) -> Array:
        product: Array = (values.swapaxes(1, 2) @ slopes).sum(0)
        return product

    return Weights(
        shared=inputs.shared.T @ d_shared,
        own=of(inputs.own, d_first),
        first_bias=d_shared.sum(0),
        second=of(first, d_second),
        from_mean=first.sum(0).T @ d_table / len(first),
        from_best=best.T @ d_table,
        second_bias=d_table.sum(0),
        third=of(second, d_third),
        third_bias=d_third.sum((0, 1)),
        score=of(third, d_scores),
    )
