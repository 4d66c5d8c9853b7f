"""The lines that pass between the game and an `exec:` bot; see docs/bots.md."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from powergrid.message import BadInput
from powergrid.notation.moves import action_from_json
from powergrid.notation.rules import value_of
from powergrid.rules import CLOSED, FUELS, Action, Ask, Fuels, Plant, Result, Table, sites
from powergrid.rules.catalogue import changed_clauses
from powergrid.rules.income import PAYOUT
from powergrid.rules.markets import FuelMarket, price_list
from powergrid.rules.phases.auction import why_barred
from powergrid.rules.phases.bureaucracy import must_power
from powergrid.rules.phases.placing import places
from powergrid.rules.special.coal_store import CoalStore
from powergrid.rules.special.discount import Discount
from powergrid.rules.special.uranium_stop import UraniumStop

Json = dict[str, Any]

_NUMBERS = (
    *("regions", "plant_limit", "step2_cities", "end_cities", "most_cities", "last_step"),
    *("start_money", "house_prices"),
)


def start_message(table: Table, seat: int, map_name: str) -> Json:
    area, rules = table.area, table.rules
    store, stop, first = rules.find(CoalStore), rules.find(UraniumStop), _market(rules.markets[0])
    return {
        "ask": "start",
        "seat": seat,
        "players": table.players,
        "rules": rules.name,
        "map": map_name,
        "cities": {name: region for name, region in area.board.cities if name in area.index},
        "links": [list(link) for link in area.links],
        "plants": [_card(rules.cards[plant]) for plant in rules.deck.plants],
        "numbers": {
            **{name: getattr(rules, name) for name in _NUMBERS},
            "coal_store": store and store.price,
            "last_uranium_plant": stop and stop.last,
            **{name: first[name] for name in ("start_fuel", "refill", "fuel_prices")},
            "payout": list(PAYOUT),
            "tokens": rules.tokens._asdict(),
        },
        "special_rules": [
            {"rule": clause.name, "value": value_of(clause.rule)}
            | {key: place for key in ("region", "city") if (place := getattr(clause, key))}
            for clause in changed_clauses(rules)
        ],
        "markets": [_market(market) for market in rules.markets],
        "sites": {
            name: {"slots": site.slots, "open": site.open, "start": site.start, "toll": site.toll}
            for name, site in zip(area.names, area.sites, strict=True)
        },
    }


def question(table: Table) -> Json:
    rules = table.rules
    names = ["round", "step", "order", "money", "plants", "cities", "market", "offer", "pile"]
    names += ["waiting", "gone", "under"]
    if rules.deck.low_on_top or rules.find(Discount) or rules.find(UraniumStop):
        names += ["discount", "top", "uranium_stopped"]
    facts = {name: getattr(table, name) for name in names}
    facts["fuel"] = [fuel._asdict() for fuel in table.fuel]
    facts["fuel_market"] = table.fuel_market._asdict()
    facts["auction"] = table.auction and asdict(table.auction)
    facts |= rules.facts(table)
    return {"ask": table.ask.value, "seat": table.seat, "table": facts, "options": _options(table)}


def end_message(result: Result) -> Json:
    names = ("ranking", "powered", "money", "places")
    return {"ask": "end", "result": {name: getattr(result, name) for name in names}}


def read_reply(line: bytes, seat: int) -> Action:
    """The move in a reply. Raises `ValueError` with the cause, if it holds none for this seat."""
    try:
        move = msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"), type=dict[str, Any])
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if msgspec.convert(move.get("seat", seat), int) != seat:
        raise ValueError(f"it is the turn of seat {seat}")
    try:
        return action_from_json(move)
    except BadInput as fault:
        raise ValueError(str(fault).removesuffix(".")) from None


def _card(plant: Plant) -> Json:
    """What it stores and yields is given only where that is out of the ordinary."""
    ordinary = asdict(Plant(plant.number, plant.kind, plant.burns, plant.powers))
    always = ("number", "kind", "burns", "powers")
    return {k: v for k, v in asdict(plant).items() if k in always or v != ordinary[k]}


def _market(market: FuelMarket) -> Json:
    return {
        "name": market.name or None,
        "start_fuel": market.start._asdict(),
        "refill": [tokens._asdict() for tokens in market.refill],
        "fuel_prices": dict(zip(Fuels._fields, market.tracks, strict=True)),
    }


def _options(table: Table) -> Json:
    """What the rules allow the seat now, so that a bot need not work any of them out."""
    seat, names = table.seat, table.area.names
    match table.ask:
        case Ask.AUCTION | Ask.BID:
            return {"barred": [plant for plant in table.offer if why_barred(table, seat, plant)]}
        case Ask.BUY:
            lists = (price_list(table, seat, market) for market in range(len(table.stocks)))
            return {
                "prices": [{fuel.key: prices.each(fuel) for fuel in FUELS} for prices in lists],
                "one_token": table.rules.token_turns,
            }
        case Ask.BUILD:
            full = len(table.cities[seat]) >= table.rules.most_cities
            prices = () if full else enumerate(sites.next_house_prices(table, seat))
            second = {} if full else sites.second_starts(table, seat)
            return {
                "prices": {names[city]: price for city, price in prices if price < CLOSED},
                "new_network": {names[city]: price for city, price in second.items()},
            }
        case Ask.POWER:
            return {"least": must_power(table, seat)}
        case Ask.PLACE:
            return {"cities": places(table)}
    return {}
