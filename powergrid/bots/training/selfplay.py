"""The games that the networks learn from."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from powergrid.bots.heuristic.ending import QUICK
from powergrid.bots.heuristic.growth import grow
from powergrid.bots.heuristic.style import table_kind, tuned_style
from powergrid.bots.search.bidder import Valuer, best_player
from powergrid.bots.search.network import Networks
from powergrid.bots.search.rollout import rival, settle_auction
from powergrid.bots.training.tuning import random_deal
from powergrid.planning import fuel_to_fill, fuel_to_run_once
from powergrid.rules import Action, Ask, Board, Build, Buy, Game, Offer, Pass, Table, check

_KINDS = ("standard",) * 13 + ("duel",) * 3 + ("crowd",) * 3 + ("short",) * 2
#: The share of early decisions made at random, so that a network sees what comes of those too.
_ODD_MOVES = 0.05
#: The share of rounds that a seat plays as well as it can.
_AT_BEST = 0.5


class Task(NamedTuple):
    """A batch of games for one process."""

    boards: Sequence[Board]
    #: What has been learned so far.
    networks: Networks | None
    seed: str


def random_game(boards: Sequence[Board], rng: Random) -> Game:
    return Game.start(random_deal(boards, rng.choice(_KINDS), rng))


def play(game: Game, valuer: Valuer | None, rng: Random) -> Iterator[Table]:
    """Play to the end, showing the table before each move.

    Players are drawn anew each round, so that a position tells nothing of who is playing it.
    """
    table, kind = game.table, table_kind(game.table.rules)
    while not table.over:
        round_ = table.round
        players = [
            best_player(valuer, tuned_style(kind), rng.getrandbits(8), QUICK)
            if rng.random() < _AT_BEST
            else rival(kind, valuer, rng)
            for _ in table.order
        ]
        odd = _ODD_MOVES if table.most_cities < table.rules.end_cities - 4 else 0.0
        while table.round == round_ and not table.over:
            yield table
            if table.ask is Ask.BID:
                seat = table.seat if rng.random() < odd else -1
                settle_auction(game, players, seat, rng.randint(0, table.money[seat]) * 2 // 3)
            else:
                action = _odd_move(table, rng) if rng.random() < odd else None
                if action is None or check(table, action):
                    action = players[table.seat].move(table)
                game.apply(action)


def _odd_move(table: Table, rng: Random) -> Action | None:
    seat = table.seat
    if table.ask is Ask.AUCTION:
        plant = rng.choice(table.offer)
        return Pass() if rng.random() < 0.3 else Offer(plant, table.minimum_bid(plant))
    if table.ask is Ask.BUY:
        return Buy(rng.choice((fuel_to_fill, fuel_to_run_once))(table, seat))
    if table.ask is Ask.BUILD:
        first = rng.randrange(len(table.houses)) if rng.random() < 0.3 else None
        additions = grow(table, seat, rng.randrange(5), first=first)
        return Build(tuple([table.area.names[city] for city, _ in additions]))
    return None
