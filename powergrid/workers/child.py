"""A child process that can neither block its parent nor outlive it."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, Queue, SimpleQueue
from subprocess import TimeoutExpired
from threading import Event, Thread
from typing import IO

if sys.platform == "win32":
    from powergrid.workers.windows import ProcessTree
else:
    from powergrid.workers.posix import ProcessTree

#: A longer line is received in pieces.
LONGEST_LINE = 1 << 20
#: Seconds to wait for an ended process to go, and for the last that it wrote.
_LINGER = 1


def lines(pipe: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: pipe.readline(LONGEST_LINE), b"")


def pass_on(error_lines: Iterable[bytes]) -> None:
    for line in error_lines:
        write_error(line.decode(errors="replace").replace("\r\n", "\n"))


def write_error(text: str) -> None:
    """To standard error, if there is one and it works."""
    if sys.stderr is not None:
        with suppress(OSError, ValueError):
            sys.stderr.write(text)
            sys.stderr.flush()


class Child:
    """Raises `OSError` if the command cannot be started.

    `split` cuts its output into messages, of which `backlog` are read ahead (0 for all), and `news`
    is set as each arrives. `errors` is given the lines of its standard error, in a thread.
    """

    def __init__(
        self,
        command: Sequence[str],
        *,
        split: Callable[[IO[bytes]], Iterable[bytes]] = lines,
        backlog: int = 0,
        errors: Callable[[Iterable[bytes]], object] = pass_on,
        news: Event | None = None,
    ) -> None:
        self._tree = ProcessTree(command)
        self._process = self._tree.root
        self.pid = self._process.pid
        self._closed = False
        self._outgoing: SimpleQueue[bytes] = SimpleQueue()
        self._incoming: Queue[bytes] = Queue(backlog)
        self._error_reader = Thread(target=self._read_errors, args=(errors,), daemon=True)
        self._error_reader.start()
        Thread(target=self._write, daemon=True).start()
        Thread(target=self._read, args=(split, news or Event()), daemon=True).start()

    def send(self, data: bytes) -> None:
        self._outgoing.put(data)

    def receive(self, wait: float = 0) -> bytes | None:
        """The next message; None if there is none yet, and empty once the child has gone."""
        try:
            return self._incoming.get(timeout=wait)
        except Empty:
            return None

    def has_quit(self) -> bool:
        """Its output may stay open even so, in a process that has inherited it."""
        return self._process.poll() is not None

    def close_input(self) -> None:
        self._outgoing.put(b"")

    def close(self, grace: float = 0) -> None:
        """End it and all that it has started, after `grace` seconds in which it may quit."""
        if self._closed:
            return
        self._closed = True
        try:
            if grace:
                self.close_input()
                with suppress(TimeoutExpired):
                    self._process.wait(grace)
        finally:
            self._tree.end()
            self.close_input()
        with suppress(TimeoutExpired):
            self._process.wait(_LINGER)
        self._error_reader.join(_LINGER)
        while self.receive() is not None:  # frees the reader, if it waits for room
            pass

    def _write(self) -> None:
        assert self._process.stdin is not None
        with suppress(OSError), self._process.stdin as pipe:
            while data := self._outgoing.get():
                pipe.write(data)
                pipe.flush()

    def _read(self, split: Callable[[IO[bytes]], Iterable[bytes]], news: Event) -> None:
        assert self._process.stdout is not None
        with suppress(OSError), self._process.stdout as pipe:
            for message in split(pipe):
                if not self._closed:
                    self._incoming.put(message)
                    news.set()
        self._incoming.put(b"")
        news.set()

    def _read_errors(self, errors: Callable[[Iterable[bytes]], object]) -> None:
        assert self._process.stderr is not None
        with suppress(OSError), self._process.stderr as pipe:
            errors(lines(pipe))
