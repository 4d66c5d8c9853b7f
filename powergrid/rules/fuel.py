"""The four fuels, and what they cost on the market."""

from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple


class Fuel(IntEnum):
    """A kind of fuel; also its index in `Fuels`."""

    COAL = 0
    OIL = 1
    GARBAGE = 2
    URANIUM = 3

    @property
    def key(self) -> str:
        """Its name in files."""
        return self.name.lower()


class Fuels(NamedTuple):
    """A number of tokens of each fuel."""

    coal: int = 0
    oil: int = 0
    garbage: int = 0
    uranium: int = 0

    def plus(self, other: "Fuels") -> "Fuels":
        a, b, c, d = self
        e, f, g, h = other
        return _new(Fuels, (a + e, b + f, c + g, d + h))

    def minus(self, other: "Fuels") -> "Fuels":
        a, b, c, d = self
        e, f, g, h = other
        return _new(Fuels, (a - e, b - f, c - g, d - h))

    @staticmethod
    def of(fuel: Fuel, count: int = 1) -> "Fuels":
        return Fuels(*(count if kind is fuel else 0 for kind in FUELS))


_new = tuple.__new__  # twice as fast as calling the class

FUELS = tuple(Fuel)
NO_FUEL = Fuels()

_THREE_TO_A_PRICE = tuple(price for price in range(8, 0, -1) for _ in range(3))
#: By fuel, the price of each space of the market. It fills from the dear end, which comes first.
FUEL_PRICES = (*[_THREE_TO_A_PRICE] * 3, (16, 14, 12, 10, 8, 7, 6, 5, 4, 3, 2, 1))
#: Every token in the box.
ALL_FUEL = Fuels(*map(len, FUEL_PRICES))
#: By fuel and by the number of tokens on the market, what they cost together.
MARKET_VALUE = tuple((0, *accumulate(prices)) for prices in FUEL_PRICES)
