"""A guest believes nothing that its own rules do not confirm."""

import json
import socket
from copy import deepcopy
from functools import cache
from threading import Thread

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from powergrid.message import BadInput
from powergrid.net import client, limits
from powergrid.net.client import Client
from powergrid.net.hosted import HostedMatch
from powergrid.net.invitation import Invitation
from powergrid.net.mirror import Mirror
from powergrid.net.protocol import News, decode, encode
from powergrid.net.referee import Referee
from powergrid.net.seats import Party
from tests.net.tables import HERE, NEVER, a_match, dealt, until, usual_move


@cache
def _true_news():
    match = HostedMatch(a_match(["human"] * 2, dealt(2, edition="beginner"), save=False))
    while not match.table.over:
        match.submit(usual_move(match.table))
    referee = Referee(match)
    return [json.loads(encode(news)) for news in (referee.welcome, referee.news(Party(print)))]


def news(path=(), value=None):
    """The welcome and the one update of a whole game, with the value at a path changed."""
    whole = part = deepcopy(_true_news())
    for key in path[:-1]:
        part = part[key]
    if path:
        part[path[-1]] = value
    return [json.dumps(message) for message in whole]


def mirrored(welcome, update):
    return Mirror(decode(welcome, News)).follow(decode(update, News))


def test_the_truth_is_believed():
    assert mirrored(*news()).ending.result == _true_news()[1]["ending"]["result"]


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        ((0, "game", "board"), None, "no board"),
        ((0, "game", "house_rules"), {"cheat": 1}, "cheat"),
        ((0, "opening", "drawn"), [20], "first market"),
        ((1, "keep"), 5, "not numbered"),
        ((1, "moves", 0, "move", "seat"), 1, "refuse move 1"),
        ((1, "moves", 0, "move", "bid"), 99, "refuse move 1"),
        ((1, "moves", 0, "sight"), {"drawn": [13]}, "refuse move 1"),
        ((1, "roster", "yours"), [2], "seats do not fit"),
        ((1, "roster", "players"), [], "seats do not fit"),
        ((1, "ending"), None, "missing"),
        ((1, "ending", "moves"), [], "not that of the game"),
    ],
)
def test_a_lie_is_refused(path, value, why):
    with pytest.raises(BadInput, match=why):
        mirrored(*news(path, value))


def test_the_result_is_worked_out_here_and_no_name_is_a_path_or_a_command(tmp_path):
    welcome, update = deepcopy(_true_news())
    welcome["game"]["map"] = welcome["game"]["board"]["name"] = str(tmp_path)
    update["ending"] |= {"map": str(tmp_path), "board": None, "result": {"ranking": [9]}}
    update["roster"]["players"][0] |= {"bot": "exec:anything", "name": "\x1b[2JAnn\n"}
    record = mirrored(json.dumps(welcome), json.dumps(update)).ending
    assert (record.map.name, record.players[0].bot, record.players[0].name) == ("", "exec", "Ann")
    assert record.result == _true_news()[1]["ending"]["result"]


@settings(max_examples=30)
@given(st.data())
def test_any_odd_value_is_taken_or_refused_in_words(data):
    path, part = [], _true_news()
    while isinstance(part, dict | list) and part and (len(path) < 3 or data.draw(st.booleans())):
        keys = range(len(part)) if isinstance(part, list) else list(part)
        path.append(data.draw(st.sampled_from(keys)))
        part = part[path[-1]]
    value = data.draw(st.sampled_from([None, -1, 7, 10**30, 1e999, True, "", "{0}", [], [[]], {}]))
    try:
        assert len(mirrored(*news(path, value)).roster.players) == 2
    except BadInput as fault:
        assert str(fault)


@pytest.fixture
def fault_of(room):
    """What a guest says of a host that sends these messages."""

    def fault_of(*messages):
        def answer(line):
            try:
                line.recv(NEVER)
                for message in messages:
                    line.send(message)
                line.recv(NEVER)
            except ConnectionClosed:
                pass

        host = serve(answer, HERE, 0, compression=None)
        Thread(target=host.serve_forever, daemon=True).start()
        room.callback(host.shutdown)
        guest = room.keep(Client(Invitation(HERE, host.socket.getsockname()[1], 1)))
        return str(until(lambda: guest.check() or guest.fault))

    return fault_of


def test_malformed_oversized_and_misplaced_messages_end_the_visit(fault_of, monkeypatch):
    welcome, update = news()
    assert "cannot be used" in fault_of("<html>")
    assert "protocol" in fault_of(update)
    assert "protocol" in fault_of(welcome, welcome)
    assert "refuse move 1" in fault_of(*news((1, "moves", 0, "move", "seat"), 1))
    assert "another version" in fault_of('{"say": "welcome", "version": "powergrid-net/7"}')
    monkeypatch.setattr(limits, "PACK", 5)
    assert "protocol" in fault_of(*['{"say": "pictures", "part": "AAAA"}'] * 2, welcome)
    monkeypatch.setattr(limits, "NEWS", 100)
    assert "over the limit" in fault_of(" " * 101)


def test_a_host_that_does_not_answer_is_named(room, monkeypatch):
    silent = room.keep(socket.create_server((HERE, 0))).getsockname()
    monkeypatch.setattr(client, "PATIENCE", 0.01)
    with pytest.raises(BadInput, match=f"No host answers at 127.0.0.1:{silent[1]}"):
        room.join(Invitation(*silent, 1))
