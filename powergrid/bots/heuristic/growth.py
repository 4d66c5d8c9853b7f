"""Growing a network one city at a time: quick, and nearly the cheapest."""

from itertools import compress, count
from operator import add

from powergrid.bots.heuristic.outlook import geography
from powergrid.bots.heuristic.style import Habits
from powergrid.rules import CLOSED, Table, sites

#: A numbered city and its price.
Addition = tuple[int, int]
#: The right to a second network is kept until using it saves this much.
SECOND_NETWORK_WORTH = 8

_STARTS = 16
#: Links that cost more than this keep a rival away.
_FAR = 25
#: A city may be preferred to the cheapest one if it costs no more than this on top.
_LEEWAY = 3


def grow(
    table: Table,
    seat: int,
    most: int,
    habits: Habits | None = None,
    first: int | None = None,
    credit: int = 0,
) -> list[Addition]:
    """Up to `most` cities that a seat's money and `credit` pay for, from `first` on if given.

    Each is the cheapest, or with `habits` the best placed of those that are nearly so. A new city
    is taken to bring only its neighbours nearer, so a price may be too high, but never too low.
    """
    money, reach = table.money[seat] + credit, table.reach[seat]
    if most > (room := table.rules.most_cities - len(table.cities[seat])):
        most = room
    land = geography(table.area)
    if most <= 0 or money < land.cheapest_house:
        return []
    if not reach and first is None:
        first = next(iter(ranked_starts(table, seat, habits or Habits())), None)
        if first is None:
            return []
    if table.area.island or table.rules.second_network:
        return _grow_with_starts(table, seat, most, money, habits is not None, first)
    houses = sites.house_prices(table, seat, table.step)
    prices = [*map(add, houses, reach or table.area.distance[first or 0])]
    if not reach and first is not None:
        prices[first] = sites.fresh_starts(table, seat).get(first, CLOSED)
    near, additions = land.near, []
    while (price := min(prices)) <= money:
        if first is not None:
            city, first = first, None
        else:
            city = prices.index(price)
            if habits is not None and table.step < 3:  # later there is nothing to fence off
                leeway = price + _LEEWAY if price + _LEEWAY < money else money
                prices[city] = CLOSED
                contested = min(prices) <= leeway
                prices[city] = price
                if contested:
                    city = _best_placed(table, seat, prices, leeway, habits)
        money -= prices[city]
        if money < 0:
            break
        additions.append((city, prices[city]))
        if len(additions) == most:
            break
        prices[city] = houses[city] = CLOSED
        for links, other in near[city]:
            if houses[other] + links < prices[other]:
                prices[other] = houses[other] + links
    return additions


def _grow_with_starts(
    table: Table, seat: int, most: int, money: int, second_network: bool, first: int | None
) -> list[Addition]:
    """Slower, for boards on which a seat can start again elsewhere."""
    trial, remoteness, additions = table.copy(), geography(table.area).remoteness, list[Addition]()
    while len(additions) < most:
        prices = sites.next_house_prices(trial, seat)
        city = prices.index(min(prices)) if first is None else first
        price, new_network, first = prices[city], None, None
        starts = sites.second_starts(trial, seat) if second_network else {}
        start = min(starts, key=lambda c: starts[c] + remoteness[c], default=None)
        if start is not None and starts[start] + SECOND_NETWORK_WORTH <= price:
            city, price, new_network = start, starts[start], table.area.names[start]
        if price > money:
            break
        money -= price
        additions.append((city, price))
        sites.add_houses(trial, seat, [table.area.names[city]], new_network)
    return additions


def _best_placed(table: Table, seat: int, prices: list[int], most: int, habits: Habits) -> int:
    remoteness = geography(table.area).remoteness
    best, least = 0, float(CLOSED)
    rivals = [(rival, reach) for rival, reach in enumerate(table.reach) if reach and rival != seat]
    for city in compress(count(), map(most.__ge__, prices)):
        nearest = _FAR
        for rival, reach in rivals:
            if reach[city] < nearest and rival not in table.houses[city]:
                nearest = reach[city]
        cost = prices[city] + habits.remoteness * remoteness[city] + habits.contest * nearest
        if cost < least:
            best, least = city, cost
    return best


def ranked_starts(table: Table, seat: int, habits: Habits) -> list[int]:
    """The allowed first cities, best first: with cheap neighbours, and room from the rivals."""
    land, houses = geography(table.area), table.houses
    starts, tolls = sites.fresh_starts(table, seat), land.tolls
    cities = list(starts)
    if len(cities) > _STARTS:
        cities = sorted(cities, key=land.remoteness.__getitem__)[:_STARTS]
    networks = [reach for reach in table.reach if reach]
    taken, near, apart = habits.start_taken, habits.start_near, habits.start_apart
    extra = [toll + taken if others else toll for toll, others in zip(tolls, houses, strict=True)]

    def cost(city: int) -> float:
        total, weight, nearest = 0.0, near, _FAR
        for links, other in land.near[city]:
            total += weight * (links + extra[other])
            weight = weight * 0.6 + 0.1
        for reach in networks:
            if reach[city] < nearest:
                nearest = reach[city]
        return total - apart * nearest + (starts[city] - land.cheapest_house - tolls[city])

    return sorted(cities, key=cost)
