"""The four fuels."""

from enum import IntEnum
from typing import Any, NamedTuple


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
    """A number of tokens of each fuel. `+`, `-` and `*` work on each of the four."""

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

    def at_most(self, other: "Fuels") -> "Fuels":
        a, b, c, d = self
        e, f, g, h = other
        return _new(
            Fuels, (a if a < e else e, b if b < f else f, c if c < g else g, d if d < h else h)
        )

    def having(self, fuel: int, count: int) -> "Fuels":
        """These tokens, with so many of one fuel in place of those that there are."""
        tokens = [*self]
        tokens[fuel] = count
        return tuple.__new__(Fuels, tokens)

    @staticmethod
    def of(fuel: Fuel, count: int = 1) -> "Fuels":
        return Fuels(*(count if kind == fuel else 0 for kind in FUELS))

    def __add__(self, other: Any) -> "Fuels":
        return self.plus(other) if isinstance(other, Fuels) else NotImplemented

    def __radd__(self, other: Any) -> "Fuels":
        """For `sum`, which starts from 0."""
        return self if type(other) is int and not other else NotImplemented

    def __sub__(self, other: Any) -> "Fuels":
        return self.minus(other) if isinstance(other, Fuels) else NotImplemented

    def __mul__(self, times: Any) -> "Fuels":
        return Fuels(*(count * times for count in self))

    def __rmul__(self, times: Any) -> "Fuels":
        return self.__mul__(times)


_new = tuple.__new__  # twice as fast as calling the class

FUELS = tuple(Fuel)
NO_FUEL = Fuels()
