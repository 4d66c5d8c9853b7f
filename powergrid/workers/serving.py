"""The worker's side: making the calls that the parent asks for."""

import io
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, Any

from powergrid.workers.messages import Call, Reply, ReplyKind, Surroundings, pack, pickles


class Cancelled(BaseException):
    """Unwinds work that nobody waits for any more."""


def cancelled() -> bool:
    """Whether the job in hand has been cancelled. Outside a worker it never is."""
    return _server is not None and _server.overtaken()


def report(progress: object) -> None:
    """Set the job's `progress`, or raise `Cancelled`. Outside a worker this does nothing."""
    if cancelled():
        raise Cancelled
    if _server is not None:
        _server.reply(ReplyKind.PROGRESS, progress)


def running_main_script() -> bool:
    """Whether this is a worker that is importing its parent's script."""
    return _server is not None and _server.running_main_script


def serve() -> None:
    """Be a worker until standard input closes."""
    global _server
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # there is a worker for each core
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    _server = _Server(*_take_standard_streams())
    sys.stderr = os.fdopen(2, "w", 1, encoding="utf-8", errors="backslashreplace", closefd=False)
    printer = _Printer(_server)
    with io.TextIOWrapper(printer, "utf-8", "replace", "\n", line_buffering=True) as sys.stdout:
        _server.run()


def _take_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Keep the pipes to ourselves.

    On Windows a library that looks at standard input as it loads, as numpy does, waits for ever
    while a thread is reading from it.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return pipes


class _Server:
    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self.running_main_script = False
        self._replies = replies
        self._replying = Lock()
        self._job = 0
        self._inbox: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._listen, args=(requests,), daemon=True).start()

    def overtaken(self) -> bool:
        return self._job > 0 and not self._inbox.empty()

    def reply(self, kind: ReplyKind, value: object = None) -> None:
        data = pack(Reply(kind, self._job, value))
        with self._replying:
            try:
                self._replies.write(data)
                self._replies.flush()
            except OSError:  # the parent has gone
                os._exit(0)

    def run(self) -> None:
        if not (first := self._inbox.get()):
            return
        self._surroundings: Surroundings = pickle.loads(first)
        sys.path[:], sys.argv[:] = self._surroundings.path, self._surroundings.argv
        try:
            function, set_up, tear_down = self._load(self._inbox.get())
            if set_up:
                set_up()
        except Exception as error:
            self.reply(ReplyKind.RAISED, _portable(error))
            while self._inbox.get():  # to quit before that is read would look like a crash
                pass
            return
        while data := self._inbox.get():
            call: Call | None = self._load(data)
            if call is not None and self._inbox.empty():
                self._make(function, call)
        if tear_down:
            tear_down()

    def _make(self, function: Callable[..., object], call: Call) -> None:
        self._job = call.job
        self.reply(ReplyKind.BEGAN)
        try:
            result = function(*call.args)
            sys.stdout.flush()
            self.reply(ReplyKind.RETURNED, result)
        except Cancelled:
            self.reply(ReplyKind.CANCELLED)
        except Exception as error:
            self.reply(ReplyKind.RAISED, _portable(error))

    def _listen(self, requests: IO[bytes]) -> None:
        with suppress(OSError):
            for data in pickles(requests):
                self._inbox.put(data)
        self._inbox.put(b"")

    def _load(self, data: bytes) -> Any:
        return _Unpickler(data, self._run_main_script).load()

    def _run_main_script(self) -> None:
        """As `multiprocessing` does, but only for a class or function that is defined there."""
        from multiprocessing import spawn

        module, file = self._surroundings.main_module, self._surroundings.main_file
        self.running_main_script = True
        if module:
            spawn.prepare({"init_main_from_name": module})
        elif file:
            spawn.prepare({"init_main_from_path": file})
        self.running_main_script = False


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, need_main: Callable[[], None]) -> None:
        super().__init__(io.BytesIO(data))
        self._need_main = need_main

    def find_class(self, module: str, name: str) -> Any:
        if module == "__main__":
            self._need_main()
        return super().find_class(module, name)


class _Printer(io.BytesIO):
    """What is printed in a worker comes out of its parent's standard output."""

    def __init__(self, server: _Server) -> None:
        super().__init__()
        self._server = server

    def write(self, data: Any) -> int:
        self._server.reply(ReplyKind.PRINTED, bytes(data).decode(errors="replace"))
        return len(data)


def _portable(error: Exception) -> Exception:
    """With its traceback as a note; as a `RuntimeError` if it would not survive the journey."""
    trace = "In the worker:\n" + "".join(traceback.format_exception(error))
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        error = RuntimeError(f"{type(error).__name__}: {error}")
    error.add_note(trace)
    return error


_server: _Server | None = None
