import pytest

from powergrid.rules import Ask, Build, Fuels, Power
from powergrid.rules import refusals as no
from powergrid.rules.scoring import settled
from powergrid.rules.special.mines import exported, ore_price
from tests.rules.positions import chain, finish_phase, play, position, refusal, towns

MINES = {"mine_11": 2, "mine_23": 3, "mine_34": 5, "mine_demand": "2,2,4"}
MINERS = {0: (11,), 1: (23, 34)}


def test_the_order_may_be_set_after_the_auction_and_not_before_it():
    game = position(Ask.POWER, house={"order_after_auction": True}, cities={2: towns(2)})
    finish_phase(game)
    assert game.table.order == (0, 1, 2)
    finish_phase(game)
    assert game.table.order == (2, 0, 1)


def test_full_output_leaves_only_the_choice_of_how():
    given = {"plants": (4, 10, 13), "fuel": Fuels(coal=4), "cities": towns(2)}
    game = position(Ask.POWER, house={"full_output": True}, **given)
    assert refusal(game, Power((13,))) == no.MustPowerMost(2)
    play(game.copy(), Power((10,), Fuels(coal=2)))
    play(game, Power((4, 13), Fuels(coal=2)))


@pytest.mark.parametrize(("built", "earned"), [(3, [22, 10]), (4, [22 - 3 * 4, 10])])
def test_a_blackout_fines_every_city_owned(built, earned):
    game = position(Ask.BUILD, board=chain(20, blackout="1,3"), plants=(13,))
    play(game, Build(tuple("0123"[:built])), Build(), Build())
    before = game.table.money[:]
    play(game, Power(), Power(), Power((13,)))
    assert [game.table.money[seat] - before[seat] for seat in (0, 1)] == earned


def test_a_blackout_takes_no_more_than_the_payout_and_lasts_one_round():
    game = position(Ask.POWER, house={"blackout": "1,3"}, cities=towns(5), built=4)
    finish_phase(game)
    assert (game.table.money, game.table.built) == ([50, 60, 60], 0)


@pytest.mark.parametrize(("built", "money"), [(3, [50, 50, 50]), (4, [50 + 33 - 6, 60, 60])])
def test_only_a_blackout_brings_a_last_payout(built, money):
    board = chain(20, blackout="1,3", end_cities=2)
    game = position(Ask.BUILD, board=board, cities="01", plants=(18,), built=built)
    finish_phase(game)
    assert list(game.result.money) == money


def test_the_export_price_rises_by_one_for_two_tokens():
    assert [ore_price(tokens) for tokens in range(13)] == [7, 7, 6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 0]


def test_mines_earn_nothing_while_the_export_market_is_full():
    game = position(Ask.POWER, house=MINES, plants=MINERS)
    finish_phase(game)
    assert (game.table.money, exported(game.table)) == ([60, 60, 60], 10)


def test_mines_sell_in_reverse_order_and_each_lowers_the_price():
    game = position(Ask.POWER, house=MINES, plants=MINERS)
    game.table.notes = game.table.notes.having("export_market", 6)
    finish_phase(game)
    assert (game.table.money, exported(game.table)) == ([60 + 2 * 3, 60 + 8 * 4, 60], 7)


def test_mines_sell_once_more_before_money_breaks_the_tie():
    game = position(
        Ask.BUILD, board=chain(20, end_cities=1, **MINES), plants={2: (11,)}, cities="0"
    )
    game.table.notes = game.table.notes.having("export_market", 0)
    finish_phase(game)
    assert (game.result.money, game.result.winners) == ((50, 50, 64), (2,))


def test_a_look_at_the_ending_counts_the_last_sale_of_ore_and_changes_nothing():
    table = position(Ask.BUILD, house=MINES, plants={2: (11,)}).table
    table.notes = table.notes.having("export_market", 0)
    assert (settled(table).money, table.money) == ([50, 50, 64], [50, 50, 50])
