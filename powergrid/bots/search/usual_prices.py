"""Shows the networks a position in the terms that they learned on.

Shown a board with dear links or houses as it is, they think every city a waste of money and never
build; and they know nothing of mines.
"""

from functools import lru_cache

from msgspec.structs import replace

from powergrid.bots.heuristic.outlook import geography, mine_earnings, typical_city
from powergrid.rules import Area, Link, Table
from powergrid.rules.area import Land, Site, area_of

#: What the links to a typical city cost on the published boards: usually, and in no area more.
_USUAL_LINKS, _DEAR_LINKS = 8.0, 10.0
#: The three houses of a city together: by the rules, and the most that is near enough to that.
_USUAL_HOUSES, _DEAR_HOUSES = 45, 60
#: The share of a mine's earnings to come that is as good as money now.
_CASH_VALUE = 0.6


def is_dear(table: Table) -> bool:
    land = geography(table.area)
    return land.link > _DEAR_LINKS or sum(land.house) > _DEAR_HOUSES


def at_usual_prices(table: Table) -> Table:
    """The same position with mines as money, and with money that buys as many cities."""
    table = _mines_as_money(table)
    if not is_dear(table):
        return table
    twin, land = table.copy(), geography(table.area)
    share = _USUAL_LINKS / land.link if land.link > _DEAR_LINKS else 1
    houses = round(sum(land.house)) if sum(land.house) > _DEAR_HOUSES else _USUAL_HOUSES
    twin.area = _cheaper(table.area, share, houses)
    twin.reach = [tuple([round(cost * share) for cost in reach]) for reach in table.reach]
    rate = typical_city(twin) / typical_city(table)
    twin.money = [round(money * rate) for money in table.money]
    return twin


def _mines_as_money(table: Table) -> Table:
    cards, twin = table.rules.cards, table
    for seat, owned in enumerate(table.plants):
        if len(plants := cards.power_plants(owned)) < len(owned):
            twin = twin.copy()
            twin.plants[seat] = plants
            yields = sum(cards[card].yields for card in owned)
            twin.money[seat] += round(_CASH_VALUE * mine_earnings(table, yields))
    return twin


@lru_cache(maxsize=16)
def _cheaper(area: Area, share: float, houses: int) -> Area:
    def cheaper(site: Site) -> Site:
        slots = tuple(price * _USUAL_HOUSES // houses for price in site.slots)
        return replace(site, slots=slots, toll=round(site.toll * share))

    usual, special, cap, fee = (getattr(area.land, name) for name in Land.__struct_fields__)
    land = Land(
        cheaper(usual),
        tuple((name, cheaper(site)) for name, site in special),
        cap and round(cap * share),
        fee and round(fee * share),
    )
    links = tuple(Link(a, b, round(cost * share)) for a, b, cost in area.board.links)
    return area_of(replace(area.board, links=links), area.regions, land)
