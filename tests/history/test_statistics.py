import pytest

from powergrid.history.statistics import CityBuilt, PlantBought, accounts
from powergrid.rules import Ask, Bid, Build, Offer, Pass
from tests.ui.driver import new_match
from tests.ui.moves import play_until


@pytest.mark.parametrize(
    ("map", "house"),
    [("australia", {}), ("germany", {"blackout": "1, 1", "end_cities": 3, "start_money": 200})],
)
def test_every_elektro_from_mines_and_last_payouts_is_accounted_for(map, house):
    match = play_until(new_match(4, map, house=house), lambda table: table.over)
    found, start = accounts(match.replay().timeline), match.table.rules.start_money
    assert any(account.last_payout for account in found)
    kept = [start + sum(c.income) + c.last_payout - c.spent.total() for c in found]
    assert kept == match.table.money


def test_plants_and_cities_are_listed_with_their_prices():
    match = new_match(3, regions=["west", "northwest", "southwest"])
    for move in Offer(4, 4), Bid(6), Pass(), Pass():
        match.submit(move)
    buyer = next(seat for seat in range(3) if match.table.plants[seat])
    play_until(match, lambda table: table.ask is Ask.BUILD)
    builder = match.table.seat
    match.submit(Build(("Essen", "Münster")))
    found = accounts(match.replay().timeline)
    assert found[buyer].plants == (PlantBought(1, 4, 6),)
    assert found[builder].built == (CityBuilt(1, "Essen", 10, 0), CityBuilt(1, "Münster", 10, 6))
    assert (found[builder].spent["houses"], found[builder].spent["links"]) == (20, 6)
