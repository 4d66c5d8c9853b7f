"""Spreads the games of an arena run over processes."""

import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from threading import current_thread, main_thread
from typing import TYPE_CHECKING, Any

from powergrid.host.arena.games import Outcome, Plan, Referee
from powergrid.message import BadInput, Message

if TYPE_CHECKING:
    from multiprocessing.sharedctypes import Synchronized

_GRACE = 5.0


def all_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def outcomes(plan: Plan, jobs: int) -> Generator[Outcome, None, None]:
    """The plan's games as they finish. Closing the generator ends its processes."""
    jobs = min(jobs, plan.games)
    if jobs == 1:
        with Referee(plan) as referee:
            yield from map(referee.play, range(plan.games))
        return
    context = multiprocessing.get_context("spawn")
    taken = context.Value("q", 0)
    processes = []
    pipes: list[Any] = []
    try:
        for _ in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            pipes.append(ours)
            process = context.Process(target=_work, args=(plan, taken, theirs), daemon=True)
            with theirs, _deaf_to_interrupts():
                process.start()
                processes.append(process)
        yield from _gather(pipes[:])
    finally:
        for process in processes:
            process.terminate()
        for process in processes:
            process.join(_GRACE)
        for pipe in pipes:
            pipe.close()


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A process started meanwhile leaves Ctrl-C to its parent, even while it is still importing."""
    if current_thread() is not main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _gather(pipes: list[Any]) -> Iterator[Outcome]:
    while pipes:
        ready: list[Any] = wait(pipes)
        for pipe in ready:
            try:
                news = pipe.recv()
            except (EOFError, OSError):
                raise BadInput(Message("A process playing games was ended from outside.")) from None
            if news is None:
                pipes.remove(pipe)
            elif isinstance(news, Exception):
                raise news
            else:
                yield news


def _work(plan: Plan, taken: "Synchronized[int]", pipe: Connection) -> None:
    """Send an outcome for each game taken, and then None; or the exception that got in the way."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that programs are ended too
    last: Exception | None = None
    try:
        with Referee(plan) as referee:
            while (number := _take(taken)) < plan.games:
                pipe.send(referee.play(number))
    except Exception as error:
        error.add_note(traceback.format_exc())
        last = error
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with suppress(OSError):  # the parent may have gone
        pipe.send(last)


def _take(taken: "Synchronized[int]") -> int:
    with taken.get_lock():
        taken.value += 1
        return taken.value - 1
