"""Every token costs more, by Step."""

from powergrid.message import Message
from powergrid.rules.declaration import Price, SpecialRule, slashed
from powergrid.rules.fuel import FUELS
from powergrid.rules.markets import PriceList
from powergrid.rules.ruleset import Rules
from powergrid.rules.table import Table


class Surcharge(SpecialRule, frozen=True):
    name = "surcharge"
    topic = "fuel"
    label = Message("Surcharge on fuel, by Step")
    by_step: tuple[Price, Price, Price] = (0, 0, 2)

    @property
    def needs_later_steps(self) -> bool:
        return not self.by_step[0]

    def shape(self, rules: Rules) -> None:
        rules.hooks.prices.append(self._add)

    def describe(self) -> Message:
        if not any(self.by_step[:2]):
            return Message("In Step 3 every token costs {n} more.", n=self.by_step[2])
        return Message("In Steps 1/2/3 every token costs {n} more.", n=slashed(self.by_step))

    def _add(self, table: Table, _seat: int, _market: int, prices: PriceList) -> PriceList:
        if more := self.by_step[table.step - 1]:
            for fuel in FUELS:
                prices = prices.changing(fuel, [price + more for price in prices.each(fuel)])
        return prices
