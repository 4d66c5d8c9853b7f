"""What each seat's next cities are likely to cost, in many positions at once."""

from collections.abc import Sequence
from functools import lru_cache
from struct import Struct
from typing import NamedTuple, Self

import numpy as np

from powergrid.bots.learned.evaluation.positions import CHAIN, Positions
from powergrid.bots.learned.network import Array
from powergrid.rules import CLOSED, Area, Table
from powergrid.rules.memo import Memo

#: No city counts for more, not even one that does not exist.
DEAR = 60
#: Stands for `CLOSED` in small numbers.
_FAR = 9999
_MOST_HOUSES = 8
#: What the way to a city counts for while a seat has none.
_FIRST_WAY = 4
#: What a seat that has yet to buy is expected to spend on a plant, and on fuel.
_PLANT, _FUEL = 15, 12
#: A city counts as cheap below this price.
_CHEAP = 30
#: By the houses in a city, their owners as bits; and by those bits, how many they are.
_OWNERS = Memo[tuple[int, ...], int](lambda houses: sum(1 << owner for owner in houses))
_COUNTS = np.array([owners.bit_count() for owners in range(256)])
_STEPS = np.arange(CHAIN, dtype=np.float32)[:, None, None]


class _Land:
    """An area's prices as arrays."""

    def __init__(self, area: Area) -> None:
        self._area, cities, nobody = area, len(area.names), -1
        slots = [
            [[prices[(0,) * n] for n in range(_MOST_HOUSES)] for prices in by_city]
            for by_city in (area.slot_prices(nobody, step) for step in (1, 2, 3))
        ]
        self._slots = _small(np.broadcast_to(slots, (3, cities, _MOST_HOUSES))).ravel()
        self._starts = np.arange(3 * cities).reshape(3, 1, -1) * _MOST_HOUSES
        self._distance, self._known = np.empty((cities, cities), np.int16), np.zeros(cities, bool)
        self.pack, self.nowhere = Struct(f"{cities}i").pack, (_FIRST_WAY,) * cities
        self.island_fee = _FAR if area.land.island_fee is None else area.land.island_fee

    def house_prices(self, step: Array, houses: Array) -> Array:
        """From the houses by position, anything and city."""
        prices: Array = self._slots.take(self._starts[step - 1] + houses, mode="clip")
        return prices

    def distances_from(self, cities: Array) -> Array:
        """Rows are found when first needed: on a large board most never are."""
        if not self._known.all():
            for city in set(cities[~self._known[cities]].tolist()):
                self._distance[city], self._known[city] = _small(self._area.distance[city]), True
        rows: Array = self._distance.take(cities, 0)
        return rows


_land = lru_cache(maxsize=64)(_Land)


def _small(prices: Array | Sequence[int]) -> Array:
    small: Array = np.minimum(prices, _FAR).astype(np.int16)
    return small


