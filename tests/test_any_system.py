"""The things that must work on every system, with real processes and real files."""

import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from powergrid.bots import decide
from powergrid.history.record import read_record
from powergrid.history.schema import Player
from powergrid.host.match import Match
from powergrid.host.review.findings import Transcript
from powergrid.host.review.reviewer import Reviewer
from powergrid.rules import check
from tests.history.games import random_game
from tests.host.review_games import bot_game
from tests.ui.positions import window_at
from tests.workers.work import until

pytestmark = pytest.mark.windows
MAIN = Path(__file__).parents[1] / "main.py"
only_there = pytest.mark.skipif(sys.platform != "win32", reason="tests/host has a longer one")


def test_expert_answers_from_its_worker_and_the_game_is_saved_and_resumed():
    game = random_game("germany", 2)
    players = [Player("Zoë", 0, "expert"), Player("Łukasz", 1, "expert")]
    with closing(Match.new(game.map, game.setup, players)) as match:
        for _ in range(3):
            until(lambda: match.think() or match.poll())
        assert match.take_warnings() == []  # a stand-in would be announced
    with closing(Match.resume(read_record(match.file.path))) as resumed:
        assert (resumed.players, resumed.record().moves) == (tuple(players), match.record().moves)
        resumed.submit(decide("normal", resumed.table, 0).action)
    assert len(read_record(resumed.file.path).moves) == 4


def test_a_hint_arrives_in_the_window():
    ui = window_at("build", plants=(22, 27), cities=["Essen"])
    ui.press("h")
    ui.until(lambda: ui.game.adviser.hint, seconds=120)
    ui.wait()
    assert not check(ui.table, ui.game.adviser.hint.action)
    assert not ui.sees("failed")
    ui.app.quit()


@only_there
def test_a_review_arrives():
    game = bot_game(2, 0, edition="beginner")
    with closing(Reviewer(Transcript(game.tables[-6:], game.actions[-5:]), 2)) as reviewer:
        until(lambda: reviewer.finished)
    assert reviewer.failure is None
    assert len(reviewer.review.forecasts) == 6


@only_there
def test_an_arena_of_two_jobs_ends():
    command = [sys.executable, MAIN, "arena", "--bots", "hard,easy", "--rules", "beginner"]
    command += ["--games", "2", "--jobs", "2", "--effort", "0.01", "--json"]
    done = subprocess.run(command, capture_output=True, timeout=240)
    assert (done.returncode, done.stderr, json.loads(done.stdout)["games"]) == (0, b"", 2)
