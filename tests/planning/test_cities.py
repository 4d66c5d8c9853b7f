from itertools import combinations, permutations
from random import Random

import pytest

from powergrid.planning import cheapest_cities, cheapest_order, city_prices
from powergrid.rules import Game, deal, rules_for
from powergrid.rules.sites import add_houses, building_price, check_sites
from tests.planning.positions import grid_board, random_tables

BOARD = grid_board(6, 3)


def positions(seed):
    """Also for a seat that starts late, to which the first-city rule matters."""
    yield from ((t, t.moves % 3) for t in random_tables(BOARD, 3, seed, every=29))
    table = Game.start(deal(BOARD, rules_for(BOARD, 3), seed)).table
    add_houses(table, 1, Random(seed).sample(table.area.names, 12))
    table.step = 2
    yield table, 0


def least_price(table, seat, cities):
    orders = [o for o in permutations(cities) if not check_sites(table, seat, o)]
    return min((building_price(table, seat, order) for order in orders), default=None)


@pytest.mark.parametrize("seed", range(3))
def test_the_cheapest_set_is_that_of_trying_every_set_in_every_order(seed):
    for table, seat in positions(seed):
        forced = Random(table.moves).choice(table.area.names)
        for n in range(4):
            prices = {c: least_price(table, seat, c) for c in combinations(table.area.names, n)}
            for including in (), (forced,):
                allowed = [p for c, p in prices.items() if p is not None and {*including} <= {*c}]
                found = cheapest_cities(table, seat, n, including)
                if not allowed:
                    assert found is None
                    continue
                assert len(found) == n and {*including} <= {*found}
                assert not check_sites(table, seat, found)
                assert building_price(table, seat, found) == min(allowed)


def test_larger_sets_are_the_cheapest_too():
    board = grid_board(7, 2, seed=5)
    table = Game.start(deal(board, rules_for(board, 6), 0)).table
    for network in (), ("3/1",):
        add_houses(table, 0, network)
        free = [name for name in table.area.names if name not in network]
        for n in 5, 9:
            orders = (cheapest_order(table, 0, cities) for cities in combinations(free, n))
            least = min(sum(leg.links + leg.house for leg in legs) for legs in orders)
            assert building_price(table, 0, cheapest_cities(table, 0, n)) == least


@pytest.mark.parametrize("seed", range(3))
def test_a_basket_is_priced_and_paid_in_its_cheapest_order(seed):
    rng = Random(seed)
    for table, seat in positions(seed):
        basket, total = [], 0
        for _ in range(4):
            totals = {c: least_price(table, seat, [*basket, c]) for c in table.area.names}
            rises = {city: price - total for city, price in totals.items() if price is not None}
            assert city_prices(table, seat, basket) == rises
            if not rises:
                break
            basket.insert(0, rng.choice(sorted(rises)))
            total = totals[basket[0]]
            legs = cheapest_order(table, seat, basket)
            assert not check_sites(table, seat, [leg.city for leg in legs])
            assert sum(leg.links + leg.house for leg in legs) == total


def test_a_huge_board_gets_a_legal_answer():
    board = grid_board(21, 20)
    table = Game.start(deal(board, rules_for(board, 4), 0)).table
    found = cheapest_cities(table, 0, 17, ["0/0", "20/19"])
    assert len(found) == 17 and {"0/0", "20/19"} < {*found}
    assert not check_sites(table, 0, found)
