"""A house in the city makes a fuel cheaper. Of several rebates the largest counts."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from powergrid.message import Message
from powergrid.rules.area import Site
from powergrid.rules.declaration import CityRule
from powergrid.rules.fuel import NO_FUEL, Fuel, Fuels
from powergrid.rules.markets import PriceList
from powergrid.rules.ruleset import Rules
from powergrid.rules.table import Table


class Rebate(CityRule, frozen=True):
    name = "rebate_{fuel}"
    topic = "fuel"
    text = Message("A house in {places} makes each token of {fuel} {n} cheaper for you, down to 1.")
    fuel: Fuel
    amount: Annotated[int, Meta(ge=1, le=99)] = 1

    def shape(self, rules: Rules) -> None:
        if _lower not in rules.hooks.prices:
            rules.hooks.prices.append(_lower)

    def shape_site(self, site: Site) -> Site:
        return replace(site, rebate=site.rebate.having(self.fuel, self.amount))


def rebates(table: Table, seat: int) -> Fuels:
    """By fuel, how much less a seat pays for a token."""
    area = table.area
    found = {area.sites[area.index[city]].rebate for city in table.cities[seat]}
    return Fuels(*map(max, zip(NO_FUEL, *found, strict=True)))


def _lower(table: Table, seat: int, _market: int, prices: PriceList) -> PriceList:
    for fuel, less in enumerate(rebates(table, seat)):
        if less:
            prices = prices.changing(fuel, [max(1, price - less) for price in prices.each(fuel)])
    return prices
