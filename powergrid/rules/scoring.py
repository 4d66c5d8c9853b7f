"""The end of the game."""

from msgspec import Struct

from powergrid.rules.stores import most_power
from powergrid.rules.table import Table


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


def can_power(table: Table, seat: int) -> int:
    """The most of its own cities that a seat can power with the fuel it holds."""
    return min(len(table.cities[seat]), most_power(table.plants[seat], table.fuel[seat]))


def score(table: Table) -> Result:
    """The ranking if the game ended now: by cities powered, then money, then cities."""
    seats = range(table.players)
    powered = tuple(can_power(table, seat) for seat in seats)
    cities = tuple(map(len, table.cities))
    scores = list(zip(powered, table.money, cities, strict=True))
    places = tuple(1 + sum(other > mine for other in scores) for mine in scores)
    ranking = tuple(sorted(seats, key=places.__getitem__))
    return Result(ranking, places, powered, tuple(table.money), cities)


def is_last_round(table: Table) -> bool:
    """Whether the game ends when this building phase does."""
    if table.most_cities >= table.rules.end_cities:
        return True
    slots = len(table.houses) * min(table.step, table.players)
    return table.step == table.rules.last_step and sum(map(len, table.cities)) == slots
