from itertools import product

import pytest

from powergrid.planning import best_firing, cheapest_fuel, fuel_to_fill, fuel_to_run_once
from powergrid.rules import FUELS, Ask, Buy, Fuels, Power, check, payout
from powergrid.rules.cards import PRINTED_CARDS as CARDS
from tests.planning.positions import grid_board, random_tables


def tables(ask, seed):
    return [t for t in random_tables(grid_board(6, 4), 4, seed) if t.ask is ask][::3]


def baskets(plants):
    coal, oil, garbage, uranium, hybrid, _ = CARDS.needs[plants]
    most = coal + hybrid, oil + hybrid, garbage, uranium
    return [Fuels(*counts) for counts in product(*(range(n + 1) for n in most))]


@pytest.mark.parametrize("seed", range(4))
def test_purchases_are_those_of_trying_every_basket(seed):
    for table in tables(Ask.BUY, seed):
        seat = table.seat
        plants, held = table.plants[seat], table.fuel[seat]
        legal = [fuel for fuel in baskets(plants) if not check(table, Buy(fuel))]
        ranks = {f: (-CARDS.most_power(plants, held.plus(f)), table.fuel_price(f)) for f in legal}
        assert ranks[fuel_to_run_once(table, seat)] == min(ranks.values())

        full = fuel_to_fill(table, seat)
        assert not check(table, Buy(full))
        assert all(check(table, Buy(full.plus(Fuels.of(fuel)))) for fuel in FUELS)

        table.money[seat] = 999
        legal = [fuel for fuel in baskets(plants) if not check(table, Buy(fuel))]
        for chosen in CARDS.selections[plants]:
            enough = [fuel for fuel in legal if CARDS.can_run(chosen, held.plus(fuel))]
            found = cheapest_fuel(table, seat, chosen)
            assert found in (enough or [None])
            assert not enough or table.fuel_price(found) == min(map(table.fuel_price, enough))


def price_again(table, fuel):
    """From the printed market: token by token, and one above the dearest once it is sold out."""
    tracks = [sorted([*range(1, 9)] * 3, reverse=True)] * 3 + [[16, 14, 12, 10, *range(8, 0, -1)]]
    return sum(
        track[left - n - 1] if n < left else track[0] + 1
        for track, left, count in zip(tracks, table.fuel_market, fuel, strict=True)
        for n in range(count)
    )


def could_be_held(plants, held, firing):
    """Whether the coal and oil not burnt fit into the room that the burnt tokens leave."""
    room = {"coal": 0, "oil": 0, "hybrid": 0}
    for card in map(CARDS.__getitem__, plants):
        if card.kind in room:
            room[card.kind] += card.burns * (1 if card.number in firing.plants else 2)
    coal, oil, *_ = held.minus(firing.fuel)
    return max(0, coal - room["coal"]) + max(0, oil - room["oil"]) <= room["hybrid"]


@pytest.mark.parametrize("seed", range(4))
def test_the_best_firing_is_that_of_trying_every_firing(seed):
    for table in tables(Ask.POWER, seed):
        plants, cities = table.plants[table.seat], len(table.cities[table.seat])
        firings = [Power(chosen, f) for chosen in CARDS.selections[plants] for f in baskets(chosen)]
        ranks = {
            firing: (
                payout(min(cities, CARDS.needs[firing.plants].powers)),
                -price_again(table, firing.fuel),
            )
            for firing in firings
            if not check(table, firing) and could_be_held(plants, table.fuel[table.seat], firing)
        }
        assert ranks[best_firing(table, table.seat)] == max(ranks.values())


def test_a_hybrid_takes_the_oil_when_the_coal_is_needed():
    table = tables(Ask.POWER, 0)[0]
    table.plants[0], table.fuel[0] = (20, 29, 42), Fuels(coal=5, oil=2)
    table.cities[0] = table.area.names[:15]
    assert best_firing(table, 0) == Power((20, 29, 42), Fuels(coal=5, oil=1))
