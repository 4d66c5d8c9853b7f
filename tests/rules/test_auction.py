"""Phases 1 and 2."""

import pytest

from powergrid.rules import (
    NO_FUEL,
    Ask,
    Bid,
    Buy,
    Fuels,
    Offer,
    Pass,
    Phase,
    Scrap,
    must_pass,
)
from powergrid.rules import refusals as no
from powergrid.rules.events import Drawn, Exit
from tests.rules.positions import (
    buy_plant,
    departures,
    finish_phase,
    play,
    position,
    refusal,
    towns,
)


def auction(players=3, **given):
    return position(Ask.AUCTION, players, **given)


def bidding(**given):
    """Seat 0 has offered plant 23 for 25."""
    game = auction(**given)
    play(game, Offer(23, 25))
    return game


def scrapping(plants, fuel=NO_FUEL, new=40):
    game = auction(plants=plants, fuel=fuel, market=(new, 44, 46, 50))
    buy_plant(game, new)
    return game


def test_the_player_with_most_cities_leads():
    game = position(Ask.POWER, cities={1: towns(1), 2: towns(2, 1)}, plants={0: (50,)})
    finish_phase(game)
    assert game.table.order == (2, 1, 0)


def test_with_equal_cities_the_highest_plant_leads():
    game = position(Ask.POWER, plants={0: (18, 19, 20), 1: (3, 21), 2: (5,)})
    finish_phase(game)
    assert game.table.order == (1, 0, 2)


def test_only_the_four_lowest_plants_are_for_sale():
    assert refusal(auction(), Offer(28, 28)) == no.NotForSale(28)


def test_an_offer_is_at_least_the_plants_number():
    assert refusal(auction(), Offer(24, 23)) == no.BidTooLow(24)


def test_matching_the_standing_bid_is_refused():
    assert refusal(bidding(), Bid(25)) == no.BidTooLow(26)


def test_a_bid_above_the_bidders_money_is_refused_with_the_amount_missing():
    assert refusal(bidding(money={1: 30}), Bid(34)) == no.CannotAfford(4)
    assert refusal(auction(money=20), Offer(23, 23)) == no.CannotAfford(3)


def test_a_bidder_may_stake_everything():
    game = bidding()
    play(game, Bid(50), Pass(), Pass())
    assert game.table.money[1] == 0


def test_the_last_bidder_pays_the_bid_and_gets_the_plant():
    game = bidding()
    play(game, Bid(26), Bid(30), Pass(), Pass())
    assert (game.table.money, game.table.plants) == ([50, 50, 20], [(), (), (23,)])


def test_offers_follow_turn_order_and_bids_follow_seats():
    game = auction(4, order=(2, 1, 0, 3))
    seats = []
    for action in Offer(23, 23), Pass(), Pass(), Pass(), Offer(24, 24), Pass(), Pass(), Pass():
        seats.append(game.table.seat)
        play(game, action)
    assert seats == [2, 3, 0, 1, 1, 3, 0, 0]


def test_who_passes_is_out_of_that_auction_only():
    game = bidding()
    play(game, Pass(), Bid(26))
    assert game.table.auction.bidders == (0, 2)
    play(game, Bid(27), Pass(), Offer(24, 24))
    assert game.table.auction.bidders == (2, 1)


def test_who_declines_to_offer_is_out_for_the_phase():
    game = auction()
    play(game, Pass(), Offer(23, 23))
    assert game.table.auction.bidders == (2, 1)


def test_an_opener_who_is_outbid_offers_again():
    game = bidding()
    play(game, Bid(26), Pass(), Pass())
    assert (game.table.ask, game.table.waiting) == (Ask.AUCTION, (0, 2))


def test_the_last_buyer_gets_a_plant_unopposed():
    game = auction(waiting=(2,))
    play(game, Offer(24, 24))
    assert (game.table.plants[2], game.table.money[2]) == ((24,), 26)


def test_each_sale_draws_one_plant_and_the_market_is_sorted_again():
    game = auction(pile=(11, 12))
    buy_plant(game, 26)
    assert (game.table.offer, game.pile) == ((11, 23, 24, 27), (12,))


def test_in_round_1_everyone_must_buy():
    assert refusal(auction(round=1), Pass()) == no.MustBuyPlant()


def test_in_round_1_the_order_is_set_again_even_after_an_unopposed_last_sale():
    game = auction(round=1)
    for plant in 24, 23, 26:
        buy_plant(game, plant)
    assert (game.table.order, game.table.waiting) == ((2, 0, 1), (1, 0, 2))


def test_in_later_rounds_buying_leaves_the_order_alone():
    game = auction()
    for plant in 24, 23, 26:
        buy_plant(game, plant)
    assert game.table.order == (0, 1, 2)


