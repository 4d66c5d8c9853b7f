"""A table open to other computers. The referee works in its thread, and nowhere else."""

import asyncio
import socket
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from powergrid.host.match import Match
from powergrid.message import BadInput, Message
from powergrid.net import addresses, limits, telling
from powergrid.net.channel import QUIET, Channel
from powergrid.net.gate import Gate, GuardedConnection
from powergrid.net.hosted import HostedMatch
from powergrid.net.invitation import Invitation
from powergrid.net.limits import Allowance
from powergrid.net.mirror import Mirror
from powergrid.net.protocol import (
    Dismissal,
    Hello,
    News,
    OtherVersion,
    Pictures,
    Refused,
    Request,
    decode,
    encode,
)
from powergrid.net.referee import Referee
from powergrid.net.seats import Party

#: Seconds between looks at a bot that is thinking, and at the clock.
_BUSY, _IDLE = 0.004, 0.5

T = TypeVar("T")


class Server(Channel):
    """To the host's own screen it is a channel like a guest's, with the host's powers besides."""

    def __init__(
        self,
        match: Match,
        guests: Collection[int] | None = None,
        address: str | None = None,
        port: int | None = None,
        code: Invitation | None = None,
    ) -> None:
        """Takes the match over, and listens. What is not given is as it was the last time.

        With a `code`, that is to lead here. Raises `BadInput` if it cannot listen, and has then
        closed the match.
        """
        self._match = HostedMatch(match)
        self._match.set_guests(set(self._match.guests if guests is None else guests))
        self.file, self.referee = match.file, Referee(self._match)
        if code is not None:
            port, self.referee.register.secret = code.port, code.secret
        try:
            self._listeners = _listen(self.referee, address or addresses.fixed_address(), port)
        except BadInput:
            self._match.close()
            raise
        super().__init__()
        self._invite(next(iter(self._listeners)))
        self._gate, self._stirred = Gate(), asyncio.Event()
        self._pictures: list[Pictures] = []
        self._mirror = Mirror(self.referee.welcome, map_=self._match.record().map)
        self._own = Party(self._tell_own_screen)
        self.online = True
        self._change(lambda: None)
        self._thread.start()

    def send(self, request: Request) -> None:
        self._order(partial(self.referee.hear, self._own, request))

    def start(self) -> None:
        self._order(self.referee.start)

    def stand_in(self, seat: int, wanted: bool = True) -> None:
        self._reseat(partial(self.referee.guests.stand_in, seat, wanted))

    def free(self, seat: int) -> None:
        self._reseat(partial(self.referee.guests.free, seat))

    def assign(self, seat: int, who: str | None) -> None:
        self._reseat(partial(self.referee.guests.assign, seat, who))

    def invite_at(self, address: str) -> None:
        """Listen on this address as well, and make `invitation` lead to it. Raises `BadInput`."""
        if address not in self._listeners and addresses.EVERYWHERE not in self._listeners:
            self._listeners[address] = addresses.listen(address, self.invitation.port)
            self._order(self._note_listeners)
        self._invite(address)

    def take_warnings(self) -> list[Message]:
        unnoted = self.referee.guests.warnings
        return self._match.take_warnings() + [unnoted.pop(0) for _ in range(len(unnoted))]

    def _invite(self, address: str) -> None:
        register = self.referee.register
        self.invitation = Invitation(addresses.as_called(address), register.port, register.secret)

    def _order(self, change: Callable[[], object]) -> None:
        self._soon(partial(self._change, change))

    def _reseat(self, change: Callable[[], object]) -> None:
        self._order(lambda: self._match.table.over or change())

    # In the thread

    def _change(self, change: Callable[[], T]) -> T:
        """Every change to the game passes through here."""
        try:
            result = change()
            self.referee.settle()
            for party in (*self.referee.guests.parties.values(), self._own):
                party.wake()
        except BadInput:
            raise
        except Exception as error:
            self._error = error
            self._stop()
            raise
        self._stirred.set()
        return result

    def _tell_own_screen(self) -> None:
        if update := self.referee.news(self._own):
            self.snapshot = self._mirror.follow(update)
        self.news.set()

    def _note_listeners(self) -> None:
        self.referee.register.addresses = list(self._listeners)
        self.referee.guests.keep()

    async def _work(self) -> None:
        servers: dict[socket.socket, Any] = {}
        try:
            self._pictures = telling.pictures(self._match.record().map)
            then = monotonic()
            while True:
                for listener in set(self._listeners.values()) - servers.keys():
                    servers[listener] = await self._serve(listener)
                self._stirred.clear()
                now = monotonic()
                if self.referee.advance(min(now - then, 2 * _IDLE)):  # a laptop may have slept
                    self._change(lambda: None)
                    await asyncio.sleep(0)
                then = now
                with suppress(TimeoutError):
                    async with asyncio.timeout(_BUSY if self.referee.busy else _IDLE):
                        await self._stirred.wait()
        finally:
            for connection in list(self._gate.connections):
                connection.transport.abort()
            for server in servers.values():
                server.server.close()
            for listener in self._listeners.values():
                listener.close()
            self._match.close()

    async def _serve(self, listener: socket.socket) -> Any:
        guarded: Any = partial(GuardedConnection, gate=self._gate)
        return await serve(
            self._receive,
            sock=listener,
            create_connection=guarded,
            origins=[None],  # no web page may call
            compression=None,
            server_header=None,
            open_timeout=limits.GREETING,
            ping_interval=limits.PING,
            ping_timeout=limits.SILENCE,
            close_timeout=1,
            max_size=limits.REQUEST,
            logger=QUIET,
        )

    async def _receive(self, connection: ServerConnection) -> None:
        with suppress(ConnectionClosed, TimeoutError):
            try:
                why = await self._host(connection)
            except OtherVersion:
                why = Dismissal.VERSION
            except BadInput:
                why = Dismissal.MALFORMED
            await _send(connection, Refused(why))

    async def _host(self, connection: ServerConnection) -> Dismissal:
        """One guest, for as long as it may stay."""
        assert isinstance(connection, GuardedConnection)
        guests, woken = self.referee.guests, asyncio.Event()
        try:
            async with asyncio.timeout(limits.GREETING):
                hello: Hello = decode(await connection.recv(), Hello)
                is_right = hello.secret == guests.register.secret
                if not (
                    guests.knows(hello) or await self._gate.check(connection.address, is_right)
                ):
                    return Dismissal.CODE
        except TimeoutError:
            return Dismissal.BUSY
        party = self._change(partial(guests.admit, hello, woken.set))
        if isinstance(party, Dismissal):
            return party
        pictures = self._pictures if hello.person and not hello.returning else []
        tasks = (
            asyncio.create_task(self._tell(connection, party, woken, pictures)),
            asyncio.create_task(self._hear(connection, party)),
        )
        try:
            done, _others = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            return done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            self._change(partial(guests.leave, party))
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _tell(
        self,
        connection: ServerConnection,
        party: Party,
        woken: asyncio.Event,
        first: list[Pictures],
    ) -> Dismissal:
        """Nothing queues up for a slow guest: it is told what is new when it can take more."""
        for part in first:
            await _send(connection, part)
        await _send(connection, self.referee.welcome)
        while party.dismissal is None:
            woken.clear()
            if update := self.referee.news(party):
                await _send(connection, update)
            await woken.wait()
        return party.dismissal

    async def _hear(self, connection: ServerConnection, party: Party) -> Dismissal:
        allowance = Allowance(limits.REQUESTS)
        while True:
            request, before = decode(await connection.recv(), Request), self._match.table.moves
            self._change(partial(self.referee.hear, party, request))
            if self._match.table.moves <= before and not allowance.covers():
                return Dismissal.BUSY
            await asyncio.sleep(0)  # so that each request has its answer


async def _send(connection: ServerConnection, message: News) -> None:
    try:
        async with asyncio.timeout(limits.SILENCE):
            await connection.send(encode(message))
    except TimeoutError:
        connection.transport.abort()
        raise


def _listen(referee: Referee, address: str | None, port: int | None) -> dict[str, socket.socket]:
    """By address. A guest returns by itself only to the same address and port."""
    register = referee.register
    wanted = [address] if address else register.addresses
    listeners = {}
    if port is None:
        for each in wanted if register.port else ():
            with suppress(BadInput):
                listeners[each] = addresses.listen(each, register.port)
    if not listeners:
        choices = [address] if address else addresses.address_choices()
        first = next((each for each in wanted if each in choices), choices[0])
        listeners[first] = (
            addresses.listen_anywhere(first, register.port)
            if port is None
            else addresses.listen(first, port)
        )
    before = register.addresses, register.port
    register.addresses = list(listeners)
    register.port = next(iter(listeners.values())).getsockname()[1]
    if register.seats and (register.port != before[1] or listeners.keys().isdisjoint(before[0])):
        referee.guests.warnings.append(
            Message(
                "The table has a new address. Give the guests its new code: they keep their seats."
            )
        )
    referee.guests.keep()
    return listeners
