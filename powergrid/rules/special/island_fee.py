"""A board of islands."""

from typing import TYPE_CHECKING

from powergrid.message import Message
from powergrid.rules.declaration import Price, SpecialRule

if TYPE_CHECKING:
    from powergrid.rules.ruleset import Rules


class IslandFee(SpecialRule, frozen=True):
    """The board may have islands that no link joins. Starting on a further one has a fee."""

    name = "island_fee"
    topic = "building"
    fee: Price = 20

    def shape(self, rules: "Rules") -> None:
        rules.island_fee = self.fee

    def describe(self) -> Message:
        return Message(
            "No link joins the islands. Your first city on another island must be empty, and "
            "costs its house plus {n}.",
            n=self.fee,
        )

    def why_idle(self, rules: "Rules") -> Message | None:
        if rules.link_cap is not None or len(rules.source.board.islands()) < 2:
            return Message("Every city can be reached without it.")
        return None
