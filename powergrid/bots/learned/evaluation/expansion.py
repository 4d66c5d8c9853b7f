"""What each seat's next cities are likely to cost, in many positions at once."""

from functools import lru_cache

import numpy as np

from powergrid.bots.heuristic.outlook import geography, usual_rate
from powergrid.bots.learned.evaluation.positions import Positions
from powergrid.bots.learned.network import Array
from powergrid.rules import CLOSED, Area

#: The cities looked ahead in this Step, and in the next.
NOW, LATER = 8, 12
#: No city counts for more, not even one that does not exist.
DEAR = 60
_MOST_HOUSES = 8
#: What the way to a city counts for while a seat has none.
_FIRST_WAY = 4


class _Land:
    """An area's prices as arrays."""

    def __init__(self, area: Area) -> None:
        self._area, cities = area, len(area.names)
        nobody = -1
        slots = [
            [[prices[(0,) * n] for n in range(_MOST_HOUSES)] for prices in by_city]
            for by_city in (area.slot_prices(nobody, step) for step in (1, 2, 3))
        ]
        #: By Step from 0, city and the houses in it.
        self.slots = np.broadcast_to(slots, (3, cities, _MOST_HOUSES))
        self._distance, self._known = np.empty((cities, cities), np.int64), np.zeros(cities, bool)

    def distances_from(self, cities: Array) -> Array:
        """Rows are found when first needed: on a large board most never are."""
        if not (known := self._known[cities]).all():
            for city in set(cities[~known].tolist()):
                self._distance[city], self._known[city] = self._area.distance[city], True
        rows: Array = self._distance[cities]
        return rows


_land = lru_cache(maxsize=64)(_Land)


class Expansion:
    """Prices are by position, seat and how many cities came before.

    On a dear board they are lowered by `rate`, as money must be: else every city looks a waste.
    """

    def __init__(self, at: Positions) -> None:
        self._at, self._land = at, _land(at.area)
        self.rate = np.array([usual_rate(at.area, step) for step in (1, 2, 3)])[at.step - 1, None]
        land = geography(at.area)
        self.typical = (np.array(land.house)[at.step - 1, None] + land.link + 1) * self.rate
        fee = CLOSED if at.area.land.island_fee is None else at.area.land.island_fee
        self._way = np.where(at.reach < CLOSED, at.reach, fee)
        next_step = np.minimum(at.step + 1, at.rules.last_step)
        steps = at.step, next_step, np.full_like(at.step, at.rules.last_step)
        self._houses = np.array([self._house_prices(step, at.houses[:, None]) for step in steps])
        alone = (self._houses + self._way) * self.rate[..., None]
        ranked = np.sort(alone, axis=-1)[..., :21]
        #: As if each city were the only one built: in this Step, the next and the last.
        self.rough, self.rough_next, self.rough_last = np.pad(
            ranked, [(0, 0)] * 3 + [(0, 21 - ranked.shape[-1])], constant_values=CLOSED
        )
        nearest = np.where(at.cities[..., None] > 0, at.reach, CLOSED).min(1, keepdims=True)
        #: How many cheap cities are nearer to nobody else.
        self.turf = ((at.reach <= nearest) & (alone[0] < 30)).sum(-1)
        self._way += _FIRST_WAY * (at.cities[..., None] == 0)
        prices, cities = self._grow(self._houses[:2], LATER)
        #: Each built from those before it, with nobody else building: in this Step and the next.
        self.undisturbed, self.next_step = prices
        self._cities = cities[0]

    def queued(self, money: Array, wanted: Array) -> Array:
        """The prices once those who build earlier have taken what they can pay for and use."""
        at = self._at
        count = np.minimum(cities_paid(self.undisturbed, money), wanted)
        takes = np.arange(1, LATER + 1) <= count[..., None]
        taken = np.zeros_like(at.built)
        position, seat, nth = np.nonzero(takes)
        taken[position, seat, self._cities[position, seat, nth]] = 1
        houses = at.houses[:, None] + taken.cumsum(1) - taken
        return self._grow(self._house_prices(at.step, houses), NOW)[0]

    def _house_prices(self, step: Array, houses: Array) -> Array:
        city, houses = np.arange(houses.shape[-1]), np.minimum(houses, _MOST_HOUSES - 1)
        prices = self._land.slots[step[:, None, None] - 1, city, houses]
        return np.where(self._at.built, CLOSED, prices)

    def _grow(self, houses: Array, count: int) -> tuple[Array, Array]:
        """The prices of the cheapest next cities, and which they are."""
        shape, width = (*houses.shape[:-1], count), houses.shape[-1]
        way = np.broadcast_to(self._way, houses.shape).reshape(-1, width)
        houses = houses.reshape(-1, width).copy()
        rows, prices, cities = np.arange(len(houses)), [], []
        for _ in range(count):
            total = houses + way
            cities.append(city := total.argmin(1))
            prices.append(total[rows, city])
            houses[rows, city] = CLOSED
            way = np.minimum(way, self._land.distances_from(city))
        found = np.array(prices).T.reshape(shape) * self.rate[..., None]
        room = self._at.rules.most_cities - self._at.cities[..., None]
        found = np.where(np.arange(count) < room, np.clip(found, 1, DEAR), DEAR)
        return found, np.array(cities).T.reshape(shape)


def cities_paid(prices: Array, money: Array) -> Array:
    """The cities that this money pays for, with the part of the next one."""
    before = prices.cumsum(-1) - prices
    paid: Array = np.minimum(np.maximum(money[..., None] - before, 0) / prices, 1).sum(-1)
    return paid


def price_of(prices: Array, count: Array) -> Array:
    """Of the first so many cities."""
    total: Array = (prices * (np.arange(prices.shape[-1]) < count[..., None])).sum(-1)
    return total
