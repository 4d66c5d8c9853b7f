"""The decisions of the game. Each is a whole turn, taken by the seat that is to act.

An action takes 5.0 or a numpy integer as the whole number that it is, and a list as a tuple.
Anything else stays as it was given, for the judge to refuse. The tags let msgspec tell them apart.
"""

from collections.abc import Iterable, Mapping
from math import isfinite
from numbers import Integral, Real
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import force_setattr

from powergrid.rules.fuel import NO_FUEL, Fuels


class Offer(Struct, frozen=True, tag_field="do", tag="auction"):
    """Put a plant up for auction. With nobody left to bid, it is sold at once."""

    plant: int
    bid: int

    def __post_init__(self) -> None:
        if not type(self.plant) is type(self.bid) is int:
            _retype(self, plant=whole(self.plant), bid=whole(self.bid))


class Bid(Struct, frozen=True, tag_field="do", tag="bid"):
    """Raise to this amount."""

    bid: int

    def __post_init__(self) -> None:
        if type(self.bid) is not int:
            _retype(self, bid=whole(self.bid))


class Pass(Struct, frozen=True, tag_field="do", tag="pass"):
    """Leave this auction, or decline to offer a plant."""


class Scrap(Struct, frozen=True, tag_field="do", tag="scrap"):
    """Give up a plant, with the fuel that goes back to the supply."""

    plant: int
    returned: Fuels = NO_FUEL

    def __post_init__(self) -> None:
        if type(self.plant) is not int or not is_fuel(self.returned):
            _retype(self, plant=whole(self.plant), returned=_tokens(self.returned))


class Buy(Struct, frozen=True, tag_field="do", tag="buy"):
    """A whole purchase of fuel. Where there are two markets, it is from the first unless named."""

    fuel: Fuels = NO_FUEL
    market: str | None = None

    def __post_init__(self) -> None:
        if not is_fuel(self.fuel):
            _retype(self, fuel=_tokens(self.fuel))


class Build(Struct, frozen=True, tag_field="do", tag="build"):
    """A whole building turn, paid in this order. One of the cities may start a second network."""

    cities: tuple[str, ...] = ()
    new_network: str | None = None

    def __post_init__(self) -> None:
        if type(self.cities) is not tuple:
            _retype(self, cities=_items(self.cities))


class Power(Struct, frozen=True, tag_field="do", tag="power"):
    """The plants to run, and all the fuel that they burn."""

    plants: tuple[int, ...] = ()
    fuel: Fuels = NO_FUEL

    def __post_init__(self) -> None:
        if not (are_numbers(self.plants) and is_fuel(self.fuel)):
            _retype(self, plants=_numbers(self.plants), fuel=_tokens(self.fuel))


class Place(Struct, frozen=True, tag_field="do", tag="place"):
    """Put one of the Trust's first houses in a city."""

    city: str


Action: TypeAlias = Offer | Bid | Pass | Scrap | Buy | Build | Power | Place


def whole(value: Any) -> Any:
    """An `int` for any whole number, which True is not; else the value itself."""
    if isinstance(value, bool) or not isinstance(value, Real):
        return value
    number: Any = value
    is_whole = isinstance(value, Integral) or (isfinite(number) and number % 1 == 0)
    return int(number) if is_whole else value


def is_fuel(value: object) -> bool:
    if type(value) is not Fuels:
        return False
    coal, oil, garbage, uranium = value
    return type(coal) is type(oil) is type(garbage) is type(uranium) is int


def are_numbers(value: object) -> bool:
    if type(value) is not tuple:
        return False
    for item in value:  # noqa: SIM110 - three times as fast as all(), and asked in every firing
        if type(item) is not int:
            return False
    return True


def _items(value: Any) -> Any:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        return value
    try:
        return tuple(value)
    except TypeError:  # a numpy array of no dimensions only claims to be iterable
        return value


def _numbers(value: Any) -> Any:
    items = _items(value)
    return tuple(map(whole, items)) if type(items) is tuple else value


def _tokens(value: Any) -> Any:
    counts = _numbers(value)
    return Fuels(*counts) if type(counts) is tuple and len(counts) == len(NO_FUEL) else value


def _retype(action: Struct, **values: object) -> None:
    for name, value in values.items():
        force_setattr(action, name, value)
