"""Whole games between the real commands, through a bad line, with processes killed at random.

Processes are forked from one that has done the imports, where the system can do that.
"""

import json
import multiprocessing
import os
import socket
import struct
import sys
import time
from contextlib import suppress
from random import Random
from threading import Lock, Thread

from powergrid.net.invitation import Invitation
from tests.net.tables import HERE, NEVER, until

_IMPORTED_LATE = (
    *("filelock", "networkx", "pygame", "pytmx", "powergrid.maps.inspection"),
    *("powergrid.cli.commands.host", "powergrid.cli.commands.join", "powergrid.wording.faults"),
)
if "forkserver" in multiprocessing.get_all_start_methods():
    PROCESSES = multiprocessing.get_context("forkserver")
    PROCESSES.set_forkserver_preload([__name__, *_IMPORTED_LATE])
else:
    PROCESSES = multiprocessing.get_context("spawn")


def _command(home, words, patient):
    from powergrid.cli import main
    from powergrid.net import client, unattended

    os.environ["POWERGRID_HOME"] = str(home)
    if patient:
        client.PATIENCE = unattended.LINGER = NEVER
    with (home / "out").open("w") as sys.stdout, (home / "errors").open("a") as sys.stderr:
        os._exit(main(words))


class Computer:
    """It has a home of its own, and runs one command at a time."""

    def __init__(self, home, patient=True):
        self.home, self._patient, self.process = home, patient, None
        home.mkdir(parents=True)

    def run(self, *words):
        (self.home / "out").write_text("")
        self.words = [str(word) for word in words]
        self.process = PROCESSES.Process(
            target=_command, args=(self.home, self.words, self._patient)
        )
        self.process.start()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.join()

    def lines(self):
        return (self.home / "out").read_text().split("\n")[:-1]

    def code(self):
        until(lambda: self.lines() or self.process.exitcode is not None)
        assert self.lines(), (self.home / "errors").read_text()
        return Invitation.read(self.lines()[0])

    def finish(self):
        """The result that it prints."""
        self.process.join(NEVER)
        assert self.process.exitcode == 0, (self.home / "errors").read_text()
        return json.loads(self.lines()[-1])

    @property
    def save(self):
        [path] = self.home.glob("saves/*.json")
        return path


class BadLine:
    """A proxy that delays and cuts, and notes every move that the host tells anybody."""

    def __init__(self, port, seed, cut_chance):
        self.port, self._rng, self._cut_chance = port, Random(seed), cut_chance
        self._listener = socket.create_server((HERE, 0))
        self.own_port = self._listener.getsockname()[1]
        self.moves, self.faults, self.cuts = [], [], 0
        self._lock, self._closed = Lock(), False
        self._thread = Thread(target=self._accept, daemon=True)
        self._thread.start()

    def close(self):
        self._closed = True
        socket.create_connection((HERE, self.own_port)).close()
        self._thread.join()
        self._listener.close()

    def _accept(self):
        while True:
            guest, _address = self._listener.accept()
            if self._closed:
                return guest.close()
            Thread(target=self._connect, args=(guest,), daemon=True).start()

    def _connect(self, guest):
        told_before = len(self.moves)
        with suppress(OSError), guest, socket.create_connection((HERE, self.port)) as host:
            for end in guest, host:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            up = Thread(target=self._carry, args=(iter(lambda: guest.recv(9999), b""), guest, host))
            up.start()
            self._carry(self._frames(host, told_before), host, guest)
            up.join()

    def _carry(self, pieces, source, target):
        with suppress(OSError, struct.error):
            for piece in pieces:
                if self._rng.random() < 0.05:
                    time.sleep(self._rng.uniform(0, 0.03))
                if self._rng.random() < self._cut_chance:
                    self.cuts += 1
                    target.sendall(piece[: self._rng.randrange(len(piece) + 1)])
                    break
                target.sendall(piece)
        for end in source, target:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def _frames(self, host, told_before):
        with host.makefile("rb") as stream:
            while line := stream.readline():
                yield line
                if line == b"\r\n":
                    break
            while len(head := stream.read(2)) == 2:
                size = head[1]
                if layout := {126: "!H", 127: "!Q"}.get(size):
                    head += stream.read(struct.calcsize(layout))
                    [size] = struct.unpack(layout, head[2:])
                if len(payload := stream.read(size)) < size:
                    return
                if payload.startswith(b'{"say":"update"'):
                    self._note(json.loads(payload), told_before)
                yield head + payload

    def _note(self, update, told_before):
        keep, moves = update["keep"], [told["move"] for told in update.get("moves", ())]
        with self._lock:
            if keep + len(moves) < told_before:
                self.faults.append(f"{told_before} moves were told, and then {keep + len(moves)}")
            if any(a != b for a, b in zip(self.moves[keep:], moves, strict=False)):
                self.faults.append(f"a move after {keep} has changed")
            self.moves += moves[len(self.moves) - keep :]


def same_record(computers):
    """The saves differ only in which seats were at other computers."""
    first, *others = (json.loads(computer.save.read_bytes()) for computer in computers)
    for other in others:
        assert other | {"remote": None} == first | {"remote": None}
    assert first["result"]
    return first


def stormy_game(folder, seed, kills=4, cut_chance=0.01):
    """Returns how many moves, cuts and kills of the host there were."""
    rng = Random(seed)
    board = rng.choice(["germany", "usa", "korea", "japan", "india"])
    seats = rng.choice(["guest,guest", "guest,guest,guest", "guest,easy,guest"])
    host, *guests = computers = [Computer(folder / str(n)) for n in range(seats.count("guest") + 1)]
    table = "--no-window", "--bind", HERE, "--port", 0
    game = "--map", board, "--seed", seed, "--set", "end_cities=7", "--set", "step2_cities=4"
    line, host_kills = None, 0
    try:
        host.run("host", "--seats", seats, *game, *table)
        code = host.code()
        line = BadLine(code.port, seed, cut_chance)
        for guest in guests:
            guest.run("join", code._replace(port=line.own_port), "--bot", "normal")
        # The shortest of these games has some fifty moves.
        for nth, moment in enumerate(sorted(rng.randrange(70) for _ in range(kills))):
            until(lambda n=moment: len(line.moves) >= n or guests[0].process.exitcode is not None)
            time.sleep(rng.uniform(0, 0.02))
            victim = host if nth == 1 else rng.choice(computers)
            victim.kill()
            if victim is host:
                host_kills += 1
                host.run("host", "--resume", host.save, *table)
                assert host.code().secret == code.secret
                line.port = host.code().port
            elif list(victim.home.glob("saves/*.json")):
                victim.run("replay", "--json", victim.save)  # the host may have left by now
            else:
                victim.run(*victim.words)
        for guest in guests:
            guest.finish()
    finally:
        for computer in computers:
            computer.kill()
        if line:
            line.close()
    record = same_record(computers)
    assert (line.faults, line.moves) == ([], record["moves"])
    return len(line.moves), line.cuts, host_kills
