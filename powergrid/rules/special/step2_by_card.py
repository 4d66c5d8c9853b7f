"""The Step 3 card comes twice, and the first time it starts Step 2."""

from powergrid.message import Message
from powergrid.rules import plant_market, steps
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.events import Exit
from powergrid.rules.game import Game
from powergrid.rules.phases import auction
from powergrid.rules.plants import STEP_3_CARD
from powergrid.rules.ruleset import Rules
from powergrid.rules.table import Phase, Table

_REPLACED = 2


class Step2ByCard(SpecialRule, frozen=True):
    name = "step2_by_card"
    topic = "steps"
    needs_later_steps = True
    text = Message(
        "Cities do not start Step 2: the Step 3 card does, when it first appears. The pile is "
        "then shuffled with the card beneath it, and the two lowest plants are replaced."
    )

    def shape(self, rules: Rules) -> None:
        rules.step2_by_count = False
        rules.step3_card = _card_appears
        rules.round.add_before(auction.finish, _play_if_on_show)


def has_appeared(table: Table) -> bool:
    return bool(table.notes.get("step2_card"))


def is_awaited(table: Table) -> bool:
    """Whether the card, when it is next drawn, starts Step 2."""
    return table.rules.find(Step2ByCard) is not None and not has_appeared(table)


def _card_appears(game: Game) -> None:
    table = game.table
    if has_appeared(table):
        plant_market.step3_card_appears(game)
        return
    table.notes, table.step2_card_on_show = table.notes.having("step2_card", 1), True
    _shuffle(game, 0)
    if table.phase is not Phase.AUCTION:
        _play_if_on_show(game)


def _play_if_on_show(game: Game) -> None:
    table = game.table
    if not table.step2_card_on_show:
        return
    table.step2_card_on_show = False
    _shuffle(game, 1)
    plant_market.set_pile(game, (*game.pile, STEP_3_CARD))
    plant_market.draw(game)
    table.step2_due = True
    steps.bring_in_held_back(game)
    for _ in range(_REPLACED):
        plant_market.replace_lowest(game, Exit.STEP_2)


def _shuffle(game: Game, number: int) -> None:
    table, known = game.table, [*game.reshuffles, (), ()]
    known[number] = plant_market.shuffle(game, known[number], f"reshuffle {number}")
    game.reshuffles = tuple(known[: max(len(game.reshuffles), number + 1)])
    table.above, table.under = tuple(sorted(table.above + table.under)), ()
