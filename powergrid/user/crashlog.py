"""What to send in when the program fails."""

import os
import platform
import tempfile
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from powergrid import __version__, folders
from powergrid.message import Message

_KEPT = 20


def write_crash_log(error: BaseException, save: Path | None = None) -> Path | None:
    """Log an unexpected exception in the user's folder, else among the temporary files.

    Returns the log, or None if nothing can be written anywhere.
    """
    now = datetime.now().astimezone()
    text = (
        f"powergrid {__version__}, Python {platform.python_version()}, {platform.platform()}\n"
        f"Time: {now.isoformat(timespec='seconds')}\n"
        f"Saved game: {save or 'none'}\n\n{''.join(traceback.format_exception(error))}"
    )
    logs = folders.home() / "logs"
    with suppress(OSError):
        logs.mkdir(parents=True, exist_ok=True)
        for old in sorted(logs.glob("powergrid-crash-*.log"), reverse=True)[_KEPT - 1 :]:
            old.unlink()
    for folder in logs, None:
        with suppress(OSError):
            handle, name = tempfile.mkstemp(".log", f"powergrid-crash-{now:%Y%m%d-%H%M%S}-", folder)
            with os.fdopen(handle, "w", encoding="utf-8", errors="backslashreplace") as file:
                file.write(text)
            return Path(name)
    return None


def report_crash(error: BaseException, save: Path | None = None) -> Message:
    """Write the log, and return what to tell the user."""
    log = write_crash_log(error, save)
    if log is None:
        return Message("Power Grid met an unexpected error: {error}", error=repr(error))
    return Message("Power Grid met an unexpected error. The details are in {log}", log=log)
