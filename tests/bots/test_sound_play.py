"""Faults that a club player saw in the first release, and each bot's character."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from powergrid.bots import LEVELS, decide
from powergrid.bots.cast import CAST, Trait
from powergrid.bots.heuristic.style import table_kind
from powergrid.bots.levels import new_player
from powergrid.bots.search.rollout import making
from powergrid.bots.search.trials import Trials
from powergrid.history.record import read_record
from powergrid.history.timeline import Timeline
from powergrid.rules import NO_FUEL, Ask, Bid, Bidding, Build, Buy, Fuels, Kind
from tests.bots.audit import audit
from tests.bots.tables import late_game, new_game, play

SAMPLES = Path(__file__).parents[1] / "host" / "samples"
sound_levels = pytest.mark.parametrize("level", LEVELS[1:])


def before_move(name, number):
    record = read_record(SAMPLES / f"{name}.json")
    return Timeline(record.setup, record.moves).table_at(number - 1)


@sound_levels
@pytest.mark.parametrize(
    ("name", "move", "plant"), [("lost-early", 142, 13), ("wrong-scrap", 128, 4)]
)
def test_it_scraps_the_poorer_plant(level, name, move, plant):
    assert decide(level, before_move(name, move), 0).action.plant == plant


@sound_levels
def test_it_never_keeps_a_plant_that_burns_the_same_and_powers_less(level):
    seats = (8, (4, 15, 31, 36), NO_FUEL, 0), (16, (33, 44, 50), NO_FUEL, 300)
    game = late_game(*seats, (8, (13,), NO_FUEL, 0), ask=Ask.SCRAP, waiting=(0,))
    game.table.auction = Bidding(36, 36, (0,))
    assert decide(level, game.table, 0).action.plant == 4


@sound_levels
def test_one_who_cannot_stop_the_winner_builds_for_second_place(level):
    """Seat 1 will build its 17th city and win. A 17th city here passes seat 2."""
    ours = 16, (36, 44, 50), Fuels(coal=3), 40
    winner = 16, (38, 40, 46), Fuels(3, 2, 3), 200
    game = late_game(ours, winner, (16, (30, 34, 35), Fuels(0, 1, 3, 1), 90), waiting=(0, 1))
    list(play(game, [level]))
    assert game.result.ranking == (1, 0, 2)


@pytest.mark.parametrize("level", LEVELS[2:])
def test_it_does_not_hold_back_a_city_that_keeps_a_later_builder_from_winning(level):
    """With four cities it powers 15, and loses the tie to a seat that ends the game."""
    assert len(decide(level, before_move("held-back", 237), 0).action.cities) == 5


def test_normal_stocks_fuel_that_could_be_bought_out_before_the_last_round():
    """It buys last, and both rivals have room for all the coal that will be left."""
    ours = 10, (18, 27, 36), NO_FUEL, 60
    rivals = (13, (20, 25, 31), Fuels(coal=8), 20), (13, (10, 15, 42), Fuels(coal=6), 20)
    game = late_game(ours, *rivals, ask=Ask.BUY, waiting=(0,))
    game.table.fuel_market, game.table.order = Fuels(6, 9, 9, 3), (0, 1, 2)
    assert decide("normal", game.table, 0).action.fuel.coal > 3


def test_imagined_rivals_buy_out_the_fuel_of_a_winner():
    """Seat 1 buys first and needs no coal, but has room for three of the five that are left."""
    ours = 16, (36, 38, 40), Fuels(0, 2, 3, 0), 200
    rival = 16, (20, 44, 50), Fuels(coal=3), 60
    game = late_game(ours, rival, (8, (13,), NO_FUEL, 0), ask=Ask.BUY, waiting=(2, 1, 0))
    game.table.fuel_market, game.table.order = Fuels(5, 9, 9, 3), (0, 1, 2)
    trials = Trials(game.table, Random(0))
    line = trials.add(making(Buy()))
    trials.run([line], 24)
    assert sum(chances[0] == 0 for chances in trials.outcomes[line]) >= 3


def test_a_game_of_a_searching_level_shows_none_of_the_faults():
    game = new_game(seed=5)
    seen, decisions = zip(*play(game, ["hard"]), strict=True)
    found, raises = audit([*(g.table for g in seen), game.table], [d.action for d in decisions])
    assert found["scraps"] > 4 and 2 < raises <= 20
    assert found["worse plant kept"] == found["better place unbuilt"] == 0


def test_the_audit_finds_the_faults_of_the_first_release():
    record = read_record(SAMPLES / "wrong-scrap.json")
    timeline = Timeline(record.setup, record.moves)
    actions = [entry.action for entry in timeline.entries]
    found, _ = audit([*map(timeline.table_at, range(len(actions) + 1))], actions)
    assert found["worse plant kept"] > 0


def test_each_character_stands_out_by_its_trait():
    """All six are asked in the same positions."""
    sums = [Counter() for _ in CAST]
    for seed in range(3):
        game = new_game(seed=seed)
        bots = [new_player("normal", table_kind(game.table.rules), 0, n) for n in range(len(CAST))]
        while not (table := game.table).over:
            moves = [bot.move(table) for bot in bots]
            for counts, move in zip(sums, moves, strict=True):
                counts["tokens"] += sum(move.fuel) if isinstance(move, Buy) else 0
                counts["cities"] += len(move.cities) if isinstance(move, Build) else 0
                counts["raises"] += move.bid - table.auction.bid if isinstance(move, Bid) else 0
            for counts, bot in zip(sums, bots, strict=True):
                for plant in table.offer if table.ask is Ask.AUCTION else ():
                    counts[table.rules.cards[plant].kind] += bot.limit(table, table.seat, plant)
            game.apply(moves[table.seat])

    for counts in sums:
        counts[Kind.ECO] /= counts[Kind.COAL]

    def most(name, sign=1):
        return CAST[max(range(len(CAST)), key=lambda n: sign * sums[n][name])].trait

    assert most("tokens") is Trait.STOCKS_FUEL and most("raises") is Trait.BIDS_BOLDLY
    assert most("cities") is Trait.BUILDS_EARLY and most("cities", -1) is Trait.HANGS_BACK
    assert most(Kind.URANIUM) is Trait.LIKES_NUCLEAR and most(Kind.ECO) is Trait.LIKES_CLEAN
