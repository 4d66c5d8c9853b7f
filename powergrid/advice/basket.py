"""The cities that a player means to build, always in their cheapest order."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from powergrid.planning import Leg, cheapest_build, cheapest_cities, cheapest_order, city_prices
from powergrid.planning.routes import Way
from powergrid.rules import Area, Build, Refusal, Table
from powergrid.rules.sites import add_houses, check_sites, only_starts_allowed, second_starts

#: Enough for an exact answer in any ordinary turn, and little enough for one frame.
_WORK = 6000


class Basket:
    """Never changes. Cities that cannot be built (any more) are left out.

    The right to a second network is used only where the player says so, or nothing else is allowed.
    """

    def __init__(
        self,
        table: Table,
        seat: int,
        cities: Sequence[str] = (),
        new_network: str | None = None,
        seeking: bool = False,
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
        # Twice, as a city on a further island may have to wait for an empty one there.
        for city in 2 * sorted(cities, key=can_begin_last):
            if city in kept:
                continue
            wanted = city == new_network or only_starts_allowed(table)
            if (
                wanted
                and not self.new_network
                and not check_sites(table, seat, [*kept, city], city)
            ):
                self.new_network = city
            if not check_sites(table, seat, [*kept, city], self.new_network):
                kept.append(city)
        self.legs = _legs(table, seat, sorted(kept, key=cities.index), self.new_network)
        self.cities = tuple(leg.city for leg in self.legs)
        self.total = sum(leg.links + leg.house for leg in self.legs)
        #: The next city that is added begins the second network.
        self.seeking = (seeking or only_starts_allowed(table)) and bool(self.second_starts)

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
        if self.seeking:
            return self.second_starts
        return city_prices(self.table, self.seat, self.cities, self.new_network)

    @cached_property
    def second_starts(self) -> dict[str, int]:
        """By further city in which the second network could begin, its price then."""
        if not self.table.rules.second_network:
            return {}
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
        second = city if self.seeking else self.new_network
        return check_sites(self.table, self.seat, (*self.cities, city), second)

    def toggled(self, city: str) -> "Basket":
        if self.seeking and city in self.second_starts:
            return self.beginning_in(city)
        others = [other for other in self.cities if other != city]
        cities = others if city in self.cities else [*others, city]
        return Basket(self.table, self.seat, cities, self.new_network)

    def beginning_in(self, city: str | None) -> "Basket":
        """This basket with its second network begun in that city, or nowhere."""
        cities = self.cities if city is None or city in self.cities else (*self.cities, city)
        return Basket(self.table, self.seat, cities, city)

    def switched(self) -> "Basket":
        """With the second network called off, or else begun; this basket if it cannot be.

        It begins in the chosen city where it saves most. If none will do, it waits for the next.
        """
        if self.seeking or self.new_network:
            return self.beginning_in(None)
        begun = [b for b in map(self.beginning_in, self.cities) if b.new_network]
        if better := [b for b in begun if len(b) == len(self) and b.total < self.total]:
            return min(better, key=lambda basket: basket.total)
        if self.second_starts:
            return Basket(self.table, self.seat, self.cities, seeking=True)
        return self

    def on(self, table: Table) -> "Basket":
        """The same choice on another table."""
        return Basket(table, self.seat, self.cities, self.new_network, self.seeking)

    def way_to(self, city: str) -> Way:
        """For a city that is in the basket, or allowed in it."""
        area, legs, leg = self.table.area, self._legs_with(city), self.leg_to(city)
        if leg.source is None:
            if leg == legs[0] and not self.table.cities[self.seat]:
                return Way.FIRST
            return Way.SECOND_NETWORK if city == self._second_with(city) else Way.ISLAND
        entered = route(area, leg.source, city)[1:]
        if not entered:
            return Way.CAPPED
        tolls = sum(area.sites[area.index[name]].toll for name in entered)
        if not tolls:
            return Way.LINKS
        return Way.TOLLS if tolls == leg.links else Way.LINKS_AND_TOLLS

    def leg_to(self, city: str) -> Leg:
        """How a city, in the basket or allowed in it, would be reached."""
        return next(leg for leg in self._legs_with(city) if leg.city == city)

    def links(self, also: str | None = None) -> frozenset[frozenset[str]]:
        """The links that are paid for, with one more city if it is given."""
        ways = self._ways(also).values()
        return frozenset(frozenset(pair) for way in ways for pair in pairwise(way))

    def leaps(self, also: str | None = None) -> frozenset[Leg]:
        """Likewise, the legs that are paid at the link cap, and so follow no links."""
        return frozenset(leg for leg, way in self._ways(also).items() if not way)

    def entered(self, also: str | None = None) -> frozenset[str]:
        """Likewise, the cities whose toll is paid."""
        area = self.table.area
        ways = (way[1:] or [leg.city] for leg, way in self._ways(also).items())
        return frozenset(city for way in ways for city in way if area.sites[area.index[city]].toll)

    def newcomers(self, city: str) -> tuple[int, ...]:
        """Whose houses a city gains: the player's, and the Trust's if that follows."""
        number = self.table.area.index[city]
        return self.after.houses[number][len(self.table.houses[number]) :]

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
        best = Basket(self.table, self.seat) if self else self
        for count in range(1, at_most + 1) if money > 0 else ():
            larger = self.cheapest(count)
            if larger is None or larger.total > money:
                break
            best = larger
        return best

    def _ways(self, also: str | None) -> dict[Leg, tuple[str, ...]]:
        area, legs = self.table.area, self._legs_with(also)
        return {leg: route(area, leg.source, leg.city) for leg in legs if leg.source}

    def _legs_with(self, city: str | None) -> tuple[Leg, ...]:
        if city is None or city not in self.prices:
            return self.legs
        return _legs(self.table, self.seat, (*self.cities, city), self._second_with(city))

    def _second_with(self, city: str) -> str | None:
        return city if self.seeking and city in self.second_starts else self.new_network


def _legs(table: Table, seat: int, cities: Sequence[str], second: str | None) -> tuple[Leg, ...]:
    """A way that begins with a free link to another own city is told from that one."""
    area, owned, legs = table.area, {*table.cities[seat]}, []
    for leg in cheapest_order(table, seat, cities, second):
        source = leg.source
        if source and 0 in area.link_costs[area.index[source]]:
            source = next((c for c in route(area, source, leg.city)[::-1] if c in owned), source)
        legs.append(leg._replace(source=source))
        owned.add(leg.city)
    return tuple(legs)


@lru_cache(maxsize=512)
def route(area: Area, start: str, end: str) -> tuple[str, ...]:
    return area.route(start, end)
