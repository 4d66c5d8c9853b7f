"""Loading maps and painting them."""

import threading
import time

import pytest

from powergrid import folders
from powergrid.host.balance import trials
from powergrid.maps import inspect_map
from powergrid.maps.catalogue import list_maps, load_map
from powergrid.rules import player_counts, rules_for
from powergrid.ui.board.terrain.painter import paint_terrain
from tests.maps.drawn import clustered, random_board

pytestmark = pytest.mark.benchmark(timer=time.process_time, warmup=False)

NAMES = ["germany", "usa", "benelux"]


def load(path):
    player_counts.cache_clear()
    return inspect_map(path).playable()


@pytest.fixture
def large(tmp_path):
    """420 cities in 10 regions, with every name, colour and size left to be chosen."""
    return random_board(0, 30, 14, 10).save(tmp_path)


@pytest.mark.parametrize("name", [entry.name for entry in list_maps() if entry.bundled])
def test_loading_a_bundled_map(benchmark, name):
    benchmark.pedantic(load, (folders.BUNDLED_MAPS / f"{name}.tmx",), rounds=20, warmup_rounds=1)


def test_loading_420_cities(benchmark, large):
    assert len(benchmark.pedantic(load, (large,), rounds=5).board.cities) == 420


def test_loading_fifty_crowded_cities(benchmark, tmp_path):
    assert (
        len(benchmark.pedantic(load, (clustered(0).save(tmp_path),), rounds=5).board.cities) == 50
    )


def test_a_game_on_420_cities(benchmark, large):
    board = load(large).board
    games = trials(board, rules_for(board, 4), 5)
    assert benchmark.pedantic(next, (games,), rounds=5).winners


def painter(name, size, closer=1):
    map = load_map(name)
    width, height = map.layout.width, map.layout.height
    zoom = closer * min(size[0] / width, size[1] / height)
    origin = (width - size[0] / zoom) / 2, (height - size[1] / zoom) / 2
    return lambda: paint_terrain(map, map.board.regions[1:], size, origin, zoom, size[1] / 720)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("size", "closer"),
    [((1000, 1080), 1), ((1000, 1080), 8), ((3840, 2160), 1)],
    ids=["1080", "1080 at 8x", "4K"],
)
def test_painting_terrain(benchmark, name, size, closer):
    benchmark.pedantic(painter(name, size, closer), rounds=5, warmup_rounds=1)


def test_the_longest_wait_of_the_window_while_terrain_is_painted(benchmark):
    """`waits_ms` is how late a thread woke that slept a millisecond at a time."""
    paint, waits = painter("germany", (1000, 1080)), []

    def paint_aside():
        worker = threading.Thread(target=paint)
        worker.start()
        while worker.is_alive():
            before = time.perf_counter()
            time.sleep(0.001)
            waits.append((time.perf_counter() - before) * 1000 - 1)

    benchmark.pedantic(paint_aside, rounds=20)
    waits.sort()
    benchmark.extra_info["waits_ms"] = {"99%": waits[len(waits) * 99 // 100], "most": waits[-1]}
    print(benchmark.extra_info)
