"""Positions set out in a line, with the window open on them."""

from powergrid.rules import Ask, Bidding, Fuels
from powergrid.rules.sites import add_houses
from tests.ui.driver import Driver, new_match

REGIONS = {3: ["west", "northwest", "southwest"], 4: ["west", "northwest", "southwest", "east"]}


def window_at(
    ask,
    seats=3,
    *,
    plants=(),
    fuel=None,
    money=50,
    cities=(),
    rivals=None,
    step=1,
    auction=None,
    waiting=None,
    hide_money=False,
    **settings,
):
    """Seat 0 is to act, in round 3. `rivals` maps a seat to its plants, fuel and cities."""
    count = seats if isinstance(seats, int) else len(seats)
    match = new_match(seats, regions=REGIONS[max(3, count)], hide_money=hide_money)
    table = match.table
    table.round, table.step, table.ask = 3, step, Ask(ask)
    table.order = tuple(range(count))
    table.waiting = waiting or table.order
    table.auction = auction and Bidding(*auction)
    for seat, (own, held, built) in ({0: (plants, fuel, cities)} | (rivals or {})).items():
        table.plants[seat], table.fuel[seat] = tuple(own), held or Fuels()
        table.fuel_market = table.fuel_market.minus(table.fuel[seat])
        table.market = tuple(plant for plant in table.market if plant not in own)
        if built:
            add_houses(table, seat, table.area.names[:built] if isinstance(built, int) else built)
    table.money[:] = [money] + [50] * (count - 1)
    return Driver(match, **settings)
