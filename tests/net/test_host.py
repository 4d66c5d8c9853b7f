"""What the host tells, and what it refuses."""

import socket
import sys
from itertools import count

import pytest
from msgspec.structs import replace
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect

from powergrid.history.record import read_record
from powergrid.history.timeline import Timeline
from powergrid.net import limits, telling
from powergrid.net.limits import Allowance, Rate
from powergrid.net.protocol import VERSION, Attendance, Hello, Pictures, encode
from powergrid.rules import STEP_3_CARD, Bid, Offer, Pass
from powergrid.rules.events import Drawn
from tests.net.tables import dealt, until, usual_move


def begun(room, **options):
    server = room.host("guest", "guest", **options)
    callers = []
    for ticket in "ab":
        callers.append(room.call(server.invitation, ticket))
        callers[-1].hear("roster")
    server.start()
    for caller in callers:
        until(lambda caller=caller: caller.hear("roster")["started"])
    return server, *callers


def bytes_received(room, home, deal, actions):
    """All that the second guest gets: the answer to its handshake, and every message."""
    for register in home.glob("network/*"):
        register.unlink()
    server, *callers = begun(room, deal=deal, save=False)
    for at, (seat, action) in enumerate(actions):
        callers[seat].play(at, seat, action)
        callers[1].hear("moves")
    server.close()
    assert callers[1].hear("anything more") is None
    headers = callers[1].line.response.headers.raw_items()
    return [h for h in headers if h[0] not in ("Date", "Sec-WebSocket-Accept")], callers[1].heard


@pytest.mark.parametrize(("map", "edition"), [("germany", "classic"), ("china", "classic")])
def test_what_a_guest_receives_is_the_same_whatever_cards_are_not_yet_drawn(
    room, home, monkeypatch, map, edition
):
    monkeypatch.setattr("powergrid.history.marks.new_id", lambda: "the same game")
    monkeypatch.setattr("powergrid.host.match.Match._automatic", lambda _match: None)
    map, setup = dealt(2, map, edition)
    timeline = Timeline(replace(setup, order=(0, 1)))
    while timeline.table.round < 6:
        timeline.play(usual_move(timeline.table))
    actions = [(entry.seat, entry.action) for entry in timeline.entries]
    seen = sum(isinstance(e, Drawn) for entry in timeline.entries for e in entry.events)
    assert STEP_3_CARD in setup.deck[seen:]
    # The plants that were removed unseen come in, and the Step 3 card comes next.
    others = [STEP_3_CARD, *sorted(timeline.table.unseen, key=lambda p: p in setup.deck)]
    deck = (*setup.deck[:seen], *others)[: len(setup.deck)]
    assert deck != setup.deck
    changed = replace(setup, deck=deck, seed=987654321, step3_deck=(50, 46))
    told = bytes_received(room, home, (map, setup), actions)
    assert len(told[1]) > len(actions) > 30
    assert bytes_received(room, home, (map, changed), actions) == told
    # One card that is drawn makes a difference.
    deck = (*deck[: seen - 1], others[-1], *deck[seen:])
    cut = next(n for n in count() if Drawn(setup.deck[seen - 1]) in timeline.entry_at(n).events)
    other = bytes_received(room, home, (map, replace(setup, deck=deck)), actions[: cut + 1])
    assert other[1][:-1] == told[1][: len(other[1]) - 1]
    assert other[1][-1] not in told[1]


@pytest.mark.parametrize("hide_money", [False, True])
def test_a_bots_reasons_are_told_only_where_money_is_open(room, hide_money):
    server = room.host("normal", "guest", hide_money=hide_money)
    caller = room.call(server.invitation)
    server.start()
    assert ("reason" in caller.hear("moves")[0]) != hide_money


def test_no_command_and_no_path_leaves_the_host(room):
    map, setup = dealt(2)
    private = replace(map, name="/home/secret/map.tmx")
    server = room.host("guest", f'exec:"{sys.executable}" secret.py', deal=(private, setup))
    caller = room.call(server.invitation)
    assert caller.hear("roster")["players"][1]["bot"] == "exec"
    assert b"secret" not in b"".join(caller.heard)


def test_a_move_counts_only_from_its_own_seat_in_its_turn_and_once(room):
    server, first, second = begun(room)
    for caller, seat, action, why in [
        (second, 0, Offer(3, 3), "other_seat"),
        (second, 1, Offer(3, 3), "out_of_turn"),
        (first, 0, Offer(3, 51), "illegal"),
        (first, 0, Bid(10**30), "illegal"),
    ]:
        caller.play(0, seat, action)
        assert caller.hear("rejection") == {"why": why, "at": 0}
    first.play(0, 0, Offer(3, 3))
    second.hear("moves")
    second.play(1, 1, Bid(4))
    until(lambda: len(server.snapshot.moves) == 2)
    first.play(0, 0, Pass())  # it would be legal now
    assert first.hear("rejection") == {"why": "stale", "at": 0}
    assert [move.action for move in read_record(server.file.path).moves] == [Offer(3, 3), Bid(4)]


def test_a_move_that_was_taken_back_is_not_made_again_by_its_echo(room):
    server, first, _second = begun(room)
    first.play(0, 0, Offer(3, 3))
    first.say("askback", to=0, free=True)
    first.play(0, 0, Offer(3, 3))
    assert first.hear("rejection") == {"why": "stale", "at": 0}
    assert read_record(server.file.path).moves == ()


def test_nobody_moves_before_the_start(room):
    caller = room.call(room.host("guest", "guest").invitation)
    caller.play(0, 0, Offer(3, 3))
    assert caller.hear("rejection")["why"] == "stale"


