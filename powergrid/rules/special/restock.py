"""Until Step 3 a sale draws nothing, and the market is filled once a round instead."""

from typing import Annotated

from msgspec import Meta

from powergrid.message import Message
from powergrid.rules import plant_market, steps
from powergrid.rules.declaration import LATE, SpecialRule
from powergrid.rules.events import Exit
from powergrid.rules.game import Game
from powergrid.rules.phases import bureaucracy
from powergrid.rules.ruleset import Rules
from powergrid.rules.special.withheld import Withheld
from powergrid.rules.table import Phase

Size = Annotated[int, Meta(ge=1, le=6)]


class Restock(SpecialRule, frozen=True):
    name = "restock"
    topic = "auction"
    rank = LATE  # it overrules the market's usual numbers
    needs_later_steps = True
    text = Message(
        "Every plant on show is for sale, and until Step 3 one that is sold is not replaced. "
        "Instead the market is filled to {size} once a round, with at least {least} new. "
        "In Step 3 it holds {n}."
    )
    size: Size = 3
    #: The fewest plants that are drawn in a round.
    least: Size = 2
    step3_size: Size = 4

    def shape(self, rules: Rules) -> None:
        rules.for_sale = (rules.for_sale[2],) * 3
        rules.draws_after_sale = (False, False, True)
        rules.going_under = (0, 0)
        rules.step3_card = self._begin_step3
        rules.round.add_before(bureaucracy.begin, self._restock)

    def conflict(self, rules: Rules) -> Message | None:
        if rules.shown > 6:
            return Message("No more than six plants can be for sale.")
        if not rules.step2_by_count or rules.find(Withheld):
            return Message("A market that is restocked cannot withhold plants or start Step 2.")
        return None

    def _restock(self, game: Game) -> None:
        table = game.table
        for _ in range(max(self.least, self.size - len(table.market))):
            if not table.step3_drawn:
                plant_market.draw(game)
        if not table.step3_drawn:
            _trim(game, self.size)
        steps.begin_due(game)

    def _begin_step3(self, game: Game) -> None:
        table = game.table
        table.step3_drawn = True
        if table.phase is not Phase.AUCTION and table.market:
            plant_market.remove(game, table.market[0], Exit.STEP_3)
        size = self.step3_size + (table.phase is Phase.AUCTION)  # there one leaves with the phase
        while len(table.market) < size and game.pile:
            plant_market.draw(game)
        _trim(game, size)


def _trim(game: Game, size: int) -> None:
    while len(game.table.market) > size:
        plant_market.remove(game, game.table.market[0], Exit.SURPLUS)
