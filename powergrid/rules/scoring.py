"""The end of the game."""

from powergrid.rules.result import Result
from powergrid.rules.sites import free_slots, is_board_full
from powergrid.rules.table import Table


def can_power(table: Table, seat: int) -> int:
    """The most of its own cities that a seat can power with the fuel it holds."""
    return min(len(table.cities[seat]), table.fuelled(seat))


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
    return table.step == table.rules.last_step and is_board_full(table)


def cities_to_end(table: Table, seat: int) -> int:
    """With how many more cities a seat would end the game: by their count, or by a full board."""
    count = table.rules.end_cities - len(table.cities[seat])
    if count <= 0:
        return 0
    return min(count, free_slots(table)) if table.step == table.rules.last_step else count


def settled(table: Table) -> Table:
    """The table as it would be ranked if the game ended with this building phase."""
    if table.over or not table.rules.hooks.last_accounts:
        return table
    after = table.copy()
    for hook in table.rules.hooks.last_accounts:
        hook(after, None)
    return after
