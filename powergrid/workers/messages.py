"""What passes between a worker and its parent: pickles, over the worker's standard streams."""

import pickle
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import IO, Any, NamedTuple

_HEADER = re.compile(rb"\0(\d+)\n")


class Surroundings(NamedTuple):
    """The parent's first message: what a worker needs to import as the parent does."""

    path: list[str]
    argv: list[str]
    #: The parent's `__main__`, by name if it was run with `-m`, and else by its file.
    main_module: str | None
    main_file: str | None


class Call(NamedTuple):
    """Any later message cancels it, and None does nothing else."""

    job: int
    args: tuple[Any, ...]


class ReplyKind(Enum):
    BEGAN = auto()
    PROGRESS = auto()
    RETURNED = auto()
    RAISED = auto()
    CANCELLED = auto()
    PRINTED = auto()


class Reply(NamedTuple):
    kind: ReplyKind
    #: 0 for none: the worker is still starting.
    job: int = 0
    value: Any = None


def pack(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return b"\0%d\n" % len(data) + data


def pickles(pipe: IO[bytes]) -> Iterator[bytes]:
    """Passes over anything that Python printed as it started, and a message that was cut off."""
    for line in pipe:
        if header := _HEADER.search(line):
            size = int(header[1])
            if len(data := pipe.read(size)) == size:
                yield data
