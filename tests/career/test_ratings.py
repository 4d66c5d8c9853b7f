from datetime import UTC, datetime
from random import Random

import pytest

from powergrid.bots import LEVELS
from powergrid.career.games import PastGame, PastSeat
from powergrid.career.ratings import LEVEL_RATINGS, Strength, even_opponents, rated, win_chances


def game(*ranking):
    seats = (
        PastSeat(place, bot=who) if who in LEVELS else PastSeat(place, who)
        for place, who in enumerate(ranking, 1)
    )
    return PastGame(id="", date=datetime(2026, 1, 1, tzinfo=UTC), board="", seats=tuple(seats))


def skills(games):
    return [Strength(s.rating, s.spread) for g in rated(games) for s in g.seats if s.name]


def test_every_level_has_a_rating_above_the_one_below():
    ratings = [LEVEL_RATINGS[level] for level in LEVELS]
    assert ratings == sorted(set(ratings))
    assert LEVEL_RATINGS["normal"] == 1200


def test_400_points_win_ten_times_as_often_at_a_table_of_four():
    assert win_chances([1400, 1000, 1000, 1000]) == pytest.approx([10 / 13, *[1 / 13] * 3])


def test_beating_a_stronger_level_is_worth_more():
    gains = [skills([game("Ann", level)])[0].rating for level in LEVELS]
    assert gains == sorted(set(gains))
    assert gains[0] > 1000


def test_someone_who_plays_like_a_level_comes_to_its_rating():
    rng, games = Random(1), []
    for _ in range(200):
        table = ["Ann", "hard", "hard", "hard"]
        rng.shuffle(table)
        games.append(game(*table))
    history = skills(games)
    assert history[0].provisional and not history[10].provisional
    mean = sum(skill.rating for skill in history[20:]) / 180
    assert mean == pytest.approx(LEVEL_RATINGS["hard"], abs=40)


@pytest.mark.parametrize("count", range(1, 6))
def test_the_equal_of_a_level_gets_a_table_of_it(count):
    for level, rating in LEVEL_RATINGS.items():
        assert even_opponents([rating], count) == (level,) * count


def test_between_two_levels_the_table_is_mixed_and_beyond_them_it_is_the_nearest():
    between = (LEVEL_RATINGS["hard"] + LEVEL_RATINGS["expert"]) / 2
    assert set(even_opponents([between], 3)) == {"hard", "expert"}
    assert even_opponents([0, 100], 2) == ("easy", "easy")
    assert even_opponents([4000], 2) == (LEVELS[-1],) * 2