MALFORMED = [
    "",
    "hello",
    "[" * 20_000,
    b"\x80\x04\x95cos\nsystem\n",
    '{"say": "start"}',
    '{"say": "play", "at": "0", "takebacks": 0, "move": {"seat": 1, "do": "pass"}}',
    '{"say": "play", "at": 0, "takebacks": 0, "move": {"seat": 1, "do": "win"}}',
    '{"say": "play", "at": 0, "takebacks": 0, "move": {"seat": 1, "do": "\\ud800"}}',
    '{"say": "hinted", "seat": 7, "at": 0}',
]


def test_a_guest_that_sends_nonsense_or_too_much_is_dropped_and_the_rest_play_on(room):
    server, first, second = begun(room)
    for text in MALFORMED:
        second.line.send(text)
        assert second.hear("why") == "malformed", text
        second = room.call(server.invitation, "b")
    second.say("play", at=0, takebacks=0, move={"cities": "x" * limits.REQUEST})
    assert second.hear("why") is None
    until(lambda: server.snapshot.roster.attendance[1] is Attendance.AWAY)
    first.play(0, 0, Offer(3, 3))
    assert len(first.hear("moves")) == 1


@pytest.mark.parametrize(("limit", "rate"), [("REQUESTS", Rate(5, 0)), ("BYTES", Rate(2000, 0))])
def test_a_guest_that_floods_is_dropped(room, monkeypatch, limit, rate):
    monkeypatch.setattr(limits, limit, rate)
    server, first, second = begun(room)
    for _ in range(50):
        second.say("vote", proposal=1, agree=True)
    until(lambda: server.snapshot.roster.attendance[1] is Attendance.AWAY)
    first.play(0, 0, Offer(3, 3))
    assert len(first.hear("moves")) == 1


def test_an_allowance_comes_back_with_time(monkeypatch):
    times = iter([0, 0, 0, 0, 0.4, 0.5, 99, 99, 99])
    monkeypatch.setattr(limits, "monotonic", lambda: next(times))
    allowance = Allowance(Rate(2, 2))
    assert [int(allowance.covers()) for _ in range(8)] == [1, 1, 0, 0, 1, 1, 1, 0]


def test_a_guest_that_stops_reading_holds_nobody_up_and_is_dropped(room, monkeypatch):
    """Its pictures are more than the line holds."""
    monkeypatch.setattr(telling, "pictures", lambda _map: [Pictures(bytes(1 << 16))] * 9999)
    server = room.host("guest", "guest")
    first = room.call(server.invitation)
    first.hear("roster")

    def go_deaf():
        deaf = room.keep(socket.create_connection(server.invitation[:2]))
        deaf.sendall(
            b"GET / HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
        )
        assert b" 101 " in deaf.recv(1000)
        hello = Hello(VERSION, server.invitation.secret, "b" * 32, person=True)
        deaf.sendall(b"\x81\xfe\x00\xc8\0\0\0\0" + encode(hello).ljust(200).encode())

    go_deaf()
    until(lambda: server.snapshot.roster.attendance[1] is Attendance.IN)
    server.start()
    until(lambda: first.hear("roster")["started"])
    first.play(0, 0, Offer(3, 3))
    assert len(first.hear("moves")) == 1
    monkeypatch.setattr(limits, "SILENCE", 0.01)
    go_deaf()
    until(lambda: server.snapshot.roster.attendance[1] is Attendance.AWAY)


@pytest.mark.parametrize(
    ("hello", "why"),
    [
        ({"version": "powergrid-net/2", "ticket": ["something", "new"]}, "version"),
        ({"secret": 1}, "code"),
        ({"ticket": "../"}, "malformed"),
        ({"returning": True}, "freed"),
    ],
)
def test_a_caller_who_is_refused_learns_nothing_else(room, hello, why):
    server = room.host("guest", "guest")
    caller = room.call(server.invitation, **hello)
    assert (caller.hear("why"), caller.hear("game"), len(caller.heard)) == (why, None, 1)
    assert server.snapshot.roster.attendance[0] is Attendance.OPEN


def test_after_a_wrong_code_even_a_right_one_waits_but_a_seated_guest_does_not(room, monkeypatch):
    server = room.host("guest", "guest")
    assert room.call(server.invitation, "a").hear("roster")
    monkeypatch.setattr(limits, "AFTER_WRONG_CODE", 10_000)
    assert room.call(server.invitation, "b", secret=1).hear("why") == "code"
    assert room.call(server.invitation, "a").hear("roster")["yours"] == [0]
    monkeypatch.setattr(limits, "GREETING", 0.05)
    assert room.call(server.invitation, "b").hear("why") == "busy"


def test_connections_past_the_limit_and_web_pages_are_turned_away(room, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 2)
    code = room.host("guest", "guest").invitation
    first = room.call(code, greet=False)
    with pytest.raises(InvalidStatus):
        room.enter_context(connect(f"ws://127.0.0.1:{code.port}", origin="null", proxy=None))
    with pytest.raises((OSError, EOFError, WebSocketException)):
        for _ in range(2):
            room.call(code, greet=False)
    first.say("hello", version=VERSION, secret=code.secret, ticket="a" * 32)
    assert first.hear("roster")["yours"] == [0]


def test_a_name_is_plain_short_and_nobody_elses(room):
    server = room.host("guest", "guest", "guest")
    for ticket, name in zip("abc", ["Jo", "jo", "\x1b[2J{n}\u202e\n" + "x" * 99], strict=True):
        players = room.call(server.invitation, ticket, name=name).hear("roster")["players"]
    assert [player["name"] for player in players] == ["Jo", "jo 2", "{n}? " + "x" * 11]
