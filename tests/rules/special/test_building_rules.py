from msgspec.structs import replace

from powergrid.planning import cheapest_build, cheapest_cities, cheapest_order
from powergrid.rules import Ask, Build, Game, check_regions, deal, rules_for
from powergrid.rules import refusals as no
from tests.rules.positions import chain, cost, finish_phase, in_cities, play, position, refusal


def building(board, **given):
    return position(Ask.BUILD, board=board, **given)


def apart(board, *ends):
    """Without the links that begin in these cities."""
    return replace(board, links=tuple(link for link in board.links if link.a not in ends))


ISLANDS = apart(chain(10, 2, 8, island_fee=20), "9")
STARTS = in_cities(
    chain(20, second_network=True, start=False),
    start=dict.fromkeys(("0", "9", "19"), True),
    open={"0": "2,2,3"},
)


def test_a_city_has_its_own_slots_and_opens_them_by_its_own_steps():
    board = in_cities(chain(20), slots={"1": "15,20"}, open={"1": "0,1,2"})
    assert refusal(building(board, cities="0"), Build(("1",))) == no.CityClosed("1", 1)
    assert cost(building(board, cities="0"), Build(("2",))) == 10 + 2
    assert cost(building(board, cities="0", step=2), Build(("1",))) == 15 + 1


def test_a_city_with_one_slot_is_full_in_every_step():
    game = building(in_cities(chain(20), slots={"1": 0}), cities={0: "0", 1: "1"}, step=3)
    assert refusal(game, Build(("1",))) == no.CityFull("1", 3)


def test_step_2_begins_when_every_slot_open_in_step_1_is_taken():
    game = building(in_cities(chain(3), open={"2": "0,1,2"}), cities={0: "0", 1: "1"})
    finish_phase(game)
    assert game.table.step == 2


def test_a_network_cannot_begin_in_a_city_that_is_no_start():
    game = building(in_cities(chain(20), start={"0": False}))
    assert refusal(game, Build(("0", "1"))) == no.NotAStart("0")
    assert cost(game, Build(("1", "0"))) == 21


def test_a_way_pays_the_toll_of_each_city_that_it_enters_but_a_first_city_pays_none():
    game = building(in_cities(chain(20), toll={"0": 30, "1": 9, "2": 8}))
    assert cost(game, Build(("0",))) == 10
    assert cost(game, Build(("0", "2"))) == 10 + (1 + 9 + 1 + 8) + 10
    assert cheapest_cities(game.table, 0, 2, including=["1", "0"]) == ("0", "1")


def test_a_way_costs_at_most_the_cap_also_where_there_is_none():
    game = building(apart(chain(20, link_cap=5), "17"), cities="0")
    assert [cost(game, Build((city,))) for city in ("4", "12", "19")] == [14, 15, 15]
    assert [game.table.area.route("0", city) for city in ("2", "12")] == [("0", "1", "2"), ()]


def test_with_a_cap_the_regions_need_not_touch():
    for rules, refused in ({}, no.RegionsApart()), ({"link_cap": 20}, None):
        board = chain(9, 9, 9, regions_in_play=2, **rules)
        assert check_regions(board, rules_for(board, 3), "ac") == refused


def test_a_first_city_on_another_island_must_be_empty_and_costs_the_fee_once():
    game = building(ISLANDS, cities={0: "0", 1: ("11",)}, step=2, money=99)
    assert refusal(game, Build(("11",))) == no.IslandCityTaken("11")
    assert cost(game, Build(("10", "11"))) == (10 + 20) + (15 + 1)


def test_where_the_other_island_has_no_empty_city_any_free_slot_will_do():
    game = building(ISLANDS, regions=("a", "b"), cities={0: "0", 1: ("10", "11")}, step=2)
    assert cost(game, Build(("11",))) == 15 + 20


def test_regions_form_one_block_on_each_island():
    board = apart(chain(9, 9, 9, 9, island_fee=20), "8")
    assert check_regions(board, rules_for(board, 3), "acd") is None
    assert check_regions(board, rules_for(board, 3), "abd") == no.RegionsApart()


def test_with_a_second_network_a_starting_city_need_not_be_empty():
    assert cost(building(STARTS, cities={1: "0"}), Build(("0",))) == 15


def test_the_second_network_costs_its_slot_alone_and_is_begun_once():
    game = building(STARTS, cities="0", money=99)
    assert cost(game, Build(("9", "10"), "9")) == 10 + 11
    assert refusal(game, Build(("5",), "5")) == no.NotAStart("5")
    play(game, Build(("9",), "9"))
    game.table.waiting = (0,)
    assert refusal(game, Build(("19",), "19")) == no.NoSecondNetwork()


def test_paying_the_way_keeps_the_right_to_a_second_network():
    game = building(STARTS, cities="0", money=99)
    assert cost(game, Build(("9", "19"), "19")) == 19 + 10
    assert cheapest_build(game.table, 0, 1).new_network in ("9", "19")


def test_in_round_1_only_the_two_starts_may_be_built():
    game = building(STARTS, round=1)
    assert refusal(game, Build(("0", "1"))) == refusal(game, Build(("0", "9"))) == no.OnlyStarts()
    assert refusal(game, Build(("0",), "0")) == no.NoSecondNetwork()
    play(game, Build(("0", "9"), "9"), Build(("19", "0"), "0"), Build())
    assert game.table.step == 1


def test_the_end_count_may_be_kept_within_the_area():
    board = chain(6, 6, 7, end_within_area=True)
    assert Game.start(deal(board, rules_for(board, 2), 0)).table.rules.end_cities == 19


def test_the_planner_begins_in_the_city_whose_toll_is_highest():
    table = building(in_cities(chain(20), toll={"0": 2, "1": 9})).table
    assert [(leg.city, leg.links) for leg in cheapest_order(table, 0, "01")] == [("1", 0), ("0", 3)]
