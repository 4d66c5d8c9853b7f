"""Hosting and joining with no window."""

from collections.abc import Callable
from time import monotonic

from powergrid.bots import decide
from powergrid.bots.thinker import THINKING_TIME
from powergrid.history.record import Record
from powergrid.message import BadInput, Message
from powergrid.net.channel import Channel
from powergrid.net.client import Client
from powergrid.net.match import NetMatch
from powergrid.net.mirror import Snapshot
from powergrid.net.protocol import Attendance
from powergrid.net.server import Server
from powergrid.workers import Deadline

#: Seconds for which a host waits for absent guests to fetch the finished game.
LINGER = 30.0
#: Seconds for which a bot waits for a host to return.
HOST_AWAY = 600.0

Reporter = Callable[[Message], object]


def run_table(server: Server, report: Reporter) -> Record:
    """Start when the guests are in, and return when they all have the finished game."""
    attendance: dict[int, Attendance] = {}
    ended = None
    while True:
        known = _news_of(server, report)
        assert known is not None
        if not known.roster.started and not known.roster.missing:
            server.start()
        if known.ending:
            ended = ended or monotonic()
            if server.referee.all_served or monotonic() > ended + LINGER:
                return known.ending
            continue
        for seat, now in enumerate(known.roster.attendance):
            name = known.roster.players[seat].name
            if now is not attendance.get(seat) and now is Attendance.IN:
                report(Message("{name} is in.", name=name))
            elif now is not attendance.get(seat) and now is Attendance.AWAY:
                report(Message("{name} is away.", name=name))
            attendance[seat] = now


def take_seat(client: Client, report: Reporter) -> NetMatch:
    """Raises `BadInput` if the host cannot be reached, or refuses."""
    while _news_of(client, report) is None:
        if client.fault:
            raise BadInput(client.fault)
    return NetMatch(client)


def play_seat(match: NetMatch, level: str, report: Reporter) -> None:
    """A level plays to the end, and agrees to every rewind. Raises `BadInput` if it cannot."""
    channel, heard = match.channel, monotonic()
    while True:
        match.listen()
        while match.poll():
            pass
        if match.table.over:
            channel.finish()
            return
        if channel.fault:
            raise BadInput(channel.fault)
        if proposal := match.to_vote_on:
            match.vote(proposal, True)
        if match.awaits_person and not match.roster.proposal:
            match.submit(decide(level, match.table, 0, stop=Deadline(THINKING_TIME).passed).action)
        if channel.online:
            heard = monotonic()
        elif monotonic() > heard + HOST_AWAY:
            raise BadInput("The host has not come back. Join again when it has.")
        _news_of(channel, report)


def _news_of(channel: Channel, report: Reporter) -> Snapshot | None:
    channel.news.wait(0.5)  # Windows heeds Ctrl-C only between waits
    channel.news.clear()
    channel.check()
    for warning in channel.take_warnings():
        report(warning)
    return channel.snapshot
