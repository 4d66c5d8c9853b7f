"""Bookkeeping of cities: which come next, and what they cost."""

from powergrid.rules import Ask, Build, Table

#: The cities around a first one that count towards its worth.
_HOME_SIZE = 7
#: Links dearer than this do not make a city a neighbour.
_NEAR = 12


class Route:
    """Cities in the order to build them. `prices[n]` is what the first n cost together."""

    def __init__(self) -> None:
        self.cities: list[int] = []
        self.prices: list[int] = [0]

    def within(self, money: float) -> int:
        """How many of the cities this money pays for."""
        count = 0
        while count < len(self.cities) and self.prices[count + 1] <= money:
            count += 1
        return count

    def build(self, table: Table, count: int) -> Build:
        return Build(tuple([table.area.names[city] for city in self.cities[:count]]))


def house_prices(table: Table, seat: int) -> list[int]:
    """By numbered city, the price of a house; 0 where the seat cannot build."""
    step = 3 if table.step3_drawn and table.ask is not Ask.BUILD else table.step
    prices = table.rules.house_prices
    return [
        prices[len(houses)] if len(houses) < step and seat not in houses else 0
        for houses in table.houses
    ]


def cheapest_route(
    table: Table, seat: int, money: float, bonus: list[float] | None = None
) -> Route:
    """Always the cheapest city next, less its bonus, up to the first that is beyond the money."""
    route, houses, distance = Route(), house_prices(table, seat), table.area.distance
    links = list(table.reach[seat]) or _first_links(table)
    room = table.rules.most_cities - len(table.cities[seat])
    while len(route.cities) < room and route.prices[-1] <= money:
        best, lowest = -1, 1e9
        for city in range(len(houses)):
            if houses[city]:
                price = houses[city] + links[city] - (0.0 if bonus is None else bonus[city])
                if price < lowest:
                    best, lowest = city, price
        if best < 0:
            break
        route.prices.append(route.prices[-1] + houses[best] + links[best])
        houses[best], row = 0, distance[best]
        first = not route.cities and not table.cities[seat]
        for city in range(len(houses)):
            if first or row[city] < links[city]:
                links[city] = row[city]
        route.cities.append(best)
    return route


def _first_links(table: Table) -> list[int]:
    """A first city has no links to pay, but must be empty while any is."""
    barred = 0 if all(table.houses) else 1_000_000
    return [barred if houses else 0 for houses in table.houses]


def rival_links(table: Table, seat: int) -> list[int]:
    """By numbered city, the cheapest links to it of any rival who is not there yet."""
    nearest, houses = [99] * len(table.houses), table.houses
    for rival, reach in enumerate(table.reach):
        if rival != seat:
            for city in range(len(reach)):
                if reach[city] < nearest[city] and rival not in houses[city]:
                    nearest[city] = reach[city]
    return nearest


def site_bonus(table: Table, outlook: float, fence: float) -> list[float]:
    """By numbered city, what speaks for it: open neighbours, and a rival about to take it."""
    seat, distance = table.seat, table.area.distance
    houses, rivals, reach = house_prices(table, seat), rival_links(table, seat), table.reach[seat]
    sites = [city for city in range(len(houses)) if houses[city]]
    bonus = [0.0] * len(houses)
    for city in sites:
        row, saved = distance[city], 0
        for other in sites:
            if row[other] < _NEAR and other != city:
                saved += max(0, min(_NEAR, reach[other]) - row[other])
        bonus[city] = outlook * saved + fence * max(0, _NEAR - rivals[city])
    return bonus


def home_bonus(table: Table, decay: float, shyness: float) -> list[float]:
    """A bonus for the best first city: close to empty cities that no rival is close to."""
    rivals, distance = rival_links(table, table.seat), table.area.distance
    empty = [city for city, houses in enumerate(table.houses) if not houses]
    contested = [shyness * max(0, 2 * _NEAR - links) for links in rivals]
    bonus = [0.0] * len(rivals)
    best, lowest = 0, 1e9
    for city in empty:
        row, cost, weight = distance[city], 0.0, 1.0
        for links in sorted([row[other] + contested[other] for other in empty])[:_HOME_SIZE]:
            cost += weight * links
            weight *= decay
        if cost < lowest:
            best, lowest = city, cost
    bonus[best] = 1.0
    return bonus
