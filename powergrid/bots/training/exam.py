"""How good a set of networks is, on games that it has not learned from."""

from collections.abc import Iterator
from math import sqrt
from random import Random

import numpy as np

from powergrid.bots.heuristic.ending import QUICK
from powergrid.bots.heuristic.style import table_kind, tuned_style
from powergrid.bots.learned.evaluation import CHANCE, outcome
from powergrid.bots.learned.network import Networks
from powergrid.bots.learned.policy.pupil import Policy, Pupil
from powergrid.bots.levels import new_player
from powergrid.bots.training import evaluation
from powergrid.bots.training.lessons import Task
from powergrid.bots.training.recipe import Workshop
from powergrid.rules import Game, deal, player_counts, rules_for

_BATCHES, _DEALS = 40, 200
_SEATS = 4


def report(shop: Workshop, networks: Networks) -> Iterator[str]:
    batches = shop.played(networks, "Exam", _BATCHES, keenness=0)
    data = evaluation.merged([batch.games for batch in batches])
    sizes = [len(games.left) for games in data]
    loss = np.average([evaluation.log_loss(networks.chances, g) for g in data], weights=sizes)
    guessing = np.average([np.log(g.outcomes.shape[1]) for g in data], weights=sizes)
    yield f"Log-loss of chances in {sum(sizes)} positions: {loss:.3f} (guessing: {guessing:.3f})"

    falls = -100 * np.concatenate([evaluation.rises(networks.chances, g)[:, 0] for g in data])
    yield (
        f"More money or a better plant, tried four times in each, lowers a chance by over a point"
        f" in {(falls > 1).sum()}, and by {max(0, falls.max()):.1f} at most"
    )

    count = shop.scaled(_DEALS)
    tasks = [Task(shop.boards, networks, f"exam {number}") for number in range(count)]
    wins = np.array([*shop.watch(shop.mapper(against_normal, tasks), "Against normal", count)])
    yield (
        f"Without search, the policy wins {wins.mean():.0%} (±{2 * wins.std() / sqrt(count):.0%})"
        f" of {count * _SEATS} games against three `normal`"
    )


def against_normal(task: Task) -> float:
    """The policy's share of one deal, played once in each seat."""
    rng, policy = Random(task.seed), Policy(task.networks)
    board = rng.choice(task.boards)
    edition = next(e for e in ("classic", "recharged") if _SEATS in player_counts(board, e))
    setup = deal(board, rules_for(board, _SEATS, edition), rng.getrandbits(32))
    kind, wins = table_kind(setup.rules), 0.0
    for seat in range(_SEATS):
        players = [new_player("normal", kind, setup.seed, other) for other in range(_SEATS)]
        players[seat] = Pupil(policy, tuned_style(kind), seat, QUICK)
        game = Game.start(setup)
        while not game.table.over:
            game.apply(players[game.table.seat].move(game.table))
        wins += outcome(game.table)[seat][CHANCE]
    return wins / _SEATS
