"""How a game ended."""

from msgspec import Struct


class Result(Struct, frozen=True):
    """`ranking` lists the seats, best first and ties in seat order. The rest is by seat."""

    ranking: tuple[int, ...]
    #: From 1; shared on a tie.
    places: tuple[int, ...]
    powered: tuple[int, ...]
    money: tuple[int, ...]
    cities: tuple[int, ...]

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.ranking if self.places[seat] == 1)
