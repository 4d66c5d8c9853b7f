"""Starting a bot in a given region, and the way that its network took from there."""

from collections.abc import Sequence
from random import Random

from powergrid.rules import Build, Table, check

#: A start is judged by what it costs to reach so many free cities from it.
_NEIGHBOURS = 4
#: So that a region is tried from each of its good cities, they are misjudged by up to this much.
_RANDOMNESS = 8
#: The links of a first turn may cost this much more than those that the bot had in mind.
_LEEWAY = 4
#: Later links are paid out of plenty, and hardly depend on the start.
_EARLY_CITIES = 10


def start_in(table: Table, region: Sequence[str], wish: Build, luck: Random) -> Build:
    """A first turn like the one wished for, but from one of these cities if that is allowed."""
    free = [city for city in table.area.names if check(table, Build((city,))) is None]

    def remoteness(city: str) -> float:
        costs = sorted(_apart(table, city, other) for other in free if other != city)
        return sum(costs[:_NEIGHBOURS]) + luck.uniform(0, _RANDOMNESS)

    if not (starts := [city for city in region if city in free]):
        return wish
    cities = [min(starts, key=remoteness)]
    budget = _LEEWAY + sum(
        _nearest(table, city, wish.cities[:n])[0] for n, city in enumerate(wish.cities) if n
    )
    while len(cities) < len(wish.cities) and (rest := [c for c in free if c not in cities]):
        cost, city = min((_nearest(table, city, cities)[0], city) for city in rest)
        budget -= cost
        if budget < 0 or check(table, Build((*cities, city))):
            break
        cities.append(city)
    return Build(tuple(cities))


def links_paid(table: Table, network: Sequence[str]) -> list[tuple[str, ...]]:
    """For each early city after the first, the path that joined it to those before."""
    early = network[:_EARLY_CITIES]
    sources = ((_nearest(table, city, early[:n]), city) for n, city in enumerate(early) if n)
    return [table.area.route(source, city) for (_, source), city in sources]


def _nearest(table: Table, city: str, network: Sequence[str]) -> tuple[int, str]:
    return min((_apart(table, other, city), other) for other in network)


def _apart(table: Table, a: str, b: str) -> int:
    return table.area.distance[table.area.index[a]][table.area.index[b]]
