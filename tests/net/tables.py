"""Tables on 127.0.0.1, and guests who say exactly what a test wants."""

import json
import time
from contextlib import ExitStack, closing, suppress

from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from powergrid.bots import decide
from powergrid.history.schema import Options
from powergrid.host.match import Match
from powergrid.maps.catalogue import load_map
from powergrid.net import client, limits, referee
from powergrid.net.client import Client
from powergrid.net.match import NetMatch
from powergrid.net.protocol import VERSION
from powergrid.net.server import Server
from powergrid.net.unattended import take_seat
from powergrid.notation.moves import Move, move_to_json
from powergrid.rules import deal, rules_for
from powergrid.wording.names import default_players

HERE = "127.0.0.1"
#: Seconds. It only keeps a broken test from hanging.
NEVER = 120


def until(done):
    deadline = time.monotonic() + NEVER
    while not (result := done()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
    return result


def dealt(players, map="germany", edition="classic", seed=1):
    map = load_map(str(map))
    return map, deal(map.board, rules_for(map.board, players, edition), seed)


def a_match(seats, deal=None, save=True, **options):
    """`seats` are "guest", "human" and bots. They act in their order in the first round."""
    map, setup = deal or dealt(len(seats))
    players = default_players([None if seat in ("guest", "human") else seat for seat in seats])
    setup = replace(setup, order=tuple(range(len(seats))))
    return Match.new(map, setup, players, Options(**options), autosave=save)


def usual_move(table):
    return decide("normal", table, 0).action


class Room(ExitStack):
    """Closes all that it opens. No time limit runs out in it, however busy the machine is."""

    def __init__(self, monkeypatch):
        super().__init__()
        for name in "GREETING", "SILENCE", "PING":
            monkeypatch.setattr(limits, name, NEVER)
        monkeypatch.setattr(limits, "AFTER_WRONG_CODE", 0)
        monkeypatch.setattr(client, "PATIENCE", NEVER)
        monkeypatch.setattr(referee, "UNDO_TIME", 0)

    def host(self, *seats, **options):
        guests = [n for n, seat in enumerate(seats) if seat == "guest"]
        return self.keep(Server(a_match(seats, **options), guests, HERE, 0))

    def keep(self, thing):
        return self.enter_context(closing(thing))

    def join(self, code, name=""):
        """Raises `BadInput` if it gets no seat."""
        client = self.keep(Client(code, name))
        return take_seat(client, print)

    def call(self, code, ticket="a", **hello):
        return self.keep(Caller(code, ticket, **hello))

    def sit(self, *seats, **options):
        """A game that has begun: the server, and a match for the host's screen and each guest."""
        server = self.host(*seats, **options)
        names = ["Ann", "Bob", "Cem", "Dua", "Eli", "Fay"][: seats.count("guest")]
        screens = [NetMatch(server), *(self.join(server.invitation, name) for name in names)]
        server.start()
        for screen in screens:
            follow(screen, lambda screen=screen: screen.roster.started)
        return server, *screens


def follow(match, done):
    """Take up news and moves, as a window does in each frame, until something holds."""

    def step():
        match.listen()
        while match.poll():
            pass
        return done()

    return until(step)


def play(screens, moves):
    """Whoever is asked moves, until every screen shows so many moves or the end."""

    def step():
        for screen in screens:
            if follow(screen, lambda: True) and screen.awaits_person and screen.table.moves < moves:
                screen.submit(usual_move(screen.table))
        return all(screen.table.moves >= moves or screen.table.over for screen in screens)

    until(step)


class Caller:
    """A guest without our client. `heard` has every message, as it came."""

    def __init__(self, code, ticket="a", greet=True, **hello):
        self._stack = ExitStack()
        url = f"ws://{code.address}:{code.port}"
        self.line = self._stack.enter_context(
            connect(url, proxy=None, open_timeout=NEVER, ping_interval=None, max_queue=None)
        )
        self.heard = []
        if greet:
            fields = {"version": VERSION, "secret": code.secret, "ticket": ticket * 32}
            self.say("hello", **fields | hello)

    def say(self, kind, **fields):
        with suppress(ConnectionClosed):
            self.line.send(json.dumps({"say": kind, **fields}))

    def play(self, at, seat, action, takebacks=0):
        self.say("play", at=at, takebacks=takebacks, move=move_to_json(Move(seat, action)))

    def hear(self, field):
        """The next value of a field; None if the line is closed first."""
        with suppress(ConnectionClosed):
            while True:
                self.heard.append(self.line.recv(NEVER, decode=False))
                if field in (message := json.loads(self.heard[-1])):
                    return message[field]
        return None

    def close(self):
        self._stack.close()
