"""What the levels make of the plant market."""

from random import Random

import pytest

from powergrid.bots import LEVELS, decide
from powergrid.bots.heuristic import Heuristic
from powergrid.bots.heuristic.style import tuned_style
from powergrid.bots.search.bidder import Bidder, Valuer
from powergrid.bots.search.network import trained
from powergrid.rules import NO_FUEL, Ask, Bid, Bidding, Fuels, Pass
from tests.bots.tables import late_game, new_game, play

STYLE = tuned_style("standard")


def last_auction(ours, market, bid):
    """Seat 1 will end the game powering 16, and has bid for the last plant of `market`."""
    theirs = 16, (30, 34, 35), Fuels(0, 1, 3, 1), 120
    game = late_game(ours, theirs, (8, (13, 27, 37), NO_FUEL, 10), ask=Ask.BID, waiting=(1, 0))
    game.table.market, game.table.auction = market, Bidding(market[-1], bid, (0, 1))
    return game.table


def test_a_bidder_beats_the_heuristic_that_it_started_from():
    valuer, wins = Valuer(trained().auctions), 0
    for seed in range(120):
        game = new_game(seed=seed // 4)
        players = [Heuristic(STYLE, seed + seat) for seat in range(4)]
        players[seed % 4] = Bidder(valuer, STYLE, seed)
        while not game.table.over:
            game.apply(players[game.table.seat].move(game.table))
        wins += seed % 4 in game.result.winners
    assert wins > 120 / 3


def test_what_a_valuer_remembers_never_changes_its_opinion():
    games = new_game(seed=1), new_game("usa", 3, 1, "recharged")
    tables = [g.table for game in games for g, _ in play(game, ["normal"])]
    tables = [table for table in tables if table.ask in (Ask.AUCTION, Ask.BID)]
    kept = Valuer(trained().auctions)
    for table in tables + Random(0).sample(tables, 50):
        fresh = Valuer(trained().auctions)
        assert kept.opinions(table, table.seat) == fresh.opinions(table, table.seat)


def test_expert_pays_far_over_the_number_for_the_plant_that_wins():
    table = last_auction((16, (33, 44, 50), NO_FUEL, 200), (18, 19, 36), bid=100)
    assert decide("expert", table, 0).action == Bid(101)


def test_expert_lets_a_plant_go_when_its_like_is_to_be_had_for_the_number():
    table = last_auction((16, (33, 44, 50), NO_FUEL, 200), (18, 36, 38), bid=100)
    assert decide("expert", table, 0).action == Pass()


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_bids_away_the_money_that_wins(level):
    table = last_auction((15, (39, 44, 50), Fuels(uranium=1), 60), (18, 19, 36), bid=50)
    assert decide(level, table, 0).action == Pass()
