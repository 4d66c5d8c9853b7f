"""Phase 3."""

import pytest

from powergrid.rules import Ask, Buy, Fuel, Fuels, check
from powergrid.rules import refusals as no
from tests.rules.positions import cost, finish_phase, play, position, refusal


def buying(plants, **given):
    return position(Ask.BUY, plants=plants, **given)


def test_fuel_is_bought_in_reverse_order():
    game = position(Ask.AUCTION, order=(1, 2, 0))
    finish_phase(game)
    assert (game.table.ask, game.table.waiting) == (Ask.BUY, (0, 2, 1))


def test_the_cheapest_tokens_go_first_three_to_a_price():
    assert cost(buying((8,)), Buy(Fuels(coal=5))) == 1 + 1 + 1 + 2 + 2


def test_uranium_has_one_token_to_a_price():
    game = buying((11, 17, 23), fuel_market=Fuels(uranium=6), money=99)
    assert cost(game, Buy(Fuels(uranium=6))) == 7 + 8 + 10 + 12 + 14 + 16


def test_the_next_buyer_pays_more():
    game = buying({0: (8,), 1: (4,)})
    play(game, Buy(Fuels(coal=6)))
    assert cost(game, Buy(Fuels(coal=1))) == 3


def test_a_plant_stores_twice_what_it_burns():
    game = buying((14,), fuel=Fuels(garbage=1))
    assert refusal(game, Buy(Fuels(garbage=4))) == no.NoRoom(Fuel.GARBAGE)
    play(game, Buy(Fuels(garbage=3)))
    assert game.table.fuel[0] == Fuels(garbage=4)


@pytest.mark.parametrize("fuel", Fuel)
def test_wind_and_fusion_plants_store_nothing(fuel):
    assert refusal(buying((13, 50)), Buy(Fuels.of(fuel))) == no.NoRoom(fuel)


@pytest.mark.parametrize("coal", range(5))
def test_a_hybrid_stores_any_mix_of_coal_and_oil(coal):
    game = buying((5,))
    assert check(game.table, Buy(Fuels(coal, 4 - coal))) is None
    assert refusal(game, Buy(Fuels(coal, 5 - coal))) == no.NoRoom(Fuel.OIL)


def test_fuel_is_one_stock_so_coal_makes_way_for_oil():
    assert check(buying((4, 5), fuel=Fuels(coal=4)).table, Buy(Fuels(oil=4))) is None


def test_sold_out_is_sold_out():
    game = buying((8,), fuel_market=Fuels(coal=2))
    assert refusal(game, Buy(Fuels(coal=3))) == no.SoldOut(Fuel.COAL, 2)


def test_fuel_must_be_paid_for():
    assert refusal(buying((11,), money=29), Buy(Fuels(uranium=2))) == no.CannotAfford(1)


def test_fuel_cannot_be_sold():
    game = buying((4,), fuel=Fuels(coal=2))
    assert refusal(game, Buy(Fuels(coal=-1))) == no.NegativeFuel(Fuel.COAL)
