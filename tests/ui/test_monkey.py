"""Random presses, drags and resizes never raise, and what is played is saved."""

import os
from random import Random

import pygame
import pytest

from powergrid.history.record import read_record
from powergrid.history.saves import list_saves
from tests.ui.driver import Driver, new_match

KEYS = """enter enter enter escape tab shift+tab space backspace left right up down home end f1 f2
n n a p r f 1 2 3 9 + - i l k z ctrl+z ctrl+y pageup pagedown shift+left"""
#: These would end the test, or start other processes or a connection.
LEFT_ALONE = ("quit", "maker", "review", "hint", ":hard", ":expert", ":guest", "join")


@pytest.mark.parametrize("seed", range(int(os.environ.get("POWERGRID_MONKEYS", "2"))))
def test_a_monkey_breaks_nothing(seed, monkeypatch, no_terrain):
    monkeypatch.setattr("powergrid.ui.kit.background._QUICK", None)  # the same path in every run
    rng = Random(seed)
    seats = [rng.choice([None, None, "easy"]) for _ in range(rng.randint(3, 6))]
    map, edition = rng.choice(["usa", "germany"]), rng.choice(["classic", "beginner", "recharged"])
    match = new_match(
        seats, map, edition, seed, save=True, hide_money=seed % 2 == 1, coach=seed % 3 == 2
    )
    ui = Driver(match, animations=True)
    ui.app.patient = False
    for _ in range(400):
        controls = [c for c in ui.app.input.controls if c.box.w and not c.id.endswith(LEFT_ALONE)]
        favoured = [c for c in controls if c.id in ("main", "quiet") or c.id.startswith("plant:")]
        target = rng.choice(favoured if favoured and rng.random() < 0.5 else controls).box.center
        roll, pause = rng.random(), rng.choice([0.02, 0.6, 0.6])
        if roll < 0.55:
            ui.click(target, after=pause)
        elif roll < 0.85 and not (ui.app.input.focus or "").endswith(LEFT_ALONE):
            ui.press(rng.choice(KEYS.split()), after=pause)
        elif roll < 0.99:
            ui.point(target)
            ui.wheel(rng.choice([-3, 1, 4]))
            ui.down(target)
            ui.point((target[0] + 30, target[1] - 20))
            ui.up((0, 0))
            ui.write("é{")
        else:
            ui.app.resize(
                pygame.Surface((rng.randint(1152, 1500), rng.randint(640, 900)), depth=32)
            )
            ui.wait()
    ui.app.close()
    assert len(read_record(match.file.path).moves) == match.table.moves
    assert not any(game.fault for game in list_saves())
