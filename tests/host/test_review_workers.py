"""The processes in which a review is worked out."""

import os
import signal
import sys
import time

import pytest

from powergrid.host.review import reviewer as module
from powergrid.host.review.reviewer import Reviewer
from tests.host.review_games import short_game, short_game_reviewed


def until(done):
    deadline = time.monotonic() + 120  # only keeps a broken test from hanging
    while not done():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def all_gone(reviewer):
    return all(worker._process.poll() is not None for worker in reviewer._workers)


@pytest.fixture
def start():
    started = []
    yield lambda workers=2: started.append(Reviewer(short_game()[0], workers)) or started[-1]
    for reviewer in started:
        reviewer.close()


def test_workers_give_the_same_review_as_this_process_and_then_go(start):
    reviewer, (_, _, expected) = start(), short_game_reviewed()
    until(lambda: reviewer.review or reviewer.failure)
    assert reviewer.review == expected
    assert len(reviewer.pids) == 2
    assert all_gone(reviewer)


@pytest.mark.parametrize("begun", [False, True])
def test_closing_ends_the_workers_at_once(start, begun):
    reviewer = start()
    until(lambda: reviewer.progress.share or not begun)
    reviewer.close()
    assert all_gone(reviewer)
    time.sleep(0.2)
    assert all_gone(reviewer)
    assert reviewer.review is reviewer.failure is None


def test_a_dead_worker_gives_a_message_and_ends_the_others(start):
    reviewer = start()
    until(lambda: len(reviewer.pids) == 2)
    os.kill(reviewer.pids[1], signal.SIGTERM)
    until(lambda: reviewer.failure)
    assert "has stopped" in str(reviewer.failure)
    assert all_gone(reviewer)


def test_a_silent_worker_is_given_up(start, monkeypatch):
    monkeypatch.setattr(
        module,
        "command",
        lambda: [sys.executable, "-c", "input(); input(); import time; time.sleep(60)"],
    )
    monkeypatch.setattr(module, "_PATIENCE", 2)
    reviewer = start(1)
    until(lambda: reviewer.failure)
    assert all_gone(reviewer)


def test_a_worker_that_cannot_start_gives_the_cause(start, monkeypatch, tmp_path):
    monkeypatch.setattr(module, "command", lambda: [str(tmp_path / "missing")])
    reviewer = start()
    until(lambda: reviewer.failure)
    assert "could not be started" in str(reviewer.failure)
