"""Where a seat may build, and what it costs. The judge, the planners and the bots all ask here."""

from collections.abc import Sequence
from itertools import compress, count
from operator import getitem, lt

from powergrid.rules import refusals as no
from powergrid.rules.area import CLOSED
from powergrid.rules.events import Event
from powergrid.rules.table import TRUST, Table


def house_prices(table: Table, seat: int, step: int) -> list[int]:
    """By city, what a further house of this seat costs apart from its way there, or `CLOSED`."""
    by_city = table.area.slot_prices(seat, step)
    if len(by_city) == 1:
        return [*map(by_city[0].__getitem__, table.houses)]
    return [*map(getitem, by_city, table.houses)]


def free_slots(table: Table) -> int:
    """The houses that all seats together could still build in this Step."""
    room, players = table.area.room[table.step - 1], len(table.order)
    if table.trust is None and players >= 3:
        return sum(room) - sum(map(len, table.cities))
    return sum(
        [
            max(0, min(most, players + (TRUST in houses)) - len(houses))
            for most, houses in zip(room, table.houses, strict=True)
        ]
    )


def is_board_full(table: Table) -> bool:
    """Whether no seat has anywhere left to build in this Step."""
    if not table.area.land.special and () in table.houses:
        return False
    return not any(
        min(house_prices(table, seat, table.step)) < CLOSED if cities else fresh_starts(table, seat)
        for seat, cities in enumerate(table.cities)
    )


def fresh_starts(table: Table, seat: int, built: Sequence[int] = ()) -> dict[int, int]:
    """By city where the seat's next house needs no way, after those `built`: all that it costs.

    They are its first cities while it has none, and then those on islands where it has none.
    """
    area = table.area
    if not (built or table.cities[seat]):
        if not (area.land.special or table.rules.second_network) and () in table.houses:
            price = area.land.usual.slots[0]  # the usual case, in a tenth of the time
            return {city: price for city, houses in enumerate(table.houses) if not houses}
        starts = [city for city, site in enumerate(area.sites) if site.start]
        return _slots(table, seat, starts, empty_first=not table.rules.second_network)
    if not area.island or only_starts_allowed(table):
        return {}
    settled = {
        area.island[city] for city in (*map(area.index.__getitem__, table.cities[seat]), *built)
    }
    found: dict[int, int] = {}
    for island in sorted(set(area.island) - settled):
        cities = [city for city, on in enumerate(area.island) if on == island]
        found |= _slots(table, seat, cities, empty_first=True)
    return {city: slot + (area.land.island_fee or 0) for city, slot in found.items()}


def second_starts(table: Table, seat: int, built: Sequence[int] = ()) -> dict[int, int]:
    """By city where the seat may begin its second network, after those `built`: its slot."""
    if not table.rules.second_network or seat in table.second_networks:
        return {}
    if not (built or table.cities[seat]):
        return {}
    starts = [c for c, site in enumerate(table.area.sites) if site.start and c not in built]
    return _slots(table, seat, starts, empty_first=False)


def only_starts_allowed(table: Table) -> bool:
    """Whether networks may be begun in this round, but not extended."""
    return table.round == 1 and table.rules.second_network


def next_house_prices(table: Table, seat: int) -> list[int]:
    """By city, all that one more house costs without beginning a second network, or `CLOSED`."""
    prices = [CLOSED] * len(table.houses)
    if table.reach[seat] and not only_starts_allowed(table):
        ways = zip(house_prices(table, seat, table.step), table.reach[seat], strict=True)
        prices = [min(house + way, CLOSED) for house, way in ways]
    for city, price in fresh_starts(table, seat).items():
        prices[city] = price
    return prices


