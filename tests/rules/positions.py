"""Positions set out in a line, and the few words that the rules' tests are written in."""

from functools import cache

import pytest
from msgspec.structs import replace

from powergrid.maps.catalogue import load_map
from powergrid.notation.rules import read_clause, read_house_rules
from powergrid.rules import (
    STEP_3_CARD,
    Ask,
    Board,
    Build,
    Buy,
    City,
    Game,
    IllegalAction,
    Link,
    Offer,
    Pass,
    Power,
    Setup,
    check,
    rules_for,
)
from powergrid.rules.events import PlantLeft
from powergrid.rules.sites import add_houses

MARKET = (23, 24, 26, 27, 28, 30, 31, 32)
PILE = (34, 35, 36, 37, STEP_3_CARD)
_NOTHING = {Ask.AUCTION: Pass(), Ask.BID: Pass(), Ask.BUY: Buy(), Ask.BUILD: Build()}


@cache
def bundled(name):
    return load_map(name)


def towns(count, start=0):
    """So many cities of Germany."""
    return tuple(city.name for city in bundled("germany").board.cities[start : start + count])


def clauses(**rules):
    """Rules by the names of their properties."""
    return read_house_rules(rules)


def chain(*sizes, **rules):
    """A board whose cities "0", "1", … lie in a line, so many to each region "a", "b", …."""
    homes = [chr(ord("a") + n) for n, size in enumerate(sizes) for _ in range(size)]
    cities = tuple(City(str(n), region) for n, region in enumerate(homes))
    links = tuple(Link(str(n), str(n + 1), 1) for n in range(len(cities) - 1))
    return Board("Chain", tuple(dict.fromkeys(homes)), cities, links, clauses(**rules))


def in_cities(board, **by_city):
    """The board with rules on some cities: `slots={"0": "5,9"}`."""
    placed = [
        read_clause(name, value, city=city)
        for name, values in by_city.items()
        for city, value in values.items()
    ]
    return replace(board, clauses=(*board.clauses, *placed))


def position(ask, players=3, rules="classic", board="germany", *, pile=PILE, **given):
    """The start of a phase in round 2, with seat 0 to act and the others following by number.

    `plants`, `fuel`, `money` and `cities` are seat 0's, or a dict by seat. `house` holds house
    rules. Any other word sets that field of the table.
    """
    board = bundled(board).board if isinstance(board, str) else board
    seats = tuple(range(players))
    backwards = ask in (Ask.BUY, Ask.BUILD)
    order = given.pop("order", seats[::-1] if backwards else seats)
    game = Game.start(
        Setup(
            board=board,
            rules=rules_for(board, players, rules, clauses(**given.pop("house", {}))),
            regions=given.pop("regions", board.regions),
            order=order,
            market=given.pop("market", MARKET),
            deck=pile,
        )
    )
    table = game.table
    for seat, cities in _by_seat(given.pop("cities", {})):
        add_houses(table, seat, cities)
        table.money[seat] = 50
    for name in "plants", "fuel", "money":
        for seat, value in _by_seat(given.pop(name, {})):
            getattr(table, name)[seat] = value
    usual = {"round": 2, "waiting": order[::-1] if backwards else order}
    usual["built"] = 0
    usual["step3_drawn"] = given.get("step") == 3
    usual["discount"] = table.discount if ask is Ask.AUCTION else None
    game.table = replace(table, ask=ask, **usual | given)
    return game


def _by_seat(value):
    return value.items() if isinstance(value, dict) else [(0, value)]


def play(game, *actions):
    """Take these actions, and return what happened."""
    events = []
    for action in actions:
        game.apply(action, events)
    return events


def finish_phase(game):
    """Everyone left does nothing."""
    events, phase = [], game.table.phase
    while game.table.phase is phase:
        game.apply(_NOTHING.get(game.table.ask, Power()), events)
    return events


def buy_plant(game, plant):
    """The seat to act gets a plant at its lowest price."""
    events = play(game, Offer(plant, game.table.minimum_bid(plant)))
    while game.table.ask is Ask.BID:
        game.apply(Pass(), events)
    return events


def cost(game, action):
    """What an action would cost the seat to act."""
    trial, seat = game.copy(), game.table.seat
    trial.apply(action)
    return game.table.money[seat] - trial.table.money[seat]


def refusal(game, action):
    """Why an action is refused. `check` and `apply` must agree, and nothing may change."""
    before, events = game.copy(), []
    with pytest.raises(IllegalAction) as refused:
        game.apply(action, events)
    assert (game, events) == (before, [])
    assert check(game.table, action) == refused.value.refusal
    return refused.value.refusal


def departures(events):
    return [(event.plant, event.why) for event in events if isinstance(event, PlantLeft)]
