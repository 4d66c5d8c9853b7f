"""The course of a game, and what is said of it round by round."""

from itertools import pairwise

import pytest

from powergrid.host.review.course import TurningPoint, steadied, turning_points
from powergrid.host.review.findings import Forecast
from powergrid.rules import Ask
from tests.host.review_games import sample

#: In this game's last round, from the first purchase of fuel to the end no card is turned up.
FUEL, END = 153, 159


def chances(first):
    return Forecast(first, 2, 0), Forecast(1 - first, 2, 0), Forecast(0, 3, 0)


def course(estimates, judged=()):
    known = {at: chances(chance) for at, chance in estimates.items()}
    after = {at: chances(chance) for at, chance in dict(judged).items()}
    return [now[0].chance for now in steadied(sample("lost-early")[1], known, after)]


def test_estimates_that_swing_for_no_reason_are_steadied():
    game = sample("lost-early")[1]
    assert game.tables[FUEL].ask is Ask.BUY and game.tables[END].over
    found = course(dict(zip(range(FUEL, END + 1), [0.3, 0.9, 0.3, 0.9, 0.3, 0.9, 1], strict=True)))
    assert found[-1] == 1
    assert max(abs(a - b) for a, b in pairwise(found)) < 0.25


def test_a_mistake_shows_at_its_own_move():
    assert course({153: 0.9, 154: 0.9, 155: 0.2, 156: 0}, {154: 0.1}) == [0.9, 0.9, 0.1, 0]


def test_no_forecast_knows_of_a_card_to_come():
    assert sample("lost-early")[1].turns_up_card(5)
    assert course({5: 0.2, 6: 0.8}) == [0.2, 0.8]


def test_a_position_with_no_estimate_keeps_the_one_before():
    assert course({153: 0.5, 156: 0.5}) == [0.5] * 4


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, []),
        ({20: 0.7, 100: 0.3}, [TurningPoint(19, 0), TurningPoint(99, 1)]),
        ({20: 0.7, 100: 0.47}, [TurningPoint(19, 0)]),
        ({20: 0.7, 100: 0.3, 102: 0.7}, [TurningPoint(19, 0)]),
        ({20: 0.7, 120: 0.3, 123: 0.7}, [TurningPoint(19, 0)]),
    ],
    ids=["level", "overtaken", "too close", "taken back in the same round", "or just after"],
)
def test_a_turning_point_is_a_clear_and_lasting_change_of_the_favourite(changes, expected):
    game, now, forecasts = sample("lost-early")[1], 0.5, []
    for at in range(len(game.tables)):
        now = changes.get(at, now)
        forecasts.append(chances(now))
    assert turning_points(game, tuple(forecasts)) == expected
