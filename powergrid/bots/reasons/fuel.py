"""Why it is better to buy or burn this fuel than that."""

from collections.abc import Iterator

from powergrid.bots.reasons.kinds import Reason, Why
from powergrid.bots.reasons.upshot import Upshot, fuel_bills
from powergrid.rules import FUELS, Fuels, Table
from powergrid.rules.markets import refill_due
from powergrid.rules.steps import coming_step

#: A player seldom builds more cities in a round than so many.
_ROUND_OF_CITIES = 3
#: A smaller rise in a rival's bill is not worth a word.
_LEAST_RISE = 3


def for_purchase(mine: Upshot, other: Upshot, plan: bool) -> Iterator[Reason]:
    table = mine.table
    if mine.fuelled > other.fuelled and _has_use_for_more(mine, other, plan):
        yield Reason(Why.MORE_FUELLED, mine.fuelled, other.fuelled)
    if table.rules.token_turns and mine.missing_tokens < other.missing_tokens:
        yield Reason(Why.TOWARDS_A_RUN, mine.missing_tokens, other.missing_tokens)
    dearer = mine.paid >= other.paid
    denials = sorted(_denials(mine, other), key=_size, reverse=True) if dearer or plan else []
    yield from (reason for reason in denials if reason.why is Why.LEAVE_RIVAL_SHORT)
    if dearer:
        yield from _stocks(mine, other, plan)
        yield from (reason for reason in denials if 2 * _size(reason) >= mine.paid - other.paid)
        return
    if plan and mine.within_reach > other.within_reach:
        yield Reason(Why.MORE_POWERED, mine.within_reach, other.within_reach)
    if mine.fuelled >= other.fuelled and mine.paid:
        yield Reason(Why.SAME_FOR_LESS, mine.paid, other.paid)
    if mine.fuelled >= mine.cities > 0 and not (plan and mine.within_reach < other.within_reach):
        yield Reason(Why.ENOUGH_FUEL, mine.fuelled, other.paid - mine.paid)
    yield Reason(Why.KEEPS_MONEY, mine.money, other.money)


def for_firing(mine: Upshot, other: Upshot, _plan: bool) -> Iterator[Reason]:
    if mine.income > other.income:
        yield Reason(Why.EARNS_MORE, mine.income, other.income)
    if mine.spent_worth < other.spent_worth:
        yield Reason(Why.SAVES_FUEL, mine.spent_worth, other.spent_worth)


def _has_use_for_more(mine: Upshot, other: Upshot, plan: bool) -> bool:
    if other.fuelled < mine.cities:
        return True
    if plan:
        return mine.within_reach > other.within_reach
    return mine.money >= (other.fuelled + 1 - mine.cities) * mine.table.rules.house_prices[0]


def _size(reason: Reason) -> int:
    return abs(reason.n - reason.other)


def _denials(mine: Upshot, other: Upshot) -> Iterator[Reason]:
    """Nobody's money comes into them, as it may be hidden."""
    if mine.after.stocks == other.after.stocks:
        return
    for rival in mine.table.waiting[1:]:
        (power, bill), (power_else, bill_else) = (
            max(fuel_bills(upshot.after, rival).items()) for upshot in (mine, other)
        )
        if power < min(power_else, len(mine.table.cities[rival]) + _ROUND_OF_CITIES):
            yield Reason(Why.LEAVE_RIVAL_SHORT, power, power_else, about=rival)
        elif power == power_else and bill >= bill_else + _LEAST_RISE:
            yield Reason(Why.DEARER_FUEL, bill, bill_else, about=rival)


def _stocks(mine: Upshot, other: Upshot, plan: bool) -> Iterator[Reason]:
    """For each fuel that it lays in for a later round, while that fuel grows scarcer."""
    table, seat = mine.table, mine.seat
    if table.most_cities + _ROUND_OF_CITIES >= table.rules.end_cities:
        return
    held, held_else = mine.after.fuel[seat], other.after.fuel[seat]
    for fuel in FUELS if sum(held) > sum(held_else) else ():
        if held[fuel] > held_else[fuel]:
            burnt, refill = _burnt(table, fuel), _refill(table, fuel)
            less = table.rules.cards.most_power(table.plants[seat], held.minus(Fuels.of(fuel)))
            if burnt > refill and less >= (mine.within_reach if plan else mine.capacity):
                yield Reason(Why.STOCK_UP, burnt, refill, about=fuel)


def _burnt(table: Table, fuel: int) -> int:
    """By the plants that can burn nothing else."""
    owned = [*table.plants, table.trust.plants if table.trust else ()]
    return sum(table.rules.cards.needs[plants][fuel] for plants in owned)


def _refill(table: Table, fuel: int) -> int:
    step = coming_step(table)
    return sum(refill_due(table, step, market)[fuel] for market in range(len(table.stocks)))
