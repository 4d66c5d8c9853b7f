"""Each lesson can be finished by doing what it says, whatever the rivals do, and can be failed."""

from random import Random

import pytest

from powergrid.bots import decide
from powergrid.history.timeline import Timeline
from powergrid.learning.exercise import play_out
from powergrid.learning.lessons import LESSONS
from powergrid.learning.replies import plain_move
from powergrid.planning import (
    best_firing,
    cheapest_cities,
    cheapest_fuel,
    city_prices,
    fuel_to_fill,
    fuel_to_run_once,
)
from powergrid.rules import Ask, Bid, Build, Buy, Fuels, Offer, Pass, Scrap, check
from powergrid.wording.phrases import plain

PARTS = {part.name: part for parts in LESSONS.values() for part in parts}


def cities(count):
    return lambda table: Build(cheapest_cities(table, 0, count))


def fuel_for(*plants):
    return lambda table: Buy(cheapest_fuel(table, 0, plants or table.plants[0]))


def a_rival_s_city(table):
    prices = city_prices(table, 0)
    shared = (city for city in prices if table.houses[table.area.index[city]])
    return Build((min(shared, key=prices.get),))


def a_plant_for_three(table):
    offers = (Offer(plant, plant) for plant in table.offer if table.rules.cards[plant].powers >= 3)
    return next(offers, Pass())


def bid_up_to(limit):
    return lambda table: Bid(table.auction.bid + 1) if table.auction.bid < limit else Pass()


#: What a reader would do, by the words that tell them to.
ADVICE = {
    "Click just one": cities(1),
    "Run your plants": lambda table: best_firing(table, 0),
    "gives the most for its fuel": Offer(15, 15),
    "one more coal": Buy(Fuels(coal=1)),
    "worth about 30": bid_up_to(30),
    "Take plant 19": Offer(19, 19),
    "your strongest plants": lambda table: fuel_for(7, table.plants[0][-1])(table),
    "Take 6 coal for two runs, but only the 3 oil": Buy(Fuels(coal=6, oil=3)),
    "click a city that you can afford": cities(1),
    "no more than 2 remain": lambda table: Buy(Fuels(coal=table.fuel_market.coal - 2)),
    "Click a seventh": cities(1),
    "Offer a plant that powers 3": a_plant_for_three,
    "Build in one of them": a_rival_s_city,
    "Buy one that powers 5": Offer(34, 34),
    "Scrap plant 27": Scrap(27),
    "one run’s fuel for each": fuel_for(),
    "Add two cities": cities(2),
    "only the one city": cities(1),
    "Add 3 cities": cities(3),
}


def as_told(part, table):
    """Where the coach is silent, the reader makes the plainest move."""
    said = " ".join(plain(page.text) for page in part.pages(table))
    if not said:
        assert table.ask in (Ask.BID, Ask.SCRAP, Ask.BUY, Ask.POWER)
        return plain_move(table)
    (move,) = (move for words, move in ADVICE.items() if words in said)
    return move(table) if callable(move) else move


def attempt(part, choose, reply):
    timeline, moves = Timeline(part.record.setup, part.record.moves), []
    while not (moves and (verdict := part.verdict(timeline.table, moves))):
        table = timeline.table
        moves.append(timeline.play(choose(table) if table.seat == 0 else reply(table)))
    return verdict


def spiteful(table):
    """Outbids everything, buys up the fuel and builds all that it can."""
    seat = table.seat
    if table.ask is Ask.BID:
        bid = Bid(table.auction.bid + 1)
        return Pass() if check(table, bid) else bid
    if table.ask is Ask.BUY:
        return Buy(fuel_to_fill(table, seat))
    if table.ask is Ask.BUILD:
        builds = (cheapest_cities(table, seat, n, budget=table.money[seat]) for n in (4, 3, 2, 1))
        return Build(next(filter(None, builds), ()))
    return plain_move(table)


RIVALS = {
    "idle": plain_move,
    "spiteful": spiteful,
    "easy": lambda table: decide("easy", table, 1).action,
    "normal": lambda table: decide("normal", table, 1).action,
}


@pytest.mark.parametrize("rival", ["its own", *RIVALS])
@pytest.mark.parametrize("name", PARTS)
def test_it_is_finished_by_following_it(name, rival):
    part = PARTS[name]
    assert attempt(part, lambda table: as_told(part, table), RIVALS.get(rival, part.reply)).solved


@pytest.mark.parametrize("name", PARTS)
def test_its_solution_solves_it(name):
    assert play_out(PARTS[name], PARTS[name].solution()).solved


@pytest.mark.parametrize(
    ("name", "ask", "slip", "why"),
    [
        ("order", Ask.BUILD, cities(2), "put you in place 1"),
        ("order", Ask.BUILD, Build(), "no city"),
        ("worth", Ask.AUCTION, Pass(), "only 2"),
        ("worth", Ask.AUCTION, Offer(7, 7), "come to 22"),
        ("worth", Ask.BUY, Buy(), "spent 15, and can power 1"),
        ("worth", Ask.BUY, fuel_for(), "spent 26"),
        ("bidding", Ask.BID, bid_up_to(60), "more than 50"),
        ("stock", Ask.BUY, fuel_for(), "3 coal, and two runs take 6"),
        ("stock", Ask.BUY, Buy(Fuels(coal=6)), "without fuel"),
        ("stock", Ask.BUILD, Build(), "no city"),
        ("shortage", Ask.BUY, Buy(Fuels(coal=6)), "leaves 3 coal"),
        ("step2", Ask.BUILD, Build(), "still Step 1"),
        ("step3", Ask.AUCTION, Offer(33, 33), "only 14"),
        ("step3", Ask.BUILD, cities(1), "can power 14"),
        ("patience", Ask.BUILD, cities(4), "Ampere wins by powering 15 cities to your 14"),
        ("ending", Ask.BUILD, cities(2), "17 cities, and you have 16"),
    ],
)
def test_it_can_be_failed_and_says_why(name, ask, slip, why):
    part = PARTS[name]

    def choose(table):
        if table.ask is not ask:
            return as_told(part, table)
        return slip(table) if callable(slip) else slip

    verdict = attempt(part, choose, part.reply)
    assert not verdict.solved and why in plain(verdict.why)


def test_filling_every_store_leaves_nothing_for_the_city():
    table = PARTS["stock"].start
    left = table.money[0] - table.fuel_price(fuel_to_fill(table, 0))
    assert left < 20 == min(city_prices(table, 0).values())
    assert fuel_to_run_once(table, 0) == Fuels(coal=3, oil=3)


@pytest.mark.parametrize("name", PARTS)
def test_any_play_comes_to_a_verdict_within_two_rounds(name):
    part, rounds = PARTS[name], set()

    def choose(table):
        rounds.add(table.round)
        return decide("easy", table, rng.randrange(99)).action

    for seed in range(2):
        rng = Random(seed)
        attempt(part, choose, part.reply)
    assert len(rounds) <= 2
