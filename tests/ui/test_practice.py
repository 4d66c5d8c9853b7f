"""The screen on which lessons and puzzles are tried."""

from functools import cache
from pathlib import Path

import pytest

from powergrid.history.record import read_record
from powergrid.learning.better_move import BetterMove
from powergrid.rules import Build
from tests.ui.audit import covered, faults
from tests.ui.driver import Driver


@cache
def building():
    """A game, a move in it that builds two cities, and one and both of them."""
    record = read_record(Path(__file__).parents[1] / "history/samples/finished/classic-usa.json")
    moves = enumerate(move.action for move in record.moves)
    at, two = next((n, m.cities) for n, m in moves if n > 80 and len(getattr(m, "cities", ())) == 2)
    return record, at, two[:1], two


def mistakes(accepts=None, **settings):
    record, at, _one, two = building()
    ui = Driver(**settings)
    ui.app.go.practise([BetterMove(record, at, Build(two), Build(), "It pays.", accepts)] * 2)
    ui.wait()
    return ui


def build(ui, cities):
    ui.click(*(f"city:{city}" for city in cities), "main")


def test_the_best_move_solves_it_in_any_order_and_nothing_is_saved(home):
    ui = mistakes()
    build(ui, building()[3][::-1])
    assert ui.sees("SOLVED") and ui.sees("It pays.")
    ui.press("enter")
    assert ui.sees("2 of 2")
    ui.press("enter")
    assert ui.sees("made in the game") and not ui.sees("It pays.")
    ui.press("n")
    assert len(ui.app.scenes) == 1
    assert not list(home.rglob("*.json"))


@pytest.mark.parametrize("good", [False, True])
def test_a_third_move_is_put_to_the_judge(good):
    ui = mistakes(lambda _table, move: good and len(move.cities) == 1)
    build(ui, building()[2])
    assert ui.sees("SOLVED" if good else "There is a better move.")


@pytest.mark.parametrize("language", ["en", "de", "nl"])
def test_the_solution_plays_itself_and_can_then_be_tried(language):
    ui = mistakes(language=language, larger_text=True)
    start = ui.scene.table.moves
    assert faults(ui) + covered(ui) == []
    ui.press("enter")
    assert faults(ui) + covered(ui) == []
    ui.click("solution")
    ui.until(lambda: ui.scene.attempt.verdict)
    assert ui.sees("It pays.") and ui.sees(building()[3][0])
    assert faults(ui) + covered(ui) == []
    ui.press("enter")
    assert ui.scene.table.moves == start and ui.scene.attempt.prompter.prompt
