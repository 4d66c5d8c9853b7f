"""Where a bundled program starts: as the game, or as one of its workers."""

import ctypes
import io
import os
import sys
from pathlib import Path

from powergrid.workers.serving import serve
from powergrid.workers.worker import WORKER_FLAG

_ERROR_ICON = 0x10
_LAST_WORDS = 1000


def leave_other_programs_alone() -> None:
    """An `exec:` bot must find the system's libraries, not ours. A worker sets them up anew."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = before


def command_for_drop() -> list[str] | None:
    """A game that is dropped on the program is opened, and a map is played."""
    from powergrid.maps.catalogue import looks_like_map

    if len(sys.argv) != 2 or not (file := Path(sys.argv[1])).is_file():
        return None
    return ["play", "--map", str(file)] if looks_like_map(file) else ["open", str(file)]


def start() -> int:
    leave_other_programs_alone()
    if sys.argv[1:] == [WORKER_FLAG]:
        serve()
        return 0

    from powergrid.cli import main

    if sys.platform == "win32" and sys.stderr is None:  # from Explorer: nowhere to complain
        sys.stderr = complaints = io.StringIO()
        status = main(command_for_drop())
        if status and (text := complaints.getvalue()[-_LAST_WORDS:]):
            ctypes.windll.user32.MessageBoxW(None, text, "Power Grid", _ERROR_ICON)
        return status
    return main()


if __name__ == "__main__":
    sys.exit(start())
