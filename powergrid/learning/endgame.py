"""The last round once the auction is over, when nothing is hidden and all can be calculated.

It does not cover fuel that is bought by turns, a second network or the Trust.
"""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from powergrid.planning import as_purchase, cheapest_cities, cheapest_fuel
from powergrid.rules import NO_FUEL, Action, Ask, Build, Buy, Table
from powergrid.rules.phases.buying import add_fuel, check_basket, market_number
from powergrid.rules.scoring import can_power, settled
from powergrid.rules.sites import add_houses, building_price

#: Budgets are rounded up to so much, so that one search serves many purchases.
_BUDGETS = 30


class SeatFinish(NamedTuple):
    """How a seat ends the game, and by which of the moves that it has left."""

    #: Cities powered, money and cities: what the ranking compares.
    merit: tuple[int, int, int]
    buy: Buy
    build: Build


def merit(table: Table, seat: int) -> tuple[int, int, int]:
    return can_power(table, seat), settled(table).money[seat], len(table.cities[seat])


def after(table: Table, seat: int, move: Buy | Build) -> Table:
    """The table with a seat's purchase or houses, whoever's turn it is."""
    table = table.copy()
    if isinstance(move, Buy):
        add_fuel(table, seat, move.fuel, market_number(table, move.market) or 0)
    elif move.cities:
        add_houses(table, seat, move.cities)
    return table


def affordable(
    table: Table, seat: int, count: int, including: Collection[str] = ()
) -> Build | None:
    """The cheapest so many cities, if the seat can pay for them."""
    ground = _Ground((table.area, table.step, table.houses, table.rules.most_cities), table)
    budget = table.money[seat] // _BUDGETS * _BUDGETS + _BUDGETS
    cities, price = _cheapest(ground, seat, count, tuple(sorted(including)), budget)
    return None if cities is None or price > table.money[seat] else Build(cities)


def best_finish(table: Table, seat: int) -> SeatFinish:
    """The best that a seat can do if the game ends in this round and nobody gets in its way."""
    may_build = table.ask is Ask.BUY or seat in table.waiting
    best = SeatFinish(merit(table, seat), Buy(), Build())
    for buy in _purchases(table, seat):
        fuelled = after(table, seat, buy)
        if fuelled.fuelled(seat) < best.merit[0]:
            continue
        wanted = fuelled.fuelled(seat) - len(table.cities[seat]) if may_build else 0
        build = Build()
        while len(build.cities) < wanted and (
            more := affordable(fuelled, seat, len(build.cities) + 1)
        ):
            build = more
        if (reached := merit(after(fuelled, seat, build), seat)) > best.merit:
            best = SeatFinish(reached, buy, build)
    return best


def defence(table: Table, learner: int) -> Action:
    """The acting rival does its best, unless that would hinder a rival who can do better."""
    seat = table.seat
    finishes = {rival: best_finish(table, rival) for rival in table.order if rival != learner}
    champion = max(finishes, key=lambda rival: finishes[rival].merit)
    buying = table.ask is Ask.BUY
    move = finishes[seat].buy if buying else finishes[seat].build
    if champion == seat:
        return move
    if best_finish(after(table, seat, move), champion).merit == finishes[champion].merit:
        return move
    return Buy() if buying else Build()


@dataclass(frozen=True)
class _Ground:
    """A table, which is equal to any other on which cities cost the same."""

    houses: Hashable
    table: Table = field(compare=False)


@lru_cache(maxsize=4096)
def _cheapest(
    ground: _Ground, seat: int, count: int, including: tuple[str, ...], budget: int
) -> tuple[tuple[str, ...] | None, int]:
    cities = cheapest_cities(ground.table, seat, count, including, budget=budget)
    return cities, building_price(ground.table, seat, cities or ())


def _purchases(table: Table, seat: int) -> Iterator[Buy]:
    """The cheapest way to run each choice of plants."""
    if table.ask is not Ask.BUY or seat not in table.waiting:
        yield Buy()
        return
    for plants in table.rules.cards.selections[table.plants[seat]]:
        for market in range(len(table.stocks)):
            fuel = cheapest_fuel(table, seat, plants, market)
            if fuel == NO_FUEL or (fuel and not check_basket(table, seat, fuel, market)):
                yield as_purchase(table, fuel or NO_FUEL, market)
