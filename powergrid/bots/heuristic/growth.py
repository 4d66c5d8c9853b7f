"""Growing a network one city at a time: quick, and nearly the cheapest."""

from operator import add

from powergrid.bots.heuristic.outlook import CLOSED, geography, house_prices
from powergrid.bots.heuristic.style import Habits
from powergrid.rules import Table

#: A numbered city and its price.
Step = tuple[int, int]

_STARTS = 42
#: A city may be preferred to the cheapest one if it costs no more than this on top.
_LEEWAY = 4


def grow(
    table: Table, seat: int, most: int, habits: Habits | None = None, first: int | None = None
) -> list[Step]:
    """Up to `most` cities that the seat can pay for, from `first` on if that is given.

    Each is the cheapest, or with `habits` the best placed of those that are nearly so.
    """
    most = min(most, table.rules.most_cities - len(table.cities[seat]))
    money, reach, distance = table.money[seat], table.reach[seat], table.area.distance
    if most <= 0 or money < min(table.rules.house_prices):
        return []
    houses = house_prices(table, seat, table.step)
    prices = [*map(add, houses, reach)] if reach else houses
    if first is None and not reach:
        starts = ranked_starts(table, habits or Habits())
        first = starts[0] if starts else None
    steps: list[Step] = []
    while True:
        price = min(prices)
        if price > money:
            return steps
        if first is not None:
            city, first = first, None
        elif habits is None:
            city = prices.index(price)
        else:
            city = _best_placed(table, seat, prices, min(price + _LEEWAY, money), habits)
        money -= prices[city]
        if money < 0:
            return steps
        steps.append((city, prices[city]))
        if len(steps) == most:
            return steps
        through = map(add, houses, distance[city])
        if reach or len(steps) > 1:
            prices = [a if a < b else b for a, b in zip(prices, through, strict=True)]
        else:
            prices = [*through]
        prices[city] = houses[city] = CLOSED


def _best_placed(table: Table, seat: int, prices: list[int], most: int, habits: Habits) -> int:
    cities = [city for city, price in enumerate(prices) if price <= most]
    if len(cities) == 1:
        return cities[0]
    remoteness = geography(table.area).remoteness
    best, least = 0, float(CLOSED)
    for city in cities:
        nearest = 20
        for rival, reach in enumerate(table.reach):
            if (
                reach
                and reach[city] < nearest
                and rival not in table.houses[city]
                and rival != seat
            ):
                nearest = reach[city]
        cost = prices[city] + habits.remoteness * remoteness[city] + habits.contest * nearest
        if cost < least:
            best, least = city, cost
    return best


def ranked_starts(table: Table, habits: Habits) -> list[int]:
    """The allowed first cities, best first: with cheap neighbours, and room from the rivals."""
    land, houses = geography(table.area), table.houses
    cities = [city for city, owners in enumerate(houses) if not owners]
    cities = cities or [city for city, owners in enumerate(houses) if len(owners) < table.step]
    if len(cities) > _STARTS:
        cities = sorted(cities, key=land.remoteness.__getitem__)[:_STARTS]
    networks = [reach for reach in table.reach if reach]
    nearest = [*map(min, *networks, [25] * len(houses))] if networks else [0] * len(houses)
    taken, near, apart = habits.start_taken, habits.start_near, habits.start_apart

    def cost(city: int) -> float:
        links = [d + taken if houses[other] else d for d, other in land.near(city)]
        links.sort()
        return near * sum(links[:2]) + sum(links[2:]) / 3 - apart * nearest[city]

    return sorted(cities, key=cost)
