"""Teaches the evaluation how each seat will finish, from played games by temporal differences."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from powergrid.bots.heuristic.plants import is_worse
from powergrid.bots.learned.evaluation import (
    BEATEN,
    CHANCE,
    LEAD,
    LEAD_UNIT,
    from_scores,
    outcome,
)
from powergrid.bots.learned.evaluation.features import features
from powergrid.bots.learned.network import Array, Network, softmax
from powergrid.bots.training.fitting import Fitter, Schedule, all_scores, minibatches
from powergrid.rules import Table
from powergrid.rules.cards import Cards

#: A target is this much the next round's target, and for the rest the network's view of that round.
_LAMBDA = 0.3
#: What errors in the chance, the place and the lead count for.
_WEIGHTS = np.array([1, 0.5, 0.15], np.float32)
#: In a step so many positions meet their twins, whose scores must be this much higher.
_TWINS, _STEP_UP = 96, 0.01
#: Of so many twins of a position, the one that the network gets most wrong is kept.
_TRIED = 4


class Games(NamedTuple):
    """Games with equally many seats. Each row is the start of a round, in the order played."""

    positions: Array
    #: The rounds that follow in the same game.
    left: Array
    #: By seat, its `outcome`.
    outcomes: Array
    #: The same position, in which one seat has more money or a better plant; and that seat.
    twins: Array
    favoured: Array


def games_from(played: Sequence[Sequence[Table]], network: Network, rng: Random) -> Games:
    """From games on the same regions: of each, the start of every later round, and the end."""
    tables = [table for game in played for table in game[:-1]]
    count, rows = len(tables), np.arange(len(tables))
    seats = np.array([rng.randrange(table.players) for table in tables * _TRIED])
    twins = [_better_off(*pair, rng) for pair in zip(tables * _TRIED, seats.tolist(), strict=True)]
    positions, twin_rows = np.split(features([*tables, *twins]).astype(np.float32), [count])
    before = _edge(np.tile(all_scores(network, positions), (_TRIED, 1, 1)), seats)[0]
    after = _edge(all_scores(network, twin_rows), seats)[0]
    worst = (after - before).min(1).reshape(_TRIED, count).argmin(0) * count + rows
    left = [n for game in played for n in range(len(game) - 2, -1, -1)]
    outcomes = np.array([outcome(game[-1]) for game in played], np.float32)
    outcomes = outcomes.repeat([len(game) - 1 for game in played], 0)
    return Games(positions.copy(), np.array(left), outcomes, twin_rows[worst], seats[worst])


def _better_off(table: Table, seat: int, rng: Random) -> Table:
    twin, cards, owned = table.copy(), table.rules.cards, table.plants[seat]
    away = [*table.unseen, *table.gone, *table.under]
    spare = rng.sample(away, min(len(away), 12))
    swaps = [
        (old, new)
        for old in cards.power_plants(owned)
        for new in spare
        if is_worse(cards[old], cards[new])
    ]
    if swaps and rng.random() < 0.75:
        # The smallest improvements are the easiest to get wrong.
        old, new = min(rng.choices(swaps, k=4), key=lambda swap: _gap(cards, *swap))
        twin.plants[seat] = tuple(sorted({*owned, new} - {old}))
    else:
        twin.money[seat] += 1 + int(rng.expovariate(0.1))
    return twin


def _gap(cards: Cards, old: int, new: int) -> int:
    return 2 * (cards[new].powers - cards[old].powers) + cards[old].burns - cards[new].burns


def merged(batches: Sequence[Games]) -> list[Games]:
    """One for each number of seats."""
    by_seats: dict[int, list[Games]] = {}
    for games in batches:
        by_seats.setdefault(games.outcomes.shape[1], []).append(games)
    return [Games(*map(np.concatenate, zip(*same, strict=True))) for same in by_seats.values()]


def learn(start: Network, batches: Sequence[Games], schedule: Schedule, penalty: float) -> Network:
    """`penalty` is how heavily it counts when a twin is not judged better."""
    data = merged(batches)
    sizes = [len(games.left) for games in data]
    fitter = Fitter(start, [games.positions for games in data], sum(sizes), schedule)
    for _ in range(schedule.epochs):
        targets = [_targets(fitter.network(), games) for games in data]
        for at, rows in minibatches(sizes, fitter.rng):
            games, paired = data[at], rows[:_TWINS]
            positions = np.concatenate([games.positions[rows], games.twins[paired]])
            loss = partial(_slopes, targets[at][rows], games.favoured[paired], penalty)
            fitter.step(positions, loss)
    return fitter.network()


def slopes(targets: Array, scores: Array) -> Array:
    """Of the cross-entropy in winning and in beating each rival, and of the error in the lead."""
    errors = from_scores(scores) - targets
    errors[..., LEAD] = np.clip(errors[..., LEAD] / LEAD_UNIT, -1.5, 1.5)
    errors[..., LEAD] -= errors[..., LEAD].mean(1, keepdims=True)
    found: Array = errors * _WEIGHTS
    return found


def _slopes(targets: Array, favoured: Array, penalty: float, scores: Array) -> Array:
    """The positions come first, and then the twins of the first of them."""
    count, pairs = len(targets), len(favoured)
    found = np.zeros_like(scores)
    found[:count] = slopes(targets, scores[:count])
    (before, down), (after, up) = (_edge(s, favoured) for s in (scores[:pairs], scores[count:]))
    wrong = penalty * (after - before < _STEP_UP)[:, None]
    found[:pairs] += wrong * down
    found[count:] -= wrong * up
    return found


def _edge(scores: Array, seats: Array) -> tuple[Array, Array]:
    """By how much a seat's scores are above its rivals', and how that rises with each score."""
    own = np.eye(scores.shape[1], dtype=scores.dtype)[seats]
    rivals = np.where(own, -np.inf, scores[..., CHANCE])
    slope = own[..., None] - ((1 - own) / (scores.shape[1] - 1))[..., None].repeat(3, -1)
    slope[..., CHANCE] = own - softmax(rivals)
    edge = (slope * scores).sum(1)
    edge[:, CHANCE] = (own * scores[..., CHANCE]).sum(1) - np.logaddexp.reduce(rivals, 1)
    return edge, slope


def predicted(network: Network, positions: Array) -> Array:
    return from_scores(all_scores(network, positions))


def log_loss(network: Network, games: Games) -> float:
    chances = predicted(network, games.positions)[..., CHANCE]
    return float(-(games.outcomes[..., CHANCE] * np.log(chances + 1e-9)).sum(1).mean())


def rises(network: Network, games: Games) -> Array:
    """By position, how much more each twin gives the favoured seat: in chance, and in place."""
    change = predicted(network, games.twins) - predicted(network, games.positions)
    found: Array = change[np.arange(len(change)), games.favoured][:, [CHANCE, BEATEN]]
    return found


def _targets(network: Network, games: Games) -> Array:
    views, targets = predicted(network, games.positions), games.outcomes.copy()
    for left in range(1, games.left.max() + 1):
        following = np.flatnonzero(games.left == left) + 1
        targets[following - 1] = _LAMBDA * targets[following] + (1 - _LAMBDA) * views[following]
    return targets
