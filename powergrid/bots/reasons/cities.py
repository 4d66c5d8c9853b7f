"""Why these cities, or none, are better than those."""

from collections.abc import Iterator

from powergrid.bots.reasons.kinds import Reason, Why
from powergrid.bots.reasons.upshot import Upshot
from powergrid.rules.steps import step2_is_due

#: A smaller difference in the price of the next cities is not worth a word.
_LEAST_ROOM = 3


def for_building(mine: Upshot, other: Upshot, plan: bool) -> Iterator[Reason]:
    if mine.ends_game or other.ends_game:
        yield from _at_the_end(mine, other)
        return
    if mine.income > other.income:
        yield Reason(Why.EARNS_MORE, mine.income, other.income)
    starts, other_starts = step2_is_due(mine.after), step2_is_due(other.after)
    if starts != other_starts:
        yield Reason(Why.START_STEP_2 if starts else Why.HOLD_OFF_STEP_2)
    saved = other.paid - mine.paid
    if mine.cities < other.cities:
        if mine.powered == other.powered and saved > 0:
            yield Reason(Why.WOULD_STAY_DARK, saved)
        if mine.turn < other.turn:
            yield Reason(Why.BUILDS_EARLIER, mine.turn, other.turn)
    elif plan:
        # What a better place on the board brings must outweigh the saving, or half of the outlay.
        least = max(_LEAST_ROOM, saved + 1, -saved // 2 if mine.cities == other.cities else 0)
        places = sorted(_places(mine, other), key=lambda gain: -gain[0])
        yield from (reason for gain, reason in places if gain >= least)
    if saved > 0 and mine.cities == other.cities:
        yield Reason(Why.SAME_FOR_LESS, mine.paid, other.paid)
    elif saved > 0:
        yield Reason(Why.KEEPS_MONEY, mine.money, other.money)


def _at_the_end(mine: Upshot, other: Upshot) -> Iterator[Reason]:
    if not other.ends_game:
        yield Reason(Why.END_GAME, mine.powered)
    elif not mine.ends_game:
        yield Reason(Why.HOLD_OFF_END, other.powered)
    elif mine.powered > other.powered:
        yield Reason(Why.LAST_BUILD, mine.powered, other.powered)
    elif mine.powered == other.powered and mine.money > other.money:
        yield Reason(Why.KEEP_FOR_TIE, mine.money, other.money)


def _places(mine: Upshot, other: Upshot) -> Iterator[tuple[int, Reason]]:
    """How the next cities get cheaper for it or dearer for a rival, each with the difference."""
    for seat in range(mine.table.players):
        price, price_else = mine.room(seat), other.room(seat)
        if price is None or price_else is None:
            continue
        if seat == mine.seat:
            yield price_else - price, Reason(Why.ROOM_TO_GROW, price, price_else)
        else:
            yield price - price_else, Reason(Why.HEMS_RIVAL_IN, price, price_else, about=seat)
