"""A city's own slots: their prices, and when they open."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from powergrid.message import Message
from powergrid.rules.area import Site
from powergrid.rules.declaration import CityRule, Price
from powergrid.rules.ruleset import Rules

Houses = Annotated[int, Meta(ge=0, le=3)]


class Slots(CityRule, frozen=True):
    name = "slots"
    text = Message("Houses cost {prices} in {places}.")
    prices: Annotated[tuple[Price, ...], Meta(min_length=1, max_length=3)] = (10, 15, 20)

    def shape_site(self, site: Site) -> Site:
        return replace(site, slots=self.prices)

    def describe_in(self, places: Message) -> Message:
        if len(self.prices) == 1:
            return Message(
                "There is room for just one house, at {n}, in {places}.",
                places=places,
                n=self.prices[0],
            )
        return super().describe_in(places)


class OpenSlots(CityRule, frozen=True):
    name = "open"
    text = Message("In Steps 1/2/3 there is room for {n} players in {places}.")
    by_step: tuple[Houses, Houses, Houses] = (1, 2, 3)

    @property
    def needs_later_steps(self) -> bool:
        return not self.by_step[0]

    def shape_site(self, site: Site) -> Site:
        return replace(site, open=self.by_step)

    def describe_in(self, places: Message) -> Message:
        if self.by_step == (0, 1, 2):
            return Message("Nobody can build in {places} before Step 2.", places=places)
        return super().describe_in(places)

    def conflict(self, rules: Rules) -> Message | None:
        if self.by_step != tuple(sorted(self.by_step)):
            return Message("A slot that has opened cannot close again.")
        return None
