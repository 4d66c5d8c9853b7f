"""On boards with rules of their own, what the basket says is what the judge then charges."""

import pytest

from powergrid.advice.basket import Basket
from powergrid.rules import Ask, check
from powergrid.rules.sites import building_price
from tests.rules.positions import in_cities, position
from tests.rules.special.test_building_rules import ISLANDS
from tests.ui.driver import new_match
from tests.ui.moves import bot_move


def charged(basket):
    rich = basket.table.copy()
    rich.money[basket.seat] = 9999
    assert check(rich, basket.move) is None
    return building_price(rich, basket.seat, basket.cities, basket.new_network)


@pytest.mark.parametrize("map", ["japan", "bremen", "uk-ireland", "australia", "south-africa"])
def test_every_price_on_the_map_is_what_the_city_adds(map):
    match = new_match(4, map)
    while match.table.round < 6:
        table, move = match.table, bot_move(match.table)
        match.submit(move)
        if table.ask is not Ask.BUILD or (table.round > 1 and table.seat != 0):
            continue
        hinted = Basket(table, table.seat, move.cities, move.new_network)
        assert (set(hinted.cities), hinted.new_network) == (set(move.cities), move.new_network)
        for basket in hinted, Basket(table, table.seat), hinted.switched():
            for city in table.area.names:
                if city in basket.prices:
                    assert charged(basket.toggled(city)) == basket.total + basket.prices[city]
                elif city not in basket.cities:
                    assert basket.refusal(city)


def test_a_taken_city_on_a_further_island_follows_an_empty_one_that_is_no_start():
    board = in_cities(ISLANDS, start={"12": False})
    table = position(Ask.BUILD, board=board, cities={0: ["0"], 1: ["13"]}, step=2).table
    basket = Basket(table, 0, ["12"]).toggled("13")
    assert (basket.cities, charged(basket)) == (("12", "13"), 10 + 20 + 15 + 1)
