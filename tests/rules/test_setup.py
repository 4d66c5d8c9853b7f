from collections import Counter

import pytest

from powergrid.rules import (
    PLANTS,
    STEP_3_CARD,
    Fuel,
    Fuels,
    Game,
    IllegalSetup,
    Kind,
    check_regions,
    deal,
    player_counts,
    rules_for,
)
from powergrid.rules import refusals as no
from tests.rules.positions import bundled, chain


def dealt(players, seed=0, name="germany"):
    board = bundled(name).board
    return deal(board, rules_for(board, players), seed)


@pytest.mark.parametrize(
    ("players", "regions", "removed", "plants", "step2", "end"),
    [
        (2, 3, 8, 4, 10, 21),
        (3, 3, 8, 3, 7, 17),
        (4, 4, 4, 3, 7, 17),
        (5, 5, 0, 3, 7, 15),
        (6, 5, 0, 3, 6, 14),
    ],
)
def test_the_number_of_players_sets_the_game_up(players, regions, removed, plants, step2, end):
    setup = dealt(players)
    assert len(setup.regions) == regions
    assert len(set(PLANTS) - {*setup.market, *setup.deck}) == removed
    rules = setup.rules
    assert (rules.plant_limit, rules.step2_cities, rules.end_cities) == (plants, step2, end)


def test_there_are_42_plants():
    assert sorted(PLANTS) == [*range(3, 41), 42, 44, 46, 50]
    assert Counter(plant.kind for plant in PLANTS.values()) == {
        Kind.COAL: 9,
        Kind.OIL: 8,
        Kind.GARBAGE: 6,
        Kind.URANIUM: 6,
        Kind.HYBRID: 5,
        Kind.ECO: 7,
        Kind.FUSION: 1,
    }


def test_everyone_starts_with_50_elektro():
    assert Game.start(dealt(4)).table.money == [50] * 4


def test_plants_3_to_6_are_for_sale_and_7_to_10_to_come():
    table = Game.start(dealt(4)).table
    assert (table.offer, table.market[4:]) == ((3, 4, 5, 6), (7, 8, 9, 10))


def test_plant_13_tops_the_pile_and_the_step_3_card_lies_at_the_bottom():
    decks = [dealt(2, seed).deck for seed in range(20)]
    assert {(deck[0], deck[-1]) for deck in decks} == {(13, STEP_3_CARD)}


def test_the_fuel_market_starts_at_1_3_7_and_14():
    table = Game.start(dealt(4)).table
    assert table.fuel_market == Fuels(24, 18, 6, 2)
    assert [table.fuel_price(Fuels.of(fuel)) for fuel in Fuel] == [1, 3, 7, 14]


def test_the_first_order_is_drawn_by_lot():
    assert len({dealt(3, seed).order for seed in range(60)}) == 6


def test_a_seed_fixes_the_deal():
    assert dealt(4, 7) == dealt(4, 7)
    assert dealt(4, 7).deck != dealt(4, 8).deck


@pytest.mark.parametrize("name", ["germany", "usa"])
@pytest.mark.parametrize("players", range(2, 7))
def test_regions_chosen_at_random_are_one_connected_block(name, players):
    choices = {dealt(players, seed, name).regions for seed in range(40)}
    assert len(choices) > 1
    assert all(len(bundled(name).board.islands(regions)) == 1 for regions in choices)


@pytest.mark.parametrize(
    ("regions", "why"),
    [
        ("abc", None),
        ("abd", no.RegionsApart()),
        ("ab", no.WrongRegionCount(3)),
        ("abb", no.WrongRegionCount(3)),
        ("abz", no.UnknownRegion("z")),
        ("bcd", no.TooFewCities(15, 17)),
    ],
)
def test_chosen_regions_must_be_a_block_in_which_the_game_can_end(regions, why):
    board = chain(7, 7, 7, 1)
    assert check_regions(board, rules_for(board, 3), regions) == why


def test_a_board_seats_only_the_counts_that_can_reach_the_end():
    board = chain(6, 6, 6)
    assert player_counts(board) == (3, 4, 5, 6)
    with pytest.raises(IllegalSetup):
        deal(board, rules_for(board, 2), 0)


def test_a_board_with_fewer_regions_than_asked_for_is_used_whole():
    board = chain(9, 9)
    assert deal(board, rules_for(board, 5), 0).regions == ("a", "b")


def test_a_board_may_set_its_own_numbers_for_all_counts_or_for_one():
    board = chain(7, 7, 7, end_cities=9, house_prices=(1, 2, 3), end_cities_2p=12)
    assert [rules_for(board, n).end_cities for n in (2, 3)] == [12, 9]
    assert rules_for(board, 2).house_prices == (1, 2, 3)
