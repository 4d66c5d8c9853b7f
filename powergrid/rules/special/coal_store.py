"""Coal that never runs out while the supply has any."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule

if TYPE_CHECKING:
    from powergrid.rules.ruleset import Rules


class CoalStore(SpecialRule, frozen=True):
    """Once the market has no coal, the supply sells it at a fixed price."""

    name = "coal_store"
    topic = "fuel"
    label = Message("Coal store")
    price: Annotated[int, Meta(ge=1, le=999)] = 8

    def shape(self, rules: "Rules") -> None:
        rules.coal_store = self.price

    def describe(self) -> Message:
        return Message("Once the market has no coal, coal from the supply costs {n}.", n=self.price)
