"""The host's door: how many may call, how fast, and how often they may guess."""

import asyncio
import socket
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.server import ServerConnection

from powergrid.net import limits
from powergrid.net.limits import Allowance

#: So many addresses are remembered.
_MOST_CALLERS = 1000


@dataclass
class _Caller:
    calls: Allowance = field(default_factory=lambda: Allowance(limits.CALLS))
    #: Held while a code is checked, and for a while longer if it was wrong.
    guessing: asyncio.Lock = field(default_factory=asyncio.Lock)


class Gate:
    def __init__(self) -> None:
        self.connections: set[GuardedConnection] = set()
        self._callers: defaultdict[str, _Caller] = defaultdict(_Caller)

    def lets_in(self, address: str) -> bool:
        if len(self._callers) > _MOST_CALLERS:
            self._callers.clear()
        same = sum(connection.address == address for connection in self.connections)
        room = len(self.connections) < limits.CONNECTIONS and same < limits.CONNECTIONS_PER_ADDRESS
        return room and self._callers[address].calls.covers()

    async def check(self, address: str, is_right: bool) -> bool:
        """A right code waits its turn too, or silence would tell a guesser as much as an answer."""
        lock = self._callers[address].guessing
        await lock.acquire()
        if is_right:
            lock.release()
        else:
            asyncio.get_running_loop().call_later(limits.AFTER_WRONG_CODE, lock.release)
        return is_right


class GuardedConnection(ServerConnection):
    """It counts from the first byte, so that handshakes and pings are within the limits too."""

    def __init__(self, *args: Any, gate: Gate, **options: Any) -> None:
        super().__init__(*args, **options)
        self._gate, self._bytes = gate, Allowance(limits.BYTES)
        self.address = ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.address = (transport.get_extra_info("peername") or [""])[0]
        if self.address and self._gate.lets_in(self.address):
            self._gate.connections.add(self)
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        else:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._gate.connections.discard(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        # Only pongs pile up for one who does not read: news waits until the last has left.
        if self._bytes.covers(len(data)) and self.transport.get_write_buffer_size() < limits.NEWS:
            super().data_received(data)
        else:
            self.transport.abort()
