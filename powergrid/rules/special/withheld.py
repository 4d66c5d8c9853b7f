"""Plants that are not sold in Step 1."""

from powergrid.message import Message
from powergrid.rules import plant_market
from powergrid.rules.declaration import Kinds, Plants, SpecialRule
from powergrid.rules.events import Exit
from powergrid.rules.game import Game
from powergrid.rules.plants import STEP_3_CARD, Kind
from powergrid.rules.ruleset import Rules
from powergrid.rules.special.step2_by_card import has_appeared
from powergrid.rules.table import Table


class Withheld(SpecialRule, frozen=True):
    name = "withheld"
    topic = "auction"
    needs_later_steps = True
    text = Message("In Step 1 {kinds} are not sold: they go under the pile when their turn comes.")
    kinds: Kinds = (Kind.GARBAGE, Kind.URANIUM)

    def shape(self, rules: Rules) -> None:
        rules.hooks.tidy_market.append(self._take_off)
        rules.round.after[None].insert(0, plant_market.tidy)

    def _take_off(self, game: Game) -> None:
        table, rules = game.table, game.table.rules
        discarded, taken = rules.find(WithheldForGood), set()
        while table.step == 1 and not table.step2_due:
            current = table.market[: rules.for_sale[0]]
            plant = next((p for p in current if rules.cards[p].kind in self.kinds), None)
            if plant is None or plant in taken:
                return
            if game.pile[:1] == (STEP_3_CARD,) and has_appeared(table):
                return  # the card would appear for a second time
            taken.add(plant)
            if discarded and plant in discarded.plants:
                plant_market.remove(game, plant, Exit.WITHHELD_FOR_GOOD)
            else:
                plant_market.put_under(game, plant, Exit.WITHHELD)
            plant_market.turn_up(game)
            for hook in rules.hooks.tidy_market:
                if hook != self._take_off:
                    hook(game)


def is_withheld(table: Table, plant: int) -> bool:
    """Whether a plant of the future market would be taken off if its turn came now."""
    rule = table.rules.find(Withheld)
    if rule is None or table.step > 1 or table.step2_due or plant in table.offer:
        return False
    return table.rules.cards[plant].kind in rule.kinds


class WithheldForGood(SpecialRule, frozen=True):
    name = "withheld_for_good"
    topic = "auction"
    minor = True
    text = Message("Of the plants not sold in Step 1, these leave the game instead: {plants}.")
    plants: Plants = (6,)

    def why_idle(self, rules: Rules) -> Message | None:
        return None if rules.find(Withheld) else Message("No plants are withheld.")
