import pytest

from powergrid.history.statistics import Criterion, Margin, accounts, margins
from powergrid.history.timeline import Timeline
from powergrid.rules import Game, Result
from tests.history.games import random_game


@pytest.fixture
def timeline():
    return Timeline(random_game().setup, random_game().moves)


def test_any_position_is_as_playing_up_to_it_leaves_it(timeline):
    game = Game.start(timeline.setup)
    for n, move in enumerate(random_game().moves):
        timeline.seek(n)
        assert (timeline.table, len(timeline.entries)) == (game.table, n)
        game.apply(move.action)


@pytest.mark.parametrize(("stride", "field"), [("phase", "phase"), ("round", "round")])
def test_stepping_visits_the_start_of_each_phase_or_round_both_ways(timeline, stride, field):
    marks = [getattr(timeline.table_at(n), field) for n in range(timeline.length)]
    starts = [n for n, mark in enumerate(marks) if n == 0 or mark != marks[n - 1]]
    assert list(timeline.stops(stride)) == [*starts, timeline.length]
    timeline.seek(starts[2] + 1)
    assert (timeline.previous_stop(stride), timeline.next_stop(stride)) == (starts[2], starts[3])
    timeline.seek(starts[2])
    assert timeline.previous_stop(stride) == starts[1]


def test_seeking_stops_at_both_ends(timeline):
    timeline.seek(10**6)
    assert timeline.at == timeline.next_stop("move") == timeline.length
    timeline.seek(-1)
    assert timeline.at == timeline.previous_stop("round") == 0


def test_a_move_in_the_past_replaces_all_that_followed(timeline):
    moves = random_game().moves
    for n in reversed(range(0, 60)):
        timeline.seek(n)
        timeline.play(moves[n].action)
        fresh = Timeline(timeline.setup, moves[: n + 1])
        assert (timeline.length, timeline.checkpoints) == (n + 1, fresh.checkpoints)
        assert all(timeline.stops(by) == fresh.stops(by) for by in ("phase", "round"))


def test_the_books_of_a_career_balance(timeline):
    rounds, result = timeline.table.round, timeline.result
    for seat, account in enumerate(accounts(timeline)):
        assert 50 + sum(account.income) - account.spent.total() == result.money[seat]
        assert (account.money[-1], account.cities[-1]) == (result.money[seat], result.cities[seat])
        assert account.capacity[-1] == timeline.table.capacity(seat)
        assert (len(account.money), len(account.income)) == (rounds, rounds - 1)


def test_spending_is_told_apart_by_phase(timeline):
    paid = dict.fromkeys(["auction", "fuel", "building", "bureaucracy"], 0)
    for n in range(timeline.length):
        before, after = timeline.table_at(n), timeline.table_at(n + 1)
        paid[before.phase] += before.money[1] - after.money[1]
    spent = accounts(timeline)[1].spent
    assert [spent["plants"], spent["fuel"], spent["houses"] + spent["links"]] == list(
        paid.values()
    )[:3]


def test_an_unfinished_round_is_left_out_of_the_series(timeline):
    timeline.seek(timeline.stops("round")[3] - 1)
    assert {(len(c.cities), len(c.income)) for c in accounts(timeline)} == {(2, 2)}


def test_the_ranking_says_what_parts_each_seat_from_the_next():
    result = Result(
        ranking=(4, 0, 1, 2, 3),
        places=(2, 3, 4, 4, 1),
        powered=(13, 13, 13, 13, 15),
        money=(9, 5, 5, 5, 0),
        cities=(13, 17, 14, 14, 15),
    )
    assert margins(result) == (
        Margin(4, 0, Criterion.POWERED, (15, 13)),
        Margin(0, 1, Criterion.MONEY, (9, 5)),
        Margin(1, 2, Criterion.CITIES, (17, 14)),
        Margin(2, 3, Criterion.TIE, (13, 13)),
    )
