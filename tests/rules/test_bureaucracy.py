"""Phase 5."""

import pytest

from powergrid.rules import Ask, Build, Fuel, Fuels, Power, payout
from powergrid.rules import refusals as no
from powergrid.rules.events import Exit
from tests.rules.positions import (
    cost,
    departures,
    finish_phase,
    play,
    position,
    refusal,
    towns,
)

REFILL = {
    2: ("343", "224", "123", "111"),
    3: ("453", "234", "123", "111"),
    4: ("564", "345", "234", "122"),
    5: ("575", "456", "335", "232"),
    6: ("796", "567", "356", "233"),
}


def powering(plants=(), cities=0, **given):
    return position(Ask.POWER, plants=plants, cities=towns(cities), **given)


def income(game, *plants, **fuel):
    return -cost(game, Power(plants, Fuels(**fuel)))


def test_players_are_paid_in_turn_order():
    game = position(Ask.BUILD, order=(1, 2, 0))
    play(game, Build(), Build(), Build())
    assert (game.table.ask, game.table.waiting) == (Ask.POWER, (1, 2, 0))


def test_the_payout_table():
    assert [payout(n) for n in range(11)] == [10, 22, 33, 44, 54, 64, 73, 82, 90, 98, 105]
    assert [payout(n) for n in range(11, 19)] == [112, 118, 124, 129, 134, 138, 142, 145]
    assert [payout(n) for n in range(19, 23)] == [148, 150, 150, 150]


def test_five_cities_powered_pay_64():
    assert income(powering((44,), 6), 44) == 64


def test_power_beyond_ones_own_cities_is_lost():
    assert income(powering((44,), 4), 44) == 54


def test_nobody_has_to_run_a_plant_and_still_gets_10():
    assert income(powering((44,), 4)) == 10


@pytest.mark.parametrize("fuel", [Fuels(), Fuels(garbage=1), Fuels(garbage=4), Fuels(2)])
def test_a_plant_runs_on_exactly_its_fuel(fuel):
    game = powering((4, 14), 4, fuel=Fuels(coal=2, garbage=4))
    assert refusal(game, Power((14,), fuel)) == no.WrongFuel()


def test_a_plant_runs_once_a_round():
    game = powering((14,), 4, fuel=Fuels(garbage=4))
    assert refusal(game, Power((14, 14), Fuels(garbage=4))) == no.RunTwice(14)


def test_only_ones_own_plants_and_fuel_count():
    game = powering((4,), 1, fuel=Fuels(coal=1))
    assert refusal(game, Power((13,))) == no.NotYourPlant(13)
    assert refusal(game, Power((4,), Fuels(coal=2))) == no.FuelNotHeld(Fuel.COAL, 1)


@pytest.mark.parametrize("coal", range(3))
def test_a_hybrid_burns_any_mix_of_coal_and_oil(coal):
    assert income(powering((5,), 1, fuel=Fuels(2, 2)), 5, coal=coal, oil=2 - coal) == 22


def test_a_hybrid_takes_the_oil_when_the_coal_is_needed():
    game = powering((20, 29, 42), 15, fuel=Fuels(5, 2))
    assert income(game, 20, 29, 42, coal=5, oil=1) == 134


def test_burnt_fuel_returns_to_the_supply_not_the_market():
    game = powering((4,), 1, fuel=Fuels(coal=3), fuel_market=Fuels(coal=21))
    play(game, Power((4,), Fuels(coal=2)))
    table = game.table
    assert (table.fuel[0].coal, table.supply.coal, table.fuel_market.coal) == (1, 2, 21)


@pytest.mark.parametrize("step", [1, 2, 3])
@pytest.mark.parametrize("players", REFILL)
def test_the_refill_table(players, step):
    game = position(Ask.POWER, players, step=step, fuel_market=Fuels())
    finish_phase(game)
    assert game.table.fuel_market == tuple(int(row[step - 1]) for row in REFILL[players])


def test_the_rulebooks_short_refill_for_five_players():
    game = position(
        Ask.POWER,
        5,
        plants={0: (4,), 1: (5,), 2: (8,)},
        fuel={0: Fuels(4), 1: Fuels(4), 2: Fuels(2)},
        fuel_market=Fuels(24 - 10, 18 - 2, 6 - 1, 2),
    )
    play(game, Power((4,), Fuels(2)), Power((5,), Fuels(2)), Power(), Power(), Power())
    assert game.table.fuel_market == Fuels(14 + 4, 16 + 4, 5 + 3, 2 + 2)
    assert [game.table.fuel_price(Fuels.of(fuel)) for fuel in Fuel] == [3, 2, 6, 10]


def test_a_full_market_takes_no_more():
    game = position(Ask.POWER, fuel_market=Fuels(23, 24, 24, 12))
    finish_phase(game)
    assert game.table.fuel_market == (24, 24, 24, 12)


@pytest.mark.parametrize("step", [1, 2])
def test_until_step_3_the_highest_plant_goes_under_the_pile(step):
    game = powering(step=step)
    assert departures(finish_phase(game)) == [(32, Exit.UNDER_PILE)]
    assert (game.pile[-1], game.table.market[-1]) == (32, 34)


def test_in_step_3_the_lowest_plant_leaves_the_game():
    game = powering(step=3, market=(23, 24), pile=(50,))
    assert departures(finish_phase(game)) == [(23, Exit.LOWEST)]
    assert (game.table.market, game.pile) == ((24, 50), ())


def test_an_empty_pile_draws_nothing_and_an_empty_market_loses_nothing():
    game = powering(step=3, market=(), pile=())
    assert departures(finish_phase(game)) == []
    assert (game.table.round, game.table.market) == (3, ())
