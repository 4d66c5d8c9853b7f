from itertools import product

import pytest

from powergrid.planning import best_firing, cheapest_fuel, fuel_to_fill, fuel_to_run_once
from powergrid.planning.firing import fuel_worth
from powergrid.rules import FUELS, Ask, Buy, Fuels, Power, check, payout
from powergrid.rules.stores import appetite, can_run, most_power, selections
from tests.planning.positions import grid_board, random_tables


def tables(ask, seed):
    return [t for t in random_tables(grid_board(6, 4), 4, seed) if t.ask is ask][::3]


def baskets(plants):
    coal, oil, garbage, uranium, hybrid, _ = appetite(plants)
    most = coal + hybrid, oil + hybrid, garbage, uranium
    return [Fuels(*counts) for counts in product(*(range(n + 1) for n in most))]


@pytest.mark.parametrize("seed", range(4))
def test_purchases_are_those_of_trying_every_basket(seed):
    for table in tables(Ask.BUY, seed):
        seat = table.seat
        plants, held = table.plants[seat], table.fuel[seat]
        legal = [fuel for fuel in baskets(plants) if not check(table, Buy(fuel))]
        ranks = {f: (-most_power(plants, held.plus(f)), table.fuel_price(f)) for f in legal}
        assert ranks[fuel_to_run_once(table, seat)] == min(ranks.values())

        full = fuel_to_fill(table, seat)
        assert not check(table, Buy(full))
        assert all(check(table, Buy(full.plus(Fuels.of(fuel)))) for fuel in FUELS)

        table.money[seat] = 999
        legal = [fuel for fuel in baskets(plants) if not check(table, Buy(fuel))]
        for chosen in selections(plants):
            enough = [fuel for fuel in legal if can_run(chosen, held.plus(fuel))]
            found = cheapest_fuel(table, seat, chosen)
            assert found in (enough or [None])
            assert not enough or table.fuel_price(found) == min(map(table.fuel_price, enough))


@pytest.mark.parametrize("seed", range(4))
def test_the_best_firing_is_that_of_trying_every_firing(seed):
    for table in tables(Ask.POWER, seed):
        plants, cities = table.plants[table.seat], len(table.cities[table.seat])
        firings = [Power(chosen, f) for chosen in selections(plants) for f in baskets(chosen)]
        ranks = {
            firing: (
                payout(min(cities, appetite(firing.plants).powers)),
                -fuel_worth(table, firing.fuel),
            )
            for firing in firings
            if not check(table, firing)
        }
        assert ranks[best_firing(table, table.seat)] == max(ranks.values())


def test_a_hybrid_takes_the_oil_when_the_coal_is_needed():
    table = tables(Ask.POWER, 0)[0]
    table.plants[0], table.fuel[0] = (20, 29, 42), Fuels(coal=5, oil=2)
    table.cities[0] = table.area.names[:15]
    assert best_firing(table, 0) == Power((20, 29, 42), Fuels(coal=5, oil=1))
