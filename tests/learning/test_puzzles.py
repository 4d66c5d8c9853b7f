"""The shipped puzzles, and their proofs against plain enumeration."""

from itertools import combinations, product

import pytest

from powergrid.history.timeline import Timeline
from powergrid.learning.endgame import affordable, after
from powergrid.learning.exercise import play_out
from powergrid.learning.puzzles import FOLDER, LastRound, PlantChoice, puzzles
from powergrid.planning import cheapest_order, city_prices, fuel_to_run_once
from powergrid.rules import Ask, Build, Buy, Fuels, Offer, Pass, check
from powergrid.wording.phrases import plain
from tools.puzzles import solve
from tools.puzzling.proof import least_to_end


def first(theme, ask):
    fitting = (p for p in puzzles() if [m.theme for m in p.listing.motifs] == [theme])
    return next(puzzle for puzzle in fitting if puzzle.start.ask is ask)


def wins_with_cheapest_cities(puzzle, *before):
    """With any number of them, against the defence that is played on the screen."""
    timeline, moves = Timeline(puzzle.record.setup, puzzle.record.moves), list(before)
    while moves or timeline.table.seat != 0:
        table = timeline.table
        timeline.play(moves.pop(0) if table.seat == 0 else puzzle.reply(table))
    builds = (affordable(timeline.table, 0, count) for count in range(9))
    return any(play_out(puzzle, [*before, build]).solved for build in builds if build)


def test_there_are_thirty_of_many_kinds_the_easiest_first():
    listings = [puzzle.listing for puzzle in puzzles()]
    assert len(listings) == 30
    assert {path.stem for path in FOLDER.iterdir()} == {"index", *(p.name for p in listings)}
    assert len({listing.board for listing in listings}) >= 15
    assert len({listing.motifs[0].theme for listing in listings}) >= 6
    stars = [listing.stars for listing in listings]
    assert stars == sorted(stars) and set(stars) == {1, 2, 3}


@pytest.mark.parametrize("puzzle", puzzles(), ids=lambda puzzle: puzzle.name)
def test_its_solution_solves_it_and_the_usual_purchase_does_not(puzzle):
    assert play_out(puzzle, puzzle.solution()).solved
    assert plain(puzzle.reason())
    table = puzzle.start
    if isinstance(puzzle, LastRound) and table.ask is Ask.BUY:
        assert not wins_with_cheapest_cities(puzzle, Buy(fuel_to_run_once(table, 0)))
    if isinstance(puzzle, PlantChoice):
        moves = [Pass(), *(Offer(plant, table.minimum_bid(plant)) for plant in table.offer)]
        right = [m for m in moves if not check(table, m) and play_out(puzzle, [m]).solved]
        assert right == puzzle.solution()


def test_of_all_sets_of_cities_only_those_that_block_win():
    puzzle = first("block", Ask.BUILD)
    table, (solution,) = puzzle.start, puzzle.solution()
    near = sorted(prices := city_prices(table, 0), key=prices.get)[:6]
    sets = combinations({*near, *solution.cities}, len(solution.cities))
    builds = (Build(tuple(leg.city for leg in cheapest_order(table, 0, cities))) for cities in sets)
    legal = [build for build in builds if not check(table, build)]
    won = [set(build.cities) for build in legal if play_out(puzzle, [build]).solved]
    assert 0 < len(won) < len(legal)
    assert all(puzzle.listing.motifs[0].city in cities for cities in won)
    assert solve(puzzle.record) == ((solution,), puzzle.listing.motifs)


def test_of_all_purchases_only_those_that_hold_the_solution_win():
    puzzle = first("corner", Ask.BUY)
    table, (buy, _build) = puzzle.start, puzzle.solution()
    baskets = product(*(range(max(0, n - 1), n + 2) for n in buy.fuel))
    legal = [Buy(Fuels(*basket)) for basket in baskets if not check(table, Buy(Fuels(*basket)))]
    able = [move for move in legal if affordable(after(table, 0, move), 0, least_to_end(table))]
    won = [move.fuel for move in able if wins_with_cheapest_cities(puzzle, move)]
    assert buy.fuel in won and len(won) < len(able)
    assert all(buy.fuel.at_most(fuel) == buy.fuel for fuel in won)
    assert solve(puzzle.record) == (tuple(puzzle.solution()), puzzle.listing.motifs)
