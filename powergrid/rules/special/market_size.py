"""So many plants on show, and so many of them for sale until Step 3."""

from typing import Annotated

from msgspec import Meta

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.ruleset import Rules


class MarketSize(SpecialRule, frozen=True):
    name = "market"
    topic = "auction"
    optional = False
    text = Message("{shown} plants are on show, and the lowest {n} are for sale.")
    shown: Annotated[int, Meta(ge=2, le=8)] = 8
    for_sale: Annotated[int, Meta(ge=1, le=6)] = 4

    def shape(self, rules: Rules) -> None:
        rules.shown = self.shown
        rules.for_sale = (self.for_sale, self.for_sale, rules.for_sale[2])

    def describe(self) -> Message:
        if self.for_sale == self.shown:
            return Message("The game starts with {n} plants on show, all for sale.", n=self.shown)
        return super().describe()

    def conflict(self, rules: Rules) -> Message | None:
        if self.for_sale > self.shown:
            return Message("More plants cannot be for sale than are on show.")
        return None
