"""How Steps 2 and 3 begin."""

from typing import TYPE_CHECKING

from powergrid.rules import plant_market
from powergrid.rules.events import Exit, StepBegan
from powergrid.rules.table import Table

if TYPE_CHECKING:
    from powergrid.rules.game import Game


def step2_is_due(table: Table) -> bool:
    """Whether Step 2 begins when this building phase ends."""
    if table.step > 1 or table.rules.last_step == 1:
        return False
    return table.most_cities >= table.rules.step2_cities or all(table.houses)


def begin_step2_if_due(game: "Game") -> None:
    if step2_is_due(game.table):
        _begin(game, 2)
        plant_market.replace_lowest(game, Exit.STEP_2)


def begin_step3_if_due(game: "Game") -> None:
    """Step 3 begins with the phase after the one in which its card was drawn."""
    if game.table.step3_drawn and game.table.step < 3:
        _begin(game, 3)


def _begin(game: "Game", step: int) -> None:
    game.table.step = step
    if game.events is not None:
        game.events.append(StepBegan(step))
