"""The real program in a real window, under Xvfb, worked with xdotool."""

import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

from powergrid.history.record import read_record
from powergrid.history.saves import list_saves
from powergrid.rules import Ask
from powergrid.user.settings import Settings, save_settings
from tests.ui.driver import QUICK, Driver, new_match
from tests.workers.work import LONG_ENOUGH, until

ROOT = Path(__file__).parents[2]

#: The program, with time passing before each press as it does for the twin. It notes its first
#: frame and each click in a file, so that the test need never guess whether it is ready.
WATCHED = """
import runpy, sys, pygame
from powergrid.ui.kit.app import App
frame, notes = App.frame, open(sys.argv.pop(1), "wb", buffering=0)

def watched(app, events, seconds):
    kinds = [event.type for event in events]
    if pygame.MOUSEBUTTONDOWN in kinds:
        frame(app, [], 0.6)
        app.draw()
    drew = frame(app, events, seconds)
    notes.write(b"." * (kinds.count(pygame.MOUSEBUTTONUP) + (not notes.tell())))
    return drew

App.frame = watched
runpy.run_path("main.py", run_name="__main__")
"""


def test_a_round_is_played_with_real_clicks(display, tmp_path):
    """A twin without a window tells where the controls are."""

    def xdotool(*words):
        command = ["xdotool", *map(str, words)]
        return subprocess.check_output(command, env=environment, text=True, timeout=LONG_ENOUGH)

    def wait_for(done):
        until(lambda: game.poll() is not None or done())
        assert game.poll() is None

    def saved_moves():
        return [len(read_record(save.path).moves) for save in list_saves()]

    environment = display((1280, 800)) | {"SDL_MOUSE_FOCUS_CLICKTHROUGH": "1"}
    twin, notes = Driver(new_match(2, seed=3)), tmp_path / "notes"
    notes.touch()
    save_settings(Settings(**QUICK))
    command = [sys.executable, "-c", WATCHED, notes, "play", "--seats=human,human", "--seed=3"]
    with subprocess.Popen(command, cwd=ROOT, env=environment, stderr=PIPE, text=True) as game:
        try:
            wait_for(notes.read_bytes)
            window = xdotool("search", "--sync", "--onlyvisible", "--class", "powergrid").split()[0]
            while twin.table.round == 1:
                picks = {Ask.AUCTION: [f"plant:{twin.table.offer[1]}"], Ask.BUILD: ["cheapest:1"]}
                button = "quiet" if twin.table.ask is Ask.BID else "main"
                for name in *picks.get(twin.table.ask, []), button:
                    xdotool("mousemove", "--window", window, *twin.pixel(name), "click", 1)
                    twin.click(name)
                    wait_for(lambda: len(notes.read_bytes()) > twin.clicks)
                twin.until_asked()
                wait_for(lambda: saved_moves() == [twin.table.moves])
        finally:
            game.terminate()  # which SDL turns into closing the window
            errors = game.communicate(timeout=LONG_ENOUGH)[1]
    assert (game.returncode, "Traceback" in errors) == (0, False)
    played = read_record(list_saves()[0].path)
    assert played.moves == twin.match.record().moves
    assert played.checkpoints[0]["cities"] == [1, 1]
