"""The cities that a player means to build, always in their cheapest order."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from powergrid.planning import Leg, cheapest_build, cheapest_cities, cheapest_order, city_prices
from powergrid.rules import Area, Build, Refusal, Table
from powergrid.rules.sites import add_houses, check_sites, only_starts_allowed, second_starts

#: Enough for an exact answer in any ordinary turn, and little enough for one frame.
_WORK = 6000


class Basket:
    """Never changes. Cities that cannot be built (any more) are left out.

    The right to a second network is used only where the player says so, or nothing else is allowed.
    """

    def __init__(
        self, table: Table, seat: int, cities: Sequence[str] = (), new_network: str | None = None
    ) -> None:
        self.table = table
        self.seat = seat
        self._cheapest: dict[int, Basket | None] = {}
        #: The city that begins the second network.
        self.new_network: str | None = None

        def can_begin_last(name: str) -> tuple[bool, bool, bool]:
            city = table.area.index[name]
            return not table.area.sites[city].start, name == new_network, bool(table.houses[city])

        kept: list[str] = []
        for city in sorted(cities, key=can_begin_last):
            wanted = city == new_network or only_starts_allowed(table)
            if (
                wanted
                and not self.new_network
                and not check_sites(table, seat, [*kept, city], city)
            ):
                self.new_network = city
            if not check_sites(table, seat, [*kept, city], self.new_network):
                kept.append(city)
        self.legs = cheapest_order(table, seat, sorted(kept, key=cities.index), self.new_network)
        self.cities = tuple(leg.city for leg in self.legs)
        self.total = sum(leg.links + leg.house for leg in self.legs)

    def __len__(self) -> int:
        return len(self.legs)

    @property
    def move(self) -> Build:
        return Build(self.cities, self.new_network)

    @cached_property
    def after(self) -> Table:
        """The table with these houses built."""
        table = self.table.copy()
        add_houses(table, self.seat, self.cities, self.new_network)
        return table

    @cached_property
    def prices(self) -> dict[str, int]:
        """What each further city would add to the total."""
        if only_starts_allowed(self.table) and self.second_starts:
            return self.second_starts
        return city_prices(self.table, self.seat, self.cities, self.new_network)

    @cached_property
    def second_starts(self) -> dict[str, int]:
        """By further city in which the second network could begin, its price then."""
        after = self.after
        if len(after.cities[self.seat]) >= after.rules.most_cities:
            return {}
        return {
            after.area.names[city]: price for city, price in second_starts(after, self.seat).items()
        }

    def refusal(self, city: str) -> Refusal | None:
        """Why a city can be neither added nor taken out."""
        if city in self.cities or city in self.prices:
            return None
        return check_sites(self.table, self.seat, (*self.cities, city), self.new_network)

    def toggled(self, city: str) -> "Basket":
        others = [other for other in self.cities if other != city]
        cities = others if city in self.cities else [*others, city]
        return Basket(self.table, self.seat, cities, self.new_network)

    def beginning_in(self, city: str | None) -> "Basket":
        """This basket with its second network begun in that city, or nowhere."""
        cities = self.cities if city is None or city in self.cities else (*self.cities, city)
        return Basket(self.table, self.seat, cities, city)

    def leg_to(self, city: str) -> Leg:
        """How a city, in the basket or allowed in it, would be reached."""
        return next(leg for leg in self._legs_with(city) if leg.city == city)

    def links(self, also: str | None = None) -> frozenset[frozenset[str]]:
        """The links that are paid for, with one more city if it is given."""
        legs = self._legs_with(also) if also in self.prices and also else self.legs
        paths = (route(self.table.area, leg.source, leg.city) for leg in legs if leg.source)
        return frozenset(frozenset(pair) for path in paths for pair in pairwise(path))

    def cheapest(self, count: int) -> "Basket | None":
        """The cheapest basket of so many cities, whatever is in this one."""
        if count not in self._cheapest:
            table, seat = self.table, self.seat
            cities = cheapest_cities(table, seat, count, work=_WORK)
            build = cheapest_build(table, seat, count, _WORK) if cities is None else Build(cities)
            self._cheapest[count] = (
                None if build is None else Basket(table, seat, build.cities, build.new_network)
            )
        return self._cheapest[count]

    def most_within(self, money: int, at_most: int) -> "Basket":
        """The cheapest basket of as many cities as this money buys, up to a number."""
        best = None
        for count in range(1, at_most + 1):
            larger = self.cheapest(count)
            if larger is None or larger.total > money:
                break
            best = larger
        return best or Basket(self.table, self.seat)

    def _legs_with(self, city: str) -> tuple[Leg, ...]:
        second = city if only_starts_allowed(self.table) and city in self.second_starts else None
        return cheapest_order(
            self.table, self.seat, (*self.cities, city), self.new_network or second
        )


@lru_cache(maxsize=512)
def route(area: Area, start: str, end: str) -> tuple[str, ...]:
    return area.route(start, end)
