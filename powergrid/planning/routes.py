"""The price of a chosen set of cities.

A city is paid for from the nearest one already owned, so a set costs at least its minimum
spanning tree, and taking the nearest city next (Prim's algorithm) pays exactly that.
"""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from powergrid.rules import CLOSED, Build, Table, sites


class Leg(NamedTuple):
    """One house of a building turn. `source` is the own city that its way is paid from."""

    city: str
    source: str | None
    #: All that is paid besides the slot: links, tolls, or the fee for an island.
    links: int
    house: int


class Way(Enum):
    """What is paid for a city besides its house."""

    FIRST = auto()
    SECOND_NETWORK = auto()
    ISLAND = auto()
    CAPPED = auto()
    LINKS = auto()
    TOLLS = auto()
    LINKS_AND_TOLLS = auto()


def open_sites(table: Table, seat: int) -> dict[int, int]:
    """By numbered city with room for a further house of this seat, its price apart from its way."""
    prices = sites.house_prices(table, seat, table.step)
    return {city: price for city, price in enumerate(prices) if price < CLOSED}


def cheapest_order(
    table: Table, seat: int, cities: Iterable[str], new_network: str | None = None
) -> tuple[Leg, ...]:
    """The cheapest order in which to pay for these cities, which must have room for the seat."""
    area, second = table.area, table.area.index.get(new_network or "")
    left = [area.index[name] for name in dict.fromkeys(cities)]
    owned = [area.index[name] for name in table.cities[seat]]
    legs, built = [], list[int]()
    while left:
        ways = [(area.distance[a][b], i, a, b) for i, b in enumerate(left) for a in owned]
        way, _, source, city = min(ways, default=(CLOSED, 0, 0, 0))
        if owned and second in left:
            assert second is not None
            city, start, links = second, None, 0
        elif way < CLOSED:
            start, links = area.names[source], way + area.sites[city].toll
        else:
            city = _best_start(table, seat, [c for c in left if c != second] or left, built)
            start, links = None, area.land.island_fee or 0 if owned else 0
        slots = area.sites[city].slots
        legs.append(
            Leg(area.names[city], start, links, slots[min(len(table.houses[city]), len(slots) - 1)])
        )
        left.remove(city)
        owned.append(city)
        built.append(city)
    return tuple(legs)


def city_prices(
    table: Table, seat: int, basket: Iterable[str] = (), new_network: str | None = None
) -> dict[str, int]:
    """For each city that could be added to the basket, by how much its total would rise.

    That can be less than the house, or even negative, where the city shortens other links.
    """
    area, legs = table.area, cheapest_order(table, seat, basket, new_network)
    if len(table.cities[seat]) + len(legs) >= table.rules.most_cities:
        return {}
    chosen = [area.index[leg.city] for leg in legs]
    prices = sites.fresh_starts(table, seat, chosen)
    if (legs or table.cities[seat]) and not sites.only_starts_allowed(table):
        prices = _along_ways(table, seat, legs, new_network) | prices
    return {area.names[city]: prices[city] for city in sorted(prices)}


def as_build(table: Table, seat: int, cities: Sequence[str], least_saving: int = 1) -> Build:
    """These cities in this order, beginning a second network if that is needed or saves so much."""
    plain = Build(tuple(cities))
    if not (cities and table.rules.second_network):
        return plain

    def price(build: Build) -> tuple[bool, int]:
        if sites.check_sites(table, seat, build.cities, build.new_network):
            return True, CLOSED
        total = sites.building_price(table, seat, build.cities, build.new_network)
        return total > table.money[seat], total + (least_saving if build.new_network else 0)

    return min((*(Build(plain.cities, city) for city in cities), plain), key=price)


def _best_start(table: Table, seat: int, cities: list[int], built: list[int]) -> int:
    """Of those allowed, the one that saves the highest toll."""
    allowed, area = sites.fresh_starts(table, seat, built), table.area
    return max(cities, key=lambda city: (city in allowed, area.sites[city].toll))


def _along_ways(
    table: Table, seat: int, legs: Sequence[Leg], new_network: str | None
) -> dict[int, int]:
    """By city that a way leads to, the rise in the total of these legs."""
    area = table.area
    chosen = [area.index[leg.city] for leg in legs]
    # The basket's tree. Node 0 is the whole network, with every city that is reached by no way.
    roots = [area.distance[c] for c, leg in zip(chosen, legs, strict=True) if not leg.source]
    roots += [table.reach[seat]] * bool(table.reach[seat])
    linked = [(city, leg) for city, leg in zip(chosen, legs, strict=True) if leg.source]
    rows = [[*map(min, *roots)] if roots[1:] else roots[0], *(area.distance[c] for c, _ in linked)]
    node = {leg.city: i for i, (_, leg) in enumerate(linked, 1)}
    edges = [
        (node[leg.city], node.get(leg.source or "", 0), leg.links - area.sites[city].toll)
        for city, leg in linked
    ]
    prices = {
        city: house + _growth(edges, [row[city] for row in rows])
        for city, house in open_sites(table, seat).items()
        if city not in chosen and rows[0][city] < CLOSED
    }
    for at, (start, leg) in enumerate(zip(chosen, legs, strict=True)):
        if leg.source or leg.city == new_network:
            continue
        allowed = sites.fresh_starts(table, seat, chosen[:at])
        if start not in allowed:  # the basket waits for a city that it may begin in
            prices = {city: price for city, price in prices.items() if city in allowed}
        for city in allowed.keys() & prices.keys():  # a better start, which saves a higher toll
            if area.distance[start][city] < CLOSED:
                prices[city] -= max(0, area.sites[city].toll - area.sites[start].toll)
    return prices


def _growth(edges: list[tuple[int, int, int]], nearness: list[int]) -> int:
    """How much dearer a minimum spanning tree gets with a new node at these distances.

    Chin and Houck's update: each leaf in turn keeps the cheaper of its edge and its way to the
    new node, and hands the other to its parent.
    """
    growth = 0
    for child, parent, cost in reversed(edges):
        growth += min(nearness[child], cost) - cost
        nearness[parent] = min(nearness[parent], max(nearness[child], cost))
    return growth + nearness[0]
