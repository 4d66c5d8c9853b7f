"""The first plant of the future market is for sale too while it is of these kinds."""

from powergrid.message import Message
from powergrid.rules.declaration import Kinds, SpecialRule
from powergrid.rules.plants import Kind
from powergrid.rules.ruleset import Rules
from powergrid.rules.table import Table


class EarlyOffer(SpecialRule, frozen=True):
    name = "early_offer"
    topic = "auction"
    text = Message("The lowest plant of the future market is for sale too, if it is among {kinds}.")
    kinds: Kinds = (Kind.ECO, Kind.FUSION)

    def shape(self, rules: Rules) -> None:
        rules.hooks.for_sale.append(self._one_more)

    def conflict(self, rules: Rules) -> Message | None:
        if 6 <= rules.for_sale[0] < rules.shown:
            return Message("No more than six plants can be for sale.")
        return None

    def _one_more(self, table: Table, count: int) -> int:
        following = table.market[count : count + 1]
        return count + sum(table.rules.cards[plant].kind in self.kinds for plant in following)
