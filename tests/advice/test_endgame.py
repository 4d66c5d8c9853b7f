"""The threats, against trying every purchase and every way to build."""

from itertools import product
from pathlib import Path

import pytest

from powergrid.advice.endgame import Endgame, Reach, Upgrade, may_end
from powergrid.history.record import read_record
from powergrid.history.timeline import Timeline
from powergrid.host.views import PLENTY
from powergrid.rules import Ask, Build, Fuels, Offer, Pass, Power, check
from powergrid.rules.phases.buying import add_fuel, check_basket
from powergrid.rules.scoring import is_last_round
from powergrid.rules.sites import add_houses, building_price
from tests.rules.positions import chain, in_cities, play, position

BOARDS = Path(__file__).parents[1] / "history" / "samples" / "boards"


def threats(table, money=None):
    endgame = Endgame()
    list(endgame.reckon(table, money or table.money))
    return endgame.threats


def every_purchase(table, seat):
    """By the cities that the plants can then power, the least that is paid."""
    found = {table.fuelled(seat): 0}
    if table.ask is Ask.BUY and seat in table.waiting:
        coal, oil, garbage, uranium, hybrid, _ = table.rules.cards.needs[table.plants[seat]]
        counts = (range(n + 1) for n in (coal + hybrid, oil + hybrid, garbage, uranium))
        for market, *fuel in product(range(len(table.stocks)), *counts):
            if not check_basket(table, seat, Fuels(*fuel), market):
                after = table.copy()
                price = add_fuel(after, seat, Fuels(*fuel), market)
                found[after.fuelled(seat)] = min(price, found.get(after.fuelled(seat), price))
    return found


def every_build(table, seat):
    """The cheapest order of each set of cities that the judge allows, with its price."""
    found = {(frozenset(), None): (0, Build())}
    if table.ask is Ask.BUILD and seat not in table.waiting:
        return found.values()
    table, newest = table.copy(), dict(found)
    table.ask, table.waiting = Ask.BUILD, (seat,)
    while newest:
        shorter, newest = newest, {}
        for (_price, build), city in product(shorter.values(), table.area.names):
            begins = table.rules.second_network and not build.new_network
            for second in (build.new_network, city) if begins else (build.new_network,):
                longer = Build((*build.cities, city), second)
                if not check(table, longer):
                    key = frozenset(longer.cities), second
                    price = building_price(table, seat, longer.cities, second)
                    if key not in newest or price < newest[key][0]:
                        newest[key] = price, longer
        found |= newest
    return found.values()


def every_way(table, seat):
    fuels = every_purchase(table, seat)
    for building, build in every_build(table, seat):
        after = table.copy()
        add_houses(after, seat, build.cities, build.new_network)
        cities = len(after.cities[seat])
        ends = cities >= table.rules.end_cities or is_last_round(after) > is_last_round(table)
        for power, fuel in fuels.items():
            if building + fuel <= table.money[seat]:
                yield Reach(cities, min(cities, power), building, fuel, ends)


def assert_agrees(table):
    found = threats(table)
    assert set(found) == set(table.order)

    def rank(way):
        return way.powers, min(way.cities, table.rules.end_cities), -way.price

    for seat, threat in found.items():
        ways = list(every_way(table, seat))
        assert {threat.best, threat.ending} <= {*ways, None}
        assert rank(threat.best) == max(map(rank, ways))
        endings = [rank(way) for way in ways if way.ends]
        assert (threat.ending and rank(threat.ending)) == max(endings, default=None)


def race(ask, money, board=None, **more):
    """The game ends at 6. Seat 0 has 4 cities and plants for 7, seat 1 has 3 and plants for 5."""
    return position(
        ask,
        board=board or chain(14),
        house={"end_cities": 6},
        cities={0: "0123", 1: "789"},
        plants={0: (10, 25), 1: (12, 16), 2: (4,)},
        money=dict(enumerate(money)),
        **more,
    )


@pytest.mark.parametrize("money", [(22, 33, 9), (24, 41, 30), (40, 60, 45)])
@pytest.mark.parametrize("ask", [Ask.BUY, Ask.BUILD])
def test_the_threats_agree_with_exhaustive_play(ask, money):
    assert_agrees(race(ask, money, fuel={1: Fuels(oil=2)}).table)


def test_also_with_tolls_and_once_a_rival_has_built():
    game = race(Ask.BUILD, (24, 45, 30), in_cities(chain(14), toll={"6": 5, "11": 9}))
    play(game, Build(("4", "5")))
    assert_agrees(game.table)
    assert threats(game.table)[0].has_built


@pytest.mark.parametrize("board", ["korea", "india", "japan", "australia", "uk-ireland", "bremen"])
def test_also_in_the_last_round_on_boards_with_special_rules(board):
    record = read_record(BOARDS / f"{board}.json")
    timeline = Timeline(record.setup, record.moves)
    tables = map(timeline.table_at, range(timeline.length - 1, 0, -1))
    table = next(t for t in tables if t.ask is Ask.BUY and len(t.waiting) == t.players).copy()
    leader = table.order[0]
    while not is_last_round(table):  # then little money is enough, and exhaustion is quick
        table.cities[leader] += table.cities[leader][:1]
    table.money[:] = [66] * table.players
    assert_agrees(table)


def test_filling_the_board_is_a_way_to_end_the_game():
    cities = {0: "012", 1: "0123", 2: "0123"}
    table = position(Ask.BUILD, board=chain(4), cities=cities, step=3, money=21).table
    assert_agrees(table)
    assert threats(table)[0].ending == Reach(4, 0, 21, 0, True)


def test_there_are_none_until_the_very_elektro_with_which_someone_could_end_the_game():
    poor, rich = (race(Ask.AUCTION, (money, 32, 50)).table for money in (21, 22))
    assert (may_end(poor, poor.money), threats(poor)) == (False, {})
    assert may_end(rich, rich.money)
    threat = threats(rich)[0]
    assert (threat.best, threat.ending) == (Reach(5, 5, 11, 2, False), Reach(6, 0, 22, 0, True))


def test_the_payout_and_a_step_that_is_due_are_counted_beforehand():
    game = race(Ask.POWER, (0, 0, 0), fuel=Fuels(coal=2))
    assert threats(game.table)[0].money == 54
    play(game, Power((25,), Fuels(coal=2)))
    assert threats(game.table)[0].money == 54
    hemmed_in = {"cities": {0: "0123", 1: "45"}, "house": {"end_cities": 6}, "board": chain(6)}
    for drawn in False, True:
        table = position(Ask.AUCTION, step3_drawn=drawn, **hemmed_in).table
        assert may_end(table, table.money) == drawn


def test_a_plant_that_a_player_may_yet_buy_is_told_with_what_it_would_let_them_power():
    game = race(Ask.AUCTION, (22, 32, 100), market=(13, 26, 27, 28, 30, 31, 32, 33))
    assert threats(game.table)[2].upgrade == Upgrade(5, 26)  # 26 + 6 for oil + 54 for the cities
    play(game, Pass(), Offer(26, 32))
    assert threats(game.table)[2].upgrade == Upgrade(5, 26)
    play(game, Pass())
    assert threats(game.table)[2].upgrade.plant != 26
    assert threats(game.table)[1].upgrade is None


def test_hidden_money_is_never_read_and_never_understates_the_power():
    tables = [race(Ask.BUY, (money,) * 3).table for money in (0, PLENTY)]
    first, second = (threats(table, [None] * 3) for table in tables)
    assert first == second
    assert (first[0].best, first[0].money) == (Reach(7, 7, 33, 5, True), None)
