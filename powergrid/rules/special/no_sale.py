"""The lowest plants leave after a round with no sale, unless a discounted one just has."""

from typing import Annotated

from msgspec import Meta

from powergrid.message import Message
from powergrid.rules import plant_market
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.events import Exit
from powergrid.rules.game import Game
from powergrid.rules.phases import auction
from powergrid.rules.ruleset import Rules
from powergrid.rules.special.discount import went_unsold


class NoSale(SpecialRule, frozen=True):
    name = "no_sale"
    topic = "auction"
    absence = Message("No plant leaves after a round in which nothing is sold.")
    label = Message("Plants that leave if none is sold")
    plants: Annotated[int, Meta(ge=0, le=4)] = 1

    def shape(self, rules: Rules) -> None:
        rules.round.add_before(auction.finish, self._clear_out)

    def describe(self) -> Message:
        if self.plants == 0:
            return self.absence
        if self.plants == 1:
            return Message("If nothing is sold in a round, the lowest plant leaves.")
        return Message("If nothing is sold in a round, the {n} lowest plants leave.", n=self.plants)

    def _clear_out(self, game: Game) -> None:
        if game.table.bought or went_unsold(game.table):
            return
        leaving = game.table.market[: self.plants]
        for plant in leaving:
            plant_market.remove(game, plant, Exit.NO_SALE)
        for _ in leaving:
            plant_market.draw(game)
