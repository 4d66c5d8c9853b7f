"""On Windows, a Job Object ends a process and its descendants when our handle to it closes."""

import ctypes
import sys
from collections.abc import Sequence
from ctypes import wintypes
from subprocess import PIPE, Popen

assert sys.platform == "win32"

_CREATE_SUSPENDED, _CREATE_NO_WINDOW = 0x4, 0x0800_0000
_EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000

_kernel, _ntdll = ctypes.WinDLL("kernel32"), ctypes.WinDLL("ntdll")
_kernel.CreateJobObjectW.restype = wintypes.HANDLE


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set_sizes", ctypes.c_size_t * 2),
        ("process_limit", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("scheduling_classes", wintypes.DWORD * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory_limits", ctypes.c_size_t * 4),
    )


class ProcessTree:
    """A process with pipes for its streams, and all that it starts."""

    def __init__(self, command: Sequence[str]) -> None:
        # With a hidden console it hears no Ctrl-C. It runs only once it is in the job.
        flags = _CREATE_NO_WINDOW | _CREATE_SUSPENDED
        self.root = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, creationflags=flags)
        process = wintypes.HANDLE(self.root._handle)  # type: ignore[attr-defined]
        self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
        _kernel.SetInformationJobObject(
            self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        _kernel.AssignProcessToJobObject(self._job, process)
        _ntdll.NtResumeProcess(process)

    def end(self) -> None:
        _kernel.CloseHandle(self._job)
        self.root.kill()  # in case whatever started us allows no job inside its own
