from powergrid.advice.basket import Basket
from powergrid.advice.budget import after_auction, after_building, after_buying
from powergrid.rules import NO_FUEL, Ask
from tests.rules.positions import chain, position


def test_the_budget_counts_the_blackout_that_the_planned_cities_would_cause():
    table = position(Ask.BUY, board=chain(21, blackout="1,3"), plants=(33,), money=99).table
    for cities, earns in ("012", 44), ("0123", 54 - 4 * 3):
        pencil = Basket(table, 0, cities)
        budgets = after_auction(pencil), after_buying(pencil, NO_FUEL), after_building(pencil)
        assert [budget.earns for budget in budgets] == [earns] * 3
