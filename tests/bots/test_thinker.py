import os
import signal
import time

import pytest

from powergrid.bots import LEVELS, decide, thinker
from powergrid.bots.thinker import NoAnswer, Thinker
from powergrid.message import BadInput
from powergrid.rules import Ask, Pass, score
from powergrid.workers import worker
from tests.bots.tables import first_table, script
from tests.workers.work import LONG_ENOUGH, think_without_a_limit

RECORDER = """
import json, sys
for line in sys.stdin:
    ask = json.loads(line)["ask"]
    print(ask, file=open(__file__ + ".log", "a"), flush=True)
    if ask == "auction":
        print('{"do": "pass"}', flush=True)
"""


@pytest.fixture
def mind(monkeypatch):
    monkeypatch.setattr(thinker, "_load_search", think_without_a_limit)
    monkeypatch.setattr(thinker, "_GRACE", LONG_ENOUGH)
    mind = Thinker()
    yield mind
    mind.close()


def answer(mind):
    due = time.monotonic() + LONG_ENOUGH
    while (decision := mind.poll()) is None:
        assert mind.busy and time.monotonic() < due
        time.sleep(0.005)
    assert not mind.busy and mind.poll() is None
    return decision


def test_every_level_thinks_in_the_one_worker(mind, monkeypatch):
    table, workers = first_table(Ask.BUILD), set()
    monkeypatch.delattr(thinker, "decide")
    for level in LEVELS:
        mind.start(level, table, 7)
        assert answer(mind) == decide(level, table, 7)
        workers.add(mind.worker_pid)
    assert len(workers) == 1


def test_the_worker_answers_the_last_question_only(mind):
    old, new = first_table(Ask.AUCTION), first_table(Ask.BUY)
    for _ in range(2):
        mind.start("expert", old, 7)
        time.sleep(0.02)
        mind.cancel()
        assert not mind.busy and mind.poll() is None
        mind.start("hard", new, 7)
        assert answer(mind) == decide("hard", new, 7)


def test_a_worker_that_dies_is_replaced(mind):
    table = first_table(Ask.BUY)
    mind.start("hard", table, 7)
    os.kill(first := mind.worker_pid, signal.SIGTERM)
    assert answer(mind) == decide("hard", table, 7)
    mind.start("easy", table, 7)  # it may have answered before it was killed
    answer(mind)
    assert mind.worker_pid != first


@pytest.mark.parametrize("code", [None, "raise SystemExit(1)", "import time; time.sleep(60)"])
def test_with_no_worker_a_search_fails_aloud_and_other_levels_play_on(mind, monkeypatch, code):
    command = [worker.command()[0], "-c", code] if code else ["no-such-python"]
    monkeypatch.setattr(worker, "command", lambda: command)
    monkeypatch.setattr(worker, "START_UP", 0.2)
    table = first_table(Ask.BUY)
    for level in "easy", "normal":
        mind.start(level, table, 7)
        assert answer(mind) == decide(level, table, 7)
    mind.start("expert", table, 7)
    with pytest.raises(NoAnswer, match="worker process"):
        answer(mind)
    assert not mind.busy


@pytest.mark.skipif(os.name == "nt", reason="asks after a process by signal")
def test_closing_ends_the_worker(mind):
    mind.start("expert", first_table(Ask.AUCTION), 7)
    pid = mind.worker_pid
    mind.close()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_a_program_is_told_of_each_start_and_end(mind, tmp_path):
    spec, table = script(tmp_path, RECORDER), first_table(Ask.AUCTION)
    for questions in 2, 1:
        for _ in range(questions):
            mind.start(spec, table, 0)
            assert answer(mind).action == Pass()
        mind.game_over(table, score(table))
    mind.close()
    log = (tmp_path / "my bot.py.log").read_text()
    assert log.split() == ["start", "auction", "auction", "end", "start", "auction", "end"]


def test_a_programs_answer_to_a_cancelled_question_is_dropped(mind, tmp_path):
    spec = script(tmp_path, RECORDER)
    mind.start(spec, first_table(Ask.BUY), 0)
    mind.cancel()
    mind.start(spec, first_table(Ask.AUCTION), 0)
    assert answer(mind).action == Pass()


def test_a_bad_reply_is_raised_once(mind, tmp_path):
    mind.start(script(tmp_path, "print('hello'); input(); input()"), first_table(Ask.BUY), 0)
    with pytest.raises(BadInput, match="hello"):
        answer(mind)
    assert not mind.busy
