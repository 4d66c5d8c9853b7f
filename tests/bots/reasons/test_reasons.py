"""Every reason is true of its position, and tells how the move differs from another."""

from collections import defaultdict
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

import msgspec
import pytest

from powergrid.bots.reasons import Reason, Why, reason_for
from powergrid.bots.reasons.differences import Measure, differences
from powergrid.history.record import read_record
from powergrid.history.timeline import Timeline
from powergrid.planning import cheapest_scrap, city_prices, fuel_to_fill
from powergrid.rules import FUELS, Ask, Bid, Build, Buy, Fuels, Offer, Pass, Power, Scrap, check
from powergrid.wording.reasons import explain_reason
from tests.bots.reasons.checks import COMPARED, FORCED, Made, holds
from tests.rules.positions import position

TESTS = Path(__file__).parents[2]
GAMES = [
    *(f"host/samples/{name}" for name in ("lost-early", "six-recharged")),
    "history/samples/finished/recharged-for-two",
    *(f"history/samples/boards/{name}" for name in ("northern-europe", "india", "korea")),
    *(f"history/samples/boards/{name}" for name in ("australia", "japan")),
]


@cache
def moves_of(name):
    record = read_record(TESTS / f"{name}.json")
    timeline = Timeline(record.setup, record.moves)
    return [(timeline.table_at(at), entry.action) for at, entry in enumerate(timeline.entries)]


def other_moves(table, played):
    """Some of them are illegal."""
    seat, cards = table.seat, table.rules.cards
    yield from (Pass(), Buy(), Build(), Power())
    yield from (Offer(plant, table.minimum_bid(plant)) for plant in table.offer)
    if table.auction:
        yield Bid(table.auction.bid + 1)
    if isinstance(played, Scrap):
        yield from (cheapest_scrap(table, seat, p) for p in cards.power_plants(table.plants[seat]))
    if isinstance(played, Buy):
        baskets = [played.fuel + Fuels.of(fuel, n) for fuel in FUELS for n in (-1, 1, 3)]
        yield from (Buy(fuel, played.market) for fuel in (*baskets, fuel_to_fill(table, seat)))
    if isinstance(played, Build):
        for kept in played.cities, played.cities[:-1]:
            prices = city_prices(table, seat, kept)
            yield from (Build((*kept, city)) for city in sorted(prices, key=prices.get)[:3])
        yield Build(played.cities[:-1])


def reasons_in(name, share):
    """For each move with no next best; and for a share of them, both ways against another."""
    rng = Random(name)
    for table, played in moves_of(name):
        yield table, played, reason_for(table, played)
        if rng.random() < share or table.ask is Ask.SCRAP:
            others = [m for m in other_moves(table, played) if m != played and not check(table, m)]
            for other in rng.sample(others, min(2, len(others))):
                yield table, played, reason_for(table, played, other)
                yield table, other, reason_for(table, other, played)


@cache
def cases():
    found = defaultdict(list)
    for name in GAMES:
        for table, move, reason in reasons_in(name, 0.3):
            if reason:
                found[reason.why].append((table, move, reason))
    return found


def test_every_kind_has_a_check():
    assert {*FORCED, *COMPARED} == set(Why)


@pytest.mark.parametrize("why", Why)
def test_it_holds_wherever_it_is_given_in_whole_games(why):
    assert cases()[why]
    for table, move, reason in cases()[why]:
        assert holds(table, move, reason), (table.moves, move, reason)


def test_every_kind_has_short_words_of_its_own():
    lines = {explain_reason(Reason(why, 2, 3, Pass(), 1)) for why in Why}
    assert len(lines) == len(Why) and not any("{" in line for line in lines)
    assert max(len(explain_reason(case[2])) for own in cases().values() for case in own) < 72
    assert explain_reason(None) == ""


def test_a_reason_can_be_sent_as_plain_data():
    for own in cases().values():
        for _, _, reason in own[:20]:
            assert msgspec.convert(msgspec.to_builtins(reason), Reason) == reason
    assert explain_reason(Reason(Why.STOCK_UP, than=Buy(Fuels(1), "nowhere"), about=9))


