"""The decisions of the game. Each is a whole turn, taken by the seat that is to act."""

from typing import TypeAlias

from msgspec import Struct

from powergrid.rules.fuel import NO_FUEL, Fuels


class Offer(Struct, frozen=True):
    """Put a plant up for auction. With nobody left to bid, it is sold at once."""

    plant: int
    bid: int


class Bid(Struct, frozen=True):
    """Raise to this amount."""

    bid: int


class Pass(Struct, frozen=True):
    """Leave this auction, or decline to offer a plant."""


class Scrap(Struct, frozen=True):
    """Give up a plant, with the fuel that no longer fits."""

    plant: int
    returned: Fuels = NO_FUEL


class Buy(Struct, frozen=True):
    """A whole purchase of fuel."""

    fuel: Fuels = NO_FUEL


class Build(Struct, frozen=True):
    """A whole building turn, paid in this order."""

    cities: tuple[str, ...] = ()


class Power(Struct, frozen=True):
    """The plants to run, and all the fuel that they burn."""

    plants: tuple[int, ...] = ()
    fuel: Fuels = NO_FUEL


Action: TypeAlias = Offer | Bid | Pass | Scrap | Buy | Build | Power
