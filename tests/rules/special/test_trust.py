import pytest
from msgspec.structs import replace

from powergrid.rules import (
    TRUST,
    Ask,
    Build,
    Buy,
    Fuels,
    Game,
    Pass,
    Place,
    Scrap,
    deal,
    player_counts,
    rules_for,
)
from powergrid.rules import refusals as no
from powergrid.rules.table import Company
from tests.rules.positions import (
    buy_plant,
    chain,
    cost,
    finish_phase,
    in_cities,
    play,
    position,
    refusal,
)


def for_two(ask, trust=(), houses=10, board=None, **given):
    game = position(ask, 2, "recharged", board or chain(21), trust=Company(houses, trust), **given)
    game.table.discount = given.get("discount")
    return game


def new_game(board):
    return Game.start(replace(deal(board, rules_for(board, 2, "recharged"), 0), order=(1, 0)))


def test_recharged_for_two_has_its_own_numbers():
    setup = deal(chain(7, 7, 7, 7), rules := rules_for(chain(7, 7, 7, 7), 2, "recharged"), 0)
    assert (rules.regions, rules.plant_limit, rules.step2_cities, rules.end_cities) == (3, 3, 7, 18)
    cards = [*setup.market, *setup.deck[:-1]]
    assert (sum(card <= 15 for card in cards), sum(card > 15 for card in cards)) == (13 - 1, 29 - 5)


def test_six_linked_houses_are_placed_one_two_two_one():
    game, seats = new_game(chain(21)), []
    for city in "546378":
        seats.append(game.table.seat)
        if city == "4":
            assert refusal(game, Place("7")) == no.NotBesideTrust("7")
            assert refusal(game, Place("5")) == no.CityFull("5", 1)
        play(game, Place(city))
    assert (seats, game.table.ask, game.table.trust.houses) == ([1, 0, 0, 1, 1, 0], Ask.AUCTION, 10)


def test_with_no_empty_city_beside_it_a_house_goes_in_any_that_is_open():
    game = new_game(in_cities(chain(21), open={"1": "0,1,2"}))
    play(game, Place("0"))
    assert refusal(game, Place("1")) == no.CityClosed("1", 1)
    play(game, Place("9"))


@pytest.mark.parametrize("buys", [True, False])
def test_it_takes_the_highest_plant_for_sale_once_after_the_first_turn(buys):
    game = for_two(Ask.AUCTION)
    buy_plant(game, 23) if buys else play(game, Pass())
    assert (game.table.trust.plants, len(game.table.market)) == ((28 if buys else 27,), 8)
    play(game, Pass())
    assert len(game.table.trust.plants) == 1


def test_it_waits_for_the_buyer_to_scrap():
    game = for_two(Ask.AUCTION, plants=(3, 4, 5))
    buy_plant(game, 23)
    assert game.table.trust.plants == ()
    play(game, Scrap(3))
    assert game.table.trust.plants == (28,)


@pytest.mark.parametrize(("owned", "after"), [((20, 40, 42), (27, 40, 42)), ((29, 40, 42),) * 2])
def test_with_three_plants_it_takes_only_one_higher_than_its_lowest(owned, after):
    game = for_two(Ask.AUCTION, owned)
    play(game, Pass())
    assert (game.table.trust.plants, set(game.table.gone)) == (after, set(owned) - set(after))


def test_its_taking_a_plant_ends_the_discount_but_not_the_uranium():
    house = {"last_uranium_plant": 39}
    game = for_two(Ask.AUCTION, house=house, market=(39,), discount=39, step=3, pile=(20,))
    play(game, Pass())
    table = game.table
    assert (table.trust.plants, table.market, table.uranium_stopped) == ((39,), (20,), False)


@pytest.mark.parametrize(
    ("plants", "market", "taken"),
    [
        ((11, 20, 27), Fuels(9, 9, 9, 2), Fuels(3, 0, 0, 1)),
        ((20, 25), Fuels(4, 9, 9, 2), Fuels(4)),
        ((29, 46), Fuels(9, 9), Fuels(2, 2)),
        ((46,), Fuels(9, 0), Fuels(3)),
    ],
)
def test_it_takes_one_runs_fuel_between_the_two_players(plants, market, taken):
    game = for_two(Ask.BUY, plants, fuel_market=market)
    play(game, Buy())
    assert (game.table.trust.fuel, game.table.fuel_market) == (taken, market.minus(taken))
    play(game, Buy())
    assert game.table.trust.fuel == taken


def test_its_fuel_returns_before_the_refill():
    game = for_two(Ask.BUY, (20,))
    for _ in range(3):
        finish_phase(game)
    assert (game.table.trust.fuel, game.table.fuel_market.coal) == (Fuels(), 24)


def test_it_follows_into_empty_cities_while_its_houses_last():
    game = for_two(Ask.BUILD, houses=1, step=2)
    play(game, Build(("0", "1")))
    assert game.table.houses[:2] == ((0, TRUST), (0,))
    assert refusal(game, Build(("2", "0"))) == no.CityFull("0", 2)
    assert cost(game, Build(("2", "1"))) == 10 + 16


def test_it_does_not_follow_where_there_is_no_second_slot_or_step_1_is_closed():
    board = in_cities(chain(21), slots={"0": 10}, open={"1": "0,1,2"})
    game = for_two(Ask.BUILD, board=board, step=2)
    play(game, Build(("0", "1")))
    assert (game.table.houses[:2], game.table.trust.houses) == (((0,), (0,)), 10)


def test_its_houses_start_no_step():
    game = for_two(Ask.BUILD)
    play(game, Build(tuple("0123")), Build(("9", "10", "11", "12")))
    assert game.table.step == 1


@pytest.mark.parametrize(
    "rule",
    [
        {"second_market": "south,north"},
        {"token_turns": True},
        {"price_cap": "3,5,8"},
        {"mine_11": 2, "mine_demand": "1,2,3"},
    ],
)
def test_it_is_not_offered_with_rules_for_which_its_conduct_is_unknown(rule):
    board = chain(21, **rule)
    assert player_counts(board, "recharged") == (3, 4, 5, 6)
    assert "Trust" in str(rules_for(board, 2, "recharged").conflicts()[0])


def test_the_fuel_that_it_holds_is_not_in_the_supply():
    game = for_two(Ask.BUY, (20,), house={"coal_store": 8})
    play(game, Buy())
    assert (game.table.trust.fuel.coal, game.table.supply.coal, game.table.supply_of(0)) == (
        3,
        0,
        0,
    )
