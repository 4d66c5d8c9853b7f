from datetime import date, timedelta

import pytest

from powergrid.career.games import bundled_boards
from powergrid.host.daily import DailyDeal
from powergrid.rules import deal, rules_for
from tests.rules.positions import bundled


def test_every_days_board_takes_its_table_in_its_own_edition():
    days = [DailyDeal(date(2026, 1, 1) + timedelta(n)) for n in range(23)]
    assert len({day.map for day in days}) == len({day.seed for day in days}) == 23
    for day in days:
        board = bundled_boards()[day.map]
        assert day.edition == (board.made_for or "classic")
        assert len(day.bots) in board.players[day.edition]


@pytest.mark.windows
def test_a_days_deal_is_the_same_on_every_system_and_in_every_version():
    day = DailyDeal(date(2026, 1, 18))
    assert (day.map, day.seed, day.bots) == ("germany", 20260118, (None, *["expert"] * 3))
    board = bundled(day.map).board
    setup = deal(board, rules_for(board, 4, day.edition), day.seed)
    assert (setup.regions, setup.order, setup.deck[:8]) == (
        ("east", "northeast", "northwest", "southeast"),
        (2, 1, 3, 0),
        (13, 33, 20, 50, 35, 11, 18, 39),
    )
