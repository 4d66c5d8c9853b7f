"""Brings a board with dear links or houses back to the prices that the networks learned on.

Shown such a board as it is, they think every city a waste of money and never build.
"""

from functools import lru_cache

from msgspec.structs import replace

from powergrid.bots.heuristic.outlook import geography, typical_city
from powergrid.rules import Area, Link, Table
from powergrid.rules.board import area_of

#: What the links to a typical city cost on the published boards: usually, and in no area more.
_USUAL_LINKS, _DEAR_LINKS = 8.0, 10.0
#: The three houses of a city together: by the rules, and the most that is near enough to that.
_USUAL_HOUSES, _DEAR_HOUSES = 45, 60


def is_dear(table: Table) -> bool:
    return geography(table.area).link > _DEAR_LINKS or sum(table.rules.house_prices) > _DEAR_HOUSES


def familiar(table: Table) -> Table:
    """The same position at the usual prices, with money that buys as many cities."""
    if not is_dear(table):
        return table
    twin = table.copy()
    if (links := geography(table.area).link) > _DEAR_LINKS:
        share = _USUAL_LINKS / links
        twin.area = _cheaper(table.area, share)
        twin.reach = [tuple([round(cost * share) for cost in reach]) for reach in table.reach]
    if (houses := sum(table.rules.house_prices)) > _DEAR_HOUSES:
        prices = tuple(price * _USUAL_HOUSES // houses for price in table.rules.house_prices)
        twin.rules = replace(table.rules, house_prices=prices)
    rate = typical_city(twin) / typical_city(table)
    twin.money = [round(money * rate) for money in table.money]
    return twin


@lru_cache(maxsize=16)
def _cheaper(area: Area, share: float) -> Area:
    links = tuple(Link(a, b, round(cost * share)) for a, b, cost in area.board.links)
    return area_of(replace(area.board, links=links), area.regions)
