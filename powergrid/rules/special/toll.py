"""A way pays for every city that it enters, the one being built included."""

from msgspec.structs import replace

from powergrid.message import Message
from powergrid.rules.area import Site
from powergrid.rules.declaration import CityRule, Price


class Toll(CityRule, frozen=True):
    name = "toll"
    text = Message(
        "The way to a city costs the toll of every city that it enters, that one included. "
        "Your first city pays none."
    )
    toll: Price = 5

    def shape_site(self, site: Site) -> Site:
        return replace(site, toll=self.toll)
