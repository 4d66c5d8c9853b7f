"""Frames, idling, start-up and memory. Run with `-s` to see the figures."""

import gc
import itertools
import math
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import pygame
import pytest
from pygame.event import Event

from powergrid.history.record import write_record
from powergrid.rules import Ask
from powergrid.ui.screens.results.ceremony import Ceremony
from tests.ui.driver import Driver, new_match
from tests.ui.moves import play_until

MAIN = Path(__file__).parents[2] / "main.py"
SIZE = (1920, 1080)
FRAME = 1 / 60
FRAMES = 1200

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def late_game(map, seats=6, round=7):
    return play_until(
        new_match(seats, map, save=True), lambda t: t.round >= round and t.ask is Ask.BUILD
    )


def hovering(ui, n):
    frame = ui.game.display.places.board
    at = frame.cx + frame.w * 0.6 * math.sin(n / 37), frame.cy + frame.h * 0.48 * math.sin(n / 59)
    return [Event(pygame.MOUSEMOTION, pos=ui.pixel(at))]


def zooming(ui, n):
    """Half a second of the wheel, in or out, and half a second of rest."""
    turn = (1 if n // 60 % 2 == 0 else -1) if n % 60 < 30 and n % 6 == 0 else 0
    return hovering(ui, n // 60 * 60) + [Event(pygame.MOUSEWHEEL, y=turn)] * bool(turn)


def pointing(ui, n):
    """At one player after another, each of whose networks then lights up."""
    panels = ui.game.display.places.players
    return [Event(pygame.MOUSEMOTION, pos=ui.pixel(panels[n // 20 % len(panels)].center))]


@pytest.mark.parametrize("map", ["germany", "usa"])
@pytest.mark.parametrize("doing", ["hovering", "zooming", "pointing", "bots"])
def test_frames(doing, map):
    match = late_game(map, ["expert"] * 6, round=6) if doing == "bots" else late_game(map)
    ui = Driver(match, SIZE, animations=True, bot_speed="normal")
    # Late in a real game, the window has shown every seat's turn before.
    ui.until(lambda: ui.table.round >= 7 and ui.table.ask is Ask.BUILD)
    ui.game.display.board.patient = False
    moves = {"zooming": zooming, "pointing": pointing}.get(doing, hovering)
    time_frames(ui, moves, f"{doing} on {map}")


@pytest.mark.parametrize("map", ["germany", "usa"])
def test_frames_of_the_ceremony(map):
    ui = Driver(None, SIZE, animations=True)
    ui.app.patient = False
    ui.app.results(play_until(new_match(6, map), lambda t: t.over).replay(), ceremony=True)
    time_frames(ui, lambda _ui, _n: [], f"the ceremony on {map}")


def time_frames(ui, moves, what):
    ui.app.patient = False
    sys.setswitchinterval(0.001)
    gc.freeze()
    wall, work = [], []
    for n in range(FRAMES):
        events = moves(ui, n)
        began, cpu = time.perf_counter(), time.thread_time()
        drew = ui.app.frame(events, FRAME)
        if drew:
            wall.append(1000 * (time.perf_counter() - began))
            work.append(1000 * (time.thread_time() - cpu))
        time.sleep(max(0, began + FRAME - time.perf_counter()))
    ui.app.close()
    assert work
    for name, times in ("CPU", work), ("wall", wall):
        every = times + [0] * (FRAMES - len(times))
        print(f"\n{what}, {name} ms: 99% within {quantiles(every, n=100)[98]:.1f}", end="")
        print(f"; {len(times)} drawn, median {median(times):.1f}, worst {max(times):.1f}", end="")


def resident_megabytes(pid="self"):
    return (
        int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    )


@on_linux
def test_memory_over_ten_games():
    ui, sizes = Driver(None, SIZE, animations=True), []
    for seed, map in zip(range(10), itertools.cycle(["germany", "usa"])):
        ui.app.play(partial(new_match, ["normal"] * 6, map, seed=seed, save=True))
        ui.until(lambda: isinstance(ui.scene, Ceremony) and ui.scene.crowned, seconds=300)
        ui.press("enter")
        sizes.append(round(resident_megabytes()))
    ui.app.close()
    print(f"\nMB after each game: {sizes}")
    assert len(sizes) == 10


@on_linux
def test_idling(display, tmp_path):
    write_record(tmp_path / "late.json", late_game("germany").record())

    environment = display(SIZE)

    def cpu_seconds(pid):
        fields = Path(f"/proc/{pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    with subprocess.Popen(
        [sys.executable, MAIN, "open", tmp_path / "late.json"], env=environment
    ) as game:
        time.sleep(5)
        window = [
            "search",
            "--class",
            "powergrid",
            "windowmove",
            "0",
            "0",
            "windowsize",
            *map(str, SIZE),
        ]
        subprocess.run(["xdotool", *window], env=environment, check=True)
        time.sleep(3)
        before = cpu_seconds(game.pid)
        time.sleep(20)
        share, size = (cpu_seconds(game.pid) - before) / 20, resident_megabytes(game.pid)
        game.terminate()
    print(f"\nidle: {share:.1%} of a core, {size:.0f} MB")
    assert game.returncode == 0


def test_launch(display):
    """From starting Python to the menu's first frame on screen."""
    script = (
        "import os, time; from powergrid.cli import main; "
        "time.sleep = lambda seconds: os._exit(0); main([])"  # after the first frame
    )
    environment, seconds = display(SIZE), []
    for _ in range(7):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", script], env=environment, cwd=MAIN.parent, check=True)
        seconds.append(time.perf_counter() - began)
    print(f"\nlaunch: median {median(seconds):.2f} s, worst {max(seconds):.2f} s")
