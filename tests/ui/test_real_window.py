"""The real program in a real window, under Xvfb, worked with xdotool."""

import subprocess
import sys
import time
from pathlib import Path

from powergrid.history.record import read_record
from powergrid.history.saves import list_saves
from powergrid.rules import Ask
from tests.ui.driver import Driver, new_match

MAIN = Path(__file__).parents[2] / "main.py"


def saved_moves():
    return [game.moves for game in list_saves()]


def wait_for(done, seconds):
    deadline = time.monotonic() + seconds
    while not done() and time.monotonic() < deadline:
        time.sleep(0.05)
    return done()


def test_a_round_is_played_with_real_clicks(display):
    """A twin without a window tells where the controls are."""

    def xdotool(*words):
        return subprocess.run(
            ["xdotool", *map(str, words)],
            env=environment,
            check=True,
            capture_output=True,
            text=True,
            timeout=60,
        )

    environment = display((1280, 800))
    twin = Driver(new_match(2, seed=3))
    command = [sys.executable, MAIN, "play", "--seats", "human,human", "--seed", "3"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as game:
        try:
            window = xdotool(
                "search", "--sync", "--onlyvisible", "--class", "powergrid"
            ).stdout.split()[0]
            assert wait_for(lambda: saved_moves() == [0], 60)
            time.sleep(2)
            while twin.table.round == 1:
                choices = {Ask.AUCTION: [f"plant:{twin.table.offer[1]}"], Ask.BUILD: ["cheapest:1"]}
                *picks, button = (
                    *choices.get(twin.table.ask, []),
                    "quiet" if twin.table.ask is Ask.BID else "main",
                )
                places = [twin.pixel(name) for name in (*picks, button)]
                twin.click(*picks, button)
                for _attempt in range(
                    5
                ):  # a busy machine may still be guarding against a double click
                    time.sleep(0.7)
                    for x, y in places:
                        xdotool("mousemove", "--window", window, x, y, "click", 1)
                    if wait_for(lambda: saved_moves() == [twin.table.moves], 5):
                        break
        finally:
            game.terminate()  # which SDL turns into closing the window
            errors = game.communicate(timeout=60)[1]
    assert (game.returncode, "Traceback" in errors) == (0, False)
    played = read_record(list_saves()[0].path)
    assert played.moves == twin.match.record().moves
    assert played.checkpoints[0]["cities"] == [1, 1]
