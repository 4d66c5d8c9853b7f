"""Which plants to run."""

from powergrid.rules import Fuels, Power, Table, payout
from powergrid.rules.fuel import FUEL_PRICES
from powergrid.rules.stores import appetite, selections, strict_burn_options


def best_firing(table: Table, seat: int) -> Power:
    """The firing that earns the most, and of those the one that burns the least valuable fuel."""
    cities, held = len(table.cities[seat]), table.fuel[seat]
    best, best_rank = Power(), (payout(0), 0)
    for plants in selections(table.plants[seat]):
        income = payout(min(cities, appetite(plants).powers))
        if income < best_rank[0]:
            break
        for burnt in strict_burn_options(table.plants[seat], plants, held):
            rank = (income, -fuel_worth(table, burnt))
            if rank > best_rank:
                best, best_rank = Power(plants, burnt), rank
    return best


def fuel_worth(table: Table, fuel: Fuels) -> int:
    """What it would cost to buy these tokens again; one sold out is dearer than any on sale."""
    on_sale = Fuels(*map(min, fuel, table.fuel_for_sale()))
    missing = zip(fuel.minus(on_sale), FUEL_PRICES, strict=True)
    return table.fuel_price(on_sale) + sum(count * (prices[0] + 1) for count, prices in missing)
