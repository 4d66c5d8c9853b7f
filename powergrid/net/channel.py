"""A screen's way to the referee, who works in another thread or on another computer."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

from powergrid.history.autosave import Autosave
from powergrid.message import Message
from powergrid.net.invitation import Invitation
from powergrid.net.mirror import Snapshot
from powergrid.net.protocol import Request

#: What `websockets` has to say of a broken connection is of no use to a player.
QUIET = logging.Logger("powergrid.net", logging.CRITICAL + 1)


class Channel(ABC):
    """Its work runs in a thread of its own, so nothing here waits on the network."""

    #: Where the game is saved: by a host after every move, by a guest at the end.
    file: Autosave
    invitation: Invitation

    def __init__(self) -> None:
        #: None until the host has told the game.
        self.snapshot: Snapshot | None = None
        self.online = False
        #: Why the table is lost for good, if it is.
        self.fault: Message | None = None
        #: Set whenever one of those may have changed.
        self.news = Event()
        self._warnings: list[Message] = []
        self._error: Exception | None = None
        # Windows' other loop stops listening when a caller hangs up too soon.
        self._loop = asyncio.SelectorEventLoop()
        self._task: asyncio.Task[object] | None = None
        self._thread = Thread(target=self._run, name="network", daemon=True)

    @abstractmethod
    def send(self, request: Request) -> None: ...

    @abstractmethod
    async def _work(self) -> None: ...

    def check(self) -> None:
        """Raises the unexpected error that has ended the thread, if one has."""
        if self._error is not None:
            raise self._error

    def take_warnings(self) -> list[Message]:
        return [self._warnings.pop(0) for _ in range(len(self._warnings))]

    def finish(self) -> None:
        """Wait for work that ends by itself."""
        self._thread.join()
        self.check()

    def close(self) -> None:
        """May be called twice."""
        self._soon(self._stop)
        self._thread.join()

    def _soon(self, call: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the thread has ended
            self._loop.call_soon_threadsafe(call)

    def _stop(self) -> None:
        if self._task is None:
            self._loop.call_soon(self._stop)
        else:
            self._task.cancel()

    def _run(self) -> None:
        async def work() -> None:
            self._task = asyncio.current_task()
            await self._work()

        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(work())
        except asyncio.CancelledError:
            pass
        except Exception as error:
            self._error = error
        finally:
            self.online = False
            self.news.set()
