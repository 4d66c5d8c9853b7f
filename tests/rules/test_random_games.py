"""What holds in every position of seeded random games."""

import pickle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from powergrid.history.record import read_record, write_record
from powergrid.history.timeline import Timeline
from powergrid.rules import (
    EDITIONS,
    PLANTS,
    STEP_3_CARD,
    Ask,
    Bid,
    Build,
    Buy,
    Fuels,
    Game,
    Offer,
    Pass,
    Power,
    Scrap,
    check,
)
from powergrid.rules.events import FuelBought, Powered, Refilled, Scrapped
from tests.history.games import random_game
from tests.rules.positions import bundled, refusal

TABLES = [
    (name, players, rules)
    for name in ("germany", "usa")
    for rules, counts in EDITIONS.items()
    for players in counts
    if (rules, players) != ("recharged", 2)  # the Trust is among the mixtures
] + [("germany-recharged", 4, "recharged")]
every_table = pytest.mark.parametrize(("name", "players", "rules"), TABLES)
few_seeds = settings(max_examples=3)
seeds = st.integers(0, 10_000)


def positions(name, players, rules, seed):
    """The game after each move, with what that move did."""
    record = random_game(name, players, rules, seed)
    game = Game.start(record.setup)
    yield game, []
    for move in record.moves:
        events = []
        game.apply(move.action, events)
        yield game, events


def cards(game):
    table = game.table
    everywhere = (*table.market, *table.gone, *game.pile, *sum(table.plants, ()))
    return sorted(card for card in everywhere if card != STEP_3_CARD)


@every_table
@few_seeds
@given(seed=seeds)
def test_nothing_is_lost_or_doubled_and_the_game_ends(name, players, rules, seed):
    dealt = supply = on_sale = None
    for game, events in positions(name, players, rules, seed):
        table = game.table
        dealt = dealt or cards(game)
        assert cards(game) == dealt
        # The supply is counted here from the events, apart from the table's own sum.
        supply = supply or table.supply
        for event in events:
            match event:
                case Powered(fuel=fuel) | Scrapped(returned=fuel):
                    supply = supply.plus(fuel)
                case Refilled(fuel):
                    supply = supply.minus(fuel)
                case FuelBought(fuel=fuel):
                    supply = supply.minus(Fuels(coal=max(0, fuel.coal - on_sale)))
        on_sale = table.fuel_market.coal
        stocks = (supply, table.fuel_market, *table.fuel)
        assert tuple(map(sum, zip(*stocks, strict=True))) == (24, 24, 24, 12)
        assert min(map(min, stocks)) >= 0
        assert min(table.money) >= 0
        assert all(map(table.rules.cards.fits, table.plants, table.fuel))
        assert all(len(set(houses)) == len(houses) <= table.step for houses in table.houses)
        assert sum(map(len, table.houses)) == sum(map(len, table.cities))
        assert max(map(len, table.plants)) <= table.rules.plant_limit + (table.ask is Ask.SCRAP)
        assert table.discount is None or rules == "recharged"
    assert game.result is not None


@every_table
def test_a_record_replays_to_the_same_position(name, players, rules, tmp_path):
    *_, (game, _) = positions(name, players, rules, 0)
    write_record(tmp_path / "game.json", random_game(name, players, rules, 0))
    record = read_record(tmp_path / "game.json")
    assert Timeline(record.setup, record.moves).table == game.table


@every_table
def test_an_imagined_pile_fits_all_that_was_seen(name, players, rules):
    rng = Random(0)
    for game, _ in positions(name, players, rules, 0):
        table, real = game.table, game.pile
        dream = Game.imagine(table, rng)
        assert dream.table == table
        assert len(dream.pile) == len(set(dream.pile)) == len(real)
        assert set(dream.pile) - {STEP_3_CARD, *table.under} <= set(table.unseen)
        if table.step3_drawn:
            assert sorted(dream.pile) == sorted(real)
        else:
            known = len(real) - len(table.under) - (STEP_3_CARD in real)
            assert dream.pile[known:] == real[known:]
        if rules == "recharged":
            assert [p <= 15 for p in dream.pile[:1]] == [p <= 15 for p in real[:1]]
            assert sum(p <= 15 for p in dream.pile) == sum(p <= 15 for p in real)
        elif real[:1] == (13,) and table.round == 1:
            assert dream.pile[0] == 13


def test_an_imagined_pile_may_hold_the_plants_that_were_removed():
    table = Game.start(random_game("usa", 3).setup).table
    dreamt = {card for seed in range(20) for card in Game.imagine(table, Random(seed)).pile}
    assert dreamt == {*PLANTS, STEP_3_CARD} - set(table.market)


def wild_action(table, rng):
    def fuel():
        return Fuels(*(rng.choice([0, 0, 0, 1, 2, 9, -1]) for _ in range(4)))

    plant = rng.choice([*table.market, *table.plants[table.seat], 0, 41, STEP_3_CARD])
    cities = [city.name for city in bundled("usa").board.cities] + ["Atlantis"]
    return rng.choice(
        [
            Offer(plant, rng.randint(-5, 200)),
            Bid(rng.randint(-5, 200)),
            Pass(),
            Scrap(plant, fuel()),
            Buy(fuel()),
            Build(tuple(rng.choices(cities, k=rng.randrange(4)))),
            Power((plant,) * rng.randrange(3), fuel()),
        ]
    )


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_refusal_changes_nothing(rules):
    rng, kinds = Random(1), set()
    for game, _ in positions("usa", 4, rules, 0):
        for action in (wild_action(game.table, rng) for _ in range(12)):
            if check(game.table, action):
                kinds.add(type(refusal(game, action)))
    assert len(kinds) >= 14


def test_a_copy_and_a_pickle_go_their_own_way():
    record = random_game("usa", 3)
    game = Game.start(record.setup)
    twin, thawed = game.copy(), pickle.loads(pickle.dumps(game))
    for move in record.moves:
        game.apply(move.action)
    assert twin == thawed == Game.start(record.setup) != game
