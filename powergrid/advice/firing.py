"""When running plants is no decision at all."""

from powergrid.planning import best_firing
from powergrid.rules import Power, Table
from powergrid.rules.income import income
from powergrid.rules.markets import fuel_worth
from powergrid.rules.phases.bureaucracy import must_power


def obvious_firing(table: Table, seat: int) -> Power | None:
    """The best firing, if no other is worth a thought.

    One is if it earns as much and saves some kind of fuel, or saves fuel worth more than it loses.
    """
    cards, owned, held = table.rules.cards, table.plants[seat], table.fuel[seat]
    cities, least = len(table.cities[seat]), must_power(table, seat)

    def earns(plants: tuple[int, ...]) -> int:
        return income(table, seat, min(cities, cards.needs[plants].powers))

    best = best_firing(table, seat)
    for plants in cards.selections[owned]:
        if cards.needs[plants].powers < least:
            break
        lost = earns(best.plants) - earns(plants)
        for burnt in cards.strict_burn_options(owned, plants, held):
            saved = fuel_worth(table, seat, best.fuel) - fuel_worth(table, seat, burnt)
            if saved > lost or (not lost and burnt.at_most(best.fuel) != best.fuel):
                return None
    return best
