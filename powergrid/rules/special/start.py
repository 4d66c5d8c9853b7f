"""Whether a network may begin in a city. Set it on the map, and the opposite on cities."""

from msgspec.structs import replace

from powergrid.message import Message
from powergrid.rules.area import Site
from powergrid.rules.declaration import CityRule


class StartingCity(CityRule, frozen=True):
    name = "start"
    optional = False
    allowed: bool = True

    def shape_site(self, site: Site) -> Site:
        return replace(site, start=self.allowed)

    def describe(self) -> Message:
        if self.allowed:
            return CityRule.describe(self)
        return Message("A network may begin only in certain cities.")

    def describe_in(self, places: Message) -> Message:
        if self.allowed:
            return Message("A network may begin in {places}.", places=places)
        return Message("No network may begin in {places}.", places=places)
