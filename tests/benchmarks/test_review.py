"""How well a review judges, and how long it takes. Run with -s to see the tables."""

import os
import time
from collections import defaultdict
from itertools import count, islice, pairwise
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from powergrid.history.record import read_record
from powergrid.host.replay import Replay
from powergrid.host.review import verdicts
from powergrid.host.review.course import is_estimated, steadied
from powergrid.host.review.findings import Grade, Transcript
from powergrid.host.review.procedure import review
from powergrid.host.review.remarks import round_around
from powergrid.host.review.reviewer import Reviewer
from powergrid.maps.catalogue import load_map
from powergrid.rules import score
from tests.history.games import random_game
from tests.host.review_games import bot_game, ended_too_soon, played_out, without_last_fuel
from tests.maps.drawn import random_board

#: Multiplies the number of games.
SCALE = float(os.environ.get("POWERGRID_REVIEW_SCALE", 1))
#: Who plays the games in which chances are measured.
LEVEL = os.environ.get("POWERGRID_REVIEW_LEVEL", "normal")
FIRST_SEED = 7_000_000


def tables(games=None):
    """Fresh seeds, with 2 to 6 players on Germany and USA."""
    for n in islice(count(), games and max(1, round(games * SCALE))):
        yield {"players": 2 + n % 5, "seed": FIRST_SEED + n, "board": ("germany", "usa")[n % 2]}


def expansion_tables(games):
    """The twenty boards with rules of their own in turn, each by the edition of its sample game."""
    samples = sorted((Path(__file__).parents[1] / "history/samples/boards").glob("*.json"))
    setups = [read_record(path).setup for path in samples]
    for n in range(max(1, round(games * SCALE))):
        setup = setups[n % len(setups)]
        players = (3, 4, 5, setup.rules.players)[n // len(setups) % 4]
        board = samples[n % len(setups)].stem
        yield {
            "players": players,
            "seed": FIRST_SEED + n,
            "board": board,
            "edition": setup.rules.name,
        }


def chances_between(game, first, last):
    """By position: as estimated, and as the graph has them where no mistake is marked."""
    positions = [at for at in range(first, last + 1) if is_estimated(game, at)]
    estimates = {at: verdicts.estimate(game.tables[at]) for at in positions}
    course = steadied(game, estimates, {})
    both = estimates.values(), [course[at - first] for at in positions]
    return [[[forecast.chance for forecast in now] for now in line] for line in both]


@pytest.mark.parametrize("boards", [tables, expansion_tables], ids=["base", "expansions"])
def test_a_chance_comes_true_about_that_often(boards):
    """From a random position of each game up to the next card. Errors are by game."""
    bands = defaultdict(lambda: defaultdict(list))
    for table in boards(400):
        game = bot_game(level=LEVEL, **table)
        length, winners = len(game.actions), score(game.tables[-1]).winners
        won = [(seat in winners) / len(winners) for seat in range(table["players"])]
        first = Random(table["seed"]).choice([n for n in range(length) if is_estimated(game, n)])
        last = next(filter(game.turns_up_card, range(first, length)), length)
        for chances in chances_between(game, first, last)[1][: -1 if last == length else None]:
            for chance, share in zip(chances, won, strict=True):
                bands[min(4, int(chance * 5))][table["seed"]].append((chance, share))
    print("\n| Chance | Cases | Mean estimate | Won | 95% interval |")
    misses = []
    for band, by_game in sorted(bands.items()):
        cases = [case for cases in by_game.values() for case in cases]
        said, won = map(fmean, zip(*cases, strict=True))
        spread = sum(sum(share - won for _, share in own) ** 2 for own in by_game.values())
        error = 1.96 * spread**0.5 / len(cases)
        name = f"{20 * band} to {20 * band + 20}%"
        print(f"| {name} | {len(cases)} | {said:.1%} | {won:.1%} | ±{error:.1%} |")
        if len(by_game) >= 30 and abs(said - won) > error + 0.05:
            misses.append(band)
    assert not misses


def test_the_last_rounds_chances_swing_no_more_than_true_ones():
    """The squares of a true chance's steps add up, on average, to that of its whole change."""
    steps, due = [0, 0], [0, 0]
    for table in tables(60):
        game = bot_game(level=LEVEL, **table)
        first, last = round_around(game, len(game.actions) - 1)
        for kind, line in enumerate(chances_between(game, first, last)):
            for seat in zip(*line, strict=True):
                steps[kind] += sum((b - a) ** 2 for a, b in pairwise(seat))
                due[kind] += (seat[-1] - seat[0]) ** 2
    rough, shown = (a / b for a, b in zip(steps, due, strict=True))
    print(f"\nswing: {rough:.2f} as estimated, {shown:.2f} as shown; 1 is true")
    assert shown < 1.25


@pytest.mark.parametrize("plant", [without_last_fuel, ended_too_soon])
def test_planted_blunders_are_found(plant):
    """Counted where playing on to the end shows that the bot's own move was 10 points better."""
    planted = filter(None, ((case := plant(**table)) and (table, *case) for table in tables()))
    costly = found = 0
    for table, game, at in islice(planted, max(1, round(40 * SCALE))):
        position, played = game.tables[at], game.actions[at]
        if played_out(position, played, bot_game(**table).actions[at], 40)[0] >= 0.1:
            costly += 1
            suspicion = verdicts.suspect(position, played, beaten=False)
            found += bool(suspicion and verdicts.confirm(position, played, suspicion.other))
    print(f"\n{plant.__name__}: found {found} of {costly}")
    assert found >= 0.85 * costly > 0


def test_strong_play_is_seldom_blamed_wrongly():
    """Each verdict by chance on four expert bots is played out, 100 times with either move."""
    decisions, rows = 0, []
    for table in tables(6):
        game = bot_game(level="expert", **table | {"players": 4})
        decisions += len(game.actions)
        for mistake in [m for m in review(game).mistakes if not m.beaten]:
            at = mistake.at
            gain, error = played_out(game.tables[at], game.actions[at], mistake.other, 100)
            rows.append((mistake, gain, error))
            print(
                f"\n{mistake.grade.name} {mistake.points}%; played out {gain:.0%} ±{error:.0%}",
                end="",
            )
    wrong = sum(gain <= 0 for _, gain, _ in rows)
    grave = sum(mistake.grade > Grade.INACCURACY for mistake, _, _ in rows)
    print(f"\n{decisions} moves, {len(rows)} blamed, {grave} gravely, {wrong} not borne out")
    assert wrong <= decisions / 100


GAMES = {
    "six players": lambda _: bot_game(6, FIRST_SEED, "easy", "usa"),
    "four on India": lambda _: bot_game(4, FIRST_SEED, board="india"),
    "six at random": lambda _: Transcript.of(Replay(random_game("germany", 6)).timeline),
    "420 cities": lambda folder: bot_game(
        6, FIRST_SEED, board=load_map(str(random_board(0, 30, 14, 10).save(folder))).board
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_review_takes_under_a_minute_on_two_cores(name, tmp_path):
    game = GAMES[name](tmp_path)
    before, reviewer = os.times(), Reviewer(game, workers=2)
    while not reviewer.finished:
        time.sleep(0.05)
    spent = [now - then for now, then in zip(os.times(), before, strict=True)]
    print(f"\n{name}, {len(game.actions)} moves: {spent[4]:.0f} s, {sum(spent[:4]):.0f} s of CPU")
    assert reviewer.review
    assert sum(spent[:4]) < 2 * 60
