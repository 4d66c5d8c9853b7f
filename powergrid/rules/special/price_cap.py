"""A token priced above the Step's cap cannot be bought."""

from itertools import takewhile

from powergrid.message import Message
from powergrid.rules.declaration import LAST, Price, SpecialRule
from powergrid.rules.fuel import FUELS
from powergrid.rules.markets import PriceList
from powergrid.rules.ruleset import Rules
from powergrid.rules.table import Table


class PriceCap(SpecialRule, frozen=True):
    name = "price_cap"
    topic = "fuel"
    rank = LAST  # it is about the price that is finally paid
    text = Message("In Steps 1/2/3 only fuel priced up to {n} can be bought.")
    by_step: tuple[Price, Price, Price] = (3, 5, 8)

    @property
    def needs_later_steps(self) -> bool:
        return self.by_step[0] < self.by_step[2]

    def shape(self, rules: Rules) -> None:
        rules.hooks.prices.append(self._cut)

    def _cut(self, table: Table, _seat: int, _market: int, prices: PriceList) -> PriceList:
        cap = self.by_step[table.step - 1]
        for fuel in FUELS:
            prices = prices.changing(fuel, [*takewhile(cap.__ge__, prices.each(fuel))])
        return prices
