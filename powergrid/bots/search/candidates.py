"""The few moves of a position that are worth comparing."""

from collections.abc import Iterator

from powergrid.bots.heuristic import ending
from powergrid.bots.heuristic.growth import SECOND_NETWORK_WORTH, grow, ranked_starts
from powergrid.bots.heuristic.plants import worth_scrapping
from powergrid.bots.heuristic.style import Habits
from powergrid.bots.learned.policy.fuel import baskets
from powergrid.planning import (
    as_build,
    as_purchase,
    best_firing,
    cheapest_cities,
    cheapest_scrap,
    city_prices,
    fuel_to_fill,
    fuel_to_run_once,
)
from powergrid.rules import (
    FUELS,
    Action,
    Ask,
    Bid,
    Build,
    Buy,
    Fuel,
    Fuels,
    Offer,
    Pass,
    Place,
    Power,
    Table,
    check,
)
from powergrid.rules.markets import price_list
from powergrid.rules.phases.buying import check_basket, market_number
from powergrid.rules.phases.placing import places
from powergrid.rules.scoring import cities_to_end
from powergrid.rules.sites import building_price

#: What the exact planner may spend on one candidate.
WORK = ending.THOROUGH
_STARTS = 8
_DETOURS = 7


def candidates(table: Table, usual: Action) -> list[Action]:
    """Legal moves of different purpose for the seat to act, `usual` first."""
    moves: Iterator[Action]
    if table.ask is Ask.AUCTION:
        moves = iter([Pass(), *(Offer(plant, table.minimum_bid(plant)) for plant in table.offer)])
    elif table.ask is Ask.SCRAP:
        moves = (cheapest_scrap(table, table.seat, plant) for plant in worth_scrapping(table))
    elif table.auction is not None:
        moves = iter([Pass(), Bid(table.auction.bid + 1)])
    elif isinstance(usual, Buy):
        moves = (
            as_purchase(table, basket, market)
            for market in range(len(table.stocks))
            for basket in _baskets(table, usual.fuel, market)
        )
    elif isinstance(usual, Build):
        moves = _builds(table, _networks(table, usual.cities))
    elif isinstance(usual, Place):
        moves = map(Place, places(table)[:_STARTS])
    else:
        moves = _firings(table)
    return _sound(table, usual, moves)


def variations(table: Table, move: Action) -> list[Action]:
    """Legal moves that differ a little from this one, which comes first: a token, or a city."""
    if isinstance(move, Buy):
        tokens = [Fuels.of(fuel, n) for fuel in FUELS for n in (1, -1, 2)]
        tokens += [Fuels(1, -1), Fuels(-1, 1)]
        near = [basket for basket in map(move.fuel.plus, tokens) if min(basket) >= 0]
        market = market_number(table, move.market) or 0
        return _sound(table, move, (as_purchase(table, basket, market) for basket in near))
    if isinstance(move, Build) and move.cities and move.new_network is None:
        return _sound(table, move, _builds(table, _detours(table, move.cities)))
    return [move]


def _sound(table: Table, first: Action, moves: Iterator[Action]) -> list[Action]:
    """Without doubles, illegal moves, and builds that end a game which could then be lost."""
    found: dict[object, Action] = {}
    for move in (first, *moves):
        if move is not first and check(table, move):
            continue
        key: object = move
        if isinstance(move, Build):
            price = building_price(table, table.seat, move.cities, move.new_network)
            key = frozenset(move.cities), price
        if key not in found and (move is first or not _risks_end(table, move)):
            found[key] = move
    return list(found.values())


def _builds(table: Table, networks: Iterator[tuple[str, ...]]) -> Iterator[Build]:
    return (as_build(table, table.seat, cities, SECOND_NETWORK_WORTH) for cities in networks)


def _risks_end(table: Table, move: Action) -> bool:
    return (
        isinstance(move, Build)
        and table.most_cities < table.rules.end_cities
        and len(move.cities) >= cities_to_end(table, table.seat) > 0
        and (bool(move.new_network) or not ending.wins_with(table, table.seat, move.cities, WORK))
    )


def _baskets(table: Table, usual: Fuels, market: int) -> Iterator[Fuels]:
    seat, cards = table.seat, table.rules.cards
    yield from baskets(table, price_list(table, seat, market), market)
    once = fuel_to_run_once(table, seat, market)
    yield from (Fuels(), fuel_to_fill(table, seat, market))
    for kind in FUELS:
        yield _filled(table, usual, kind, market)
    # A hybrid's whole store of one fuel can leave a rival with none.
    needs = cards.needs[table.plants[seat]]
    for kind, other in ((Fuel.COAL, Fuel.OIL), (Fuel.OIL, Fuel.COAL)) if needs.hybrid else ():
        needed = max(0, needs[other] - table.fuel[seat][other])
        yield _filled(table, once.having(other, min(needed, once[other])), kind, market)


def _filled(table: Table, basket: Fuels, kind: Fuel, market: int) -> Fuels:
    token = Fuels.of(kind)
    while not check_basket(table, table.seat, basket.plus(token), market):
        basket = basket.plus(token)
    return basket


def _networks(table: Table, usual: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    seat, names = table.seat, table.area.names
    yield ()
    if not table.cities[seat]:
        for start in ranked_starts(table, seat, Habits())[:_STARTS]:
            additions = grow(table, seat, max(1, len(usual)), first=start)
            yield tuple(names[city] for city, _ in additions)
    counts = [*range(max(1, len(usual) - 3), len(usual) + 4)]
    counts += [cities_to_end(table, seat), table.capacity(seat) - len(table.cities[seat])]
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
    seat, cards = table.seat, table.rules.cards
    fullest = best_firing(table, seat)
    yield fullest
    cities, owned = len(table.cities[seat]), table.plants[seat]
    powered = min(cities, cards.needs[fullest.plants].powers)
    for plants in cards.selections[owned]:
        powers = cards.needs[plants].powers
        wasteful = any(cards[p].burns and powers - cards[p].powers >= cities for p in plants)
        if powered - 1 <= powers and not wasteful:
            for fuel in cards.strict_burn_options(owned, plants, table.fuel[seat]):
                yield Power(plants, fuel)
