"""Fits the network to played games, by temporal differences and Adam."""

from collections.abc import Iterator, Sequence

import numpy as np

from powergrid.bots.search.features import PER_SEAT, SHARED
from powergrid.bots.search.network import Array, Network, softmax, split
from powergrid.bots.training.selfplay import Games

_FIRST, _SECOND, _THIRD = 96, 64, 32
_BATCH = 256
_RATE = 2e-3
_DECAY = 0.03
#: A target is this much the next round's target, and for the rest the network's view of that round.
_LAMBDA = 0.5


def merged(batches: Sequence[dict[int, Games]]) -> list[Games]:
    return [
        Games(*map(np.concatenate, zip(*(b[seats] for b in batches if seats in b), strict=True)))
        for seats in sorted({seats for batch in batches for seats in batch})
    ]


def learn(data: Sequence[Games], epochs: int) -> Iterator[Network]:
    """The network after each pass over the data."""
    rng = np.random.default_rng(0)
    scale = _Scale(data)
    network = _untrained(rng)
    moments = [(np.zeros_like(weights), np.zeros_like(weights)) for weights in network]
    starts = [(i, at) for i, games in enumerate(data) for at in range(0, len(games.left), _BATCH)]
    step = 0
    for epoch in range(epochs):
        targets = [_targets(scale.folded(network), g) if epoch else g.wins for g in data]
        orders = [rng.permutation(len(games.left)) for games in data]
        for i, at in rng.permutation(starts):
            step += 1
            rate = _RATE * min(step / 200, 1.01 - step / (epochs * len(starts)))
            rows = orders[i][at : at + _BATCH]
            slopes = gradient(network, *scale.inputs(data[i].positions[rows]), targets[i][rows])
            for weights, slope, (mean, square) in zip(network, slopes, moments, strict=True):
                mean += 0.1 * (slope - mean)
                square += max(0.002, 1 / step) * (slope * slope - square)
                weights -= rate * (mean / (np.sqrt(square) + 1e-7) + _DECAY * weights)
        yield scale.folded(network)


def log_loss(network: Network, games: Games) -> float:
    return float(-(games.wins * np.log(_predicted(network, games) + 1e-9)).sum(1).mean())


def gradient(network: Network, shared: Array, own: Array, target: Array) -> Network:
    """Of the cross-entropy, by back-propagation."""
    first, second, third, scores = network.layers(shared, own)
    d_scores = (softmax(scores) - target).reshape(-1) / _BATCH
    flat_own, flat_first, flat_second, flat_third = (
        layer.reshape(len(d_scores), -1) for layer in (own, first, second, third)
    )
    d_third = np.outer(d_scores, network.score) * (flat_third > 0)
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


def _untrained(rng: np.random.Generator) -> Network:
    def layer(*shape: int) -> Array:
        weights: Array = rng.standard_normal(shape, np.float32) * 0.7 / shape[0] ** 0.5
        return weights

    first, second, third = (np.zeros(width, np.float32) for width in (_FIRST, _SECOND, _THIRD))
    return Network(
        *(layer(SHARED, _FIRST) / 2, layer(PER_SEAT, _FIRST), first),
        *(layer(_FIRST, _SECOND), layer(_FIRST, _SECOND) / 2, layer(_FIRST, _SECOND) / 2, second),
        *(layer(_SECOND, _THIRD), third, layer(_THIRD)),
    )


def _predicted(network: Network, games: Games) -> Array:
    parts = (games.positions[at : at + 1024] for at in range(0, len(games.left), 1024))
    return np.concatenate(
        [softmax(network.layers(*split(p.astype(np.float32)))[-1]) for p in parts]
    )


def _targets(network: Network, games: Games) -> Array:
    predicted, targets = _predicted(network, games), games.wins.copy()
    for left in range(1, games.left.max() + 1):
        following = np.flatnonzero(games.left == left) + 1
        targets[following - 1] = _LAMBDA * targets[following] + (1 - _LAMBDA) * predicted[following]
    return targets


class _Scale:
    """Learning wants inputs about 0 and of size 1; the finished network has that folded in."""

    def __init__(self, data: Sequence[Games]) -> None:
        parts = [split(games.positions[:20_000].astype(np.float32)) for games in data]
        shared = np.concatenate([part[0] for part in parts])
        own = np.concatenate([part[1].reshape(-1, PER_SEAT) for part in parts])
        self._means = shared.mean(0), own.mean(0)
        self._sizes = shared.std(0) + 0.2, own.std(0) + 0.2

    def inputs(self, positions: Array) -> tuple[Array, Array]:
        shared, own = split(positions.astype(np.float32))
        return (shared - self._means[0]) / self._sizes[0], (own - self._means[1]) / self._sizes[1]

    def folded(self, network: Network) -> Network:
        shared, own = (
            network.shared / self._sizes[0][:, None],
            network.own / self._sizes[1][:, None],
        )
        bias = network.first_bias - self._means[0] @ shared - self._means[1] @ own
        return network._replace(shared=shared, own=own, first_bias=bias)