def test_if_nothing_is_sold_the_lowest_plant_is_replaced():
    game = auction()
    assert departures(finish_phase(game)) == [(23, Exit.NO_SALE)]
    assert game.table.market == (24, 26, 27, 28, 30, 31, 32, 34)


def test_one_sale_is_enough_to_keep_the_lowest_plant():
    game = auction()
    buy_plant(game, 24)
    assert departures(finish_phase(game)) == []


def test_a_pass_is_forced_only_when_nothing_can_be_afforded():
    assert [must_pass(auction(money=money).table) for money in (22, 23)] == [True, False]
    assert [must_pass(bidding(money={1: money}).table) for money in (25, 26)] == [True, False]


def test_the_auction_is_skipped_when_the_market_is_empty():
    game = position(Ask.POWER, step=3, market=(50,), pile=())
    finish_phase(game)
    assert (game.table.round, game.table.market, game.table.phase) == (3, (), Phase.FUEL)


def test_the_auction_ends_as_soon_as_its_last_plant_is_sold():
    game = auction(step=3, market=(50,), pile=())
    buy_plant(game, 50)
    assert game.table.phase is Phase.FUEL


@pytest.mark.parametrize(("players", "ask"), [(2, Ask.AUCTION), (3, Ask.SCRAP)])
def test_only_with_two_players_may_a_fourth_plant_be_kept(players, ask):
    game = auction(players, plants=(3, 4, 5))
    buy_plant(game, 23)
    assert game.table.ask is ask


def test_the_plant_just_bought_cannot_be_scrapped():
    assert refusal(scrapping((3, 4, 5)), Scrap(40)) == no.JustBought(40)


def test_only_ones_own_plant_can_be_scrapped():
    assert refusal(scrapping((3, 4, 5)), Scrap(6)) == no.NotYourPlant(6)


def test_scrapping_cannot_be_passed_over():
    assert refusal(scrapping((3, 4, 5)), Pass()) == no.WrongAction("scrap")


@pytest.mark.parametrize("given_up", [1, 4])
def test_fuel_that_the_scrapped_plant_could_have_held_may_be_given_up(given_up):
    game = scrapping((10, 25, 33), Fuels(coal=5), new=36)
    play(game, Scrap(10, Fuels(coal=given_up)))
    assert game.table.fuel[0] == Fuels(coal=5 - given_up)


@pytest.mark.parametrize("returned", [Fuels(coal=5), Fuels(oil=1), Fuels(coal=-1)])
def test_no_more_may_be_given_up_than_the_scrapped_plant_could_have_held(returned):
    game = scrapping((10, 25, 26), Fuels(coal=5, oil=2), new=36)
    assert refusal(game, Scrap(10, returned)) == no.WrongReturn((Fuels(),))


def test_fuel_that_fits_on_another_plant_may_stay():
    game = scrapping((10, 25, 33), Fuels(coal=2))
    play(game, Scrap(10))
    assert (game.table.plants[0], game.table.fuel[0]) == ((25, 33, 40), Fuels(coal=2))


def test_fuel_may_move_to_the_new_plant():
    game = scrapping((3, 13, 18), Fuels(oil=4))
    play(game, Scrap(3))
    assert game.table.fuel[0] == Fuels(oil=4)


def test_scrapping_the_last_hybrid_returns_coal_and_oil_to_the_supply():
    game = scrapping((5, 13, 18), Fuels(1, 1), new=33)
    game.table.fuel_market = market = Fuels(23, 18, 6, 2)
    assert refusal(game, Scrap(5)) == no.WrongReturn((Fuels(1, 1),))
    play(game, Scrap(5, Fuels(1, 1)))
    assert (game.table.fuel[0], game.table.fuel_market) == (Fuels(), market)
    assert game.table.supply.plus(market) == (24, 24, 24, 12)


def test_where_coal_or_oil_could_go_the_player_chooses():
    game = scrapping((4, 5, 13), Fuels(3, 2), new=33)
    assert refusal(game, Scrap(4)) == no.WrongReturn((Fuels(oil=1), Fuels(coal=1)))
    play(game, Scrap(4, Fuels(oil=1)))
    assert game.table.fuel[0] == Fuels(3, 1)


def test_a_purchase_draws_exactly_one_plant_even_if_fuel_is_returned():
    game = auction(plants=(4, 13, 18), fuel=Fuels(coal=2))
    events = buy_plant(game, 23) + play(game, Scrap(4, Fuels(coal=2)))
    assert [event for event in events if isinstance(event, Drawn)] == [Drawn(34)]


def test_an_action_of_another_phase_is_refused():
    assert refusal(auction(), Buy()) == no.WrongAction("auction")
    assert refusal(bidding(), Offer(24, 30)) == no.WrongAction("bid")
