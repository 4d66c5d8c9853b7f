"""Plants of these kinds need a permit, which any city gives but those with this rule."""

from msgspec.structs import replace

from powergrid.message import Message
from powergrid.rules import refusals as no
from powergrid.rules.area import Site
from powergrid.rules.declaration import CityRule, Kinds
from powergrid.rules.plants import Kind
from powergrid.rules.ruleset import Rules
from powergrid.rules.table import Table


class GivesNoPermit(CityRule, frozen=True):
    name = "no_permit"
    topic = "auction"
    text = Message("To bid on {kinds} you need a city outside {places}.")
    kinds: Kinds = (Kind.URANIUM,)

    def shape(self, rules: Rules) -> None:
        rules.hooks.may_bid.append(self._check)

    def shape_site(self, site: Site) -> Site:
        return replace(site, no_permit=frozenset(self.kinds))

    def describe(self) -> Message:
        return Message("To bid on {kinds} you need a city that permits them.", **self._blanks())

    def _check(self, table: Table, seat: int, plant: int) -> no.Refusal | None:
        area, kind = table.area, table.rules.cards[plant].kind
        if kind in self.kinds and all(
            kind in area.sites[area.index[city]].no_permit for city in table.cities[seat]
        ):
            return no.NoPermit(kind)
        return None
