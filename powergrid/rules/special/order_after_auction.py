"""The turn order is set after the auction phase, and not before it."""

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.phases import order
from powergrid.rules.ruleset import Rules


class OrderAfterAuction(SpecialRule, frozen=True):
    name = "order_after_auction"
    topic = "overview"
    label = Message("Order is set after the auction")
    text = Message(
        "The turn order is set after the auction, not before it: an auction uses the order "
        "of the round before."
    )

    def shape(self, rules: Rules) -> None:
        rules.round.replace(order.set_order)
        rules.round.replace(order.set_first_order, order.set_order)
