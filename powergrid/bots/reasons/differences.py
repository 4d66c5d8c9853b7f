"""All that sets two moves apart, figure by figure."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from powergrid.bots.reasons.upshot import Upshot, fuel_bills
from powergrid.rules import Action, Ask, Table


class Measure(Enum):
    """Each is a figure of `Upshot`."""

    MONEY = auto()
    CAPACITY = auto()
    RUNNING_COST = auto()
    EXPORTS = auto()
    FUELLED = auto()
    TOKENS = auto()
    WITHIN_REACH = auto()
    FUEL_SPENT = auto()
    CITIES = auto()
    POWERED = auto()
    INCOME = auto()
    TURN = auto()
    ROOM = auto()
    RIVAL_FUELLED = auto()
    RIVAL_BILL = auto()
    RIVAL_ROOM = auto()


class Difference(NamedTuple):
    measure: Measure
    first: int
    second: int
    rival: int | None = None

    @property
    def favours_first(self) -> bool:
        return (self.first < self.second) == (self.measure in _LESS_IS_MORE)


_M = Measure
_LESS_IS_MORE = _M.RUNNING_COST, _M.FUEL_SPENT, _M.TURN, _M.ROOM, _M.RIVAL_FUELLED
_OWN: dict[Measure, Callable[[Upshot], int | None]] = {
    _M.MONEY: lambda upshot: upshot.money,
    _M.CAPACITY: lambda upshot: upshot.capacity,
    _M.RUNNING_COST: lambda upshot: upshot.running_cost,
    _M.EXPORTS: lambda upshot: upshot.yields,
    _M.FUELLED: lambda upshot: upshot.fuelled,
    _M.TOKENS: lambda upshot: sum(upshot.after.fuel[upshot.seat]),
    _M.WITHIN_REACH: lambda upshot: upshot.within_reach,
    _M.FUEL_SPENT: lambda upshot: upshot.spent_worth,
    _M.CITIES: lambda upshot: upshot.cities,
    _M.POWERED: lambda upshot: upshot.powered,
    _M.INCOME: lambda upshot: upshot.income,
    _M.TURN: lambda upshot: upshot.turn,
    _M.ROOM: lambda upshot: upshot.room(upshot.seat),
}
_AUCTION = _M.MONEY, _M.CAPACITY, _M.EXPORTS, _M.RUNNING_COST, _M.WITHIN_REACH
_MEASURES = {
    Ask.AUCTION: _AUCTION,
    Ask.BID: _AUCTION,
    Ask.SCRAP: (_M.CAPACITY, _M.RUNNING_COST, _M.FUEL_SPENT, _M.WITHIN_REACH),
    Ask.BUY: (_M.MONEY, _M.FUELLED, _M.TOKENS, _M.WITHIN_REACH),
    Ask.BUILD: (_M.MONEY, _M.CITIES, _M.INCOME, _M.TURN, _M.ROOM),
    Ask.POWER: (_M.INCOME, _M.FUEL_SPENT),
}
_AT_THE_END = _M.MONEY, _M.CITIES, _M.POWERED


def differences(table: Table, first: Action, second: Action) -> list[Difference]:
    """For two legal moves of the seat to act. Of the rivals, only the one that they hit most."""
    a, b = Upshot(table, first), Upshot(table, second)
    ends = table.ask is Ask.BUILD and (a.ends_game or b.ends_game)
    found = []
    for measure in _AT_THE_END if ends else _MEASURES.get(table.ask, ()):
        one, other = _OWN[measure](a), _OWN[measure](b)
        if one is not None and other is not None:
            found.append(Difference(measure, one, other))
    if not ends:
        found += sorted(_for_rivals(a, b), key=_weight)[-1:]
    return [difference for difference in found if difference.first != difference.second]


def _for_rivals(a: Upshot, b: Upshot) -> Iterator[Difference]:
    table = a.table
    for rival in set(table.order) - {table.seat}:
        if table.ask is Ask.BUILD:
            one, other = a.room(rival), b.room(rival)
            if one is not None and other is not None:
                yield Difference(_M.RIVAL_ROOM, one, other, rival)
        elif table.ask is Ask.BUY and rival in table.waiting:
            powers, bills = zip(
                *(max(fuel_bills(u.after, rival).items()) for u in (a, b)), strict=True
            )
            if powers[0] != powers[1]:
                yield Difference(_M.RIVAL_FUELLED, powers[0], powers[1], rival)
            else:
                yield Difference(_M.RIVAL_BILL, bills[0], bills[1], rival)


def _weight(difference: Difference) -> tuple[bool, int]:
    return difference.measure is _M.RIVAL_FUELLED, abs(difference.first - difference.second)
