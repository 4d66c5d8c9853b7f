"""Why one plant, or none, is better than another."""

from collections.abc import Iterator

from powergrid.bots.reasons.kinds import Reason, Why
from powergrid.bots.reasons.upshot import Upshot, plants_with
from powergrid.rules import Ask
from powergrid.rules.phases.auction import must_buy, plants_to_offer

#: A smaller saving on a run's fuel is no reason to buy a plant.
_LEAST_SAVING = 2
#: Capacity for so many more cities than it owns will do for a round.
_SPARE = 2


def for_auction(mine: Upshot, other: Upshot, plan: bool) -> Iterator[Reason]:
    if mine.plant == other.plant:
        return
    if None in (mine.plant, other.plant) and must_buy(mine.table, mine.seat):
        # Whoever drops out now buys another plant, so nothing follows from having none.
        yield from _as_good_on_sale(mine, other)
        return
    if mine.yields > other.yields:
        yield Reason(Why.MINE_EARNS, mine.yields, other.yields)
    if mine.capacity > other.capacity:
        yield Reason(Why.MORE_CAPACITY, mine.capacity, other.capacity)
    if mine.plant is None:
        yield from _for_no_plant(mine, other, plan)
        return
    if other.plant and _as_good(mine, other) and mine.paid < other.paid:
        yield Reason(Why.SAME_FOR_LESS, mine.paid, other.paid)
    if _runs_cheaper(mine, other):
        yield Reason(Why.CHEAPER_TO_RUN, mine.running_cost, other.running_cost)
    if auction := mine.table.auction:
        table, rival = mine.table, auction.bidders[-1]
        raised = table.rules.cards.needs[plants_with(table, rival, auction.plant)].powers
        if raised > table.capacity(rival):
            yield Reason(Why.DENIES_PLANT, table.capacity(rival), raised, about=rival)
    if mine.money > other.money:
        yield from _for_money(mine, other, plan)


def for_scrap(mine: Upshot, other: Upshot, _plan: bool) -> Iterator[Reason]:
    if mine.capacity > other.capacity:
        yield Reason(Why.MORE_CAPACITY, mine.capacity, other.capacity)
    if mine.running_cost < other.running_cost:
        yield Reason(Why.CHEAPER_TO_RUN, mine.running_cost, other.running_cost)
    if mine.spent_worth < other.spent_worth:
        yield Reason(Why.SAVES_FUEL, mine.spent_worth, other.spent_worth)


def _for_no_plant(mine: Upshot, other: Upshot, plan: bool) -> Iterator[Reason]:
    if _as_good(mine, other) and not _runs_cheaper(other, mine):
        yield Reason(Why.NO_GAIN, mine.capacity, other.capacity)
    if mine.table.ask is Ask.BID and other.plant:
        yield from _as_good_on_sale(mine, other)
    elif mine.capacity >= mine.cities + _SPARE and not (
        plan and mine.within_reach != other.within_reach
    ):
        yield Reason(Why.SPARE_CAPACITY, mine.capacity, mine.cities)
    yield from _for_money(mine, other, plan)


def _as_good_on_sale(mine: Upshot, other: Upshot) -> Iterator[Reason]:
    table, cards = mine.table, mine.table.rules.cards
    if other.plant and (powers := cards[other.plant].powers):
        for plant in sorted(plants_to_offer(table, mine.seat), key=lambda p: -cards[p].powers):
            least = table.minimum_bid(plant)
            if plant != other.plant and (cards[plant].powers, other.paid) > (powers, least):
                yield Reason(Why.AS_GOOD_ON_SALE, plant, least)


def _for_money(mine: Upshot, other: Upshot, plan: bool) -> Iterator[Reason]:
    if plan and mine.within_reach > other.within_reach:
        yield Reason(Why.MORE_POWERED, mine.within_reach, other.within_reach)
    if mine.plant is None and other.capacity > mine.capacity:
        yield Reason(Why.TOO_DEAR, other.paid, other.capacity - mine.capacity)
    yield Reason(Why.KEEPS_MONEY, mine.money, other.money)


def _as_good(mine: Upshot, other: Upshot) -> bool:
    return mine.capacity >= other.capacity and mine.yields >= other.yields


def _runs_cheaper(mine: Upshot, other: Upshot) -> bool:
    return mine.running_cost + _LEAST_SAVING <= other.running_cost
