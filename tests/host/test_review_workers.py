"""The processes in which a review is worked out."""

import os
import signal
import time

import pytest

from powergrid.host.review.reviewer import Reviewer
from powergrid.host.review.store import read_review
from powergrid.workers import worker
from tests.host.review_games import short_game, short_game_reviewed
from tests.workers.work import until


@pytest.fixture
def start():
    started = []
    yield lambda workers=2: started.append(Reviewer(short_game()[0], workers)) or started[-1]
    for reviewer in started:
        reviewer.close()


def pids(reviewer):
    return [pid for each in reviewer._pool._workers if (pid := each.pid)]


def test_workers_give_the_same_review_as_this_process_even_if_one_dies(start):
    (_, _, expected), reviewer = short_game_reviewed(), start()
    until(lambda: len(pids(reviewer)) == 2)
    os.kill(pids(reviewer)[1], signal.SIGTERM)
    until(lambda: reviewer.finished)
    assert reviewer.review == expected == read_review(short_game()[0])
    assert pids(reviewer) == []


@pytest.mark.parametrize("begun", [False, True])
def test_closing_ends_the_workers_at_once(start, begun):
    reviewer = start()
    until(lambda: reviewer.progress.share or not begun)
    reviewer.close()
    assert pids(reviewer) == []
    time.sleep(0.2)
    assert pids(reviewer) == []
    assert reviewer.review is reviewer.failure is None


def test_a_worker_that_cannot_start_gives_the_cause(start, monkeypatch, tmp_path):
    monkeypatch.setattr(worker, "command", lambda: [str(tmp_path / "missing")])
    reviewer = start()
    until(lambda: reviewer.failure)
    assert "could not be started" in str(reviewer.failure)
