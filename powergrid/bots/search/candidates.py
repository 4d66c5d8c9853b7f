"""The few moves of a position that are worth comparing."""

from collections.abc import Iterator

from powergrid.bots.heuristic import ending
from powergrid.bots.heuristic.growth import grow, ranked_starts
from powergrid.bots.heuristic.plants import scrap_options
from powergrid.bots.heuristic.style import Habits
from powergrid.planning import (
    best_firing,
    cheapest_cities,
    cheapest_fuel,
    city_prices,
    fuel_to_fill,
    fuel_to_run_once,
)
from powergrid.rules import (
    FUELS,
    PLANTS,
    Action,
    Ask,
    Bid,
    Build,
    Buy,
    Fuel,
    Fuels,
    Offer,
    Pass,
    Power,
    Table,
    check,
)
from powergrid.rules.phases.building import building_price
from powergrid.rules.stores import appetite, selections, strict_burn_options

#: What the exact planner may spend on one candidate.
WORK = ending.THOROUGH
_STARTS = 8
_DETOURS = 7
_SELECTIONS = 4


def candidates(table: Table, usual: Action) -> list[Action]:
    """Legal moves of different purpose for the seat to act, `usual` first."""
    moves: Iterator[Action]
    if table.ask is Ask.AUCTION:
        moves = iter([Pass(), *(Offer(plant, table.minimum_bid(plant)) for plant in table.offer)])
    elif table.auction is not None:
        bids: list[Action] = [Pass(), Bid(table.auction.bid + 1)]
        moves = iter(bids if table.ask is Ask.BID else scrap_options(table))
    elif isinstance(usual, Buy):
        moves = map(Buy, _baskets(table, usual.fuel))
    elif isinstance(usual, Build):
        moves = map(Build, _networks(table, usual.cities))
    else:
        moves = _firings(table)
    return _sound(table, usual, moves)


def variations(table: Table, move: Action) -> list[Action]:
    """Legal moves that differ a little from this one, which comes first: a token, or a city."""
    if isinstance(move, Buy):
        tokens = [Fuels.of(fuel, n) for fuel in FUELS for n in (1, -1, 2)]
        tokens += [Fuels(1, -1), Fuels(-1, 1)]
        return _sound(table, move, (Buy(move.fuel.plus(change)) for change in tokens))
    if isinstance(move, Build) and move.cities:
        return _sound(table, move, map(Build, _detours(table, move.cities)))
    return [move]


def _sound(table: Table, first: Action, moves: Iterator[Action]) -> list[Action]:
    """Without doubles, illegal moves, and builds that end a game which could then be lost."""
    found: dict[object, Action] = {}
    for move in (first, *moves):
        key: object = move
        if isinstance(move, Build):
            key = frozenset(move.cities), building_price(table, table.seat, move.cities)
        if key not in found and (
            move is first or not (check(table, move) or _risks_end(table, move))
        ):
            found[key] = move
    return list(found.values())


def _risks_end(table: Table, move: Action) -> bool:
    return (
        isinstance(move, Build)
        and table.most_cities < table.rules.end_cities
        and len(move.cities) >= ending.cities_to_end(table, table.seat) > 0
        and not ending.wins_with(table, table.seat, move.cities, WORK)
    )


def _baskets(table: Table, usual: Fuels) -> Iterator[Fuels]:
    seat = table.seat
    for plants in selections(table.plants[seat])[:_SELECTIONS]:
        if (fuel := cheapest_fuel(table, seat, plants)) is not None:
            yield fuel
    once = fuel_to_run_once(table, seat)
    yield from (Fuels(), once, fuel_to_fill(table, seat))
    for basket in dict.fromkeys((usual, once)):
        for kind in FUELS:
            yield _filled(table, basket, kind)
    # A hybrid's whole store of one fuel can leave a rival with none.
    for kind, other in (Fuel.COAL, Fuel.OIL), (Fuel.OIL, Fuel.COAL):
        if appetite(table.plants[seat]).hybrid:
            needed = max(0, appetite(table.plants[seat])[other] - table.fuel[seat][other])
            yield _filled(table, once._replace(**{other.key: min(needed, once[other])}), kind)


def _filled(table: Table, basket: Fuels, kind: Fuel) -> Fuels:
    token = Fuels.of(kind)
    while not check(table, Buy(basket.plus(token))):
        basket = basket.plus(token)
    return basket


def _networks(table: Table, usual: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    seat, names = table.seat, table.area.names
    yield ()
    if not table.cities[seat]:
        for start in ranked_starts(table, Habits())[:_STARTS]:
            steps = grow(table, seat, max(1, len(usual)), first=start)
            yield tuple(names[city] for city, _ in steps)
    counts = [*range(max(1, len(usual) - 3), len(usual) + 4)]
    counts += [ending.cities_to_end(table, seat), table.capacity(seat) - len(table.cities[seat])]
    for n in dict.fromkeys(counts):
        if 0 < n < len(usual):
            yield usual[:n]
        if table.cities[seat]:
            yield cheapest_cities(table, seat, n, budget=table.money[seat], work=WORK) or ()
        elif usual:
            first = usual[:1]
            yield cheapest_cities(table, seat, n, first, budget=table.money[seat], work=WORK) or ()


def _detours(table: Table, cities: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """As many cities, but with one that is a little out of the way: to fence off, or break out."""
    seat = table.seat
    prices = city_prices(table, seat, cities[:-1] if table.cities[seat] else cities)
    others = sorted((city for city in prices if city not in cities), key=prices.__getitem__)
    kept = () if table.cities[seat] else cities[: min(1, len(cities) - 1)]
    for city in others[:_DETOURS]:
        yield (
            cheapest_cities(
                table, seat, len(cities), (*kept, city), budget=table.money[seat], work=WORK // 5
            )
            or cities
        )


def _firings(table: Table) -> Iterator[Power]:
    seat = table.seat
    fullest = best_firing(table, seat)
    yield fullest
    cities = len(table.cities[seat])
    powered = min(cities, appetite(fullest.plants).powers)
    for plants in selections(table.plants[seat]):
        if powered - 1 <= appetite(plants).powers and not _wasteful(plants, cities):
            for fuel in strict_burn_options(table.plants[seat], plants, table.fuel[seat]):
                yield Power(plants, fuel)


def _wasteful(plants: tuple[int, ...], cities: int) -> bool:
    powers = appetite(plants).powers
    return any(PLANTS[p].burns and powers - PLANTS[p].powers >= cities for p in plants)
