"""A basket of fuel that is bought for a player, where a turn is one token."""

import math
from typing import NamedTuple

from powergrid.planning import as_purchase
from powergrid.rules import Buy, Fuels, Table
from powergrid.rules.markets import fuel_worth
from powergrid.rules.phases.buying import check_basket

#: For so many tokens that rivals may take in between, the price may rise by 1.
_TOKENS_TO_A_RISE = 3


class FuelOrder(NamedTuple):
    #: What is yet to be bought, and the most that it may cost.
    fuel: Fuels
    market: int
    most: int
    #: Once it is bought the player is asked again, and does not leave the phase.
    ask_again: bool = False

    def next_move(self, table: Table) -> Buy | None:
        """For the seat to act; None if the player has to be asked."""
        if not any(self.fuel):
            return None if self.ask_again else Buy()
        if check_basket(table, table.seat, self.fuel, self.market):
            return None
        if fuel_worth(table, table.seat, self.fuel, self.market) > self.most:
            return None
        return as_purchase(table, self.fuel, self.market)

    def after(self, table: Table, move: Buy) -> "FuelOrder":
        """What is left once this move is made at this table."""
        price = fuel_worth(table, table.seat, move.fuel, self.market)
        return self._replace(fuel=self.fuel.minus(move.fuel), most=self.most - price)


def price_limit(table: Table, fuel: Fuels, market: int, spare: int) -> int:
    """Today's price, and out of the `spare` money a margin for what rivals take in between."""
    between = max(0, sum(fuel) - 1) * (len(table.waiting) - 1)
    margin = min(math.ceil(between / _TOKENS_TO_A_RISE), max(0, spare))
    return fuel_worth(table, table.seat, fuel, market) + margin
