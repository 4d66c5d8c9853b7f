"""Has a game reviewed by other processes, without ever keeping the window waiting."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread

import powergrid
from powergrid.bots.child import Child
from powergrid.bots.worker import pack, unpack
from powergrid.host.arena.jobs import all_cores
from powergrid.host.review.findings import Review, Transcript
from powergrid.host.review.procedure import Progress, Question, answer, review
from powergrid.message import BadInput, Message

_MOST_WORKERS = 8
#: The questions that a worker has in hand, so that it never waits for the next.
_AHEAD = 4
#: A worker that is silent for so many waits, of so many seconds, is given up.
_PATIENCE, _WAIT = 600, 0.1


class Reviewer:
    """Starts at once. Read its attributes at any time; `close` ends it, finished or not."""

    def __init__(self, game: Transcript, workers: int | None = None) -> None:
        self.progress = Progress()
        self.review: Review | None = None
        #: Why there will be no review.
        self.failure: Message | None = None
        self._workers: list[Child] = []
        self._closed = Event()
        self._lock = Lock()
        count = workers or min(all_cores(), _MOST_WORKERS)
        Thread(target=self._conduct, args=(game, count), daemon=True).start()

    @property
    def pids(self) -> list[int]:
        return [worker.pid for worker in self._workers]

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            for worker in self._workers:
                worker.close()

    def _conduct(self, game: Transcript, count: int) -> None:
        found, failure = None, Message("A process working on the review has stopped.")
        try:
            self._hire(pack(game), count)
            found = review(game, self._answers, lambda now: setattr(self, "progress", now))
        except BadInput as fault:
            failure = fault.messages[0]
        except EOFError:
            pass
        finally:
            cancelled = self._closed.is_set()
            self.close()
            self.review, self.failure = found, None if found or cancelled else failure

    def _hire(self, game: bytes, count: int) -> None:
        for _ in range(count):
            with self._lock:
                if self._closed.is_set():
                    raise EOFError
                try:
                    self._workers.append(Child(command()))
                except OSError as error:
                    text = Message("The review could not be started: {why}", why=error.strerror)
                    raise BadInput(text) from None
                self._workers[-1].send(game)

    def _answers(self, questions: Sequence[Question]) -> Iterator[object]:
        """The workers take turns, so the answers come back in order."""
        workers, sent = self._workers, 0
        for number in range(len(questions)):
            while sent < min(len(questions), number + _AHEAD * len(workers)):
                workers[sent % len(workers)].send(pack(questions[sent]))
                sent += 1
            yield unpack(self._line_from(workers[number % len(workers)]))

    def _line_from(self, worker: Child) -> bytes:
        for _ in range(_PATIENCE):
            line = worker.receive(_WAIT)
            if self._closed.is_set() or (line is not None and not line.endswith(b"\n")):
                break
            if line:
                return line
        raise EOFError


def command() -> list[str]:
    """Starts a worker from this very copy of the package, whatever the working folder holds."""
    code = f"import sys; sys.path.insert(0, sys.argv[1]); from {__name__} import serve; serve()"
    return [sys.executable, "-P", "-c", code, str(Path(powergrid.__file__).resolve().parents[1])]


def serve() -> None:
    """Read a game, then answer questions about it for as long as anybody listens."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    lines = (unpack(line) for line in sys.stdin.buffer if line.endswith(b"\n"))
    with suppress(OSError, StopIteration):
        game = next(lines)
        for question in lines:
            os.write(sys.stdout.fileno(), pack(answer(game, question)))
