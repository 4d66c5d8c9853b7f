"""The price of a chosen set of cities.

A city is paid for from the nearest one already owned, so a set costs at least its minimum
spanning tree, and taking the nearest city next (Prim's algorithm) pays exactly that.
"""

from collections.abc import Iterable
from typing import NamedTuple

from powergrid.rules import Table


class Leg(NamedTuple):
    """One house of a building turn. `source` is the own city that its links are paid from."""

    city: str
    source: str | None
    links: int
    house: int


def open_sites(table: Table, seat: int) -> dict[int, int]:
    """By numbered city with room for a house of this seat, the price of that house."""
    step, prices = table.step, table.rules.house_prices
    return {
        city: prices[len(houses)]
        for city, houses in enumerate(table.houses)
        if len(houses) < step and seat not in houses
    }


def needs_empty_city(table: Table, seat: int) -> bool:
    """Whether the seat's next house is its first, and so must stand alone."""
    return not table.cities[seat] and not all(table.houses)


def cheapest_order(table: Table, seat: int, cities: Iterable[str]) -> tuple[Leg, ...]:
    """The cheapest order in which to pay for these cities, which must have room for the seat."""
    area, prices = table.area, table.rules.house_prices
    left = [area.index[name] for name in dict.fromkeys(cities)]
    owned = [area.index[name] for name in table.cities[seat]]
    legs = []
    while left:
        if owned:
            links, _, source, city = min(
                (area.distance[a][b], i, a, b) for i, b in enumerate(left) for a in owned
            )
            start = area.names[source]
        else:
            links, start, city = 0, None, min(left, key=lambda c: bool(table.houses[c]))
        slot = min(len(table.houses[city]), len(prices) - 1)
        legs.append(Leg(area.names[city], start, links, prices[slot]))
        left.remove(city)
        owned.append(city)
    return tuple(legs)


def city_prices(table: Table, seat: int, basket: Iterable[str] = ()) -> dict[str, int]:
    """For each city that could be added to the basket, by how much its total would rise.

    That can be less than the house, or even negative, where the city shortens other links.
    """
    area, legs = table.area, cheapest_order(table, seat, basket)
    if len(table.cities[seat]) + len(legs) >= table.rules.most_cities:
        return {}
    chosen = [area.index[leg.city] for leg in legs]
    sites = {c: house for c, house in open_sites(table, seat).items() if c not in chosen}
    if needs_empty_city(table, seat) and all(table.houses[city] for city in chosen):
        sites = {city: house for city, house in sites.items() if not table.houses[city]}

    # The basket's tree. Node 0 is the whole network, or else the first city.
    rows = [area.distance[city] for city in chosen]
    if table.reach[seat]:
        rows.insert(0, table.reach[seat])
    node = {leg.city: i for i, leg in enumerate(legs, len(rows) - len(legs))}
    edges = [(node[leg.city], node.get(leg.source, 0), leg.links) for leg in legs if leg.source]
    return {
        area.names[city]: house + (_growth(edges, [row[city] for row in rows]) if rows else 0)
        for city, house in sites.items()
    }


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
