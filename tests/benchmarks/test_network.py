"""Games over the network, all on 127.0.0.1. Run with `-s` to see the figures."""

import os
import sys
import time
from contextlib import ExitStack, closing
from functools import partial
from random import Random
from statistics import median, quantiles

import psutil
import pytest

from powergrid.net.client import Client
from powergrid.net.match import NetMatch
from powergrid.net.server import Server
from powergrid.net.unattended import take_seat
from powergrid.rules import Game
from tests.benchmarks.test_window import SIZE, hovering, late_game, time_frames
from tests.net.storm import Computer, stormy_game
from tests.net.tables import HERE, follow, until, usual_move
from tests.ui.driver import Driver

TABLE = "--no-window", "--bind", HERE, "--port", 0


def test_stormy_games(tmp_path):
    games = int(os.environ.get("POWERGRID_STORMS", "100"))
    played = [stormy_game(tmp_path / str(seed), seed) for seed in range(games)]
    moves, cuts, host_kills = map(sum, zip(*played, strict=True))
    print(f"\n{games} games, {moves} moves, {cuts} cuts, {4 * games} kills, {host_kills} of hosts")


def ends_the_game(table, move):
    game = Game.imagine(table, Random(0))
    game.apply(move)
    return game.table.over


@pytest.mark.parametrize("at_the_end", [6, 1])
def test_a_move_reaches_six_guests(tmp_path, at_the_end):
    """From `submit` until the last guest has checked the move. The host saves it first.

    With the last move a guest also verifies and saves the whole game. Here they do that in turn,
    which they need not on six computers: so it is also timed while five of them are held up.
    """
    sys.setswitchinterval(0.001)
    host, times, work = Computer(tmp_path / "host"), [], []
    with ExitStack() as stack:
        stack.callback(host.kill)
        host.run("host", "--seats", ",".join(["guest"] * 6), "--seed", 1, *TABLE)
        clients = [stack.enter_context(closing(Client(host.code(), name))) for name in "abcdef"]
        seats = [take_seat(client, print) for client in clients]
        hosting = psutil.Process(host.process.pid)
        idle = spent = sum(hosting.cpu_times()[:2])
        while not clients[0].snapshot.ending:
            if not (
                mover := next((s for s in seats if follow(s, object) and s.awaits_person), None)
            ):
                continue
            move, before = usual_move(mover.table), mover.table.moves
            if at_the_end == 1 and ends_the_game(mover.table, move):
                for client in clients:
                    client._soon(partial(time.sleep, client is not mover.channel))
                clients = [mover.channel]
            spent, cpu, began = (
                sum(hosting.cpu_times()[:2]),
                time.process_time(),
                time.perf_counter(),
            )
            mover.submit(move)
            for client in clients:
                while len(client.snapshot.moves) <= before:
                    client.news.wait(1)
                    client.news.clear()
            times.append(1000 * (time.perf_counter() - began))
            work.append(1000 * (time.process_time() - cpu))
    *usual, last = times
    print(f"\n{len(usual)} moves, ms: median {median(usual):.1f}", end="")
    print(f", 99% within {quantiles(usual, n=100)[98]:.1f}, slowest {max(usual):.1f}", end="")
    print(f"; the last, for {at_the_end}: {last:.1f}")
    print(f"CPU ms a move: the host {1000 * (spent - idle) / len(usual):.1f}", end="")
    print(f"; six guests together {median(work):.1f}, and {work[-1]:.1f} for the last")


@pytest.mark.parametrize("where", ["host", "guest"])
def test_frames(where, tmp_path):
    """One person and five bots at other computers, from round 6. The person moves at once."""
    game, others = late_game("germany", round=6), [Computer(tmp_path / str(n)) for n in range(6)]
    with ExitStack() as stack:
        for other in others:
            stack.callback(other.kill)
        if where == "host":
            match = NetMatch(Server(game, range(1, 6), HERE, 0))
            code = match.channel.invitation
        else:
            game.close()
            others[0].run("host", "--resume", game.file.path, *TABLE)
            code = others[0].code()
            match = take_seat(Client(code), print)
        for other in others[1:]:
            other.run("join", code, "--bot", "normal")
        until(lambda: not match.channel.snapshot.roster.missing)
        if where == "host":
            match.channel.start()
        follow(match, lambda: match.roster.started)
        ui = Driver(None, SIZE, animations=True, bot_speed="normal")
        ui.app.go.play(lambda: match)

        def playing(ui, n):
            if ui.prompt:
                ui.game._commit(usual_move(ui.table))
            return hovering(ui, n)

        # Late in a real game, the window has shown every seat's turn before.
        ui.until(lambda: playing(ui, 0) and ui.table.round >= 7)
        ui.game.display.board.patient = False
        time_frames(ui, playing, f"at the {where}'s")
