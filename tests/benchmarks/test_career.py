"""Opening a career of 2,000 games, each with its save. Run with `-s` to see the figures."""

import json
import sys
import time
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import median

import pytest

from powergrid import folders
from powergrid.bots import LEVELS
from powergrid.career import ledger
from powergrid.history import saves
from tests.history.games import as_json, random_game
from tests.ui.driver import Driver

GAMES = 2000


@pytest.fixture
def save():
    """Writes one more whole game of two people and two bots."""
    rng, game = Random(0), as_json(random_game("germany", 4), date="DATE", seats="SEATS")
    text = json.dumps(game).replace('"SEATS"', "SEATS")
    days = iter(range(10 * GAMES))
    folders.saves().mkdir(parents=True)

    def write():
        day = next(days)
        table = [("Ann", None), (rng.choice("BCDE"), None), *(("Bot", b) for b in LEVELS[1:3])]
        rng.shuffle(table)
        seats = [{"name": name, "color": n, "bot": bot} for n, (name, bot) in enumerate(table)]
        date = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=day)
        content = text.replace("DATE", date.isoformat()).replace("SEATS", json.dumps(seats))
        (folders.saves() / f"{day}.json").write_text(content)

    for _ in range(GAMES):
        write()
    return write


@pytest.mark.parametrize("case", ["as it was left", "after a game", "for the first time"])
def test_opening_the_career(save, case):
    """By the clock, from the click in the menu until the screen shows, and until it is complete."""
    ui, shown, complete = Driver(size=(1920, 1080)), [], []
    ui.app.patient = False
    sys.setswitchinterval(0.001)
    ledger.load_games()
    for _ in range(5):
        ui.app.home()
        ui.until(lambda: ui.has("career"))
        ui.wait()
        saves._known.clear()
        ledger._decode.cache_clear()
        if case == "after a game":
            save()
        elif case == "for the first time":
            ledger.career_path().unlink()
        began = time.perf_counter()
        ui.click("career")
        assert ui.sees("CAREER") and ui.has("back")
        shown.append(1000 * (time.perf_counter() - began))
        while not ui.has("main"):
            time.sleep(1 / 60)
            ui.app.frame([], 1 / 60)
        complete.append(1000 * (time.perf_counter() - began))
        assert len(ui.scene.household.find("Ann").outings) >= GAMES
    for name, times in ("shown", shown), ("complete", complete):
        print(f"\n{case}, {name}: median {median(times):.0f} ms, slowest {max(times):.0f}", end="")
