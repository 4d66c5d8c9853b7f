"""As the highest plant goes under the pile, the lowest leaves the game."""

from powergrid.message import Message
from powergrid.rules import plant_market
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.events import Exit
from powergrid.rules.game import Game
from powergrid.rules.ruleset import Rules
from powergrid.rules.special.discount import went_unsold


class RoundDiscard(SpecialRule, frozen=True):
    name = "round_discard"
    topic = "bureaucracy"
    label = Message("The lowest plant leaves every round")
    text = Message(
        "As the highest plant goes under the pile, the lowest leaves the game, unless a "
        "discounted plant has left unsold in that round."
    )

    def shape(self, rules: Rules) -> None:
        rules.hooks.gone_under.append(_remove_lowest)


def _remove_lowest(game: Game) -> int:
    if not game.table.market or went_unsold(game.table):
        return 0
    plant_market.remove(game, game.table.market[0], Exit.LOWEST)
    return 1
