"""The network plays itself at a glance, and each position learns from those that follow it."""

from collections.abc import Sequence
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np

from powergrid.bots.heuristic.outlook import is_dear
from powergrid.bots.learned.evaluation import from_scores, inputs, outcome
from powergrid.bots.learned.evaluation.positions import Positions
from powergrid.bots.learned.network import Array, Inputs, Network
from powergrid.bots.learned.policy.options import Options
from powergrid.bots.learned.policy.plants import Sales
from powergrid.bots.search.rollout import SPREADS, Rollout
from powergrid.bots.training.tables import new_games, random_rules
from powergrid.bots.training.twins import Twins, twins_of
from powergrid.rules import Ask, Board, Game, Table

#: They share their rules and regions, so that their positions can be judged together.
GAMES_IN_BATCH = 96
#: The share of positions that are learned from, and of rounds whose start gets a twin.
_KEPT, _TWINNED = 0.75, 0.3
#: The noise in an option's merit, and the share of decisions that are made at random.
_NOISE, _ODD_MOVES = 0.003, 0.015
#: The noise in what a seat adds to a bid.
_BID_NOISE = 0.2


class Task(NamedTuple):
    boards: Sequence[Board]
    network: Network
    seed: str
    #: A target is this much the next position's target, and for the rest the network's view of it.
    trace: float = 1
    #: The twins that are made for each one that is kept.
    sifted: int = 1


class Batch(NamedTuple):
    inputs: Inputs
    #: By place in the queue and position, what the estimates should have been.
    targets: Array
    twins: Twins


class _Seen(NamedTuple):
    games: Array
    positions: Positions
    #: By game and seat, what odd moves have cost since the position before.
    losses: Array


class _SelfPlay(Rollout):
    """Strays from the best move now and then, and credits the positions before with the best."""

    def __init__(self, network: Network, games: Sequence[Game], rng: np.random.Generator) -> None:
        shape = len(games), games[0].table.players
        super().__init__(network, games, rng.standard_normal((*shape, 4)) * SPREADS / 2)
        self._rng, self._losses = rng, np.zeros((*shape, 3))
        self._seen: list[_Seen] = []
        self.round_starts: list[Table] = []

    def choose(self, numbers: Array, options: Options, merits: Array) -> Array:
        rng, first = self._rng, self.games[numbers[0]].table
        odd = (rng.random(len(numbers)) < _ODD_MOVES)[options.table]
        chosen = options.best(merits + rng.gumbel(size=len(merits)) * (_NOISE + odd))
        if first.ask is Ask.AUCTION:
            self._keep(numbers, options.before, np.arange(len(numbers)))
            tables = (self.games[number].table for number in numbers)
            starts = [table for table in tables if table.waiting == table.order]
            self.round_starts += [table.copy() for table in starts if rng.random() < _TWINNED]
        lost = options.estimates[options.best(options.merits)] - options.estimates[chosen]
        self._losses[numbers] += options.before.by_seat(lost)
        self._keep(numbers, options.after, options.row[chosen])
        return chosen

    def settle(self, numbers: Array, sales: Sales, boldness: Array) -> tuple[Array, Array]:
        buyers, prices = sales.settled(
            boldness * self._rng.lognormal(0, _BID_NOISE, boldness.shape)
        )
        self._keep(numbers, sales.sold(buyers, prices), np.arange(len(numbers)))
        return buyers, prices

    def lessons(self, trace: float) -> tuple[Inputs, Array]:
        """Once the games are over: the positions that were kept, and their targets."""
        positions = Positions.joined([seen.positions for seen in self._seen])
        chunks = np.array_split(np.arange(positions.count), 1 + positions.count // 1500)
        shared, own = zip(*(inputs(self.network, positions.take(c)) for c in chunks), strict=True)
        found = Inputs(*map(np.ascontiguousarray, (np.concatenate(shared), np.concatenate(own, 1))))
        views = positions.by_seat(from_scores(self.network.weights.scores(found)).swapaxes(0, 1))
        future = np.array([outcome(game.table) for game in self.games]) + self._losses
        targets, end = np.empty_like(views), len(views)
        for games, _, losses in reversed(self._seen):
            rows = slice(end - len(games), end)
            targets[rows], end = future[games], rows.start
            future[games] = trace * future[games] + (1 - trace) * views[rows] + losses
        return found, targets[np.arange(len(targets)), positions.seats]

    def _keep(self, numbers: Array, positions: Positions, rows: Array) -> None:
        kept = (rows >= 0) & (self._rng.random(len(rows)) < _KEPT)
        if len(games := numbers[kept]):
            self._seen.append(_Seen(games, positions.take(rows[kept]), self._losses[games]))
            self._losses[games] = 0


def batch_from(task: Task) -> Batch:
    rng = Random(f"self-play {task.seed}")
    while True:
        games = new_games(random_rules(task.boards, rng), GAMES_IN_BATCH, rng)
        if not is_dear(games[0].table.area):
            break
    played = _SelfPlay(task.network, games, np.random.default_rng(rng.getrandbits(64)))
    played.play(inf)
    twins = twins_of(played.round_starts, task.network, rng, task.sifted)
    return Batch(*played.lessons(task.trace), twins)
