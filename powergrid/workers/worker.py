"""A function that is called in another process, which is started again if it dies."""

import io
import pickle
import sys
from collections.abc import Callable
from copy import copy
from math import inf
from pathlib import Path
from threading import Event
from typing import Any, Generic, TypeVar

from powergrid.message import BadInput, Message
from powergrid.workers.child import Child
from powergrid.workers.deadline import TICK, Deadline
from powergrid.workers.messages import Call, Reply, ReplyKind, Surroundings, pack, pickles
from powergrid.workers.serving import running_main_script

T = TypeVar("T")

#: The argument that makes a bundled program a worker.
WORKER_FLAG = "--as-worker"
#: Seconds in which a process must have started and made its imports.
START_UP = 60.0
#: Seconds in which a cancelled job must make way for the next, or lose its process.
MAKE_WAY = 2.0
_STOPPED = Message("A worker process stopped, and so did the next one.")


class WorkerFailed(BadInput):
    """The process could not be started, died twice over one job, or ran out of time."""


def command() -> list[str]:
    """Starts a worker from this very copy of the package, whatever the working folder holds."""
    if getattr(sys, "frozen", False):
        return [sys.executable, WORKER_FLAG]
    code = "import sys; sys.path.insert(0, sys.argv[1]); import powergrid.workers as w"
    root = Path(__file__).resolve().parents[2]
    return [sys.executable, "-P", "-c", f"{code}; w.serving.serve()", str(root)]


class Job(Generic[T]):
    """One call of a worker's function."""

    def __init__(self, worker: "Worker[T]", number: int, request: bytes) -> None:
        #: The last value that the function has passed to `report`.
        self.progress: Any = None
        self._worker = worker
        self._number = number
        self._request = request
        self._retried = False
        self._value: T
        self._error: BaseException | None = None

    def done(self) -> bool:
        """Never waits. Time limits run only while this is asked, many times a second."""
        if self._worker._job is self:
            self._worker._follow(self)
        return self._worker._job is not self

    def result(self) -> T:
        """Waits. Raises what the function raised, or `WorkerFailed`."""
        while not self.done():
            self._worker._news.wait(TICK)
            self._worker._news.clear()
        if self._error is not None:
            raise self._error
        return self._value

    def cancel(self) -> None:
        """The function hears of it through `cancelled` or `report`. `Worker.close` is final."""
        if self._worker._job is self:
            self._worker._cancel()


class Worker(Generic[T]):
    """Does one job at a time, for one thread. Its process starts with the first job.

    A job fails once it has taken `patience` seconds. `set_up` runs first in each process, and takes
    none of that time; `tear_down` runs if `close` allows a grace. `news` is set at each reply.
    """

    def __init__(
        self,
        function: Callable[..., T],
        *,
        patience: float = inf,
        set_up: Callable[[], object] | None = None,
        tear_down: Callable[[], object] | None = None,
        news: Event | None = None,
    ) -> None:
        if running_main_script():
            raise RuntimeError('Start more than one job only under `if __name__ == "__main__":`.')
        self._work = pack((function, set_up, tear_down))
        self._patience = patience
        self._news = news or Event()
        self._child: Child | None = None
        #: The number of the job that the process is busy with, which may be a cancelled one.
        self._running: int | None = None
        self._job: Job[T] | None = None
        self._jobs = 0
        self._deadline = Deadline(inf)

    @property
    def pid(self) -> int | None:
        child = self._child  # another thread may end it meanwhile
        return child.pid if child else None

    def start(self, *args: object) -> Job[T]:
        """Call the function with copies of these arguments, in place of any open job."""
        self._jobs += 1
        job = Job(self, self._jobs, pack(Call(self._jobs, args)))
        self._cancel()
        self._job = job
        self._send(job)
        return job

    def twin(self) -> "Worker[T]":
        """Another worker like this one, without the cost of pickling its function again."""
        twin = copy(self)
        twin._child = twin._running = twin._job = None
        return twin

    def wind_up(self) -> None:
        """There will be no more jobs, so `tear_down` may begin."""
        if self._child:
            self._child.close_input()

    def close(self, grace: float = 0) -> None:
        self._cancel()
        self._end_process(grace)

    def _send(self, job: Job[T]) -> None:
        if self._child is None:
            try:
                self._child = Child(command(), split=pickles, news=self._news)
            except OSError as error:
                why = error.strerror or error
                self._retry(job, Message("A worker process could not be started: {why}", why=why))
                return
            self._child.send(pack(_surroundings()) + self._work)
        self._restart_clock()
        self._child.send(job._request)

    def _restart_clock(self) -> None:
        """Until a job runs its process may still be importing, as reading the arguments can too."""
        if self._running is None:
            self._deadline = Deadline(START_UP)
        else:
            self._deadline = Deadline(self._patience if self._running == self._jobs else MAKE_WAY)

    def _follow(self, job: Job[T]) -> None:
        while self._job and self._child and (data := self._child.receive()) is not None:
            if data:
                self._take(job, _Unpickler(io.BytesIO(data)).load())
            else:
                self._retry(job, _STOPPED)
        if self._job and self._child and self._child.has_quit():
            self._retry(job, _STOPPED)
        if self._job is None or not self._deadline.passed():
            return
        if self._running == job._number:
            n = f"{self._patience:g}"
            self._fail(Message("A worker process gave no answer in {n} seconds.", n=n))
        elif self._running is not None:
            self._start_afresh(job)
        else:
            self._fail(Message("A worker process did not start in {n} seconds.", n=f"{START_UP:g}"))

    def _take(self, job: Job[T], reply: Reply) -> None:
        kind, number, value = reply
        if kind is ReplyKind.PRINTED:
            print(value, end="")
        elif kind is ReplyKind.PROGRESS:
            job.progress = value if number == job._number else job.progress
        elif number == 0:  # it raised as it started
            self._finish(value)
            self._end_process()
        else:
            self._running = number if kind is ReplyKind.BEGAN else None
            self._restart_clock()
            if number == job._number and kind is ReplyKind.RETURNED:
                job._value, self._job = value, None
            elif number == job._number and kind is ReplyKind.RAISED:
                self._finish(value)

    def _retry(self, job: Job[T], cause: Message) -> None:
        if job._retried:
            self._fail(cause)
        else:
            job._retried = True
            self._start_afresh(job)

    def _start_afresh(self, job: Job[T]) -> None:
        self._end_process()
        self._send(job)

    def _cancel(self) -> None:
        if self._job and self._child:
            self._child.send(pack(None))
        self._finish(WorkerFailed(Message("The work was cancelled.")))

    def _fail(self, cause: Message) -> None:
        self._finish(WorkerFailed(cause))
        self._end_process()

    def _finish(self, error: BaseException) -> None:
        job, self._job = self._job, None
        if job:
            job._error = error

    def _end_process(self, grace: float = 0) -> None:
        child, self._child, self._running = self._child, None, None
        if child:
            child.close(grace)


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        """A worker knows our script by the name that `multiprocessing` gives it."""
        return super().find_class("__main__" if module == "__mp_main__" else module, name)


def _surroundings() -> Surroundings:
    main = sys.modules["__main__"]
    module = getattr(getattr(main, "__spec__", None), "name", None)
    return Surroundings(sys.path, sys.argv, module, getattr(main, "__file__", None))