def check_sites(
    table: Table, seat: int, cities: Sequence[str], new_network: str | None = None
) -> no.Refusal | None:
    """Why a seat could not build in these cities, in this order, however rich it were."""
    area, owned = table.area, len(table.cities[seat])
    if owned + len(cities) > table.rules.most_cities:
        return no.TooManyCities(table.rules.most_cities)
    if new_network is not None and new_network not in cities:
        return no.NoSecondNetwork()
    room = area.room[table.step - 1]
    built: list[int] = []
    unusual = area.island or table.rules.second_network or new_network is not None
    for name in cities:
        city = area.index.get(name)
        if city is None:
            return why_unknown(table, name)
        houses = table.houses[city]
        if seat in houses or city in built:
            return no.AlreadyThere(name)
        if len(houses) >= room[city]:
            return no.CityFull(name, table.step) if room[city] else no.CityClosed(name, table.step)
        if (unusual or not (owned or built)) and (
            refusal := _check_start(table, seat, city, built, name == new_network)
        ):
            return refusal
        built.append(city)
    return None


def why_unknown(table: Table, name: str) -> no.Refusal:
    on_board = any(name == city.name for city in table.area.board.cities)
    return no.OutOfPlay(name) if on_board else no.UnknownCity(name)


def building_price(
    table: Table, seat: int, cities: Sequence[str], new_network: str | None = None
) -> int:
    """What these houses and their ways cost, paid in this order. The sites must be allowed."""
    area, reach = table.area, table.reach[seat]
    rows = [reach] if reach else []
    price = 0
    for name in cities:
        city = area.index[name]
        site = area.sites[city]
        price += site.slots[len(table.houses[city])]
        if rows and name != new_network:
            way = CLOSED
            for row in rows:
                if row[city] < way:
                    way = row[city]
            price += way + site.toll if way < CLOSED else area.land.island_fee or 0
        rows.append(area.distance[city])
    return price


def itemised_price(
    table: Table, seat: int, cities: Sequence[str], new_network: str | None = None
) -> list[tuple[int, int]]:
    """`building_price` by city: its house, and all that is paid for the way there."""
    items, before = [], 0
    for n, city in enumerate(map(table.area.index.__getitem__, cities), 1):
        house = table.area.sites[city].slots[len(table.houses[city])]
        total = building_price(table, seat, cities[:n], new_network)
        items.append((house, total - before - house))
        before = total
    return items


def add_houses(
    table: Table,
    seat: int,
    cities: Sequence[str],
    new_network: str | None = None,
    events: list[Event] | None = None,
) -> int:
    """Place and pay for houses, and return their price. Draws no card, so previews may use it."""
    price = building_price(table, seat, cities, new_network)
    area, reach, houses = table.area, [*table.reach[seat]], [*table.houses]
    for name in cities:
        city = area.index[name]
        houses[city] += (seat,)
        row = area.distance[city]
        reach = reach or [*row]
        for nearer in compress(count(), map(lt, row, reach)):
            reach[nearer] = row[nearer]
    table.houses = tuple(houses)
    table.reach[seat] = tuple(reach)
    table.cities[seat] += tuple(cities)
    table.money[seat] -= price
    table.built += len(cities)
    if new_network is not None:
        table.second_networks += (seat,)
    for hook in table.rules.hooks.after_houses:
        hook(table, cities, events)
    return price


def _check_start(
    table: Table, seat: int, city: int, built: list[int], as_second_network: bool
) -> no.Refusal | None:
    area = table.area
    name, site = area.names[city], area.sites[city]
    if as_second_network:
        if city in second_starts(table, seat, built):
            return None
        return no.NoSecondNetwork() if site.start else no.NotAStart(name)
    if not (built or table.cities[seat]):
        if not site.start:
            return no.NotAStart(name)
        allowed = not table.houses[city] or city in fresh_starts(table, seat)
        return None if allowed else no.FirstCityTaken(name)
    if only_starts_allowed(table):
        return no.OnlyStarts()
    ways = [area.distance[other][city] for other in built] + [*table.reach[seat][city : city + 1]]
    if min(ways) == CLOSED and city not in fresh_starts(table, seat, built):
        return no.IslandCityTaken(name)
    return None


def _slots(table: Table, seat: int, cities: list[int], empty_first: bool) -> dict[int, int]:
    """Those of the cities with room, and their slot's price; only empty ones while any is."""
    prices, sites = house_prices(table, seat, table.step), table.area.sites
    cities = [city for city in cities if prices[city] < CLOSED]
    if empty_first:
        cities = [city for city in cities if not table.houses[city]] or cities
    return {city: prices[city] - sites[city].toll for city in cities}
