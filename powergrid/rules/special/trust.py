"""The neutral third company of a game for two. It has no money, and never bids, earns or wins."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

from msgspec.structs import replace

from powergrid.message import Message, listed
from powergrid.rules import events, markets, plant_market
from powergrid.rules.declaration import LAST, SpecialRule
from powergrid.rules.fuel import NO_FUEL, Fuel, Fuels
from powergrid.rules.game import Game
from powergrid.rules.hooks import Log
from powergrid.rules.phases import auction, bureaucracy, placing
from powergrid.rules.plants import Kind
from powergrid.rules.ruleset import Rules
from powergrid.rules.special.mines import Mine
from powergrid.rules.special.price_cap import PriceCap
from powergrid.rules.table import TRUST, Ask, Company, Phase, Table

HOUSES = 16
PLANT_LIMIT = 3
#: By house of the set-up, who places it: the first or the second in turn order.
_PLACERS = (0, 1, 1, 0, 0, 1)


class Trust(SpecialRule, frozen=True):
    name = "trust"
    topic = "overview"
    rank = LAST  # it acts once a player's turn is wholly over
    absence = Message("There is no Trust.")
    text = Message(
        "A neutral Trust plays between the two of you. You place its first six houses. Each "
        "round it takes the highest plant for sale and fuel for its plants, free, and while "
        "its 16 houses last it follows you into every empty city."
    )

    def shape(self, rules: Rules) -> None:
        start = rules.round.after[None]
        start[start.index(auction.announce) :] = [_begin_placing]
        rules.hooks.after_auction_turn.append(_take_plant)
        rules.hooks.after_purchase.append(_take_fuel)
        rules.hooks.after_houses.append(_follow)
        rules.round.add_before(bureaucracy.refill, _return_fuel)

    def conflict(self, rules: Rules) -> Message | None:
        if rules.players != 2:
            return Message("The Trust is for two players.")
        unsettled = (
            (len(rules.markets) > 1, Message("two fuel markets")),
            (rules.token_turns, Message("fuel bought a token at a time")),
            (rules.find(PriceCap), Message("a price cap")),
            (rules.find(Mine), Message("mines")),
        )
        if found := [what for present, what in unsettled if present]:
            return Message(
                "Recharged for two needs the Trust, and how it plays with {rules} is not known.",
                rules=listed(found),
            )
        return None

    def facts(self, table: Table) -> dict[str, Any]:
        trust = table.trust or Company(HOUSES)
        houses = zip(table.area.names, table.houses, strict=True)
        return {
            "trust": {
                "plants": list(trust.plants),
                "fuel": trust.fuel._asdict(),
                "cities": [name for name, owners in houses if TRUST in owners],
                "houses_left": trust.houses,
            }
        }


def plant_wanted(table: Table) -> int | None:
    """The plant that the Trust would take if its turn came now."""
    assert table.trust is not None
    owned, offer = table.trust.plants, table.offer
    return offer[-1] if offer and (len(owned) < PLANT_LIMIT or offer[-1] > owned[0]) else None


def fuel_wanted(table: Table) -> Fuels:
    """One run's fuel for each of its plants, as far as the market has any."""
    assert table.trust is not None
    left, turns = list(table.fuel_market), cycle((Fuel.COAL, Fuel.OIL))
    for plant in map(table.rules.cards.__getitem__, table.trust.plants):
        for _ in range(plant.burns):
            if plant.kind is Kind.HYBRID:
                fuel = next(turns)
                fuel = fuel if left[fuel] else Fuel(1 - fuel)
            else:
                fuel = Fuel[plant.kind.name]
            left[fuel] = max(0, left[fuel] - 1)
    return table.fuel_market.minus(Fuels(*left))


def _begin_placing(game: Game) -> None:
    table = game.table
    game.tell(events.PhaseBegan(table.round, Phase.SET_UP))
    table.trust = Company(HOUSES)
    table.ask = Ask.PLACE
    table.waiting = tuple(table.order[n] for n in _PLACERS) if placing.places(table) else ()


def _take_plant(game: Game, _bought: bool) -> None:
    table = game.table
    if len(table.waiting) != 1 or (plant := plant_wanted(table)) is None:
        return
    assert table.trust is not None
    owned = table.trust.plants
    scrapped = owned[0] if len(owned) == PLANT_LIMIT else None
    plant_market.take_off(table, plant)
    kept = sorted(other for other in (*owned, plant) if other != scrapped)
    table.trust = replace(table.trust, plants=tuple(kept))
    table.gone += () if scrapped is None else (scrapped,)
    game.tell(events.TrustTookPlant(plant, scrapped))
    auction.replace_sold(game)


def _take_fuel(game: Game) -> None:
    table = game.table
    if len(table.waiting) == 1:
        assert table.trust is not None
        fuel = fuel_wanted(table)
        markets.take_fuel(table, fuel)
        table.trust = replace(table.trust, fuel=fuel)
        game.tell(events.TrustTookFuel(fuel))


def _follow(table: Table, cities: Sequence[str], log: Log) -> None:
    area, followed = table.area, []
    for name in cities:
        city = area.index[name]
        has_slot = len(area.sites[city].slots) > 1 and area.room[0][city]
        if table.trust and table.trust.houses and len(table.houses[city]) == 1 and has_slot:
            placing.add_trust_house(table, city)
            followed.append(name)
    if followed and log is not None:
        log.append(events.TrustBuilt(tuple(followed)))


def _return_fuel(game: Game) -> None:
    trust = game.table.trust
    if trust is not None and any(trust.fuel):
        game.table.trust = replace(trust, fuel=NO_FUEL)
        game.tell(events.TrustReturnedFuel(trust.fuel))
