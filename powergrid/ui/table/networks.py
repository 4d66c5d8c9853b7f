"""The players' houses and networks in a position, as the board takes them."""

from collections.abc import Container
from functools import lru_cache

from powergrid.advice.basket import route
from powergrid.rules import CLOSED, TRUST, Area, Build
from powergrid.ui.board.overlay import Overlay
from powergrid.ui.board.wires import Way, Wiring
from powergrid.ui.table.view import View


def position_overlay(view: View, moving: Container[object] = ()) -> Overlay:
    """Its networks are by seat. A house that is `moving` has yet to land, and is left out."""
    table = view.table
    colors = {TRUST: TRUST} | {seat: player.color for seat, player in enumerate(view.players)}
    houses = {
        city: tuple(colors[seat] for seat in seats if ("house", seat, city) not in moving)
        for city, seats in zip(table.area.names, table.houses, strict=True)
        if seats
    }
    builds = (entry for entry in view.entries if isinstance(entry.action, Build))
    seconds = {
        entry.seat: city
        for entry in (builds if table.second_networks else ())
        if (city := getattr(entry.action, "new_network", None))
    }
    networks = tuple(
        Wiring(colors[seat], _ways(table.area, cities, seconds.get(seat)))
        for seat, cities in enumerate(table.cities)
    )
    return Overlay(frozenset(table.area.regions), table.step, table.area.land, houses, networks)


@lru_cache(maxsize=32)
def _ways(area: Area, cities: tuple[str, ...], second: str | None) -> tuple[tuple[str, Way], ...]:
    """Each city is joined to the nearest that was built before it."""
    ways = []
    for i, city in enumerate(cities):
        here = area.index[city]
        earlier = ((area.distance[area.index[other]][here], other) for other in cities[:i])
        cost, source = min(earlier, default=(CLOSED, ""))
        joined = cost < CLOSED and city != second
        ways.append((city, (route(area, source, city) or (city,)) if joined else ()))
    return tuple(ways)
