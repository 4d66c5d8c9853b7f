"""The way to a further city costs no more than this, and this where there is none."""

from powergrid.message import Message
from powergrid.rules.declaration import Price, SpecialRule
from powergrid.rules.ruleset import Rules


class LinkCap(SpecialRule, frozen=True):
    name = "link_cap"
    topic = "building"
    label = Message("Most that a connection costs")
    text = Message(
        "Any city can be connected for {n}, however far away, and the regions in play need "
        "not touch."
    )
    most: Price = 20

    def shape(self, rules: Rules) -> None:
        rules.link_cap = self.most
