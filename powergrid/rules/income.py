"""What powering cities earns."""

from powergrid.message import BadInput
from powergrid.rules.actions import whole
from powergrid.rules.table import Table

#: Elektro earned, by the number of cities powered. The last is for any more too.
PAYOUT = (
    *(10, 22, 33, 44, 54, 64, 73, 82, 90, 98, 105),
    *(112, 118, 124, 129, 134, 138, 142, 145, 148, 150),
)


def payout(cities: int) -> int:
    """The printed income for powering so many cities."""
    count: int = cities if type(cities) is int else whole(cities)
    if type(count) is not int or count < 0:
        raise BadInput("{n} is not a number of cities.", n=repr(cities))
    return PAYOUT[count] if count < len(PAYOUT) else PAYOUT[-1]


def income(table: Table, seat: int, cities: int) -> int:
    """What a seat is paid this round for powering so many."""
    earned = payout(cities)
    for hook in table.rules.hooks.income:
        earned = hook(table, seat, earned)
    return earned
