"""The standard streams of a command: only plain text gets through, and a failure is no crash."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from errno import EBADF, EINVAL
from typing import TYPE_CHECKING, TextIO, cast

from powergrid.text import harmless

if TYPE_CHECKING:
    from rich.progress import Progress

#: Of a longer complaint, only the start and the end are shown.
_LONGEST_COMPLAINT = 1000


class OutputFailed(Exception):
    """Not an `OSError`, which argparse, rich and code that writes files would take for theirs."""

    def __init__(self, error: OSError) -> None:
        super().__init__(error.strerror or error)
        #: As after `| head`. Windows calls that an invalid argument.
        self.reader_left = isinstance(error, BrokenPipeError) or (
            sys.platform == "win32" and error.errno == EINVAL
        )


class _Stream(io.TextIOBase):
    """It is no terminal, so that no library styles what passes through it."""

    def __init__(self, real: TextIO | None) -> None:
        self.real = real
        if isinstance(real, io.TextIOWrapper):
            real.reconfigure(errors="backslashreplace")

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return getattr(self.real, "encoding", None) or "utf-8"

    def write(self, text: str) -> int:
        try:
            if self.real is None:
                raise OSError(EBADF, "it is closed")
            self.real.write(self._shown(text))
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            if self.real is not None:
                self.real.flush()
        except OSError as error:
            self._give_up(error)

    def close(self) -> None:
        """The real stream is not ours to close."""

    def _shown(self, text: str) -> str:
        return harmless(text)

    def _give_up(self, error: OSError) -> None:
        """Python would otherwise try what is left in the buffer again as it exits, and complain."""
        if self.real is not None:
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self.real.fileno())


class _Output(_Stream):
    def _give_up(self, error: OSError) -> None:
        super()._give_up(error)
        raise OutputFailed(error) from None


class _Complaints(_Stream):
    def _shown(self, text: str) -> str:
        return "\n".join(map(_shortened, harmless(text).split("\n")))


def _shortened(line: str) -> str:
    half = _LONGEST_COMPLAINT // 2
    return line if len(line) <= _LONGEST_COMPLAINT else f"{line[:half]}…{line[-half:]}"


@contextmanager
def plain_streams() -> Iterator[None]:
    """Inside, a standard output that fails raises `OutputFailed`, and standard error never does."""
    with (
        redirect_stdout(cast(TextIO, _Output(sys.stdout))),
        redirect_stderr(cast(TextIO, _Complaints(sys.stderr))),
    ):
        yield


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """Shown on a terminal only, and gone afterwards. Complaints appear above it."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    real = getattr(sys.stderr, "real", sys.stderr)
    shown = real is not None and real.isatty()
    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(file=real if shown else sys.stderr),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
        disable=not shown,
    )
    with bar, redirect_stderr(cast(TextIO, _Complaints(sys.stderr))):
        yield bar


@contextmanager
def share_done(task: str) -> Iterator[Callable[[float], None]]:
    """A progress bar for work that reports how far it is, from 0 to 1."""
    with progress_bar() as bar:
        number = bar.add_task(task, total=100)
        yield lambda done: bar.update(number, completed=100 * done)
