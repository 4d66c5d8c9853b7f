"""The cities that a player means to build, always in their cheapest order."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from powergrid.planning import Leg, cheapest_cities, cheapest_order, city_prices
from powergrid.rules import Area, Refusal, Table
from powergrid.rules.phases.building import check_sites

#: Enough for an exact answer in any ordinary turn, and little enough for one frame.
_WORK = 6000


class Basket:
    """Never changes. Cities that cannot be built (any more) are left out."""

    def __init__(self, table: Table, seat: int, cities: Sequence[str] = ()) -> None:
        self.table = table
        self.seat = seat
        self._cheapest: dict[int, Basket | None] = {}
        kept: list[str] = []
        for city in sorted(cities, key=lambda name: bool(table.houses[table.area.index[name]])):
            if not check_sites(table, seat, [*kept, city]):
                kept.append(city)
        self.legs = cheapest_order(table, seat, sorted(kept, key=cities.index))
        self.cities = tuple(leg.city for leg in self.legs)
        self.total = sum(leg.links + leg.house for leg in self.legs)

    def __len__(self) -> int:
        return len(self.legs)

    @cached_property
    def prices(self) -> dict[str, int]:
        """What each further city would add to the total."""
        return city_prices(self.table, self.seat, self.cities)

    def refusal(self, city: str) -> Refusal | None:
        """Why a city can be neither added nor taken out."""
        if city in self.cities:
            return None
        return check_sites(self.table, self.seat, (*self.cities, city))

    def toggled(self, city: str) -> "Basket":
        others = [other for other in self.cities if other != city]
        return Basket(self.table, self.seat, others if city in self.cities else [*others, city])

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
            cities = cheapest_cities(self.table, self.seat, count, work=_WORK)
            self._cheapest[count] = (
                None if cities is None else Basket(self.table, self.seat, cities)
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
        return cheapest_order(self.table, self.seat, (*self.cities, city))


@lru_cache(maxsize=512)
def route(area: Area, start: str, end: str) -> tuple[str, ...]:
    return area.route(start, end)
