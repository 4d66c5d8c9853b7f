"""What a plant on show would cost a player to run, and what it would add."""

from typing import NamedTuple

from powergrid.advice.budget import after_scrapping, with_plant
from powergrid.rules import Fuels, Table
from powergrid.rules.markets import price_list
from powergrid.rules.special.mines import ore_income


class Worth(NamedTuple):
    #: The fuel for one run at today's prices; None if so much is not on sale.
    running: int | None
    #: The rise in capacity, once the weakest plant has made room if one must.
    adds: int
    scrapped: int | None
    #: The rise in what the player's mines earn.
    ore: int
    #: Without the plant.
    capacity: int


def plant_worth(table: Table, seat: int, plant: int) -> Worth:
    table = after_scrapping(table)
    after = with_plant(table, seat, plant)
    needs = table.rules.cards.needs[plant,]
    mixes = [
        Fuels(needs.coal + n, needs.oil + needs.hybrid - n, needs.garbage, needs.uranium)
        for n in range(needs.hybrid + 1)
    ]
    lists = [price_list(table, seat, market) for market in range(len(table.stocks))]
    prices = [each.cost(mix) for each in lists for mix in mixes if mix.at_most(each.on_sale) == mix]
    return Worth(
        min(prices, default=None),
        after.capacity(seat) - table.capacity(seat),
        next((old for old in table.plants[seat] if old not in after.plants[seat]), None),
        ore_income(after, seat) - ore_income(table, seat),
        table.capacity(seat),
    )
