from contextlib import closing

import pytest

from powergrid.bots import LEVELS
from tests.ui.driver import Driver


@pytest.mark.parametrize(("second", "coached"), [("easy", True), ("guest", False)])
def test_the_coach_stays_away_from_a_table_with_guests(second, coached, monkeypatch, no_ink):
    monkeypatch.setattr("powergrid.ui.setup_form.wants_coach", lambda: True)
    ui = Driver()
    ui.click("new", f"seat1:{second}")
    with closing(ui.scene.form.start()) as match:
        assert match.options.coach is coached


def test_a_bot_shows_its_style_at_every_level(no_ink):
    ui = Driver()
    ui.click("new", "players:6", "seat5:master")
    assert ui.scene.form.players[5].bot == LEVELS[-1]
    assert ui.sees("Master") and ui.tip("face5") == "Loves plants that need no fuel."
