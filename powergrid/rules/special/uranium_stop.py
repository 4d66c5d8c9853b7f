"""Once a player buys this plant, uranium is never refilled."""

from powergrid.message import Message
from powergrid.rules.declaration import PlantNumber, SpecialRule
from powergrid.rules.events import UraniumStopped
from powergrid.rules.fuel import Fuel, Fuels
from powergrid.rules.game import Game
from powergrid.rules.ruleset import Rules
from powergrid.rules.table import Table


class UraniumStop(SpecialRule, frozen=True):
    name = "last_uranium_plant"
    topic = "fuel"
    label = Message("Uranium ends with plant")
    text = Message("Once plant {n} is bought, uranium is never refilled.")
    last: PlantNumber = 39

    def shape(self, rules: Rules) -> None:
        rules.hooks.after_sale.append(self._note_sale)
        rules.hooks.refill_due.append(self._without_uranium)

    def why_idle(self, rules: Rules) -> Message | None:
        if self.last in rules.deck.without:
            return Message("Plant {n} is not in the game.", n=self.last)
        return None

    def _note_sale(self, game: Game, plant: int) -> None:
        if plant == self.last:
            game.table.notes = game.table.notes.having("uranium_stopped", 1)
            game.tell(UraniumStopped(plant))

    def _without_uranium(self, table: Table, due: Fuels) -> Fuels:
        return due.having(Fuel.URANIUM, 0) if table.uranium_stopped else due
