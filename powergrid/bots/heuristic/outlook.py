"""Quick estimates of what is to come: how near the end is, and what fuel and cities will cost."""

from functools import lru_cache
from operator import add

from powergrid.bots.heuristic.style import MIDDLE
from powergrid.rules import Area, Table, payout
from powergrid.rules.fuel import FUEL_PRICES
from powergrid.rules.stores import appetite

#: Stands for the price of a city that has no room.
CLOSED = 1 << 29
_NEIGHBOURS = 8
#: By fuel and by the number of tokens on the market, the next one's price; dear if sold out.
NEXT_TOKEN = tuple((prices[0] + 3, *prices) for prices in FUEL_PRICES)
#: `payout` as a table, up to more than any plants can power.
INCOME = tuple(map(payout, range(64)))


class Geography:
    """What is worth knowing about an area before any house stands on it."""

    def __init__(self, area: Area) -> None:
        #: By city, the nearest others, each after its distance.
        self.near = _Neighbours(area)
        #: By city, the mean of its three cheapest links.
        self.remoteness = [sum((costs * 3)[:3]) / 3 for costs in area.link_costs]
        #: What the links to a new city tend to cost.
        self.link = sum(self.remoteness) / len(self.remoteness) * 0.8


class _Neighbours(dict[int, list[tuple[int, int]]]):
    def __init__(self, area: Area) -> None:
        self._distance = area.distance

    def __missing__(self, city: int) -> list[tuple[int, int]]:
        others = [(d, c) for c, d in enumerate(self._distance[city]) if c != city]
        nearest = self[city] = sorted(others)[:_NEIGHBOURS]
        return nearest


geography = lru_cache(maxsize=64)(Geography)


def typical_city(table: Table) -> float:
    """What a house and its links tend to cost in this Step."""
    return table.rules.house_prices[table.step - 1] + geography(table.area).link + 1


class _Slots(dict[tuple[int, ...], int]):
    """By the houses in a city, what one seat pays for its own."""

    def __init__(self, seat: int, prices: tuple[int, ...]) -> None:
        self._seat = seat
        self._prices = prices

    def __missing__(self, houses: tuple[int, ...]) -> int:
        closed = self._seat in houses or len(houses) >= len(self._prices)
        price = self[houses] = CLOSED if closed else self._prices[len(houses)]
        return price


_slots = lru_cache(maxsize=64)(_Slots)


def house_prices(table: Table, seat: int, step: int) -> list[int]:
    """By city, what a house of this seat costs in that Step, or `CLOSED`."""
    return [*map(_slots(seat, table.rules.house_prices[:step]).__getitem__, table.houses)]


def rough_prices(table: Table, seat: int, step: int) -> list[int]:
    """The price of every city, ascending, as if each were the only one built."""
    houses, reach = house_prices(table, seat, step), table.reach[seat]
    if reach:
        return sorted(map(add, houses, reach))
    first, *rest = sorted(houses)
    link = int(geography(table.area).link / 2)
    return [first] + [house + link for house in rest]


def stage(table: Table) -> int:
    """How far the game has come, from 0 to twice `MIDDLE`."""
    most = total = 0
    for cities in table.cities:
        size = len(cities)
        total += size
        if size > most:
            most = size
    players = len(table.order)
    reached = (most * players + total) * (MIDDLE + 2) // (players * table.rules.end_cities)
    return reached if reached < 2 * MIDDLE else 2 * MIDDLE


def end_chance(table: Table, seats: tuple[int, ...], nearer: float, slack: float) -> float:
    """How likely it is, from 0 to 1, that one of these seats ends the game this round."""
    city, lead = typical_city(table), 0.0
    for seat in seats:
        size = len(table.cities[seat]) + table.money[seat] / city
        if size > lead:
            most = appetite(table.plants[seat]).powers + slack
            if most > lead:
                lead = size if size < most else most
    chance = 0.5 + (lead + nearer - table.rules.end_cities) / 2
    return 0 if chance < 0 else chance if chance < 1 else 1


@lru_cache(maxsize=256)
def demand(plants: tuple[tuple[int, ...], ...]) -> tuple[float, float, float, float, float]:
    """By fuel, what everyone's plants burn in a round, a hybrid counting half for each of its two.

    Last comes the greatest capacity.
    """
    coal = oil = garbage = uranium = hybrid = most = 0
    for a, b, c, d, e, powers in map(appetite, plants):
        coal += a
        oil += b
        garbage += c
        uranium += d
        hybrid += e
        if powers > most:
            most = powers
    return coal + hybrid / 2, oil + hybrid / 2, garbage, uranium, most


def refill(table: Table) -> tuple[int, int, int, int]:
    """What the market gains in a round of this Step, if the supply lasts."""
    tokens = table.rules.refill[table.step - 1]
    return (*tokens[:3], 0) if table.uranium_stopped else tokens


def token_price(fuel: int, left: float) -> float:
    """The next token's price with so many on the market, smoothed, and rising on below none."""
    if fuel == 3:
        return 17 - 2 * left if left < 4 else 13 - left if left < 12 else 1
    return 8.7 - left if left < 0 else 8.7 - left / 3 if left < 23 else 1
