"""How quick the rules, the planners and the bots are. Run with `pytest tests/benchmarks`."""

from itertools import count
from time import process_time

import pytest

import powergrid
from powergrid.bots import decide
from powergrid.planning import cheapest_cities, city_prices
from powergrid.rules import Ask
from tests.bots.tables import first_table, new_game, play
from tests.planning.positions import grid_board

pytestmark = pytest.mark.benchmark(timer=process_time)


def test_a_thousand_games_of_normal(benchmark):
    seeds = count()
    benchmark.pedantic(
        lambda: powergrid.arena(["normal"] * 4, games=1000, seed=next(seeds)), rounds=3
    )


def test_copying_a_game(benchmark):
    game, _ = list(play(new_game(), ["normal"]))[-1]
    benchmark(game.copy)


@pytest.mark.parametrize("ask", [Ask.AUCTION, Ask.BID, Ask.BUY, Ask.BUILD])
def test_a_decision_of_expert(benchmark, ask):
    benchmark.pedantic(decide, ("expert", first_table(ask, 7), 0), rounds=3, warmup_rounds=1)


@pytest.fixture(scope="module", params=["germany", "420 cities"])
def table(request):
    game = new_game(request.param if request.param == "germany" else grid_board(21, 20))
    return next(g.table for g, _ in play(game, ["normal"]) if g.table.round == 8)


@pytest.mark.parametrize("n", [3, 6, 10])
def test_the_cheapest_cities(benchmark, table, n):
    benchmark(cheapest_cities, table, 0, n)


def test_the_prices_beside_a_basket(benchmark, table):
    benchmark(city_prices, table, 0, cheapest_cities(table, 0, 4))
