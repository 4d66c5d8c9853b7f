"""Drawing plants and taking them off the market: the only rules that touch the hidden pile."""

from random import Random

from powergrid.rules.events import Drawn, Exit, PlantLeft
from powergrid.rules.game import Game
from powergrid.rules.plants import STEP_3_CARD
from powergrid.rules.table import Phase, Table


def draw(game: Game) -> None:
    """Replace one plant, and then whatever may not stay on the market."""
    turn_up(game)
    tidy(game)


def tidy(game: Game) -> None:
    for hook in game.table.rules.hooks.tidy_market:
        hook(game)


def turn_up(game: Game) -> None:
    """Put the top card on show, and no more."""
    if not game.pile:
        return
    table = game.table
    card = game.top_card()
    set_pile(game, game.pile[1:])
    if game.events is not None:
        game.events.append(Drawn(card))
    if card == STEP_3_CARD:
        table.rules.step3_card(game)
        return
    if card in table.under:
        table.under = without(table.under, card)
    elif card in table.above:
        table.above = without(table.above, card)
    table.market = tuple(sorted((*table.market, card)))
    for hook in table.rules.hooks.turned_up:
        hook(game, card)


def take_off(table: Table, plant: int) -> None:
    """A plant leaves the market, wherever it goes."""
    table.market = without(table.market, plant)
    if plant == table.discount:
        table.discount = None


def remove(game: Game, plant: int, why: Exit) -> None:
    """A plant on show leaves the game."""
    take_off(game.table, plant)
    game.table.gone += (plant,)
    if game.events is not None:
        game.events.append(PlantLeft(plant, why))


def put_under(game: Game, plant: int, why: Exit) -> None:
    take_off(game.table, plant)
    game.table.under += (plant,)
    set_pile(game, (*game.pile, plant))
    if game.events is not None:
        game.events.append(PlantLeft(plant, why))


def replace_lowest(game: Game, why: Exit) -> None:
    if game.table.market:
        remove(game, game.table.market[0], why)
        draw(game)


def put_highest_under(game: Game) -> None:
    """If every plant on show is of a kind that is spared, the highest goes all the same."""
    market, rules = game.table.market, game.table.rules
    if not market:
        return
    plant = market[-1]
    if rules.spared:
        plant = max((p for p in market if rules.cards[p].kind not in rules.spared), default=plant)
    put_under(game, plant, Exit.UNDER_PILE)
    for _ in range(1 + sum([hook(game) for hook in rules.hooks.gone_under])):
        draw(game)


def step3_card_appears(game: Game) -> None:
    game.table.step3_drawn = True
    game.step3_deck = shuffle(game, game.step3_deck, "step 3")
    if game.table.phase is not Phase.AUCTION:  # there it stays on show until the phase ends
        discard_step3_card(game)


def discard_step3_card(game: Game) -> None:
    """The Step 3 card leaves with the lowest plant, and neither is replaced."""
    table = game.table
    if table.step == 1 and not table.step2_due and table.rules.skipped_step2_replaces:
        replace_lowest(game, Exit.STEP_2)
    if table.market:
        remove(game, table.market[0], Exit.STEP_3)


def shuffle(game: Game, planned: tuple[int, ...], occasion: str) -> tuple[int, ...]:
    """Shuffle the pile, as planned if the plan holds its plants. Returns how it fell."""
    plants = sorted(game.pile)
    if sorted(planned) != plants:
        Random(f"{occasion} {game.seed}").shuffle(plants)
        planned = tuple(plants)
    set_pile(game, planned)
    return planned


def set_pile(game: Game, pile: tuple[int, ...]) -> None:
    game.pile = pile
    game.table.pile = len(pile)
    game.table.top = game.table.rules.deck.back_of(pile)


def cards_above_step3(table: Table) -> int:
    """The draws until the Step 3 card is turned up, that one included, as far as anyone knows."""
    if table.step3_drawn or table.step2_card_on_show:
        return 0
    return max(0, table.pile - len(table.under) - table.rules.deck.beneath)


def still_held_back(table: Table) -> tuple[int, ...]:
    """The plants that Step 2 will put on the pile."""
    deck = table.rules.deck
    if table.step > 1 or table.step2_due or table.step3_drawn:
        return ()
    return tuple(plant for plant in deck.held_back if plant not in deck.without)


def without(items: tuple[int, ...], item: int) -> tuple[int, ...]:
    i = items.index(item)
    return items[:i] + items[i + 1 :]
