"""What the levels make of the plant market."""

import pytest

from powergrid.bots import LEVELS, decide
from powergrid.bots.heuristic.raising import raises
from powergrid.bots.levels import hint
from powergrid.rules import NO_FUEL, Ask, Bid, Bidding, Fuels, Pass
from tests.bots.tables import LOW_EFFORT, late_game


def last_auction(ours, market, bid):
    """Seat 1 will end the game powering 16, and has bid for the last plant of `market`."""
    theirs = 16, (30, 34, 35), Fuels(0, 1, 3, 1), 120
    game = late_game(ours, theirs, (8, (13, 27, 37), NO_FUEL, 10), ask=Ask.BID, waiting=(1, 0))
    game.table.market, game.table.auction = market, Bidding(market[-1], bid, (0, 1))
    return game.table


def test_expert_pays_far_over_the_number_for_the_plant_that_wins():
    table = last_auction((16, (33, 44, 50), NO_FUEL, 200), (18, 19, 36), bid=100)
    assert 100 < decide("expert", table, 0).action.bid <= 120


def test_expert_lets_a_plant_go_when_its_like_is_to_be_had_for_the_number():
    table = last_auction((16, (33, 44, 50), NO_FUEL, 200), (18, 36, 38), bid=100)
    assert decide("expert", table, 0).action == Pass()


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_bids_away_the_money_that_wins(level):
    table = last_auction((15, (39, 44, 50), Fuels(uranium=1), 60), (18, 19, 36), bid=50)
    assert decide(level, table, 0).action == Pass()


def test_a_hint_says_how_far_to_go_for_the_plant_that_wins():
    """The money for two more cities and three coal must be left."""
    table = last_auction((15, (33, 44, 50), NO_FUEL, 150), (18, 19, 36), bid=40)
    advice = hint(table, effort=0.3)
    assert isinstance(advice.action, Bid) and advice.action.bid < advice.worth
    assert 70 < advice.worth <= 110


def test_a_hint_to_drop_out_gives_a_worth_below_the_bid():
    table = last_auction((16, (33, 44, 50), NO_FUEL, 200), (18, 36, 38), bid=100)
    advice = hint(table, effort=0.2)
    assert advice.action == Pass() and (advice.worth or 0) <= 100


@pytest.mark.parametrize("level", LEVELS[1:])
def test_two_who_both_need_a_plant_settle_it_in_few_raises(level):
    rich = 16, (33, 44, 50), NO_FUEL, 230
    theirs = 16, (27, 34, 37), Fuels(uranium=1), 220
    game = late_game(rich, theirs, (8, (13, 18, 22), NO_FUEL, 10), ask=Ask.BID, waiting=(1, 0))
    game.table.market, game.table.auction = (19, 23, 36), Bidding(36, 36, (0, 1))
    bids = []
    while game.table.ask is Ask.BID:
        bids.append(game.table.auction.bid)
        game.apply(decide(level, game.table, 0, LOW_EFFORT).action)
    assert bids[-1] > 60 and len(bids) <= 20


def test_a_jump_is_the_same_whatever_the_bidder_could_make_of_the_plant():
    needy, sated = (
        last_auction((16, plants, NO_FUEL, 200), (18, 19, 36), bid=60)
        for plants in ((13, 18, 22), (44, 46, 50))
    )
    assert raises(needy, 3, 2) == raises(sated, 3, 2)
    assert raises(needy, 3, 2)[0] > 63 and raises(needy, 3, 2)[-1] == 61


def test_nobody_jumps_past_what_no_rival_can_beat():
    table = last_auction((16, (33, 44, 50), NO_FUEL, 200), (18, 19, 36), bid=118)
    assert raises(table, 0, 6, sure=190) == [120, 119]
