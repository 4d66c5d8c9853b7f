"""The process in which the levels think, and the requests that pass to it."""

import os
import pickle
import sys
from base64 import b64decode, b64encode
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple

from powergrid.bots.levels import decide
from powergrid.rules import Table

#: Seconds after which a search answers with what it has. Only a slow machine gets this far.
DEADLINE = 1.8


class Request(NamedTuple):
    """Answered with its number and a decision, unless a later request or None overtakes it."""

    number: int
    level: str
    table: Table
    seed: int


def command() -> list[str]:
    """Starts a worker from this very copy of the package, whatever the working folder holds."""
    code = (
        "import sys; sys.path.insert(0, sys.argv[1]); import powergrid.bots.worker as w; w.serve()"
    )
    return [sys.executable, "-P", "-c", code, str(Path(__file__).resolve().parents[2])]


def pack(value: object) -> bytes:
    return b64encode(pickle.dumps(value)) + b"\n"


def unpack(line: bytes) -> Any:
    return pickle.loads(b64decode(line))


def serve() -> None:
    """Answer requests until standard input closes, as it also does when the game is killed."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    lines: SimpleQueue[bytes] = SimpleQueue()
    due = 0.0

    def listen() -> None:
        for line in sys.stdin.buffer:
            lines.put(line)
        os._exit(0)

    def stop() -> bool:
        return not lines.empty() or monotonic() > due

    Thread(target=listen, daemon=True).start()
    while True:
        request: Request | None = unpack(lines.get())
        if request is not None and lines.empty():
            due = monotonic() + DEADLINE
            decision = decide(request.level, request.table, request.seed, stop=stop)
            try:
                os.write(sys.stdout.fileno(), pack((request.number, decision)))
            except OSError:
                os._exit(0)