def test_cities_that_earn_the_same_are_not_told_apart_by_their_income():
    table, played = moves_of("host/samples/lost-early")[51]
    assert played == Build(("Aachen",))
    reason = reason_for(table, Build(("Bremen",)), played)
    assert reason is None or reason.why in (Why.ROOM_TO_GROW, Why.HEMS_RIVAL_IN)
    assert explain_reason(reason_for(table, played, Build(("Bremen",)))) == (
        "Does as much for 19 (with Bremen: 34)."
    )


@pytest.mark.parametrize(
    ("name", "at", "better", "words"),
    [
        ("lost-early", 141, Scrap(13), "Capacity for 15 cities (scrapping 28: 12)."),
        ("wrong-scrap", 127, Scrap(4), "Capacity for 9 cities (scrapping 15: 7)."),
    ],
)
def test_scrapping_a_stronger_plant_is_not_put_down_to_capacity(name, at, better, words):
    table, played = moves_of(f"host/samples/{name}")[at]
    assert explain_reason(reason_for(table, better, played)) == words
    reason = reason_for(table, played, better)
    assert reason is None or reason.why is Why.CHEAPER_TO_RUN


def test_nothing_is_said_for_a_plant_that_is_weaker_and_dearer_to_run():
    moves = moves_of("host/samples/six-recharged")
    table, offer = next(move for move in moves[329::-1] if isinstance(move[1], Offer))
    assert (offer.plant, table.plants[table.seat]) == (4, (20, 25, 27))
    assert reason_for(table, offer) is None
    assert explain_reason(reason_for(*moves[329])) == "Capacity for 11 cities (scrapping 20: 9)."


@pytest.mark.parametrize(("rivals", "stocks_up"), [((20, 31), True), ((13,), False)])
def test_stocking_up_needs_a_fuel_that_grows_scarcer(rivals, stocks_up):
    """Three players get 4 coal a round."""
    table = position(Ask.BUY, plants={0: (10,), 1: rivals}, waiting=(0,)).table
    reason = reason_for(table, Buy(Fuels(coal=4)))
    assert reason == (Reason(Why.STOCK_UP, 8, 4, Buy(Fuels(coal=2)), 0) if stocks_up else None)


def test_a_higher_bid_for_the_same_plant_is_no_alternative():
    game = position(Ask.AUCTION, plants={1: (10,)})
    game.apply(Offer(23, 23))
    assert reason_for(game.table, Bid(24), Bid(30)) == Reason(Why.MORE_CAPACITY, 5, 2, Pass())


def test_where_a_plant_must_be_bought_dropping_out_is_not_going_without():
    game = position(Ask.AUCTION, round=1)
    game.apply(Offer(24, 30))
    assert reason_for(game.table, Bid(31)) is None
    assert reason_for(game.table, Pass()) == Reason(Why.AS_GOOD_ON_SALE, 26, 26, Bid(31))


def test_what_differs_between_two_moves_is_what_making_them_shows():
    figures = {
        Measure.MONEY: lambda made, _: made.money,
        Measure.CAPACITY: lambda made, _: made.capacity,
        Measure.RUNNING_COST: lambda made, _: made.running_cost(),
        Measure.EXPORTS: lambda m, _: sum(m.table.rules.cards[p].yields for p in m.kept[0]),
        Measure.FUELLED: lambda made, _: made.fuelled,
        Measure.TOKENS: lambda made, _: sum(made.table.fuel[made.seat]),
        Measure.WITHIN_REACH: lambda made, _: next(n for n in count() if not made.can_power(n + 1)),
        Measure.FUEL_SPENT: lambda made, _: made.fuel_lost(),
        Measure.CITIES: lambda made, _: made.cities,
        Measure.POWERED: lambda made, _: made.powered,
        Measure.INCOME: lambda made, _: made.income(),
        Measure.TURN: lambda made, _: made.turn(),
        Measure.ROOM: lambda made, _: made.room(made.seat),
        Measure.RIVAL_FUELLED: lambda made, rival: made.best_fuel_of(rival)[0],
        Measure.RIVAL_BILL: lambda made, rival: made.best_fuel_of(rival)[1],
        Measure.RIVAL_ROOM: lambda made, rival: made.room(rival),
    }
    seen = set()
    for table, move, reason in (case for why in COMPARED for case in cases()[why][:3]):
        both = Made(table, move), Made(table, reason.than)
        for measure, first, second, rival in differences(table, move, reason.than):
            assert [figures[measure](made, rival) for made in both] == [first, second]
            assert first != second
            seen.add(measure)
    assert seen == set(Measure)
