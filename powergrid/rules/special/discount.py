"""The lowest plant may be bid on from 1, and leaves if it stays unsold."""

from powergrid.message import Message
from powergrid.rules import plant_market
from powergrid.rules.declaration import FIRST, SpecialRule
from powergrid.rules.events import Discounted, Exit
from powergrid.rules.game import Game
from powergrid.rules.phases import auction
from powergrid.rules.ruleset import Rules
from powergrid.rules.table import Table


class Discount(SpecialRule, frozen=True):
    name = "discount"
    topic = "auction"
    rank = FIRST  # its plant leaves before any other rule closes the auction phase
    label = Message("Discount on the lowest plant")
    absence = Message("No plant is discounted.")
    text = Message(
        "The lowest plant is discounted: bids on it start at 1. If it is still unsold "
        "at the end of the phase, it leaves. If a lower plant is drawn first, that "
        "one leaves and the discount ends."
    )

    def shape(self, rules: Rules) -> None:
        rules.round.add_after(auction.begin, _mark_lowest)
        rules.round.add_before(auction.finish, _remove_unsold)
        rules.hooks.turned_up.append(_remove_if_lower)


def went_unsold(table: Table) -> bool:
    """Whether this round's discounted plant has left for want of a buyer."""
    return table.notes.get("discount_unsold") == table.round


def _mark_lowest(game: Game) -> None:
    if game.table.market:
        game.table.discount = game.table.market[0]
        game.tell(Discounted(game.table.market[0]))


def _remove_unsold(game: Game) -> None:
    table = game.table
    if table.discount is not None:
        table.notes = table.notes.having("discount_unsold", table.round)
        plant_market.remove(game, table.discount, Exit.DISCOUNT_UNSOLD)
        plant_market.draw(game)


def _remove_if_lower(game: Game, card: int) -> None:
    table = game.table
    if table.discount is not None and card < table.discount:
        table.discount = None
        plant_market.remove(game, card, Exit.BELOW_DISCOUNT)
        plant_market.turn_up(game)
