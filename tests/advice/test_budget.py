from powergrid.advice.basket import Basket
from powergrid.advice.budget import after_auction, after_building, after_buying, weakest_scrap
from powergrid.planning import Leg
from powergrid.rules import NO_FUEL, Ask, Fuels
from tests.rules.positions import chain, position


def test_the_budget_counts_the_blackout_that_the_planned_cities_would_cause():
    table = position(Ask.BUY, board=chain(21, blackout="1,3"), plants=(33,), money=99).table
    for cities, earns in ("012", 44), ("0123", 54 - 4 * 3):
        pencil = Basket(table, 0, cities)
        budgets = after_auction(pencil), after_buying(pencil, NO_FUEL), after_building(pencil)
        assert [budget.earns for budget in budgets] == [earns] * 3


def test_of_two_plants_that_power_the_same_the_dearer_to_run_is_scrapped():
    for fuel, plant in (NO_FUEL, 19), (Fuels(garbage=5), 16):
        table = position(
            Ask.SCRAP, plants=(16, 19, 30, 39), fuel=fuel, fuel_market=Fuels(9, 18, 9, 9)
        )
        assert weakest_scrap(table.table, 0, 39).plant == plant


def test_a_way_is_told_from_the_last_own_city_on_it():
    table = position(Ask.BUILD, cities=("Duisburg", "Essen")).table
    assert Basket(table, 0, ["Dortmund"]).legs == (Leg("Dortmund", "Essen", 4, 10),)
