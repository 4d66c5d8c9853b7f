"""What fuel to buy. Where there are several markets, each answer is for one of them."""

from collections.abc import Callable, Iterable

from powergrid.rules import FUELS, NO_FUEL, Buy, Fuels, Table
from powergrid.rules.markets import price_list

_TOKENS = tuple(Fuels.of(fuel) for fuel in FUELS)


def cheapest_fuel(table: Table, seat: int, plants: Iterable[int], market: int = 0) -> Fuels | None:
    """The cheapest purchase with which these plants can run once, given the fuel that is held.

    None if the market has too little. Money is ignored, and the plants need not be owned yet.
    """
    coal, oil, garbage, uranium, hybrid, _ = table.rules.cards.needs[tuple(plants)]
    held, prices = table.fuel[seat], price_list(table, seat, market)
    on_sale = prices.on_sale
    garbage, uranium = max(0, garbage - held.garbage), max(0, uranium - held.uranium)
    if garbage > on_sale.garbage or uranium > on_sale.uranium:
        return None
    either = max(0, hybrid - max(0, held.coal - coal) - max(0, held.oil - oil))
    coal, oil = max(0, coal - held.coal), max(0, oil - held.oil)
    mixes = [
        Fuels(coal + n, oil + either - n, garbage, uranium)
        for n in range(either + 1)
        if coal + n <= on_sale.coal and oil + either - n <= on_sale.oil
    ]
    return min(mixes, key=prices.cost, default=None)


def fuel_to_run_once(table: Table, seat: int, market: int = 0) -> Fuels:
    """The cheapest purchase that runs all of a seat's plants, or as much power as it can pay."""
    cards, prices = table.rules.cards, price_list(table, seat, market)
    best, best_rank = NO_FUEL, (0, 0)
    for plants in cards.selections[table.plants[seat]]:
        fuel = cheapest_fuel(table, seat, plants, market)
        if fuel is not None and (price := prices.cost(fuel)) <= table.money[seat]:
            rank = (cards.needs[plants].powers, -price)
            if rank > best_rank:
                best, best_rank = fuel, rank
    return best


def fuel_to_fill(table: Table, seat: int, market: int = 0) -> Fuels:
    """`fuel_to_run_once`, and then the cheapest tokens for as long as room and money last."""
    plants, held, prices = table.plants[seat], table.fuel[seat], price_list(table, seat, market)
    basket, on_sale = fuel_to_run_once(table, seat, market), prices.on_sale
    while True:
        larger = [basket.plus(_TOKENS[fuel]) for fuel in FUELS if basket[fuel] < on_sale[fuel]]
        larger = [fuel for fuel in larger if table.rules.cards.fits(plants, held.plus(fuel))]
        cheapest = min(larger, key=prices.cost, default=None)
        if cheapest is None or prices.cost(cheapest) > table.money[seat]:
            return basket
        basket = cheapest


def best_market(
    table: Table, seat: int, plan: Callable[[Table, int, int], Fuels] = fuel_to_run_once
) -> int:
    """The market on which a plan gives the most power, and then costs least."""

    def rank(market: int) -> tuple[int, int]:
        fuel = plan(table, seat, market)
        power = table.rules.cards.most_power(table.plants[seat], table.fuel[seat].plus(fuel))
        return power, -price_list(table, seat, market).cost(fuel)

    return max(range(len(table.stocks)), key=rank) if table.other_markets else 0


def as_purchase(table: Table, basket: Fuels, market: int = 0) -> Buy:
    """The move of the seat to act towards this basket: all of it, or its scarcest token."""
    if not any(basket):
        return Buy()
    if table.rules.token_turns:
        spare = price_list(table, table.seat, market).on_sale.minus(basket)
        basket = _TOKENS[min((fuel for fuel in FUELS if basket[fuel] > 0), key=spare.__getitem__)]
    return Buy(basket, table.rules.markets[market].name or None)
