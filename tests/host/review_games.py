"""Bot games to review, blunders to plant in them, and a referee that knows nothing of reviews."""

from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from powergrid.bots import decide
from powergrid.history.record import read_record
from powergrid.host.replay import Replay
from powergrid.host.review.findings import Transcript
from powergrid.host.review.procedure import review
from powergrid.planning import cheapest_cities
from powergrid.rules import Ask, Build, Buy, Game, deal, rules_for, score
from tests.rules.positions import bundled, clauses

SAMPLES = Path(__file__).parent / "samples"


def bot_game(
    players, seed, level="normal", board="germany", edition="classic", planted=None, **house
):
    """`planted` gives, by the number of moves before it, a move to make in place of the bot's."""
    board = bundled(board).board if isinstance(board, str) else board
    game = Game.start(deal(board, rules_for(board, players, edition, clauses(**house)), seed))
    tables, actions = [game.table.copy()], []
    while not game.table.over:
        action = (planted or {}).get(len(actions)) or decide(level, game.table, seed).action
        game.apply(action)
        actions.append(action)
        tables.append(game.table.copy())
    return Transcript(tuple(tables), tuple(actions))


@cache
def sample(name):
    """A record in `samples/`, and its transcript."""
    record = read_record(SAMPLES / f"{name}.json")
    return record, Transcript.of(Replay(record).timeline)


def without_last_fuel(players, seed, **how):
    """The game, had its winner bought no fuel in the last round, and where; if that loses it."""
    game = bot_game(players, seed, **how)
    winner = score(game.tables[-1]).ranking[0]
    at = max(t.moves for t in game.tables if t.ask is Ask.BUY and t.seat == winner)
    return _if_lost(bot_game(players, seed, planted={at: Buy()}, **how), at)


def ended_too_soon(players, seed, **how):
    """The game, had someone ended it a round early and lost by it, and where; if anyone could."""
    game = bot_game(players, seed, **how)
    for table in game.tables:
        if table.ask is Ask.BUILD and table.round < game.tables[-1].round:
            seat, at = table.seat, table.moves
            missing = table.rules.end_cities - len(table.cities[seat])
            if missing * min(table.rules.house_prices) > table.money[seat]:
                continue
            cities = cheapest_cities(table, seat, missing, budget=table.money[seat], work=2000)
            planted = cities and bot_game(players, seed, planted={at: Build(cities)}, **how)
            if planted and (found := _if_lost(planted, at)):
                return found
    return None


def _if_lost(game, at):
    return None if game.tables[at].seat in score(game.tables[-1]).winners else (game, at)


def played_out(table, played, better, pairs):
    """How much more often `better` wins, with its standard error, if `normal` plays to the end."""
    gains = []
    for seed in range(pairs):
        world = Game.imagine(table, Random(f"referee {table.moves} {seed}"))
        gains.append(_share_won(world, better, seed) - _share_won(world, played, seed))
    return fmean(gains), stdev(gains) / pairs**0.5


def _share_won(world, action, seed):
    game = world.copy()
    game.apply(action)
    while not game.table.over:
        game.apply(decide("normal", game.table, seed).action)
    winners = game.result.winners
    return (world.table.seat in winners) / len(winners)


@cache
def short_game():
    """A game for two, to three cities, that was thrown away by buying no fuel, and where."""
    planted = (without_last_fuel(2, seed, edition="beginner", end_cities=3) for seed in count())
    for game, at in filter(None, planted):
        table = game.tables[at]
        if played_out(table, Buy(), decide("normal", table, 0).action, 10)[0] >= 0.8:
            break
    return game, at


@cache
def short_game_reviewed():
    game, at = short_game()
    return game, at, review(game)
