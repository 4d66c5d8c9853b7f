"""A level that cannot answer is never replaced in silence."""

from contextlib import closing

import pytest

from powergrid.bots import decide
from powergrid.history.schema import Player
from powergrid.host.seating import Seating
from powergrid.rules import Ask
from tests.bots.tables import first_table
from tests.ui.positions import window_at
from tests.workers.work import until


@pytest.fixture(autouse=True)
def no_worker(monkeypatch):
    monkeypatch.setattr("powergrid.workers.worker.command", lambda: ["no-such-python"])


def test_each_move_of_a_stand_in_is_announced_and_the_third_takes_the_seat(home):
    table, said = first_table(Ask.BUY), []
    players = [Player(f"P{seat}", seat, "expert") for seat in range(4)]
    with closing(Seating.chosen(players)) as seating:
        for _ in range(4):
            seating.ask(table, 7, "germany")
            assert until(lambda: seating.answer(table)) == decide("normal", table, 7)
            said += map(str, seating.take_warnings())
    assert ["takes its seat" in text for text in said] == [False, False, True]
    assert all(f"P{table.seat}" in text and "could not be started" in text for text in said)
    assert seating.players[table.seat].bot == "normal"
    assert list((home / "logs").iterdir())


def test_a_stand_ins_hint_says_whose_it_is():
    ui = window_at("build", plants=(22, 27), cities=["Essen"])
    ui.press("h")
    ui.until(lambda: ui.game.adviser.hint)
    assert ui.sees("The strongest bot failed")
    ui.app.quit()
