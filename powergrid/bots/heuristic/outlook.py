"""Quick estimates of what is to come: how near the end is, and what fuel and cities will cost."""

from functools import lru_cache
from operator import add

from powergrid.rules import Area, Table
from powergrid.rules.fuel import FUEL_PRICES
from powergrid.rules.stores import appetite

#: Stands for the price of a city that has no room.
CLOSED = 1 << 40
_NEIGHBOURS = 8
#: By fuel and by the number of tokens on the market, the next one's price; dear if sold out.
NEXT_TOKEN = tuple((prices[0] + 3, *prices) for prices in FUEL_PRICES)


class Geography:
    """What is worth knowing about an area before any house stands on it."""

    def __init__(self, area: Area) -> None:
        self._area = area
        self._near: dict[int, list[tuple[int, int]]] = {}
        #: By city, the mean of its three cheapest links.
        self.remoteness = [sum((costs * 3)[:3]) / 3 for costs in area.link_costs]
        #: What the links to a new city tend to cost.
        self.link = sum(self.remoteness) / len(self.remoteness) * 0.8

    def near(self, city: int) -> list[tuple[int, int]]:
        """The nearest other cities, each after its distance."""
        if city not in self._near:
            others = [(d, c) for c, d in enumerate(self._area.distance[city]) if c != city]
            self._near[city] = sorted(others)[:_NEIGHBOURS]
        return self._near[city]


geography = lru_cache(maxsize=64)(Geography)


def typical_city(table: Table) -> float:
    """What a house and its links tend to cost in this Step."""
    return table.rules.house_prices[table.step - 1] + geography(table.area).link + 1


def house_prices(table: Table, seat: int, step: int) -> list[int]:
    """By city, what a house of this seat costs in that Step, or `CLOSED`."""
    slots = table.rules.house_prices[:step] + (CLOSED,) * 3
    return [CLOSED if seat in houses else slots[len(houses)] for houses in table.houses]


def rough_prices(table: Table, seat: int, step: int) -> list[int]:
    """The price of every city, ascending, as if each were the only one built."""
    houses, reach = house_prices(table, seat, step), table.reach[seat]
    if reach:
        return sorted(map(add, houses, reach))
    first, *rest = sorted(houses)
    link = int(geography(table.area).link / 2)
    return [first] + [house + link for house in rest]


def progress(table: Table) -> float:
    """0 in the opening, 1 in the middle of the game, 2 at its end."""
    lead = 0.0
    for cities, money in zip(table.cities, table.money, strict=True):
        size = len(cities) + (money if money < 180 else 180) / 60
        if size > lead:
            lead = size
    stage = 2.2 * lead / table.rules.end_cities - 0.1
    return 0 if stage < 0 else stage if stage < 2 else 2


def end_chance(table: Table, seats: tuple[int, ...], nearer: float, slack: float) -> float:
    """How likely it is, from 0 to 1, that one of these seats ends the game this round."""
    city, lead = typical_city(table), 0.0
    for seat in seats:
        size = len(table.cities[seat]) + table.money[seat] / city
        if size > lead:
            lead = max(lead, min(size, appetite(table.plants[seat]).powers + slack))
    chance = 0.5 + (lead + nearer - table.rules.end_cities) / 2
    return 0 if chance < 0 else chance if chance < 1 else 1


@lru_cache(maxsize=256)
def demand(plants: tuple[tuple[int, ...], ...]) -> tuple[float, float, float, float]:
    """By fuel, what everyone's plants burn in a round. A hybrid counts half for each."""
    coal = oil = garbage = uranium = hybrid = 0
    for owned in plants:
        a, b, c, d, e, _ = appetite(owned)
        coal, oil, garbage, uranium, hybrid = (
            coal + a,
            oil + b,
            garbage + c,
            uranium + d,
            hybrid + e,
        )
    return coal + hybrid / 2, oil + hybrid / 2, garbage, uranium


def refill(table: Table) -> tuple[int, int, int, int]:
    """What the market gains in a round of this Step, if the supply lasts."""
    tokens = table.rules.refill[table.step - 1]
    return (*tokens[:3], 0) if table.uranium_stopped else tokens


def token_price(fuel: int, left: float) -> float:
    """The next token's price with so many on the market, smoothed, and rising on below none."""
    if fuel == 3:
        return 17 - 2 * left if left < 4 else 13 - left if left < 12 else 1
    return 8.7 - left if left < 0 else 8.7 - left / 3 if left < 23 else 1
