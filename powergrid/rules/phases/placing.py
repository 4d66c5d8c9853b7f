"""Before the first round: the players put the Trust's first houses on the board."""

from msgspec.structs import replace

from powergrid.rules import refusals as no
from powergrid.rules.actions import Place
from powergrid.rules.events import TrustPlaced
from powergrid.rules.game import Game
from powergrid.rules.sites import why_unknown
from powergrid.rules.table import TRUST, Table


def places(table: Table) -> list[str]:
    """The empty cities with a link to one of the Trust's; if there is none, all empty ones."""
    area = table.area
    empty = [
        name
        for name, houses, room in zip(area.names, table.houses, area.room[0], strict=True)
        if room and not houses
    ]
    taken = {name for name, houses in zip(area.names, table.houses, strict=True) if houses}
    beside = {city for a, b, _ in area.links if a in taken or b in taken for city in (a, b)}
    return [name for name in empty if name in beside] or empty


def add_trust_house(table: Table, city: int) -> None:
    assert table.trust is not None
    table.houses = (*table.houses[:city], (*table.houses[city], TRUST), *table.houses[city + 1 :])
    table.trust = replace(table.trust, houses=table.trust.houses - 1)


def check_place(table: Table, action: Place) -> no.Refusal | None:
    if not isinstance(action.city, str):
        return no.Malformed()
    city = table.area.index.get(action.city)
    if city is None:
        return why_unknown(table, action.city)
    if not table.area.room[0][city]:
        return no.CityClosed(action.city, 1)
    if table.houses[city]:
        return no.CityFull(action.city, 1)
    return None if action.city in places(table) else no.NotBesideTrust(action.city)


def place(game: Game, action: Place) -> None:
    table = game.table
    add_trust_house(table, table.area.index[action.city])
    game.tell(TrustPlaced(table.waiting[0], action.city))
    table.waiting = table.waiting[1:] if places(table) else ()
