"""Set positions, and games between levels."""

import shlex
import sys
from functools import cache

from powergrid.bots import decide
from powergrid.maps.catalogue import load_map
from powergrid.rules import Ask, Board, City, Fuels, Game, Link, deal, rules_for
from powergrid.rules.sites import add_houses

LOW_EFFORT = 0.01


@cache
def bundled(name):
    return load_map(name).board


def new_game(board="germany", players=4, seed=0, edition="classic"):
    board = bundled(board) if isinstance(board, str) else board
    return Game.start(deal(board, rules_for(board, players, edition), seed))


def play(game, levels, seed=0):
    """Play a game out, and give each position with the decision made in it."""
    while not game.table.over:
        assert game.table.round <= 60
        level = levels[game.table.seat % len(levels)]
        decision = decide(level, game.table, seed, LOW_EFFORT)
        yield game.copy(), decision
        game.apply(decision.action)


def first_table(ask, round_=3):
    games = (game for game, _ in play(new_game(), ["normal"]))
    return next(g.table for g in games if g.table.ask is ask and g.table.round >= round_)


def late_game(*seats, ask=Ask.BUILD, waiting=(0, 1, 2), links=(2,) * 23):
    """Step 3 on a chain of cities. A seat is its cities, plants, fuel and money."""
    cities = tuple(City(f"c{i}", "land") for i in range(len(links) + 1))
    chain = tuple(Link(f"c{i}", f"c{i + 1}", cost) for i, cost in enumerate(links))
    game = new_game(Board("Chain", ("land",), cities, chain), len(seats))
    table = game.table
    table.round, table.step, table.step3_drawn, table.ask = 10, 3, True, ask
    table.order, table.waiting = tuple(range(len(seats)))[::-1], waiting
    table.market, table.pile, game.pile = (18, 19, 22), 0, ()
    table.fuel_market = Fuels(9, 9, 9, 3)
    for seat, (owned, plants, fuel, money) in enumerate(seats):
        add_houses(table, seat, [f"c{i}" for i in (range(owned) if type(owned) is int else owned)])
        table.plants[seat], table.fuel[seat], table.money[seat] = plants, fuel, money
    return game


def program(path, *arguments):
    return "exec:" + " ".join(map(shlex.quote, map(str, (sys.executable, path, *arguments))))


def script(folder, source):
    """The spec of a bot that runs this Python."""
    path = folder / "my bot.py"
    path.write_text(source, encoding="utf-8")
    return program(path)
