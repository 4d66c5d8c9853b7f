"""Drawing plants and taking them off the market: the only rules that touch the hidden pile."""

from random import Random
from typing import TYPE_CHECKING, Literal

from powergrid.rules.events import Drawn, Exit, PlantLeft
from powergrid.rules.plants import HIGHEST_LOW_PLANT, STEP_3_CARD
from powergrid.rules.ruleset import Rules
from powergrid.rules.table import Phase

if TYPE_CHECKING:
    from powergrid.rules.game import Game


def draw(game: "Game") -> None:
    """Replace one plant, and then whatever may not stay on the market."""
    _turn_up(game)
    clear_obsolete(game)


def replace_lowest(game: "Game", why: Exit) -> None:
    if game.table.market:
        remove(game, game.table.market[0], why)
        draw(game)


def put_highest_under(game: "Game") -> None:
    table = game.table
    if not table.market:
        return
    plant = table.market[-1]
    table.market = table.market[:-1]
    table.under += (plant,)
    _set_pile(game, (*game.pile, plant))
    if game.events is not None:
        game.events.append(PlantLeft(plant, Exit.UNDER_PILE))
    draw(game)


def clear_obsolete(game: "Game") -> None:
    table = game.table
    if table.rules.obsolete_plants_leave:
        cities = table.most_cities
        while table.market and table.market[0] <= cities:
            remove(game, table.market[0], Exit.OBSOLETE)
            _turn_up(game)


def discard_step3_card(game: "Game") -> None:
    """The Step 3 card leaves with the lowest plant, and neither is replaced."""
    table = game.table
    if table.step == 1 and table.rules.skipped_step2_replaces:
        replace_lowest(game, Exit.STEP_2)
    if table.market:
        remove(game, table.market[0], Exit.STEP_3)


def remove(game: "Game", plant: int, why: Exit) -> None:
    table = game.table
    table.market = without(table.market, plant)
    table.gone += (plant,)
    if game.events is not None:
        game.events.append(PlantLeft(plant, why))


def without(items: tuple[int, ...], item: int) -> tuple[int, ...]:
    i = items.index(item)
    return items[:i] + items[i + 1 :]


def card_back(rules: Rules, pile: tuple[int, ...]) -> Literal["low", "high"] | None:
    if rules.top_plant is not None or not pile:
        return None
    return "low" if pile[0] <= HIGHEST_LOW_PLANT else "high"


def _turn_up(game: "Game") -> None:
    if not game.pile:
        return
    table = game.table
    card = game.pile[0]
    _set_pile(game, game.pile[1:])
    if game.events is not None:
        game.events.append(Drawn(card))
    if card == STEP_3_CARD:
        table.step3_drawn = True
        _set_pile(game, _shuffled(game))
        if table.phase is not Phase.AUCTION:  # there it stays on show until the phase ends
            discard_step3_card(game)
        return
    if card in table.under:
        table.under = without(table.under, card)
    table.market = tuple(sorted((*table.market, card)))
    if table.discount is not None and card < table.discount:
        table.discount = None
        remove(game, card, Exit.BELOW_DISCOUNT)
        _turn_up(game)


def _shuffled(game: "Game") -> tuple[int, ...]:
    plants = sorted(game.pile)
    if sorted(game.step3_deck) != plants:
        Random(f"step 3 {game.seed}").shuffle(plants)
        game.step3_deck = tuple(plants)
    return game.step3_deck


def _set_pile(game: "Game", pile: tuple[int, ...]) -> None:
    game.pile = pile
    game.table.pile = len(pile)
    game.table.top = card_back(game.table.rules, pile)
