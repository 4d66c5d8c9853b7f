"""The first player to decline in an auction phase sends the lowest plant away."""

from powergrid.message import Message
from powergrid.rules import plant_market
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.events import Exit
from powergrid.rules.game import Game
from powergrid.rules.ruleset import Rules
from powergrid.rules.table import Phase, Table


class FirstPass(SpecialRule, frozen=True):
    name = "first_pass"
    topic = "auction"
    label = Message("The first pass removes a plant")
    text = Message(
        "The first time in a round that someone declines to offer a plant, the lowest leaves."
    )

    def shape(self, rules: Rules) -> None:
        rules.hooks.after_auction_turn.append(_replace_lowest)


def is_to_come(table: Table) -> bool:
    """Whether an auction phase is under way in which nobody has declined yet."""
    return table.phase is Phase.AUCTION and table.notes.get("first_pass") != table.round


def _replace_lowest(game: Game, bought: bool) -> None:
    table = game.table
    if not bought and is_to_come(table):
        table.notes = table.notes.having("first_pass", table.round)
        plant_market.replace_lowest(game, Exit.FIRST_PASS)
