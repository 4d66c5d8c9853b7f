"""Teaches a network each seat's chance to win, from played games and by temporal differences."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from powergrid.bots.search.bidder import Valuer
from powergrid.bots.search.features import features
from powergrid.bots.search.inputs import CHANCES
from powergrid.bots.search.network import Array, Network, softmax
from powergrid.bots.training import selfplay
from powergrid.bots.training.fitting import BATCH, Fitter, Shape, all_scores

GAMES_IN_BATCH = 500
SHAPE = Shape(len(CHANCES.shared), len(CHANCES.own), 160, 96, 48, 1)
_DECAY = 0.03
#: A target is this much the next round's target, and for the rest the network's view of that round.
_LAMBDA = 0.3


class Games(NamedTuple):
    """Games with equally many seats. Each row is the start of a round, in the order played."""

    positions: Array
    #: The rounds that follow in the same game.
    left: Array
    #: By seat, its share of the win.
    wins: Array


_TYPES = np.int16, np.int16, np.float32


def games_from(task: selfplay.Task) -> dict[int, Games]:
    """By number of seats."""
    rng = Random(f"self-play {task.seed}")
    valuer = Valuer(task.networks.auctions) if task.networks and task.networks.auctions else None
    rows: dict[int, list[tuple[list[int], int, list[float]]]] = {}
    for _ in range(GAMES_IN_BATCH):
        game = selfplay.random_game(task.boards, rng)
        positions: list[list[int]] = []
        for table in selfplay.play(game, valuer, rng):
            if table.round > len(positions) + 1:
                positions.append(features(table))
        assert game.result is not None
        seats, winners = game.table.players, game.result.winners
        wins = [(seat in winners) / len(winners) for seat in range(seats)]
        for i, position in enumerate(positions, 1):
            rows.setdefault(seats, []).append((position, len(positions) - i, wins))
    return {
        seats: Games(*map(np.array, zip(*found, strict=True), _TYPES))
        for seats, found in rows.items()
    }


def merged(batches: Sequence[dict[int, Games]]) -> list[Games]:
    return [
        Games(*map(np.concatenate, zip(*(b[seats] for b in batches if seats in b), strict=True)))
        for seats in sorted({seats for batch in batches for seats in batch})
    ]


def learn(batches: Sequence[dict[int, Games]], epochs: int) -> Iterator[Network]:
    """The network after each pass over the games."""
    data = merged(batches)
    starts = [(i, at) for i, games in enumerate(data) for at in range(0, len(games.left), BATCH)]
    fitter = Fitter(SHAPE, [games.positions for games in data], epochs * len(starts), _DECAY)
    for epoch in range(epochs):
        targets = [_targets(fitter.network(), games) if epoch else games.wins for games in data]
        orders = [fitter.rng.permutation(len(games.left)) for games in data]
        for i, at in fitter.rng.permutation(starts):
            rows = orders[i][at : at + BATCH]
            fitter.step(data[i].positions[rows], partial(slopes, targets[i][rows]))
        yield fitter.network()


def slopes(target: Array, scores: Array) -> Array:
    """Of the cross-entropy."""
    found: Array = (softmax(scores[..., 0]) - target)[..., None]
    return found


def log_loss(network: Network, games: Games) -> float:
    return float(-(games.wins * np.log(_predicted(network, games) + 1e-9)).sum(1).mean())


def _predicted(network: Network, games: Games) -> Array:
    return softmax(all_scores(network, games.positions)[..., 0])


def _targets(network: Network, games: Games) -> Array:
    predicted, targets = _predicted(network, games), games.wins.copy()
    for left in range(1, games.left.max() + 1):
        following = np.flatnonzero(games.left == left) + 1
        targets[following - 1] = _LAMBDA * targets[following] + (1 - _LAMBDA) * predicted[following]
    return targets
