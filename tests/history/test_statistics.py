import pytest

from powergrid.history.statistics import careers
from tests.ui.driver import new_match
from tests.ui.moves import play_until


@pytest.mark.parametrize(
    ("map", "house"),
    [("australia", {}), ("germany", {"blackout": "1, 1", "end_cities": 3, "start_money": 200})],
)
def test_every_elektro_from_mines_and_last_payouts_is_accounted_for(map, house):
    match = play_until(new_match(4, map, house=house), lambda table: table.over)
    found, start = careers(match.replay().timeline), match.table.rules.start_money
    assert any(career.last_payout for career in found)
    kept = [start + sum(c.income) + c.last_payout - c.spent.total for c in found]
    assert kept == match.table.money
