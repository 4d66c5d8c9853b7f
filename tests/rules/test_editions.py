"""How the first game and Recharged differ from the classic rules."""

import pytest

from powergrid.rules import (
    PLANTS,
    STEP_3_CARD,
    Ask,
    Build,
    Buy,
    Fuel,
    Fuels,
    Game,
    Offer,
    deal,
    rules_for,
)
from powergrid.rules import refusals as no
from powergrid.rules.events import Exit
from tests.rules.positions import (
    bundled,
    buy_plant,
    chain,
    cost,
    departures,
    finish_phase,
    play,
    position,
    refusal,
    towns,
)


def dealt(rules, players, seed=0):
    board = bundled("usa").board
    return deal(board, rules_for(board, players, rules), seed)


def recharged(ask=Ask.AUCTION, **given):
    return position(ask, rules="recharged", **given)


def test_the_first_game_has_no_step_3_card():
    assert STEP_3_CARD not in dealt("beginner", 4).deck


def test_the_first_game_stays_in_step_1():
    game = position(Ask.BUILD, 6, "beginner", cities=towns(6))
    finish_phase(game)
    assert (game.table.step, game.table.ask) == (1, Ask.POWER)


def test_in_the_first_game_nobody_builds_more_than_seven_cities():
    game = position(Ask.BUILD, rules="beginner", cities=towns(6), money=999)
    assert refusal(game, Build(towns(2, 6))) == no.TooManyCities(7)


@pytest.mark.parametrize("players", range(2, 7))
def test_the_first_game_ends_at_seven_cities(players):
    game = position(Ask.BUILD, players, "beginner", cities=towns(7))
    finish_phase(game)
    assert game.table.over


def test_the_first_game_also_ends_when_every_city_is_taken():
    game = position(Ask.BUILD, rules="beginner", board=chain(3), cities={0: "01", 1: "2"})
    finish_phase(game)
    assert game.table.over


def test_recharged_deals_its_market_and_top_card_from_plants_3_to_15():
    setups = [dealt("recharged", 4, seed) for seed in range(20)]
    assert {p for setup in setups for p in (*setup.market, setup.deck[0])} == set(range(3, 16))
    assert {setup.deck[-1] for setup in setups} == {STEP_3_CARD}


@pytest.mark.parametrize(("players", "low", "high"), [(3, 2, 6), (4, 1, 3), (5, 0, 0), (6, 0, 0)])
def test_recharged_removes_low_and_high_plants(players, low, high):
    setup = dealt("recharged", players)
    removed = set(PLANTS) - {*setup.market, *setup.deck}
    assert (sum(p <= 15 for p in removed), sum(p > 15 for p in removed)) == (low, high)


def test_the_back_of_the_top_card_shows_only_in_recharged():
    assert [recharged(pile=(top,)).table.top for top in (15, 16)] == ["low", "high"]
    assert position(Ask.AUCTION).table.top is None


def test_recharged_starts_with_9_garbage():
    assert Game.start(dealt("recharged", 3)).table.fuel_market == (24, 18, 9, 2)


def test_the_lowest_plant_alone_may_be_offered_for_1():
    assert cost(recharged(waiting=(0,)), Offer(23, 1)) == 1
    assert refusal(recharged(), Offer(24, 1)) == no.BidTooLow(24)


@pytest.mark.parametrize("rules", ["classic", "beginner"])
def test_the_discount_never_appears_in_other_editions(rules):
    assert refusal(position(Ask.AUCTION, rules=rules), Offer(23, 1)) == no.BidTooLow(23)


def test_buying_the_discounted_plant_ends_the_discount_before_the_draw():
    game = recharged(pile=(11, 12))
    assert departures(buy_plant(game, 23)) == []
    assert (game.table.discount, game.table.market[0]) == (None, 11)


def test_the_first_lower_replacement_leaves_and_ends_the_discount():
    game = recharged(pile=(11, 12, 13))
    assert departures(buy_plant(game, 24)) == [(11, Exit.BELOW_DISCOUNT)]
    assert (game.table.discount, game.table.market[:2]) == (None, (12, 23))


def test_a_plant_still_discounted_is_replaced_even_by_a_lower_one():
    game = recharged(pile=(50, 11, 12))
    buy_plant(game, 24)
    assert departures(finish_phase(game)) == [(23, Exit.DISCOUNT_UNSOLD)]
    assert game.table.market[0] == 11


def test_recharged_has_no_no_sale_rule():
    assert departures(finish_phase(recharged())) == [(23, Exit.DISCOUNT_UNSOLD)]


def test_the_discounted_plant_leaves_before_a_step_3_card_on_show():
    game = recharged(step=2, pile=(STEP_3_CARD, 11))
    buy_plant(game, 24)
    assert departures(finish_phase(game)) == [(23, Exit.DISCOUNT_UNSOLD), (11, Exit.STEP_3)]


def test_in_recharged_no_plant_is_obsolete():
    game = recharged(Ask.BUILD, cities=towns(3), market=(3, 4, 5, 6), money=999)
    assert departures(play(game, Build(towns(1, 3)))) == []


def test_when_step_3_begins_in_step_1_recharged_still_makes_step_2s_replacement():
    game = recharged(Ask.POWER, pile=(STEP_3_CARD,))
    left = [(32, Exit.UNDER_PILE), (23, Exit.STEP_2), (24, Exit.STEP_3)]
    assert departures(finish_phase(game)) == left
    assert game.table.market == (26, 27, 28, 30, 31, 32)


def test_in_the_usa_coal_from_the_supply_sells_at_8_once_the_market_has_none():
    game = recharged(Ask.BUY, board="usa", plants=(8,), fuel_market=Fuels(coal=1))
    play(game, Buy(Fuels(coal=3)))
    assert (game.table.money[0], game.table.fuel_market.coal) == (50 - 3 * 8, 0)


def test_the_coal_store_holds_only_the_supply():
    held = {1: Fuels(coal=12), 2: Fuels(coal=10)}
    game = recharged(Ask.BUY, board="usa", plants=(8,), fuel=held, fuel_market=Fuels())
    assert refusal(game, Buy(Fuels(coal=3))) == no.SoldOut(Fuel.COAL, 2)


def test_the_classic_usa_has_no_coal_store():
    game = position(Ask.BUY, board="usa", plants=(8,), fuel_market=Fuels())
    assert refusal(game, Buy(Fuels(coal=1))) == no.SoldOut(Fuel.COAL, 0)


@pytest.mark.parametrize(
    ("rules", "board", "refill"),
    [
        ("recharged", "germany-recharged", 0),
        ("classic", "germany-recharged", 1),
        ("recharged", "germany", 1),
    ],
)
def test_on_rechargeds_germany_buying_plant_39_ends_the_uranium(rules, board, refill):
    game = position(Ask.AUCTION, 3, rules, board, market=(39, 40, 42, 44))
    buy_plant(game, 39)
    while game.table.round == 2:
        finish_phase(game)
    assert game.table.fuel_market.uranium == 2 + refill
