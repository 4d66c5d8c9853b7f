"""Which plants to run, and which to scrap."""

from powergrid.rules import Power, Scrap, Table
from powergrid.rules.income import income
from powergrid.rules.markets import fuel_worth
from powergrid.rules.phases.bureaucracy import must_power
from powergrid.rules.plant_market import without


def best_firing(table: Table, seat: int) -> Power:
    """The firing that earns the most, and of those the one that burns the least valuable fuel."""
    cards, owned, held = table.rules.cards, table.plants[seat], table.fuel[seat]
    cities, least = len(table.cities[seat]), must_power(table, seat)
    best, best_rank = Power(), (-1 if least else income(table, seat, 0), 0)
    for plants in cards.selections[owned]:
        powers = cards.needs[plants].powers
        earned = income(table, seat, min(cities, powers))
        if earned < best_rank[0] or powers < least:
            break
        for burnt in cards.strict_burn_options(owned, plants, held):
            rank = (earned, -fuel_worth(table, seat, burnt))
            if rank > best_rank:
                best, best_rank = Power(plants, burnt), rank
    return best


def cheapest_firing(table: Table, seat: int, plants: tuple[int, ...]) -> Power | None:
    """These plants on the least valuable fuel; None if what is held cannot run them."""
    options = table.rules.cards.strict_burn_options(table.plants[seat], plants, table.fuel[seat])
    burnt = min(options, key=lambda fuel: fuel_worth(table, seat, fuel), default=None)
    return None if burnt is None else Power(plants, burnt)


def cheapest_scrap(table: Table, seat: int, plant: int) -> Scrap:
    """Scrapping this plant, with the least valuable fuel that must go back with it."""
    kept = without(table.plants[seat], plant)
    options = table.rules.cards.strict_least_returns(kept, plant, table.fuel[seat])
    if len(options) > 1:
        options.sort(key=lambda fuel: fuel_worth(table, seat, fuel))
    return Scrap(plant, options[0])
