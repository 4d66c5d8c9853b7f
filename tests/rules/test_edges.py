"""Positions from real games in which the first release went wrong."""

from pathlib import Path

import pytest

from powergrid.bots import LEVELS, decide
from powergrid.history.record import read_record
from powergrid.history.timeline import Timeline
from powergrid.planning import best_firing, cheapest_scrap
from powergrid.rules import Ask, Fuels, Power, Scrap, check
from powergrid.rules.markets import refills
from powergrid.rules.steps import coming_step
from tests.rules.positions import position, towns


def table_at(name, at):
    record = read_record(Path(__file__).parent / "samples" / f"{name}.json")
    return Timeline(record.setup, record.moves).table_at(at)


def test_a_record_may_give_up_the_scrapped_plants_fuel():
    before, after = (table_at("scrap-gives-up-fuel", at) for at in (44, 45))
    assert before.fuel[before.seat].coal - after.fuel[before.seat].coal == 4


def test_a_scrap_is_proposed_with_its_own_fuel_and_not_a_kept_plants():
    table = table_at("scrap-dumps-coal", 56)
    returned = cheapest_scrap(table, table.seat, 3).returned
    assert returned.oil and not returned.coal
    assert check(table, Scrap(3, Fuels(coal=returned.oil))) is None


@pytest.mark.parametrize("level", [None, *LEVELS])
def test_a_hybrid_full_of_coal_is_never_proposed_to_burn_oil(level):
    given = {"plants": (3, 21), "fuel": Fuels(4, 4), "cities": towns(4)}
    table = position(Ask.POWER, fuel_market=Fuels(1, 20, 6, 2), **given).table
    firing = decide(level, table, 0, 0.01).action if level else best_firing(table, 0)
    assert firing == Power((21,), Fuels(coal=2))
    assert check(table, Power((21,), Fuels(oil=2))) is None


def test_the_coming_refill_is_step_3s_once_its_card_is_drawn():
    table = table_at("refill-before-step3", 18)
    assert (table.step, coming_step(table)) == (1, 3)
    assert refills(table, coming_step(table))[0][1:3] == (4, 3)


@pytest.mark.parametrize(("cities", "step"), [(6, 1), (7, 2)])
def test_the_coming_refill_is_step_2s_once_that_is_reached_in_building(cities, step):
    assert coming_step(position(Ask.BUILD, cities=towns(cities)).table) == step
