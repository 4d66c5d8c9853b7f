"""How Steps 2 and 3 begin."""

from powergrid.rules import plant_market
from powergrid.rules.events import Exit, StepBegan
from powergrid.rules.game import Game
from powergrid.rules.sites import is_board_full
from powergrid.rules.table import Ask, Table


def step2_is_due(table: Table) -> bool:
    """Whether Step 2 begins when this building phase ends."""
    rules = table.rules
    if table.step > 1 or rules.last_step == 1:
        return False
    if not rules.step2_by_count:
        return table.step2_due
    return table.most_cities >= rules.step2_cities or is_board_full(table)


def coming_step(table: Table) -> int:
    """The Step in which the next refill will be made, as far as that is settled."""
    if table.ask is Ask.POWER or table.over:
        return table.step
    if table.step3_drawn:
        return 3
    return 2 if step2_is_due(table) else table.step


def building_step(table: Table) -> int:
    """The Step in which the next houses will be built, as far as that is settled."""
    if table.ask is Ask.BUILD:
        return table.step
    if table.step3_drawn:
        return 3
    return max(table.step, 2) if table.step2_due or table.step2_card_on_show else table.step


def begin_step2_by_count(game: Game) -> None:
    if game.table.rules.step2_by_count and step2_is_due(game.table):
        begin(game, 2)
        bring_in_held_back(game)
        plant_market.replace_lowest(game, Exit.STEP_2)


def bring_in_held_back(game: Game) -> None:
    """If the Step 3 card came first, they stay out."""
    table, deck = game.table, game.table.rules.deck
    plants = tuple(plant for plant in deck.held_back if plant not in deck.without)
    if plants and not table.step3_drawn:
        table.above = plants + table.above
        plant_market.set_pile(game, plants + game.pile)


def begin_due(game: Game) -> None:
    """A Step that a card has set off begins with the next phase."""
    table = game.table
    if table.step2_due and table.step < 2:
        begin(game, 2)
    if table.step3_drawn and table.step < 3:
        begin(game, 3)


def begin(game: Game, step: int) -> None:
    game.table.step = step
    game.tell(StepBegan(step))
