"""Once the market has no coal, the supply sells it at a fixed price."""

from typing import Annotated

from msgspec import Meta

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.ruleset import Rules


class CoalStore(SpecialRule, frozen=True):
    name = "coal_store"
    topic = "fuel"
    label = Message("Coal store")
    text = Message("Once the market has no coal, coal from the supply costs {n}.")
    price: Annotated[int, Meta(ge=1, le=999)] = 8

    def shape(self, rules: Rules) -> None:
        rules.coal_store = self.price
