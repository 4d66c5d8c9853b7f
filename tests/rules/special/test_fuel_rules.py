from powergrid.planning import as_purchase, best_firing
from powergrid.rules import Ask, Buy, Fuel, Fuels, Power
from powergrid.rules import refusals as no
from powergrid.rules.markets import fuel_worth, price_list
from tests.rules.positions import (
    chain,
    cost,
    finish_phase,
    in_cities,
    play,
    position,
    refusal,
    towns,
)

COAL_AND_OIL = dict.fromkeys(range(3), (20, 32))
TWO_MARKETS = {
    "second_market": "south,north",
    "second_track_coal": "1-4x2",
    "second_start_coal": 3,
    "second_refill_coal": "2,2,2",
    "start_coal": 12,
}


def buying(house, **given):
    return position(Ask.BUY, house=house, **{"plants": COAL_AND_OIL} | given)


def refilled(house, **given):
    game = position(Ask.POWER, house=house, **given)
    finish_phase(game)
    return game.table


def test_a_track_sells_from_its_cheap_end():
    game = buying({"track_coal": "1-2x4, 7x1, 9", "start_coal": 4})
    assert price_list(game.table, 0).each(Fuel.COAL) == [2, 2, 7, 9]
    assert cost(game, Buy(Fuels(coal=3))) == 11


def test_a_refill_stops_when_the_track_is_full():
    assert refilled({"track_coal": "1-5", "start_coal": 4}).fuel_market.coal == 5


def test_a_refill_stops_when_the_tokens_are_used_up():
    assert refilled({"tokens_oil": 19}).fuel_market.oil == 19


def test_the_coal_store_may_be_had_under_the_classic_rules():
    game = buying({"coal_store": 5, "start_coal": 1})
    assert cost(game, Buy(Fuels(coal=3))) == 8 + 5 + 5


def test_coal_is_worth_the_stores_price_once_the_market_has_none():
    table = buying({"coal_store": 5, "start_coal": 0}).table
    assert fuel_worth(table, 0, Fuels(coal=2)) == 10
    assert fuel_worth(buying({"start_coal": 0}).table, 0, Fuels(coal=2)) == 18


def test_a_hybrid_burns_the_stores_coal_before_dearer_oil():
    house = {"coal_store": 2, "start_coal": 0, "start_oil": 3}
    given = {"plants": (4, 5, 7), "fuel": Fuels(2, 2), "cities": towns(1)}
    assert best_firing(position(Ask.POWER, house=house, **given).table, 0).fuel == Fuels(coal=2)


def test_a_rebate_is_for_those_with_a_house_there_and_stops_at_1():
    board = in_cities(chain(20), rebate_coal={"0": 1, "1": 2})
    game = buying({"start_coal": 19}, board=board, cities={0: "01", 1: "2"})
    assert price_list(game.table, 0).each(Fuel.COAL)[:5] == [1, 1, 1, 1, 2]
    assert price_list(game.table, 1).each(Fuel.COAL)[:5] == [2, 3, 3, 3, 4]


def test_a_token_above_the_cap_cannot_be_bought_until_a_later_step():
    house = {"price_cap": "3,5,8", "start_coal": 17}
    assert refusal(buying(house), Buy(Fuels(coal=3))) == no.AbovePriceCap(Fuel.COAL, 2)
    assert cost(buying(house, step=2), Buy(Fuels(coal=3))) == 3 + 3 + 4


def test_a_surcharge_is_paid_in_its_step_only():
    prices = [cost(buying({"surcharge": "0,0,2"}, step=step), Buy(Fuels(2, 1))) for step in (2, 3)]
    assert prices == [5, 11]


def test_token_turns_go_round_until_each_takes_none():
    game, coal, turns = buying({"token_turns": True}), Buy(Fuels(coal=1)), []
    assert refusal(game, Buy(Fuels(1, 1))) == no.OneTokenATurn()
    for action in coal, Buy(), coal, coal, Buy(), coal, Buy():
        turns.append(game.table.seat)
        play(game, action)
    assert (turns, game.table.ask) == ([0, 1, 2, 0, 2, 0, 0], Ask.BUILD)


def test_a_purchase_comes_from_the_market_that_it_names():
    game = buying(TWO_MARKETS)
    assert cost(game, Buy(Fuels(coal=2), "south")) == cost(game, Buy(Fuels(coal=2))) == 10
    play(game, Buy(Fuels(coal=2), "north"))
    assert (game.table.money[0], [stock.coal for stock in game.table.stocks]) == (43, [12, 1])
    assert refusal(game, Buy(Fuels(coal=2), "north")) == no.SoldOut(Fuel.COAL, 1)
    assert refusal(game, Buy(Fuels(coal=1), "east")) == no.UnknownMarket("east")


def test_the_second_market_is_refilled_first():
    table = refilled(TWO_MARKETS | {"tokens_coal": 18})
    assert [stock.coal for stock in table.stocks] == [13, 5]


def test_a_glut_makes_what_is_on_sale_cheaper_by_the_tokens_that_are_missing():
    table = refilled({"glut": "oil", "tokens_oil": 18, "refill_oil": "5,5,5"})
    assert price_list(table, 0).each(Fuel.OIL)[:6] == [1, 1, 2, 2, 2, 3]
    assert table.rules.facts(table) == {"oil_price": 1}


def test_a_glut_ends_when_its_fuel_is_sold_out():
    game = position(Ask.POWER, house={"glut": "oil"}, fuel_market=Fuels(24, 0, 6, 2))
    game.table.notes = game.table.notes.having("glut", 9)
    finish_phase(game)
    assert price_list(game.table, 0).each(Fuel.OIL) == [8, 8]


def test_another_card_burns_and_stores_what_it_says():
    house, plants = {"card_14": "garbage,3,2,4", "start_garbage": 24}, {0: (14,)}
    assert refusal(buying(house, plants=plants), Buy(Fuels(garbage=5))) == no.NoRoom(Fuel.GARBAGE)
    game = position(Ask.POWER, house=house, plants=plants, fuel=Fuels(garbage=3), cities=towns(2))
    assert refusal(game, Power((14,), Fuels(garbage=2))) == no.WrongFuel()
    assert cost(game, Power((14,), Fuels(garbage=3))) == -33


def test_a_basket_bought_by_the_token_begins_with_what_may_run_out():
    table = buying({"token_turns": True, "start_oil": 2}).table
    assert as_purchase(table, Fuels(3, 2)) == Buy(Fuels(oil=1))