class Ground(NamedTuple):
    """The houses on the board. Its arrays are by position, place in the queue and city."""

    land: _Land
    #: For all seats together.
    houses: Array
    #: `_FAR` where the seat has a house, or else 0.
    built: Array
    way: Array

    @classmethod
    def of(cls, tables: Sequence[Table], at: Positions) -> Self:
        land = _land(tables[0].area)
        bits = b"".join([bytes(map(_OWNERS.__getitem__, table.houses)) for table in tables])
        owners = np.frombuffer(bits, np.uint8).reshape(len(tables), 1, -1)
        built = (owners >> at.seats.T[..., None].astype(np.uint8) & 1) * np.int16(_FAR)
        ways = [land.pack(*t.reach[s] or land.nowhere) for t in tables for s in t.order[::-1]]
        way = np.frombuffer(b"".join(ways), np.int32).reshape(built.shape)
        return cls(
            land, _COUNTS[owners], built, _small(np.where(way < CLOSED, way, land.island_fee))
        )

    def take(self, rows: Array) -> Self:
        return type(self)(self.land, self.houses[rows], self.built[rows], self.way[rows])

    def build(self, rows: Array, places: Array, cities: Array, first: Array) -> None:
        """One house in each of these positions. With `first` it is that seat's first."""
        self.houses[rows, 0, cities] += 1
        self.built[rows, places, cities] = _FAR
        self.way[rows[first], places[first]] = self.land.island_fee
        self.way[rows, places] = np.minimum(
            self.way[rows, places], self.land.distances_from(cities)
        )

    def survey(self, at: Positions) -> None:
        """Fill in what the cities will cost, once those who build earlier have taken theirs.

        On a dear board `rate` lowers prices, and money too: else every city looks a waste.
        """
        step = at.step.astype(int)
        alone = self._house_prices(step, self.houses)
        later = self._house_prices(np.minimum(step + 1, at.rules.last_step), self.houses)
        nearest = np.where(at.cities.T[..., None] > 0, self.way, _FAR).min(1, keepdims=True)
        at.turf[:] = ((self.way <= nearest) & (alone + self.way < _CHEAP)).sum(-1).T
        prices, cities = self._grow(at, np.array([alone, later]))
        at.next_step_prices[:] = prices[1]

        money = at.money * at.rate - _PLANT * at.to_bid - _FUEL * at.to_buy
        wanted = np.maximum(at.slots[:, 5].sum(0) + 2 * at.to_bid - at.cities, 1) * at.to_build
        nth, place, row = np.nonzero((running_sum(prices[0]) <= money) & (wanted > _STEPS))
        taken = np.zeros(self.built.shape, np.int8)
        taken[row, place, cities[0][nth, place, row]] = 1
        before = running_sum(taken.swapaxes(0, 1)).swapaxes(0, 1)
        before = np.where(at.to_build.T[..., None] > 0, before - taken, before[:, -1:])
        houses = np.minimum(self.houses + before, _MOST_HOUSES - 1)
        at.prices[:] = self._grow(at, self._house_prices(step, houses)[None])[0][0]

    def _house_prices(self, step: Array, houses: Array) -> Array:
        prices: Array = np.maximum(self.land.house_prices(step, houses), self.built)
        return prices

    def _grow(self, at: Positions, houses: Array) -> tuple[Array, Array]:
        """For each of these sets of prices: what the cheapest next cities cost, and which."""
        shape, width = (CHAIN, *houses.shape[:-1]), houses.shape[-1]
        way = np.concatenate([self.way] * len(houses)).reshape(-1, width)
        flat, starts, prices, cities = houses.ravel(), np.arange(0, houses.size, width), [], []
        for _ in range(CHAIN):
            total = flat.reshape(way.shape) + way
            cities.append(city := total.argmin(1))
            prices.append(total.take(spot := starts + city))
            flat[spot] = _FAR
            np.minimum(way, self.land.distances_from(city), out=way)
        found, which = (np.array(a).reshape(shape).transpose(1, 0, 3, 2) for a in (prices, cities))
        beyond = (at.rules.most_cities - at.cities <= _STEPS) * np.float32(DEAR)
        return within(found * at.rate + beyond, 1, DEAR), which


class Chain:
    """The prices of a seat's next cities, each built from those before it."""

    def __init__(self, prices: Array) -> None:
        self.prices, self.totals = prices, running_sum(prices)

    def paid(self, money: Array) -> Array:
        """The cities that this money pays for, with the part of the next one."""
        paid: Array = within((money - self.totals) / self.prices + 1, 0, 1).sum(0)
        return paid

    def price(self, count: Array) -> Array:
        """Of the first so many cities."""
        total: Array = (self.prices * within(count - _STEPS, 0, 1)).sum(0)
        return total


def running_sum(values: Array) -> Array:
    """Along the first axis. For a short one this is many times quicker than `cumsum`."""
    sums = values.copy()
    for at in range(1, len(sums)):
        sums[at] += sums[at - 1]
    return sums


def within(values: Array, least: float, most: float) -> Array:
    kind = values.dtype.type
    found: Array = values.clip(kind(least), kind(most))
    return found


def surveyed(tables: Sequence[Table]) -> Positions:
    at = Positions.of(tables)
    Ground.of(tables, at).survey(at)
    return at
