"""Phase 4: building, in reverse order."""

from powergrid.rules import refusals as no
from powergrid.rules.actions import Build
from powergrid.rules.events import Built, GameEnded, PhaseBegan
from powergrid.rules.game import Game
from powergrid.rules.scoring import is_last_round, score
from powergrid.rules.sites import add_houses, building_price, check_sites
from powergrid.rules.table import Ask, Phase, Table


def begin(game: Game) -> None:
    game.tell(PhaseBegan(game.table.round, Phase.BUILDING))
    game.table.ask = Ask.BUILD
    game.table.waiting = game.table.order[::-1]


def end_if_last_round(game: Game) -> None:
    table = game.table
    if is_last_round(table):
        for hook in table.rules.hooks.last_accounts:
            hook(table, game.events)
        table.ask = Ask.NOTHING
        if game.events is not None:
            game.events.append(GameEnded(score(table)))


def check_build(table: Table, action: Build) -> no.Refusal | None:
    seat, cities, new_network = table.waiting[0], action.cities, action.new_network
    if type(cities) is not tuple or not (new_network is None or isinstance(new_network, str)):
        return no.Malformed()
    if not cities and new_network is None:
        return None
    for city in cities:
        if not isinstance(city, str):
            return no.Malformed()
    if refusal := check_sites(table, seat, cities, new_network):
        return refusal
    short = building_price(table, seat, cities, new_network) - table.money[seat]
    return no.CannotAfford(short) if short > 0 else None


def build(game: Game, action: Build) -> None:
    table, cities, new_network = game.table, action.cities, action.new_network
    seat = table.waiting[0]
    if game.events is not None:
        price = building_price(table, seat, cities, new_network)
        game.events.append(Built(seat, cities, price, new_network))
    table.waiting = table.waiting[1:]
    if cities:
        add_houses(table, seat, cities, new_network, game.events)
    for hook in table.rules.hooks.after_building_turn:
        hook(game)
