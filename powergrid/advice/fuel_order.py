"""A basket of fuel that is bought for a player, where a turn is one token."""

import math

from msgspec.structs import replace

from powergrid.history.schema import FuelOrder
from powergrid.planning import as_purchase
from powergrid.rules import Buy, Fuels, Table
from powergrid.rules.markets import fuel_worth
from powergrid.rules.phases.buying import check_basket

#: For so many tokens that rivals may take in between, the price may rise by 1.
_TOKENS_TO_A_RISE = 3


def next_purchase(order: FuelOrder, table: Table) -> Buy | None:
    """None if the player has to be asked."""
    if not any(order.fuel):
        return None if order.ask_again else Buy()
    if check_basket(table, order.seat, order.fuel, order.market):
        return None
    if fuel_worth(table, order.seat, order.fuel, order.market) > order.most:
        return None
    return as_purchase(table, order.fuel, order.market)


def rest_of(order: FuelOrder, table: Table, move: Buy) -> FuelOrder:
    """What is left once this move is made at this table."""
    price = fuel_worth(table, order.seat, move.fuel, order.market)
    return replace(order, fuel=order.fuel.minus(move.fuel), most=order.most - price)


def price_limit(table: Table, fuel: Fuels, market: int, spare: int) -> int:
    """Today's price, and out of the `spare` money a margin for what rivals take in between."""
    between = max(0, sum(fuel) - 1) * (len(table.waiting) - 1)
    margin = min(math.ceil(between / _TOKENS_TO_A_RISE), max(0, spare))
    return fuel_worth(table, table.seat, fuel, market) + margin
