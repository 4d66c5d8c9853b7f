"""Boards and positions for the planners' and the bots' tests."""

from random import Random

from powergrid.rules import Board, City, Game, Link, deal, rules_for
from tests.random_play import random_action


def grid_board(columns, rows, seed=0, regions=1):
    """Cities on a grid with random link costs; its regions are bands of columns."""
    rng = Random(seed)
    cells = [(x, y) for x in range(columns) for y in range(rows)]
    cities = tuple(City(f"{x}/{y}", f"band {x * regions // columns}") for x, y in cells)
    links = tuple(
        Link(f"{x}/{y}", f"{x + dx}/{y + dy}", rng.randrange(20))
        for x, y in cells
        for dx, dy in ((1, 0), (0, 1))
        if x + dx < columns and y + dy < rows
    )
    return Board("Grid", tuple(dict.fromkeys(city.region for city in cities)), cities, links)


def random_tables(board, players, seed, every=1, edition="classic"):
    """The positions of a game of random moves."""
    game, rng = Game.start(deal(board, rules_for(board, players, edition), seed)), Random(seed)
    while not game.table.over:
        if game.table.moves % every == 0:
            yield game.table.copy()
        game.apply(random_action(game.table, rng))
