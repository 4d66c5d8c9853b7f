"""The games that the network learns from."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from powergrid.bots.heuristic import Heuristic
from powergrid.bots.heuristic.growth import grow
from powergrid.bots.heuristic.style import Style, table_kind, tuned
from powergrid.bots.search.features import features
from powergrid.bots.search.network import Array
from powergrid.bots.search.rollout import characters, settle_auction
from powergrid.bots.training.tuning import random_deal
from powergrid.planning import fuel_to_fill, fuel_to_run_once
from powergrid.rules import Action, Ask, Board, Build, Buy, Game, Offer, Pass, Table, check

GAMES_IN_BATCH = 500
_KINDS = ("standard",) * 13 + ("duel",) * 3 + ("crowd",) * 3 + ("short",) * 2
#: The share of early decisions made on a whim, so that the network sees what comes of those too.
_WHIMS = 0.05


class Games(NamedTuple):
    """Games with equally many seats. Each row is the start of a round, in the order played."""

    positions: Array
    #: The rounds that follow in the same game.
    left: Array
    #: By seat, its share of the win.
    wins: Array


def play_batch(task: tuple[Sequence[Board], int]) -> dict[int, Games]:
    """By number of seats."""
    boards, seed = task
    rng = Random(f"self-play {seed}")
    rows: dict[int, list[tuple[list[int], int, list[float]]]] = {}
    for _ in range(GAMES_IN_BATCH):
        game = Game.start(random_deal(boards, rng.choice(_KINDS), rng))
        positions = _play(game, rng)
        assert game.result is not None
        seats, winners = game.table.players, game.result.winners
        wins = [(seat in winners) / len(winners) for seat in range(seats)]
        for i, position in enumerate(positions, 1):
            rows.setdefault(seats, []).append((position, len(positions) - i, wins))
    types = np.int16, np.int16, np.float32
    return {
        seats: Games(*map(np.array, zip(*found, strict=True), types))
        for seats, found in rows.items()
    }


def _play(game: Game, rng: Random) -> list[list[int]]:
    """Styles are drawn anew each round, so that a position tells nothing of who is playing it."""
    table, kind = game.table, table_kind(game.table.rules)
    best, positions = Style(tuned(kind)), []
    while not table.over:
        round_ = table.round
        if round_ > 1:
            positions.append(features(table))
        styles = [rng.choice(characters(kind)) if rng.random() < 0.6 else best for _ in table.order]
        players = [Heuristic(style, rng.getrandbits(8)) for style in styles]
        whims = _WHIMS if table.most_cities < table.rules.end_cities - 4 else 0.0
        while table.round == round_ and not table.over:
            if table.ask is Ask.BID:
                seat = table.seat if rng.random() < whims else -1
                settle_auction(game, players, seat, rng.randint(0, table.money[seat]) * 2 // 3)
            else:
                action = _whim(table, rng) if rng.random() < whims else None
                if action is None or check(table, action):
                    action = players[table.seat].move(table)
                game.apply(action)
    return positions


def _whim(table: Table, rng: Random) -> Action | None:
    seat = table.seat
    if table.ask is Ask.AUCTION:
        plant = rng.choice(table.offer)
        return Pass() if rng.random() < 0.3 else Offer(plant, table.minimum_bid(plant))
    if table.ask is Ask.BUY:
        return Buy(rng.choice((fuel_to_fill, fuel_to_run_once))(table, seat))
    if table.ask is Ask.BUILD:
        first = rng.randrange(len(table.houses)) if rng.random() < 0.3 else None
        steps = grow(table, seat, rng.randrange(5), first=first)
        return Build(tuple([table.area.names[city] for city, _ in steps]))
    return None
