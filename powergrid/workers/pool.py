"""Many calls of one function, spread over several workers."""

import os
from collections.abc import Callable, Iterable, Iterator
from math import inf
from threading import Event
from typing import Generic, Self, TypeVar

from powergrid.workers.deadline import TICK
from powergrid.workers.serving import Cancelled
from powergrid.workers.worker import Job, Worker

T = TypeVar("T")

#: Seconds for `tear_down`.
_GRACE = 5.0


def all_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Pool(Generic[T]):
    """`size` workers, for the length of a `with` block. The options are those of `Worker`."""

    def __init__(
        self,
        function: Callable[..., T],
        size: int,
        *,
        patience: float = inf,
        set_up: Callable[[], object] | None = None,
        tear_down: Callable[[], object] | None = None,
    ) -> None:
        self._news, self._cancelled = Event(), False
        self._grace = _GRACE if tear_down else 0
        first = Worker(
            function, patience=patience, set_up=set_up, tear_down=tear_down, news=self._news
        )
        self._workers = [first.twin() for _ in range(size)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, fault: type[BaseException] | None, *_: object) -> None:
        grace = 0 if fault else self._grace
        try:
            for worker in self._workers if grace else ():
                worker.wind_up()
            for worker in self._workers:
                worker.close(grace)
        finally:
            for worker in self._workers:
                worker.close()

    def cancel(self) -> None:
        """From any thread: whoever waits for results gets `Cancelled`."""
        self._cancelled = True
        self._news.set()

    def as_completed(self, items: Iterable[object]) -> Iterator[tuple[int, T]]:
        """The function's result for each item, with the item's place."""
        waiting = enumerate(items)
        busy: dict[Worker[T], tuple[int, Job[T]]] = {}

        def hand_out(worker: Worker[T]) -> None:
            if self._cancelled:
                raise Cancelled
            if task := next(waiting, None):
                busy[worker] = task[0], worker.start(task[1])

        for worker in self._workers:
            hand_out(worker)
        while busy:
            self._news.wait(TICK)
            self._news.clear()
            if self._cancelled:
                raise Cancelled
            for worker in [worker for worker, (_, job) in busy.items() if job.done()]:
                place, job = busy.pop(worker)
                result = job.result()
                hand_out(worker)
                yield place, result

    def map(self, items: Iterable[object]) -> Iterator[T]:
        """The results in the order of the items."""
        early: dict[int, T] = {}
        due = 0
        for place, result in self.as_completed(items):
            early[place] = result
            while due in early:
                yield early.pop(due)
                due += 1
