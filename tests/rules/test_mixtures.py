"""Any mixture of rules makes a game that ends, loses nothing, and has one price for everything."""

import json
from collections import Counter
from random import Random

import pytest

from powergrid.advice.basket import Basket
from powergrid.advice.budget import after_auction, after_building, after_buying, fuel_needed
from powergrid.bots import decide, protocol
from powergrid.bots.heuristic.growth import grow
from powergrid.history.record import Record, encode, record_from_json, record_to_json
from powergrid.planning import (
    as_purchase,
    best_firing,
    cheapest_build,
    city_prices,
    fuel_to_fill,
)
from powergrid.rules import (
    FUELS,
    STEP_3_CARD,
    TRUST,
    Ask,
    Build,
    Buy,
    Fuels,
    Game,
    check,
    deal,
)
from powergrid.rules.catalogue import known_rules, mechanisms
from powergrid.rules.events import Built, FuelBought, Powered
from powergrid.wording.events import describe
from powergrid.wording.phrases import Span
from tests.random_play import random_action
from tests.rules.mixtures import FOR_SOME_CITIES, FOR_THE_MAP, mixture

WHO = [Span(str(seat)) for seat in range(6)]


def test_the_mixtures_use_every_rule():
    used = {known_rules()[name].kind for entry in FOR_THE_MAP + FOR_SOME_CITIES for name in entry}
    unused = {known.kind.name for known in known_rules().values() if known.kind not in used}
    assert unused == {"end_cities"}  # which every mixture sets


@pytest.mark.parametrize("seed", range(40))
def test_a_game_by_any_rules(seed):
    play_mixture(seed)


def play_mixture(seed, levels=("normal", "easy", "random")):
    (map_, rules), rng = mixture(seed), Random(seed)
    setup = deal(map_.board, rules, seed)
    game, actions = Game.start(setup), []
    table, dealt = game.table, Counter([*setup.market, *setup.deck])
    assert all(str(sentence.text) for sentence in mechanisms(rules))
    while not table.over:
        assert table.round < 120
        if rng.random() < 0.15:
            agree(game, rng)
        level, events = levels[table.seat % len(levels)], []
        action = (
            random_action(table, rng)
            if level == "random"
            else decide(level, table, seed, 0.1).action
        )
        game.apply(action, events)
        actions.append(action)
        assert all(describe(event, WHO) for event in events)
        nothing_is_lost(game, dealt)
    record = Record.of(map_, setup, actions)
    again = record_from_json(json.loads(encode(record_to_json(record))))
    assert (again.setup, again.moves) == (record.setup, record.moves)
    assert again.result["money"] == list(game.result.money)


def nothing_is_lost(game, dealt):
    table, rules = game.table, game.table.rules
    trust = table.trust.plants if table.trust else ()
    plants = Counter([*game.pile, *table.market, *table.gone, *trust, *sum(table.plants, ())])
    assert max(plants.values()) == 1
    assert set(plants) - {STEP_3_CARD, *rules.deck.held_back} == set(dealt) - {STEP_3_CARD}
    assert len(game.pile) == table.pile
    assert set(table.under + table.above) <= set(game.pile)
    assert min(table.supply) >= 0
    assert min(table.money) >= 0
    for market, stock in zip(rules.markets, table.stocks, strict=True):
        assert all(0 <= stock[fuel] <= len(market.tracks[fuel]) for fuel in FUELS)
    assert all(map(rules.cards.fits, table.plants, table.fuel))
    for site, houses in zip(table.area.sites, table.houses, strict=True):
        assert len(set(houses)) == len(houses) <= len(site.slots)
        assert len(set(houses) - {TRUST}) <= site.open[table.step - 1]


def agree(game, rng):
    table = game.table
    imagined = Game.imagine(table, rng).pile
    assert len(set(imagined)) == len(imagined) == table.pile
    assert set(imagined) <= {*table.unseen, *table.under, *table.above, STEP_3_CARD}
    options = protocol.question(table)["options"]
    if table.ask is Ask.BUILD:
        agree_on_cities(game, options, rng)
    elif table.ask is Ask.BUY:
        agree_on_fuel(game, options)
    elif table.ask is Ask.POWER:
        firing = best_firing(table, table.seat)
        assert happens(game, firing, Powered).cities >= options["least"]
    elif table.ask is Ask.AUCTION:
        budget = after_auction(Basket(table, table.seat), table.offer[0], 0)
        assert budget.left >= 0


def happens(game, action, kind, money=None):
    """What the engine makes of a move, or None if it refuses it."""
    trial, events = game.copy(), []
    trial.table.money[trial.table.seat] = money or trial.table.money[trial.table.seat]
    if check(trial.table, action):
        return None
    trial.apply(action, events)
    return next(event for event in events if isinstance(event, kind))


def agree_on_cities(game, options, rng):
    table, seat = game.table, game.table.seat

    def price(build):
        built = happens(game, build, Built, money=10**6)
        return built and built.price

    by_engine = {city: n for city in table.area.names if (n := price(Build((city,)))) is not None}
    assert city_prices(table, seat) == options["prices"] == by_engine
    again = {c: n for c in table.area.names if (n := price(Build((c,), c))) is not None}
    assert options["new_network"] == Basket(table, seat).second_starts == again

    basket = Basket(table, seat)
    while basket.prices and len(basket) < 4:
        city = rng.choice(sorted(basket.prices))
        larger = basket.toggled(city)
        assert city in larger.cities
        assert basket.total + basket.prices[city] == larger.total
        assert after_building(larger).building == price(larger.move)
        basket = larger
    if cheapest := cheapest_build(table, seat, len(basket)):
        assert price(cheapest) <= basket.total

    additions = grow(table, seat, 3, credit=10**5)
    cities = tuple(table.area.names[city] for city, _ in additions)
    assert price(Build(cities)) <= sum(cost for _, cost in additions)
    assert [cost for _, cost in additions[:1]] == [by_engine[city] for city in cities[:1]]
    assert bool(additions) == bool(by_engine)


def agree_on_fuel(game, options):
    table, seat = game.table, game.table.seat
    pencil = Basket(table, seat)
    for market, prices in enumerate(options["prices"]):
        name = table.rules.markets[market].name or None
        for fuel in FUELS:
            bought = happens(game, Buy(Fuels.of(fuel), name), FuelBought, money=10**6)
            if table.rules.cards.fits(table.plants[seat], table.fuel[seat].plus(Fuels.of(fuel))):
                assert ([bought.price] if bought else []) == prices[fuel.key][:1]
        for basket in fuel_to_fill(table, seat, market), fuel_needed(pencil, market).fuel:
            move = as_purchase(table, basket, market)
            assert (
                happens(game, move, FuelBought).price
                == after_buying(pencil, move.fuel, market).fuel
            )
