"""Opening a career of 2,000 games, each with its save."""

import json
from datetime import UTC, datetime, timedelta
from random import Random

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
def test_opening_the_career(benchmark, save, case):
    """From the click in the menu until the screen is drawn."""
    ui = Driver(size=(1920, 1080))
    ledger.load_games()

    def prepare():
        ui.app.home()
        ui.wait()
        saves._known.clear()
        ledger._decode.cache_clear()
        if case == "after a game":
            save()
        elif case == "for the first time":
            ledger.career_path().unlink()

    rounds = 1 if case == "for the first time" else 5
    benchmark.pedantic(lambda: ui.click("career"), setup=prepare, rounds=rounds)
    assert len(ui.scene.household.find("Ann").outings) >= GAMES
