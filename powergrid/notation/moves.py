"""Moves as JSON: the one spelling, for records and for bots."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, assert_never

from msgspec import Struct, field

from powergrid.jsontext import quote, typed
from powergrid.message import BadInput
from powergrid.rules import Action, Bid, Build, Buy, Fuels, Offer, Pass, Place, Power, Scrap
from powergrid.text import plain

_DO = "auction, bid, pass, scrap, buy, build, power, place"


class Move(NamedTuple):
    seat: int
    action: Action


class Spelling:
    """Finds a board's names despite letter case, outer spaces and the way accents are encoded."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = set(names)
        self._loose = {self._key(name): name for name in sorted(self._exact)}

    def __call__(self, name: str) -> str:
        return name if name in self._exact else self._loose.get(self._key(name), plain(name))

    @staticmethod
    def _key(name: str) -> str:
        return unicodedata.normalize("NFC", name.strip()).casefold()


class Tokens(Struct, frozen=True, forbid_unknown_fields=True):
    """Fuel in a file. A kind that is left out is 0; a misspelt one must not pass for that."""

    coal: int = 0
    oil: int = 0
    garbage: int = 0
    uranium: int = 0

    @property
    def fuels(self) -> Fuels:
        return Fuels(self.coal, self.oil, self.garbage, self.uranium)


class _Head(Struct):
    do: str


class _Seat(Struct):
    seat: int


class _Scrap(Struct):
    plant: int
    returned: Tokens = field(default=Tokens(), name="return")


class _Buy(Struct):
    fuel: Tokens = Tokens()
    market: str | None = None


class _Build(Struct):
    cities: tuple[str, ...]
    new_network: str | None = None


class _Power(Struct):
    plants: tuple[int, ...]
    fuel: Tokens = Tokens()


def move_from_json(data: Any, city: Spelling) -> Move:
    """Raises `BadInput` if this is no move; whether it is legal is for the rules to say."""
    return Move(typed(data, _Seat).seat, action_from_json(data, city))


def move_to_json(move: Move) -> dict[str, Any]:
    return {"seat": move.seat, **action_to_json(move.action)}


def action_from_json(data: Any, city: Callable[[str], str] = str) -> Action:
    """`city` finds the board's own spelling of a name."""
    match do := typed(data, _Head).do:
        case "auction":
            return typed(data, Offer)
        case "bid":
            return typed(data, Bid)
        case "pass":
            return Pass()
        case "scrap":
            scrap = typed(data, _Scrap)
            return Scrap(scrap.plant, scrap.returned.fuels)
        case "buy":
            buy = typed(data, _Buy)
            return Buy(buy.fuel.fuels, buy.market and plain(buy.market).lower())
        case "build":
            build = typed(data, _Build)
            return Build(
                tuple(map(city, build.cities)), build.new_network and city(build.new_network)
            )
        case "place":
            return Place(city(typed(data, Place).city))
        case "power":
            power = typed(data, _Power)
            return Power(power.plants, power.fuel.fuels)
    raise BadInput(
        "There is no move called {name}. The moves are: {names}.", name=quote(do), names=_DO
    )


def action_to_json(action: Action) -> dict[str, Any]:
    match action:
        case Offer(plant, bid):
            return {"do": "auction", "plant": plant, "bid": bid}
        case Bid(bid):
            return {"do": "bid", "bid": bid}
        case Pass():
            return {"do": "pass"}
        case Scrap(plant, returned):
            return {"do": "scrap", "plant": plant, "return": _some(returned)}
        case Buy(fuel, market):
            return {"do": "buy", "fuel": _some(fuel)} | ({"market": market} if market else {})
        case Build(cities, new_network):
            second = {"new_network": new_network} if new_network else {}
            return {"do": "build", "cities": list(cities), **second}
        case Place(city):
            return {"do": "place", "city": city}
        case Power(plants, fuel):
            return {"do": "power", "plants": list(plants), "fuel": _some(fuel)}
        case _:
            assert_never(action)


def _some(fuel: Fuels) -> dict[str, int]:
    return {kind: count for kind, count in zip(Fuels._fields, fuel, strict=True) if count}
