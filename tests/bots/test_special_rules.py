"""Bots play the special rules with sense."""

import pytest
from msgspec.structs import replace

from powergrid.bots import LEVELS, decide
from powergrid.bots.heuristic.outlook import price_curve
from powergrid.rules import Ask, Build, Fuels, Link, Offer, Pass, check
from tests.bots.tables import LOW_EFFORT, new_game, play
from tests.rules.positions import chain, in_cities, position, towns
from tests.rules.positions import play as make

every_level = pytest.mark.parametrize("level", LEVELS)


def move(level, game):
    action = decide(level, game.table, 0, LOW_EFFORT).action
    assert check(game.table, action) is None
    return action


@every_level
@pytest.mark.parametrize(("south", "north", "cheaper"), [(4, 20, "north"), (20, 4, "south")])
def test_it_buys_on_the_cheaper_market(level, south, north, cheaper):
    house = {"second_market": "south,north", "start_coal": south, "second_start_coal": north}
    game = position(Ask.BUY, house=house, plants=(20,), cities=towns(5))
    assert move(level, game).market == cheaper


@every_level
def test_it_begins_a_second_network_rather_than_pay_a_dear_way(level):
    board = in_cities(chain(21, second_network=True, start=False), start={"0": True, "9": True})
    board = replace(board, links=(Link("0", "1", 40), *board.links[1:]))
    game = position(Ask.BUILD, board=board, cities="0", plants=(27,), money=45)
    assert move(level, game).new_network == "9"


@every_level
def test_it_crosses_to_the_other_island_when_its_own_is_full(level):
    board = chain(2, 19, island_fee=20)
    board = replace(board, links=(board.links[0], *board.links[2:]))
    game = position(Ask.BUILD, board=board, cities="01", plants=(44,), money=90)
    assert move(level, game) != Build()


@every_level
def test_it_keeps_clear_of_a_plant_that_it_may_not_buy(level):
    board = in_cities(chain(21), no_permit={"0": "uranium"})
    game = position(Ask.AUCTION, board=board, cities="0", market=(17, 23, 28, 34), money=200)
    assert move(level, game) == Pass()


@pytest.mark.parametrize("level", LEVELS[:3])
@pytest.mark.parametrize(("yields", "wanted"), [(1, Pass()), (9, Offer(23, 23))])
def test_it_values_a_mine_by_what_it_yields(level, yields, wanted):
    given = {"plants": (25, 26, 33), "cities": towns(4), "market": (23,), "fuel": Fuels(4, 4)}
    house = {"mine_23": yields, "mine_demand": "2,2,4"}
    assert move(level, position(Ask.AUCTION, house=house, money=300, **given)) == wanted


def test_every_level_plays_beside_the_trust():
    for levels in LEVELS[:2], LEVELS[2:]:
        game = new_game(players=2, edition="recharged")
        assert sum(1 for _ in play(game, levels)) > 50
        assert game.table.round < 20 and game.table.trust.houses == 0


@every_level
def test_it_does_not_bid_on_a_plant_that_it_may_not_buy(level):
    board = in_cities(chain(21), no_permit={"1": "uranium"})
    game = position(Ask.AUCTION, board=board, cities={0: "0", 1: "1"}, market=(34,), money={1: 250})
    game.table.money[0] = 34
    make(game, Offer(34, 34))
    assert move(level, game) == Pass()


def test_the_forecast_of_prices_follows_a_surcharge_and_a_boards_own_track():
    def forecast(**house):
        return price_curve(position(Ask.BUY, house=house).table, 0)(1, 10)

    assert forecast(surcharge="4,4,4") == pytest.approx(forecast() + 4)
    assert forecast(track_oil="11-30") == 21
