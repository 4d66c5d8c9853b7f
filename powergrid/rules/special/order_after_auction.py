"""Another order of the phases."""

from typing import TYPE_CHECKING

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.phases import order

if TYPE_CHECKING:
    from powergrid.rules.ruleset import Rules


class OrderAfterAuction(SpecialRule, frozen=True):
    """The turn order is set after the auction phase, and not before it."""

    name = "order_after_auction"
    topic = "overview"
    label = Message("Order is set after the auction")

    def shape(self, rules: "Rules") -> None:
        rules.round.replace(order.set_order)
        rules.round.replace(order.set_first_order, order.set_order)

    def describe(self) -> Message:
        return Message(
            "The turn order is set after the auction, not before it: an auction uses the order "
            "of the round before."
        )
