"""The board may have islands that no link joins. Starting on a further one has a fee."""

from powergrid.message import Message
from powergrid.rules.declaration import Price, SpecialRule
from powergrid.rules.ruleset import Rules


class IslandFee(SpecialRule, frozen=True):
    name = "island_fee"
    topic = "building"
    text = Message(
        "No link joins the islands. Your first city on another island must be empty, and "
        "costs its house plus {n}."
    )
    fee: Price = 20

    def shape(self, rules: Rules) -> None:
        rules.island_fee = self.fee

    def why_idle(self, rules: Rules) -> Message | None:
        if rules.link_cap is not None or len(rules.source.board.islands()) < 2:
            return Message("Every city can be reached without it.")
        return None
