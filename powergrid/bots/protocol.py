"""The lines that pass between the game and an `exec:` bot; see docs/bots.md."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from powergrid.rules import (
    PLANTS,
    Action,
    Bid,
    Build,
    Buy,
    Fuels,
    Offer,
    Pass,
    Power,
    Result,
    Scrap,
    Table,
)
from powergrid.rules.fuel import FUEL_PRICES
from powergrid.rules.ruleset import PAYOUT, TOP_PAYOUT

Json = dict[str, Any]

_ACTIONS: dict[str, type[Action]] = {
    "auction": Offer,
    "bid": Bid,
    "pass": Pass,
    "scrap": Scrap,
    "buy": Buy,
    "build": Build,
    "power": Power,
}
_NUMBERS = (
    *("regions", "plant_limit", "step2_cities", "end_cities", "most_cities", "last_step"),
    *("start_money", "house_prices", "coal_store", "last_uranium_plant"),
)


def start_message(table: Table, seat: int, map_name: str) -> Json:
    area, rules = table.area, table.rules
    return {
        "ask": "start",
        "seat": seat,
        "players": table.players,
        "rules": rules.name,
        "map": map_name,
        "cities": {name: region for name, region in area.board.cities if name in area.index},
        "links": [list(link) for link in area.links],
        "plants": msgspec.to_builtins(list(PLANTS.values())),
        "numbers": {
            **{name: getattr(rules, name) for name in _NUMBERS},
            "start_fuel": rules.start_fuel._asdict(),
            "refill": [tokens._asdict() for tokens in rules.refill],
            "payout": [*PAYOUT, TOP_PAYOUT],
            "fuel_prices": dict(zip(Fuels._fields, FUEL_PRICES, strict=True)),
        },
    }


def question(table: Table) -> Json:
    names = ["round", "step", "order", "money", "plants", "cities", "market", "offer", "pile"]
    names += ["waiting", "gone", "under"]
    if table.rules.discount:
        names += ["discount", "top"]
    if table.rules.discount or table.rules.last_uranium_plant is not None:
        names.append("uranium_stopped")
    facts = {name: getattr(table, name) for name in names}
    facts["fuel"] = [fuel._asdict() for fuel in table.fuel]
    facts["fuel_market"] = table.fuel_market._asdict()
    facts["auction"] = table.auction and asdict(table.auction)
    return {"ask": table.ask.value, "seat": table.seat, "table": facts}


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
    kind = _ACTIONS.get(str(move.get("do")))
    if kind is None:
        raise ValueError(f'"do" must be one of {", ".join(_ACTIONS)}')
    if (listed := {Build: "cities", Power: "plants"}.get(kind)) and listed not in move:
        raise ValueError(f'"{listed}" is missing')
    tokens = msgspec.convert(move.get("return" if kind is Scrap else "fuel", {}), dict[str, int])
    if not tokens.keys() <= set(Fuels._fields):
        raise ValueError(f"the fuels are {', '.join(Fuels._fields)}")
    move["fuel"] = move["returned"] = list(Fuels(**tokens))
    return msgspec.convert(move, kind)
