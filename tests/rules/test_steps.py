"""Each way in which a Step begins."""

import pytest

from powergrid.rules import STEP_3_CARD, Ask, Build, Fuels, Offer, check
from powergrid.rules import refusals as no
from powergrid.rules.events import Exit, StepBegan
from tests.rules.positions import (
    buy_plant,
    chain,
    departures,
    finish_phase,
    play,
    position,
    refusal,
    towns,
)

UNDER = (38, 39, 40, 42, 44, 46)
NEXT_IS_STEP_3 = {"pile": (STEP_3_CARD, *UNDER), "under": UNDER, "fuel_market": Fuels()}
COAL_REFILL = {1: 4, 2: 5, 3: 3}


def steps(events):
    return [event.step for event in events if isinstance(event, StepBegan)]


@pytest.mark.parametrize(("players", "cities"), [(2, 10), (3, 7), (4, 7), (5, 7), (6, 6)])
def test_step_2_begins_after_the_building_phase_that_reaches_its_count(players, cities):
    assert steps(finish_phase(position(Ask.BUILD, players, cities=towns(cities - 1)))) == []
    assert steps(finish_phase(position(Ask.BUILD, players, cities=towns(cities)))) == [2]


def test_those_yet_to_build_still_build_under_step_1():
    game = position(Ask.BUILD, cities={0: towns(6), 1: towns(1, 20)}, money={0: 999, 1: 999})
    play(game, Build(towns(1, 6)))
    assert refusal(game, Build(towns(1))) == no.CityFull(towns(1)[0], 1)


def test_step_2_replaces_the_lowest_plant_once():
    game = position(Ask.BUILD, cities=towns(7))
    assert departures(finish_phase(game)) == [(23, Exit.STEP_2)]
    assert len(game.table.market) == 8
    assert departures(finish_phase(position(Ask.BUILD, step=2, cities=towns(7)))) == []


def test_the_round_in_which_step_2_begins_has_its_refill():
    game = position(Ask.BUILD, cities=towns(7), fuel_market=Fuels())
    finish_phase(game)
    finish_phase(game)
    assert game.table.fuel_market.coal == COAL_REFILL[2]


def test_step_2_also_begins_when_every_city_in_play_is_taken():
    game = position(Ask.BUILD, board=chain(3), cities={0: ("0", "1"), 1: ("2",)})
    assert steps(finish_phase(game)) == [2]


def test_drawn_in_the_auction_the_step_3_card_counts_as_the_highest_plant():
    game = position(Ask.AUCTION, step=2, **NEXT_IS_STEP_3)
    buy_plant(game, 23)
    assert (game.table.step, game.table.offer, len(game.table.market)) == (2, (24, 26, 27, 28), 7)


def test_drawn_in_the_auction_it_leaves_with_the_lowest_plant_when_the_phase_ends():
    game = position(Ask.AUCTION, step=2, **NEXT_IS_STEP_3)
    buy_plant(game, 23)
    assert departures(finish_phase(game)) == [(24, Exit.STEP_3)]
    assert (game.table.step, game.table.ask, len(game.table.market)) == (3, Ask.BUY, 6)


def test_a_later_sale_in_that_auction_draws_from_the_shuffled_pile():
    game = position(Ask.AUCTION, step=2, **NEXT_IS_STEP_3)
    game.step3_deck = UNDER[::-1]
    buy_plant(game, 23)
    buy_plant(game, 24)
    assert game.table.market[-1] == 46


def test_the_no_sale_replacement_may_draw_the_step_3_card():
    game = position(Ask.AUCTION, step=2, **NEXT_IS_STEP_3)
    assert departures(finish_phase(game)) == [(23, Exit.NO_SALE), (24, Exit.STEP_3)]
    assert (game.table.step, len(game.table.market)) == (3, 6)


def obsoleting(step, cities):
    """Seat 0 builds the city that makes the lowest plant obsolete, and the Step 3 card comes."""
    market = (cities, 24, 26, 27, 28, 30, 31, 32)
    owned = {0: towns(cities - 1), 1: towns(1, 20), 2: towns(1, 21)}
    game = position(Ask.BUILD, step=step, cities=owned, money=999, market=market, **NEXT_IS_STEP_3)
    return game, play(game, Build(towns(1, cities - 1)))


def test_drawn_in_building_it_leaves_at_once_with_the_lowest_plant():
    game, events = obsoleting(step=2, cities=11)
    assert departures(events) == [(11, Exit.OBSOLETE), (24, Exit.STEP_3)]
    assert (game.table.step, len(game.table.market)) == (2, 6)


def test_drawn_in_building_that_rounds_refill_is_step_3s():
    game, _ = obsoleting(step=2, cities=11)
    assert steps(finish_phase(game)) == [3]
    finish_phase(game)
    assert game.table.fuel_market.coal == COAL_REFILL[3]


def test_the_step_2_replacement_may_draw_it_which_makes_both_changes():
    game = position(Ask.BUILD, cities=towns(7), **NEXT_IS_STEP_3)
    events = finish_phase(game)
    assert departures(events) == [(23, Exit.STEP_2), (24, Exit.STEP_3)]
    assert (steps(events), len(game.table.market)) == ([2, 3], 6)
    finish_phase(game)
    assert game.table.fuel_market.coal == COAL_REFILL[3]


@pytest.mark.parametrize("step", [1, 2])
def test_drawn_in_bureaucracy_that_rounds_refill_is_still_the_old_steps(step):
    game = position(Ask.POWER, step=step, **NEXT_IS_STEP_3)
    assert departures(finish_phase(game)) == [(32, Exit.UNDER_PILE), (23, Exit.STEP_3)]
    assert (game.table.step, len(game.table.market)) == (3, 6)
    assert game.table.fuel_market.coal == COAL_REFILL[step]


def test_when_step_3_begins_in_step_1_step_2_never_happens():
    game = position(Ask.AUCTION, cities=towns(6), money=999, **NEXT_IS_STEP_3)
    events = finish_phase(game) + finish_phase(game)
    events += play(game, Build(towns(1, 6))) + finish_phase(game)
    assert steps(events) == [3]
    assert Exit.STEP_2 not in dict(departures(events)).values()


def test_unless_both_are_set_off_in_one_building_phase():
    game, _ = obsoleting(step=1, cities=7)
    events = finish_phase(game)
    assert (steps(events), departures(events)) == ([2, 3], [(26, Exit.STEP_2)])
    assert len(game.table.market) == 6


def test_in_step_3_all_six_plants_are_for_sale():
    game = position(Ask.AUCTION, step=3, market=(23, 24, 26, 27, 28, 30))
    assert check(game.table, Offer(30, 30)) is None


def shuffled(seed, planned=()):
    game = position(Ask.AUCTION, step=2, **NEXT_IS_STEP_3)
    game.seed, game.step3_deck = seed, planned
    buy_plant(game, 23)
    return game.pile


def test_the_plants_put_under_the_pile_come_back_shuffled():
    piles = {shuffled(seed) for seed in range(5)}
    assert len(piles) == 5
    assert {tuple(sorted(pile)) for pile in piles} == {UNDER}


def test_a_recorded_shuffle_is_followed_only_if_it_holds_the_plants_of_the_pile():
    assert shuffled(1, UNDER[::-1]) == UNDER[::-1]
    assert shuffled(1, UNDER[1:]) == shuffled(1)


def test_the_shuffle_of_a_seed_never_changes_as_saved_games_depend_on_it():
    assert shuffled(0) == (44, 39, 42, 46, 40, 38)
