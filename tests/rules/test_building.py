"""Phase 4."""

import pytest

from powergrid.rules import Ask, Board, Build, City, Link, check
from powergrid.rules import refusals as no
from powergrid.rules.events import Exit
from tests.rules.positions import (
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

A, B = ("Essen", "Münster"), ("Düsseldorf", "Köln")


def building(players=3, **given):
    return position(Ask.BUILD, players, **given)


@pytest.mark.parametrize(
    ("builder", "rival", "step", "cities", "price"),
    [
        (A, B, 1, ["Duisburg"], 10),
        (A, B, 1, ["Dortmund"], 10 + 2),
        (A, B, 1, ["Aachen"], 10 + 9 + 2),
        (B, A, 1, ["Duisburg"], 10 + 2),
        (A, B, 2, ["Düsseldorf"], 15 + 2),
        (A, B, 2, ["Köln"], 15 + 2 + 4),
        (A, B, 2, ["Düsseldorf", "Köln"], 17 + 19),
    ],
)
def test_the_rulebooks_ruhr_connections(builder, rival, step, cities, price):
    assert cost(building(cities={0: builder, 1: rival}, step=step), Build(tuple(cities))) == price


def test_cities_are_paid_in_the_order_given():
    assert cost(building(cities={0: A, 1: B}, step=2), Build(("Köln", "Düsseldorf"))) == 21 + 17


def test_building_goes_in_reverse_order():
    game = position(Ask.BUY, order=(1, 2, 0))
    finish_phase(game)
    assert (game.table.ask, game.table.waiting) == (Ask.BUILD, (0, 2, 1))


def test_a_first_city_costs_only_its_slot_in_any_round():
    assert cost(building(round=5, cities={1: A}), Build(("Passau",))) == 10


def test_a_first_city_must_be_empty():
    game = building(step=2, cities={1: A})
    assert refusal(game, Build(("Essen",))) == no.FirstCityTaken("Essen")
    assert cost(game, Build(("Duisburg", "Essen"))) == 10 + 15


def test_where_no_city_is_empty_a_first_city_may_be_any_with_a_free_slot():
    assert cost(building(board=chain(2), step=2, cities={1: ("0", "1")}), Build(("1",))) == 15


@pytest.mark.parametrize(("step", "price"), [(1, 10), (2, 15), (3, 20)])
def test_a_city_holds_as_many_players_as_the_step(step, price):
    rivals = dict.fromkeys(range(2, 1 + step), ("Essen",))
    game = building(4, step=step, cities={0: ("Duisburg",), 1: ("Köln",), **rivals})
    assert cost(game, Build(("Essen",))) == price
    play(game, Build(("Essen",)))
    assert refusal(game, Build(("Essen",))) == no.CityFull("Essen", step)


def test_the_lowest_free_slot_is_taken_in_any_step():
    assert cost(building(step=3, cities=A), Build(("Duisburg",))) == 10


def test_nobody_builds_twice_in_one_city():
    game = building(step=3, cities=A)
    assert refusal(game, Build(("Essen",))) == no.AlreadyThere("Essen")
    assert refusal(game, Build(("Köln", "Köln"))) == no.AlreadyThere("Köln")


def test_cities_outside_the_regions_in_play_are_closed():
    game = building(regions=("west", "southwest", "east"))
    assert refusal(game, Build(("Kiel",))) == no.OutOfPlay("Kiel")
    assert refusal(game, Build(("Atlantis",))) == no.UnknownCity("Atlantis")


@pytest.mark.parametrize(("regions", "price"), [(("in",), 19), (("in", "out"), 12)])
def test_paths_stay_inside_the_regions_in_play(regions, price):
    cities = (City("a", "in"), City("b", "in"), City("c", "out"))
    links = (Link("a", "b", 9), Link("a", "c", 1), Link("c", "b", 1))
    game = building(board=Board("", ("in", "out"), cities, links), regions=regions, cities=("a",))
    assert cost(game, Build(("b",))) == price


def test_a_turn_that_costs_too_much_builds_nothing():
    game = building(cities=A, money=21)
    assert refusal(game, Build(("Duisburg", "Dortmund"))) == no.CannotAfford(1)


def test_a_network_ends_at_21_cities():
    game = building(cities=towns(20), money=999)
    assert check(game.table, Build(towns(1, 20))) is None
    assert refusal(game, Build(towns(2, 20))) == no.TooManyCities(21)


def test_a_network_may_reach_a_maps_higher_end_count():
    game = building(board=chain(30, end_cities=25), money=999)
    assert refusal(game, Build(tuple(map(str, range(26))))) == no.TooManyCities(25)


def test_a_plant_no_higher_than_the_leaders_city_count_leaves_at_once():
    game = building(cities=towns(5), market=(6, 7, 23, 24), money=99, plants=(3, 4, 5))
    assert departures(play(game, Build(towns(1, 5)))) == [(6, Exit.OBSOLETE)]
    assert (game.table.market, game.table.plants[0]) == ((7, 23, 24, 34), (3, 4, 5))


def test_an_obsolete_replacement_leaves_as_well():
    game = position(Ask.AUCTION, cities={2: towns(12)}, pile=(11, 12, 13, 14))
    assert departures(buy_plant(game, 23)) == [(11, Exit.OBSOLETE), (12, Exit.OBSOLETE)]
    assert game.table.market[0] == 13
