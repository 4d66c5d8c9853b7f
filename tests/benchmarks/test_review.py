"""How well a review judges, and how long it takes. Run with -s to see the tables."""

import os
import time
from collections import defaultdict
from itertools import count, islice
from random import Random
from statistics import fmean

import pytest

from powergrid.host.replay import Replay
from powergrid.host.review import verdicts
from powergrid.host.review.findings import Grade, Transcript
from powergrid.host.review.procedure import review
from powergrid.host.review.reviewer import Reviewer
from powergrid.maps.catalogue import load_map
from powergrid.rules import Ask
from tests.history.games import random_game
from tests.host.review_games import bot_game, ended_too_soon, played_out, without_last_fuel
from tests.maps.drawn import random_board

#: Multiplies the number of games.
SCALE = float(os.environ.get("POWERGRID_REVIEW_SCALE", 1))
FIRST_SEED = 7_000_000


def tables(games=None):
    """Fresh seeds, with 2 to 6 players on both published boards."""
    for n in islice(count(), games and max(1, round(games * SCALE))):
        yield {"players": 2 + n % 5, "seed": FIRST_SEED + n, "board": ("germany", "usa")[n % 2]}


def test_a_chance_comes_true_about_that_often():
    """Three positions of each game. Errors are by game, as its positions have one winner."""
    bands = defaultdict(lambda: defaultdict(list))
    for table in tables(600):
        game = bot_game(**table)
        won = verdicts.estimate(game.tables[-1])
        positions = [t for t in game.tables[:-1] if t.ask is not Ask.BID]
        for position in Random(table["seed"]).sample(positions, 3):
            for chance, share in zip(verdicts.estimate(position), won, strict=True):
                bands[round(chance * 10)][table["seed"]].append((chance, share))
    print("\n| Chance | Cases | Mean estimate | Won | 95% interval |")
    misses = []
    for band, by_game in sorted(bands.items()):
        cases = [case for cases in by_game.values() for case in cases]
        said, won = map(fmean, zip(*cases, strict=True))
        spread = sum(sum(share - won for _, share in own) ** 2 for own in by_game.values())
        error = 1.96 * spread**0.5 / len(cases)
        print(f"| about {10 * band}% | {len(cases)} | {said:.1%} | {won:.1%} | ±{error:.1%} |")
        if len(by_game) >= 30 and abs(said - won) > error + 0.05:
            misses.append(band)
    assert not misses


@pytest.mark.parametrize("plant", [without_last_fuel, ended_too_soon])
def test_planted_blunders_are_found(plant):
    """Counted where playing on to the end shows that the bot's own move was 10 points better."""
    planted = filter(None, ((case := plant(**table)) and (table, *case) for table in tables()))
    costly = found = 0
    for table, game, at in islice(planted, max(1, round(40 * SCALE))):
        position, played = game.tables[at], game.actions[at]
        if played_out(position, played, bot_game(**table).actions[at], 40)[0] >= 0.1:
            costly += 1
            suspicion = verdicts.suspect(position, played)
            found += bool(suspicion and verdicts.confirm(position, played, suspicion.better))
    print(f"\n{plant.__name__}: found {found} of {costly}")
    assert found >= 0.85 * costly > 0


def test_strong_play_is_seldom_blamed_wrongly():
    """Each verdict on four expert bots is played out, 100 times with either move."""
    decisions, rows = 0, []
    for table in tables(6):
        game = bot_game(level="expert", **table | {"players": 4})
        decisions += len(game.actions)
        for mistake in review(game).mistakes:
            at = mistake.at
            gain, error = played_out(game.tables[at], game.actions[at], mistake.better, 100)
            rows.append((mistake, gain, error))
            print(
                f"\n{mistake.grade.name} {mistake.cost:.0%}; played out {gain:.0%} ±{error:.0%}",
                end="",
            )
    wrong = sum(gain <= 0 for _, gain, _ in rows)
    grave = sum(mistake.grade > Grade.INACCURACY for mistake, _, _ in rows)
    print(f"\n{decisions} moves, {len(rows)} blamed, {grave} gravely, {wrong} not borne out")
    assert wrong <= decisions / 100


GAMES = {
    "six players": lambda _: bot_game(6, FIRST_SEED, "easy", "usa"),
    "six at random": lambda _: Transcript.of(Replay(random_game("germany", 6)).timeline),
    "420 cities": lambda folder: bot_game(
        6, FIRST_SEED, board=load_map(str(random_board(0, 30, 14, 10).save(folder))).board
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_review_takes_under_a_minute_on_two_cores(name, tmp_path):
    game = GAMES[name](tmp_path)
    before, reviewer = os.times(), Reviewer(game, workers=2)
    while not (reviewer.review or reviewer.failure):
        time.sleep(0.05)
    spent = [now - then for now, then in zip(os.times(), before, strict=True)]
    print(f"\n{name}, {len(game.actions)} moves: {spent[4]:.0f} s, {sum(spent[:4]):.0f} s of CPU")
    assert reviewer.review
    assert sum(spent[:4]) < 2 * 60
