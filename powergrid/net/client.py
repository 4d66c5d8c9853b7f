"""A guest's connection to a host. It calls again by itself whenever the line is lost."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import monotonic

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from powergrid import folders
from powergrid.history.autosave import Autosave
from powergrid.history.record import Record, Source
from powergrid.message import BadInput, Message
from powergrid.net import limits
from powergrid.net.channel import QUIET, Channel
from powergrid.net.invitation import Invitation
from powergrid.net.limits import Allowance
from powergrid.net.mirror import Mirror
from powergrid.net.papers import HeldTicket
from powergrid.net.protocol import (
    VERSION,
    AskBack,
    Dismissal,
    Goodbye,
    Hello,
    News,
    OtherVersion,
    Pictures,
    Refused,
    Request,
    Update,
    Welcome,
    decode,
    encode,
)
from powergrid.text import plain

#: Seconds for which a host that has never answered is tried.
PATIENCE = 3.0
#: Seconds before the first call after a break, and between the later ones.
_SOON, _SELDOM = 0.05, 1.0

_DISMISSALS = {
    Dismissal.VERSION: OtherVersion().messages[0],
    Dismissal.CODE: Message("This code is wrong, or is that of an earlier game. Ask the host."),
    Dismissal.FULL: Message(
        "The table is full. If you had a seat, join under the same name, or have the host free it."
    ),
    Dismissal.FREED: Message("The host has freed your seat."),
    Dismissal.REPLACED: Message("Your seat is now played from another window."),
    Dismissal.MALFORMED: Message("The host could not read what this program sent."),
}


class _Dismissed(Exception):
    def __init__(self, why: Dismissal) -> None:
        self.why = why


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """A host cannot send its guest on to another address."""
        return exc


class Client(Channel):
    def __init__(self, invitation: Invitation, name: str = "", person: bool = True) -> None:
        super().__init__()
        self.invitation, self._person = invitation, person
        self._held = HeldTicket(invitation, plain(name, limits.NAME))
        self.ticket = self._held.ticket
        with suppress(OSError):
            folders.saves().mkdir(parents=True, exist_ok=True)
        self.file = Autosave(Source(self.ticket.save_path, b""))
        self._refused = False
        self._mirror: Mirror | None = None
        #: The latest request of each type, which a break may have swallowed.
        self._latest: dict[type, Request] = {}
        self._outbox: asyncio.Queue[Request] = asyncio.Queue()
        self._thread.start()

    def send(self, request: Request) -> None:
        def post() -> None:
            if not isinstance(request, AskBack):  # later it may no longer be meant
                self._latest[type(request)] = request
            self._outbox.put_nowait(request)

        self._soon(post)

    def take_warnings(self) -> list[Message]:
        return super().take_warnings() + self.file.take_warnings()

    def close(self) -> None:
        super().close()
        self._held.close(self._refused)
        self.file.close()

    async def _work(self) -> None:
        self._warnings += filter(None, [self._held.keep()])
        began, pause = monotonic(), _SOON
        while True:
            try:
                async with self._calling() as connection:
                    await self._visit(connection)
                    return
            except _Dismissed as dismissed:
                self.fault = _DISMISSALS.get(dismissed.why)
                self._refused = self.fault is not None
            except OtherVersion as fault:
                self.fault = fault.messages[0]
            except BadInput as fault:
                why = fault.messages[0]
                self.fault = Message("The host sent something that cannot be used. {why}", why=why)
            except (OSError, WebSocketException, EOFError):
                pass
            if not self.fault and self.snapshot is None and monotonic() > began + PATIENCE:
                self.fault = Message(
                    "No host answers at {address}. It must be open, on the same network or VPN, "
                    "and let through its firewall.",
                    address=f"{self.invitation.address}:{self.invitation.port}",
                )
            pause = _SOON if self.online else min(2 * pause, _SELDOM)
            self.online = False
            self.news.set()
            if self.fault:
                return
            await asyncio.sleep(pause)

    @asynccontextmanager
    async def _calling(self) -> AsyncIterator[ClientConnection]:
        address, port, _secret = self.invitation
        connection = await _Connect(
            f"ws://{address}:{port}",
            proxy=None,
            compression=None,
            user_agent_header=None,
            open_timeout=PATIENCE,
            ping_interval=limits.PING,
            ping_timeout=limits.SILENCE,
            close_timeout=1,
            max_size=limits.NEWS,
            logger=QUIET,
        )
        try:
            yield connection
        finally:
            connection.transport.abort()

    async def _visit(self, connection: ClientConnection) -> None:
        """Returns when the game is over."""
        ticket, returning = self.ticket, self.snapshot is not None
        secret = self.invitation.secret
        hello = Hello(VERSION, secret, ticket.token, ticket.name, self._person, returning)
        await connection.send(encode(hello))
        mirror = await self._be_welcomed(connection)
        self._outbox = asyncio.Queue()
        for request in self._latest.values():
            self._outbox.put_nowait(request)
        posting = asyncio.create_task(self._post(connection))
        try:
            await self._follow(connection, mirror)
        finally:
            posting.cancel()
        with suppress(WebSocketException):
            if self.file.failure is None:
                await connection.send(encode(Goodbye()))
            await connection.close()

    async def _be_welcomed(self, connection: ClientConnection) -> Mirror:
        pack = bytearray()
        for _part in range(limits.UPDATES.at_once):
            async with asyncio.timeout(limits.GREETING + 1):
                news = await _receive(connection)
            if not isinstance(news, Pictures) or len(pack := pack + news.part) > limits.PACK:
                break
        if not isinstance(news, Welcome):
            raise BadInput("It does not keep to the protocol.")
        if self._mirror is None:
            self._mirror = Mirror(news, bytes(pack))
        elif news != self._mirror.welcome:
            raise BadInput("It is hosting another game.")
        return self._mirror

    async def _follow(self, connection: ClientConnection, mirror: Mirror) -> None:
        allowance = Allowance(limits.UPDATES)
        while True:
            async with asyncio.timeout(None if self.online else limits.SILENCE):
                news = await _receive(connection)
            if isinstance(news, Welcome | Pictures) or not allowance.covers():
                raise BadInput("It does not keep to the protocol.")
            known = mirror.follow(news)
            if self.ticket.seat is None and known.roster.yours:
                self.ticket.seat = known.roster.yours[0]
                self._held.keep()
            if known.ending:  # first, as the results read the career
                self._save(known.ending, known.roster.yours)
            self.snapshot, self.online = known, True
            self.news.set()
            if known.ending:
                return

    async def _post(self, connection: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                await connection.send(encode(await self._outbox.get()))

    def _save(self, ending: Record, seats: tuple[int, ...]) -> None:
        """A bot's game counts in nobody's career here."""
        if not self._person:
            ending = replace(ending, remote=tuple(sorted(ending.remote + seats)))
        if not self.ticket.save_path.exists():
            self.file.save(ending)
            self.file.wait()


async def _receive(connection: ClientConnection) -> Pictures | Welcome | Update:
    try:
        news: News = decode(await connection.recv(), News)
    except ConnectionClosed as closed:
        if (
            closed.sent
            and closed.sent.code == CloseCode.MESSAGE_TOO_BIG
            and not closed.rcvd_then_sent
        ):
            raise BadInput("A message is over the limit of {n} MB.", n=limits.NEWS >> 20) from None
        raise
    if isinstance(news, Refused):
        raise _Dismissed(news.why)
    return news
