"""A child process that is spoken to in lines, and can never block its parent."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, Queue, SimpleQueue
from threading import Thread

#: A longer line is received in pieces.
LONGEST_LINE = 1 << 20
_LINES_AHEAD = 8


class Child:
    """Raises `OSError` if the command cannot be started."""

    def __init__(self, command: Sequence[str]) -> None:
        # In a group of its own, Ctrl-C reaches only us, and we can end all that it has started.
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.pid = self._process.pid
        self._closed = False
        self._outgoing: SimpleQueue[bytes] = SimpleQueue()
        self._incoming: Queue[bytes] = Queue(_LINES_AHEAD)
        Thread(target=self._write, daemon=True).start()
        Thread(target=self._read, daemon=True).start()

    def send(self, data: bytes) -> None:
        self._outgoing.put(data)

    def receive(self, wait: float = 0) -> bytes | None:
        """The next line; None if there is none yet, and empty once the child has gone."""
        try:
            return self._incoming.get(timeout=wait)
        except Empty:
            return None

    def close(self, grace: float = 0) -> None:
        """Close its input, and end it if it has not gone within `grace` seconds."""
        if self._closed:
            return
        self._closed = True
        self._outgoing.put(b"")
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(grace)
        finally:
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self.pid, signal.SIGKILL)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        while self.receive() is not None:  # frees the reader, if it waits for room
            pass

    def _write(self) -> None:
        assert self._process.stdin is not None
        with suppress(OSError), self._process.stdin as pipe:
            while data := self._outgoing.get():
                pipe.write(data)
                pipe.flush()

    def _read(self) -> None:
        assert self._process.stdout is not None
        with suppress(OSError), self._process.stdout as pipe:
            while (line := pipe.readline(LONGEST_LINE)) and not self._closed:
                self._incoming.put(line)
        self._incoming.put(b"")
