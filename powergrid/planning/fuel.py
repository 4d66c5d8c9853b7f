"""What fuel to buy."""

from collections.abc import Iterable

from powergrid.rules import FUELS, NO_FUEL, Fuels, Table
from powergrid.rules.stores import appetite, fits, selections

_TOKENS = tuple(Fuels.of(fuel) for fuel in FUELS)


def cheapest_fuel(table: Table, seat: int, plants: Iterable[int]) -> Fuels | None:
    """The cheapest purchase with which these plants can run once, given the fuel that is held.

    None if the market has too little. Money is ignored, and the plants need not be owned yet.
    """
    coal, oil, garbage, uranium, hybrid, _ = appetite(tuple(plants))
    held, for_sale = table.fuel[seat], table.fuel_for_sale()
    garbage, uranium = max(0, garbage - held.garbage), max(0, uranium - held.uranium)
    if garbage > for_sale.garbage or uranium > for_sale.uranium:
        return None
    either = max(0, hybrid - max(0, held.coal - coal) - max(0, held.oil - oil))
    coal, oil = max(0, coal - held.coal), max(0, oil - held.oil)
    mixes = [
        Fuels(coal + n, oil + either - n, garbage, uranium)
        for n in range(either + 1)
        if coal + n <= for_sale.coal and oil + either - n <= for_sale.oil
    ]
    return min(mixes, key=table.fuel_price, default=None)


def fuel_to_run_once(table: Table, seat: int) -> Fuels:
    """The cheapest purchase that runs all of a seat's plants, or as much power as it can pay."""
    best, best_rank = NO_FUEL, (0, 0)
    for plants in selections(table.plants[seat]):
        fuel = cheapest_fuel(table, seat, plants)
        if fuel is not None and (price := table.fuel_price(fuel)) <= table.money[seat]:
            rank = (appetite(plants).powers, -price)
            if rank > best_rank:
                best, best_rank = fuel, rank
    return best


def fuel_to_fill(table: Table, seat: int) -> Fuels:
    """`fuel_to_run_once`, and then the cheapest tokens for as long as room and money last."""
    plants, held, for_sale = table.plants[seat], table.fuel[seat], table.fuel_for_sale()
    basket = fuel_to_run_once(table, seat)
    while True:
        larger = [basket.plus(_TOKENS[fuel]) for fuel in FUELS if basket[fuel] < for_sale[fuel]]
        larger = [fuel for fuel in larger if fits(plants, held.plus(fuel))]
        cheapest = min(larger, key=table.fuel_price, default=None)
        if cheapest is None or table.fuel_price(cheapest) > table.money[seat]:
            return basket
        basket = cheapest
