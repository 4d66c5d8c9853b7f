"""On Linux and macOS, a guard ends a process and its descendants when our pipe to it closes."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen

assert sys.platform != "win32"

# The system closes the pipe however we die. A shell is there in a bundle too, and costs no time.
_GUARD = """
end() {
  kill -s STOP "$1" &&
    for child in $(cat /proc/"$1"/task/*/children || pgrep -P "$1"); do end "$child"; done
  kill -s KILL -- "-$1" "$1"
}
PATH=/usr/bin:/bin:$PATH
trap '' HUP INT TERM
read -r _
end "$1"
"""


class ProcessTree:
    """A process with pipes for its streams, and all that it starts."""

    def __init__(self, command: Sequence[str]) -> None:
        # In a session of its own it hears no Ctrl-C, and its orphans can still be found.
        self.root = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True)
        try:
            self._guard = Popen(
                ["/bin/sh", "-c", _GUARD, "powergrid-guard", str(self.root.pid)],
                stdin=PIPE,
                stdout=DEVNULL,
                stderr=DEVNULL,
                start_new_session=True,
            )
        except BaseException:
            with self.root:
                self.root.kill()
            raise

    def end(self) -> None:
        self._guard.communicate(b"\n")
        if self._guard.returncode < 0:  # somebody has killed the guard
            with suppress(OSError):
                os.killpg(self.root.pid, signal.SIGKILL)
