"""A batch of games, and what each network can learn from them."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from powergrid.bots.heuristic.outlook import is_dear
from powergrid.bots.heuristic.style import table_kind, tuned_style
from powergrid.bots.learned.evaluation import MERIT, estimates
from powergrid.bots.learned.network import Array, Networks
from powergrid.bots.learned.policy.pupil import Policy, Pupil
from powergrid.bots.search.rollout import Line, Skill, World
from powergrid.bots.training import auctions, choices, evaluation, selfplay
from powergrid.rules import Ask, Board, Game, Table, deal

#: They share their rules and regions, so that their positions can be judged together.
GAMES_IN_BATCH = 10
#: By kind of decision, the share that the search looks into.
_LOOKED_INTO = {Ask.AUCTION: 0.018, Ask.BUY: 0.11, Ask.BUILD: 0.2}


class Task(NamedTuple):
    boards: Sequence[Board]
    #: What has been learned so far.
    networks: Networks
    seed: str
    #: Multiplies the shares of fuel and building that are looked into.
    keenness: float = 1


class Batch(NamedTuple):
    games: evaluation.Games
    auctions: list[auctions.Lesson]
    fuel: list[choices.Lesson]
    cities: list[choices.Lesson]


class _Tutor:
    """Tries options out. Their merits are filled in by `judge`, all at once."""

    def __init__(self, policy: Policy, rng: Random) -> None:
        self._policy, self._rng = policy, rng
        self._tried: list[tuple[Array, int, list[Table]]] = []

    def tried(self, table: Table, lines: Sequence[Line]) -> Array:
        style = tuned_style(table_kind(table.rules))
        world = World(table, self._rng, self._policy, style, Skill.OWN)
        merits = np.empty(len(lines), np.float32)
        self._tried.append((merits, table.seat, [world.after(line) for line in lines]))
        return merits

    def judge(self) -> None:
        if tables := [table for _, _, tables in self._tried for table in tables]:
            found = iter(estimates(self._policy.networks.chances, tables) @ MERIT)
            for merits, seat, _ in self._tried:
                merits[:] = [next(found)[seat] for _ in merits]


def batch_from(task: Task) -> Batch:
    rng, policy = Random(f"self-play {task.seed}"), Policy(task.networks)
    rules = selfplay.random_rules(task.boards, rng)
    board, tutor = rules.source.board, _Tutor(policy, rng)
    regions = deal(board, rules, rng.getrandbits(32)).regions
    pupil = Pupil(policy, tuned_style(table_kind(rules)))
    played: list[list[Table]] = []
    bids: list[auctions.Lesson] = []
    fuel: list[choices.Lesson] = []
    cities: list[choices.Lesson] = []
    for _ in range(GAMES_IN_BATCH):
        game = Game.start(deal(board, rules, rng.getrandbits(32), regions))
        starts: list[Table] = []
        for table in selfplay.play(game, policy, rng):
            if table.round > len(starts) + 1:
                starts.append(table.copy())
            share, draw = _LOOKED_INTO.get(table.ask, 0), rng.random()
            if table.ask is Ask.AUCTION and draw < share and not is_dear(table.area):
                bids += auctions.lessons(table, pupil, tutor.tried, rng)
            elif table.ask is Ask.BUY and draw < share * task.keenness:
                fuel += choices.lessons(table, *pupil.fuel_options(table), tutor.tried)
            elif table.ask is Ask.BUILD and draw < share * task.keenness:
                cities += choices.lessons(table, *pupil.city_options(table), tutor.tried)
        played.append([*starts, game.table])
    tutor.judge()
    return Batch(evaluation.games_from(played, task.networks.chances, rng), bids, fuel, cities)
