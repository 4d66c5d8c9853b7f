"""Coal that never runs out while the supply has any."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.markets import PriceList

if TYPE_CHECKING:
    from powergrid.rules.ruleset import Rules
    from powergrid.rules.table import Table


class CoalStore(SpecialRule, frozen=True):
    """Once the market has no coal, the supply sells it at a fixed price."""

    name = "coal_store"
    topic = "fuel"
    label = Message("Coal store")
    price: Annotated[int, Meta(ge=1, le=999)] = 8

    def shape(self, rules: "Rules") -> None:
        rules.hooks.prices.append(self._add_store)

    def describe(self) -> Message:
        return Message("Once the market has no coal, coal from the supply costs {n}.", n=self.price)

    def _add_store(self, table: "Table", _seat: int, _market: int, prices: PriceList) -> PriceList:
        coal, oil, garbage, uranium = prices
        most = coal[-1] + self.price * table.supply.coal
        return PriceList(
            (*coal[:-1], *range(coal[-1], most + 1, self.price)), oil, garbage, uranium
        )
