"""How good a network is, on games that it has not learned from."""

from collections.abc import Iterator
from math import sqrt
from random import Random

import numpy as np

from powergrid.bots.heuristic.style import table_kind, tuned_style
from powergrid.bots.learned.evaluation import CHANCE, from_scores, outcome
from powergrid.bots.learned.network import Array, Network
from powergrid.bots.levels import new_player
from powergrid.bots.search.depths import Depth
from powergrid.bots.search.searcher import Searcher
from powergrid.bots.training.recipe import Workshop
from powergrid.bots.training.selfplay import Batch, Task, batch_from
from powergrid.rules import Game, deal, player_counts, rules_for

_BATCHES, _DEALS = 8, 100
_SEATS = 4


def report(shop: Workshop, network: Network) -> Iterator[str]:
    def tasks(count: int) -> list[Task]:
        return [Task(shop.boards, network, f"exam {number}") for number in range(count)]

    count = shop.scaled(_BATCHES)
    batches = list(shop.watch(shop.mapper(batch_from, tasks(count)), "Exam", count))
    losses = np.concatenate([log_losses(network, batch) for batch in batches])
    guessing = np.concatenate([np.log(len(b.targets)) + 0 * b.targets[0, :, 0] for b in batches])
    yield (
        f"Log-loss of chances in {len(losses)} positions: {losses.mean():.3f}"
        f" (guessing: {guessing.mean():.3f})"
    )

    falls = -100 * np.concatenate([batch.twins.rises(network) for batch in batches])
    yield (
        f"More money or a better plant lowers a chance by over a point in {(falls > 1).sum()}"
        f" of {len(falls)} positions, and by {max(0, falls.max()):.1f} at most"
    )

    count = shop.scaled(_DEALS)
    wins = np.array([*shop.watch(shop.mapper(against_normal, tasks(count)), "Games", count)])
    yield (
        f"With no trials it wins {wins.mean():.0%} (±{2 * wins.std() / sqrt(count):.0%})"
        f" of {count * _SEATS} games against three `normal`"
    )


def log_losses(network: Network, batch: Batch) -> Array:
    chances = from_scores(network.weights.scores(batch.inputs))[..., CHANCE]
    losses: Array = -(batch.targets[..., CHANCE] * np.log(chances + 1e-9)).sum(0)
    return losses


def against_normal(task: Task) -> float:
    """The network's share of one deal, played once in each seat."""
    rng = Random(task.seed)
    board = rng.choice(task.boards)
    edition = next(e for e in ("classic", "recharged") if _SEATS in player_counts(board, e))
    setup = deal(board, rules_for(board, _SEATS, edition), rng.getrandbits(32))
    kind, wins = table_kind(setup.rules), 0.0
    for seat in range(_SEATS):
        players = [new_player("normal", kind, setup.seed, other) for other in range(_SEATS)]
        players[seat] = Searcher(tuned_style(kind), seat, Depth(), network=task.network)
        game = Game.start(setup)
        while not game.table.over:
            game.apply(players[game.table.seat].move(game.table))
        wins += outcome(game.table)[seat][CHANCE]
    return wins / _SEATS
