"""Phase 4: building, in reverse order."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from powergrid.rules import plant_market
from powergrid.rules import refusals as no
from powergrid.rules.actions import Build
from powergrid.rules.events import Built
from powergrid.rules.table import Ask, Table

if TYPE_CHECKING:
    from powergrid.rules.game import Game


def begin(game: "Game") -> None:
    game.table.ask = Ask.BUILD
    game.table.waiting = game.table.order[::-1]


def check_sites(table: Table, seat: int, cities: Sequence[str]) -> no.Refusal | None:
    """Why a seat could not build in these cities, in this order, however rich it were."""
    owned = len(table.cities[seat])
    if owned + len(cities) > table.rules.most_cities:
        return no.TooManyCities(table.rules.most_cities)
    for i, name in enumerate(cities):
        city = table.area.index.get(name)
        if city is None:
            on_board = any(name == other.name for other in table.area.board.cities)
            return no.OutOfPlay(name) if on_board else no.UnknownCity(name)
        houses = table.houses[city]
        if seat in houses or name in cities[:i]:
            return no.AlreadyThere(name)
        if len(houses) >= table.step:
            return no.CityFull(name, table.step)
        if houses and owned + i == 0 and not all(table.houses):
            return no.FirstCityTaken(name)
    return None


def building_price(table: Table, seat: int, cities: Sequence[str]) -> int:
    """What these houses and their links cost, paid in this order. The sites must be allowed."""
    area, reach = table.area, table.reach[seat]
    slots = table.rules.house_prices
    rows = [reach] if reach else []
    price = 0
    for name in cities:
        city = area.index[name]
        price += slots[len(table.houses[city])]
        if rows:
            links = rows[0][city]
            for row in rows:
                if row[city] < links:
                    links = row[city]
            price += links
        rows.append(area.distance[city])
    return price


def add_houses(table: Table, seat: int, cities: Sequence[str]) -> int:
    """Place and pay for houses, and return their price. Draws no card, so previews may use it."""
    price = building_price(table, seat, cities)
    area, reach, houses = table.area, table.reach[seat], list(table.houses)
    for name in cities:
        city = area.index[name]
        houses[city] += (seat,)
        row = area.distance[city]
        reach = tuple([a if a < b else b for a, b in zip(reach or row, row, strict=True)])
    table.houses = tuple(houses)
    table.reach[seat] = reach
    table.cities[seat] += tuple(cities)
    table.money[seat] -= price
    return price


def check_build(table: Table, action: Build) -> no.Refusal | None:
    seat = table.waiting[0]
    if not action.cities:
        return None
    if refusal := check_sites(table, seat, action.cities):
        return refusal
    short = building_price(table, seat, action.cities) - table.money[seat]
    return no.CannotAfford(short) if short > 0 else None


def build(game: "Game", action: Build) -> None:
    table = game.table
    seat = table.waiting[0]
    price = add_houses(table, seat, action.cities) if action.cities else 0
    table.waiting = table.waiting[1:]
    if game.events is not None:
        game.events.append(Built(seat, tuple(action.cities), price))
    plant_market.clear_obsolete(game)
