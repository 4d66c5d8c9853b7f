"""Reading a map again whenever it, or a file that it uses, has been saved."""

import time
from collections.abc import Iterable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from powergrid.maps import Report
from powergrid.maps.catalogue import MapEntry, inspect_entry
from powergrid.ui.kit.background import in_thread

#: Seconds between looks. A change is read once two looks agree, so not while it is being written.
_LOOK = 0.12
#: An editor may remove a file before it writes the new one; it gets this many seconds.
_GRACE = 1.0
#: Some disks keep a file's time no more exactly than this.
_CLOCK_NS = 2 * 10**9


class _Version(NamedTuple):
    written: int
    changed: int
    size: int
    inode: int


#: None for a file that is not there.
_Versions: TypeAlias = dict[Path, _Version | None]
_UNKNOWN = _Version(-1, -1, -1, -1)


class Watch:
    """It looks at the files' times, which works the same on every system and network drive."""

    def __init__(self, entry: MapEntry, patient: bool = False) -> None:
        self._entry = entry
        self._patient = patient
        self._job: Future[tuple[Report, _Versions]] | None = None
        self.report, self._read = _read(entry, _versions([entry.path]))
        self._seen = self._read
        self._since_look = self._since_change = 0.0

    def update(self, seconds: float) -> bool:
        """Let time pass; return whether there is a new `report`."""
        self._since_look += seconds
        self._since_change += seconds
        if self._job is None and self._since_look >= _LOOK and self._look():
            self._job = in_thread(partial(_read, self._entry, self._seen))
        if self._job is None or not (self._patient or self._job.done()):
            return False
        job, self._job = self._job, None
        self.report, self._read = job.result()
        return True

    def _look(self) -> bool:
        """Whether the files have changed and come to rest."""
        self._since_look = 0
        before, self._seen = self._seen, _versions(self._read)
        if self._seen != before:
            self._since_change = 0
            return False
        gone = any(old and not self._seen[path] for path, old in self._read.items())
        return self._seen != self._read and (not gone or self._since_change >= _GRACE)


def _read(entry: MapEntry, before: _Versions) -> tuple[Report, _Versions]:
    """The report, and the versions that went into it: a save during the reading is not missed."""
    began = time.time_ns()
    report = inspect_entry(entry)
    new = _versions(path for path in report.files if path not in before)
    for path, version in new.items():
        if version and version.written > began - _CLOCK_NS:
            new[path] = _UNKNOWN
    return report, {path: before[path] for path in report.files if path in before} | new


def _versions(paths: Iterable[Path]) -> _Versions:
    return {path: _version(path) for path in paths}


def _version(path: Path) -> _Version | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return _Version(status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
