import os
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from powergrid.workers import Cancelled, Deadline, Pool, Worker, WorkerFailed, deadline
from powergrid.workers import worker as module
from tests.workers import work
from tests.workers.work import until


@pytest.fixture(scope="module")
def worker():
    with closing(Worker(work.run)) as worker:
        yield worker


def test_the_work_is_done_in_one_other_process(worker):
    pids = {worker.start(os.getpid).result() for _ in range(2)}
    assert len(pids) == 1 and os.getpid() not in pids
    assert worker.start(bytes.upper, b"\r\n\0a" * 100_000).result() == b"\r\n\0A" * 100_000


def test_an_exception_arrives_with_its_traceback(worker):
    with pytest.raises(ValueError, match="nine") as raised:
        worker.start(int, "nine").result()
    assert "work.py" in raised.value.__notes__[0]
    with pytest.raises(RuntimeError, match="AwkwardError: this and that"):
        worker.start(work.raise_awkwardly).result()


def test_what_the_work_prints_comes_out_here(worker, capsys):
    worker.start(os.write, 1, b"\0005\nno message").result()
    worker.start(print, "Köln").result()
    assert capsys.readouterr().out == "Köln\n"


@pytest.mark.parametrize("function", [work.count_until_cancelled, work.wait_until_cancelled])
def test_work_reports_progress_and_hears_that_it_is_cancelled(worker, function):
    job = worker.start(function)
    until(lambda: job.done() or job.progress)
    pid = worker.pid
    job.cancel()
    with pytest.raises(WorkerFailed, match="cancelled"):
        job.result()
    assert (worker.start(abs, -1).result(), worker.pid) == (1, pid)


def test_work_that_will_not_stop_loses_its_process_to_the_next(worker, monkeypatch):
    monkeypatch.setattr(module, "MAKE_WAY", 0.2)
    job = worker.start(work.hang)
    until(lambda: job.done() or job.progress)
    assert worker.start(abs, -1).result() == 1


def test_a_job_that_is_slow_to_read_is_not_taken_for_one_that_will_not_stop(worker, monkeypatch):
    worker.start(abs, -1).result()
    monkeypatch.setattr(module, "MAKE_WAY", 0.1)
    pid, job = worker.pid, worker.start(str, work.SlowToArrive())
    until(lambda: job.done() or worker.pid != pid)
    assert worker.pid == pid


def test_a_job_is_tried_again_once_if_its_process_dies(worker, tmp_path):
    assert worker.start(work.die_once, tmp_path / "died").result() == "second time lucky"
    with pytest.raises(WorkerFailed, match="stopped"):
        worker.start(os._exit, 1).result()
    assert worker.start(abs, -1).result() == 1


def test_patience_runs_out_but_not_during_start_up(tmp_path):
    ready = tmp_path / "ready"
    with closing(
        Worker(work.hang, patience=0.1, set_up=partial(work.touch_slowly, ready))
    ) as worker:
        with pytest.raises(WorkerFailed, match=r"no answer in 0\.1 seconds"):
            worker.start().result()
        assert (ready.exists(), worker.pid) == (True, None)


def test_a_failing_set_up_fails_the_job():
    with (
        closing(Worker(abs, set_up=partial(int, "nine"))) as worker,
        pytest.raises(ValueError, match="nine"),
    ):
        worker.start(1).result()


def test_the_working_folder_cannot_shadow_a_module(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    with closing(Worker(abs)) as worker:
        assert worker.start(-1).result() == 1


def test_a_script_without_a_main_guard_is_told_so_and_does_not_multiply(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    source = "from powergrid.workers import Worker\ndef f(): pass\nWorker(f).start().result()"
    (tmp_path / "mine.py").write_text(source)
    done = subprocess.run([sys.executable, tmp_path / "mine.py"], capture_output=True, timeout=120)
    assert b"RuntimeError: Start more than one job only under" in done.stderr


def test_a_bundle_starts_itself_as_a_worker(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert module.command() == [sys.executable, "--as-worker"]


@pytest.mark.parametrize(
    ("looks", "wall", "cpu", "passed"),
    [(1, 3600, 0, False), (150, 0.05, 0, False), (250, 0.05, 0, True), (1, 11, 11, True)],
    ids=["slept", "waited a little", "waited too long", "worked too long"],
)
def test_a_deadline_counts_waiting_and_work_but_not_sleep(monkeypatch, looks, wall, cpu, passed):
    look = 0
    monkeypatch.setattr(deadline, "monotonic", lambda: look * wall)
    monkeypatch.setattr(deadline, "process_time", lambda: look * cpu)
    ten_seconds = Deadline(10)
    while look < looks:
        look += 1
        verdict = ten_seconds.passed()
    assert verdict is passed


def test_a_pool_works_side_by_side_keeps_the_order_and_can_be_cancelled(tmp_path):
    tasks = [(tmp_path / "marker", leaves_it) for leaves_it in (False, True, True)]
    with Pool(work.after_the_marker, 2) as pool:
        assert list(pool.map(tasks)) == [False, True, True]
        results = pool.as_completed([(tmp_path / "never", False), tasks[1]])
        assert next(results) == (1, True)
        pool.cancel()
        with pytest.raises(Cancelled):
            next(results)
    assert not any(worker.pid for worker in pool._workers)
