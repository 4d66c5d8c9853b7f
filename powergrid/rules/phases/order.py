"""Phase 1: the turn order."""

from powergrid.rules.events import OrderSet
from powergrid.rules.game import Game
from powergrid.rules.table import Table


def next_order(table: Table) -> tuple[int, ...]:
    """Most cities first; on a tie, the highest plant."""
    cities, plants = table.cities, table.plants
    return tuple(sorted(table.order, key=lambda s: (len(cities[s]), plants[s][-1:]), reverse=True))


def set_order(game: Game) -> None:
    game.table.order = next_order(game.table)
    game.tell(OrderSet(game.table.order))


def set_first_order(game: Game) -> None:
    """The first order is drawn by lot, so it is set again once everyone has a plant."""
    if game.table.round == 1:
        set_order(game)
