import pytest

from powergrid.advice.firing import obvious_firing
from powergrid.rules import Ask, Fuels, Power
from tests.rules.positions import position, towns


def firing(plants, fuel, cities, **more):
    table = position(Ask.POWER, plants=plants, fuel=fuel, cities=towns(cities), **more).table
    return obvious_firing(table, 0)


def test_a_firing_is_obvious_if_all_is_needed_or_one_way_burns_least():
    assert firing((10, 16), Fuels(4, 2), 5) == Power((10, 16), Fuels(2, 2))
    assert firing((4, 18), Fuels(2), 2) == Power((18,))
    assert firing((4,), Fuels(1), 2) == Power()


@pytest.mark.parametrize(("plants", "fuel"), [((15, 16), Fuels(2, 2)), ((12,), Fuels(2, 2))])
def test_a_choice_between_fuels_is_the_player_s(plants, fuel):
    assert firing(plants, fuel, 2) is None


def test_so_is_fuel_that_is_worth_more_than_it_earns_unless_it_must_be_burnt():
    dear = {"fuel_market": Fuels(3, 3, 3, 3)}
    assert firing((4,), Fuels(2), 1, **dear) is None
    assert firing((4,), Fuels(2), 1, house={"full_output": True}, **dear) == Power((4,), Fuels(2))
