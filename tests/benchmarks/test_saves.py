"""Saving, opening and seeking in a long six-player game."""

import shutil
from itertools import cycle
from random import Random

import pytest

from powergrid.history import saves
from powergrid.history.record import read_record
from powergrid.host.match import Match
from powergrid.host.replay import Replay
from powergrid.rules.area import area_of
from tests.history.games import random_game
from tests.history.matches import begun, saved


@pytest.fixture
def game(benchmark):
    record = random_game("germany", 6)
    benchmark.extra_info["moves"] = len(record.moves)
    return record


@pytest.mark.parametrize("wait", [False, True], ids=["in the frame", "until synced"])
def test_saving_the_last_move(benchmark, game, wait):
    match = begun(len(game.moves), game)

    def take_back():
        match.undo()
        match.file.wait()

    def move():
        match.submit(game.moves[-1].action)
        if wait:
            match.file.wait()

    benchmark.pedantic(move, setup=take_back, rounds=200)
    match.close()
    assert read_record(match.file.path).result == game.result


def test_opening_a_finished_game(benchmark, game):
    path = saved(len(game.moves), game)
    match = benchmark.pedantic(
        lambda: Match.resume(read_record(path)), setup=area_of.cache_clear, rounds=30
    )
    assert match.replay().timeline.result is not None


def test_seeking(benchmark, game):
    replay = Replay(game)
    timeline = replay.timeline
    targets = cycle(Random(0).sample(range(timeline.length), 100))

    def seek():
        timeline.seek(next(targets))
        timeline.seek(timeline.next_stop("phase"))
        return replay.view().entries

    assert len(benchmark(seek)) == timeline.at


def test_listing_200_games(benchmark, game):
    path = saved(len(game.moves), game)
    for n in range(199):
        shutil.copy(path, path.with_stem(str(n)))
    games = benchmark.pedantic(saves.list_saves, setup=saves._known.clear, rounds=10)
    assert len(games) == 200


def test_coming_back_to_the_menu_with_5000_saves(benchmark, game):
    path = saved(100, game)
    for n in range(4999):
        shutil.copy(path, path.with_stem(str(n)))
    assert benchmark.pedantic(saves.latest_unfinished, rounds=10, warmup_rounds=1).moves == 100
