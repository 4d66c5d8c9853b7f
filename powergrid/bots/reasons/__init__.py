"""What makes a move better than the next best, as data.

A reason is a difference between the positions that the two moves leave. It tells only what anyone
at the table could work out, and where no such difference favours the move, there is none.
"""

from msgspec.structs import replace

from powergrid.bots.reasons import cities, fuel, plants
from powergrid.bots.reasons.kinds import Reason, Why
from powergrid.bots.reasons.upshot import Upshot
from powergrid.planning import as_purchase, best_firing, cheapest_scrap, fuel_to_run_once
from powergrid.rules import (
    Action,
    Ask,
    Bid,
    Build,
    Buy,
    Offer,
    Pass,
    Power,
    Scrap,
    Table,
    check,
    must_pass,
)
from powergrid.rules.phases.auction import must_buy, plants_to_offer, scrappable, why_barred
from powergrid.rules.phases.buying import market_number
from powergrid.rules.sites import next_house_prices, second_starts

__all__ = ["Reason", "Why", "advantage", "reason_for"]

#: Each gives what speaks for the first move, the weightiest first.
_ADVANTAGES = {
    Ask.AUCTION: plants.for_auction,
    Ask.BID: plants.for_auction,
    Ask.SCRAP: plants.for_scrap,
    Ask.BUY: fuel.for_purchase,
    Ask.BUILD: cities.for_building,
    Ask.POWER: fuel.for_firing,
}


def reason_for(table: Table, action: Action, next_best: Action | None = None) -> Reason | None:
    """Why the seat to act makes this legal move, and not `next_best` or else the obvious other."""
    if why := _no_choice(table, action):
        return Reason(why)
    if next_best is not None and not _same_plant(action, next_best):
        return advantage(table, action, next_best)
    obvious = _obvious_other(table, action)
    return None if obvious is None else advantage(table, action, obvious, plan=False)


def advantage(table: Table, move: Action, other: Action, plan: bool = True) -> Reason | None:
    """What speaks most for one legal move against another.

    Without `plan` no cities are planned, which takes longer than a simple bot does to move.
    """
    if table.ask not in _ADVANTAGES or move == other:
        return None
    reason = next(_ADVANTAGES[table.ask](Upshot(table, move), Upshot(table, other), plan), None)
    return reason and replace(reason, than=other)


def _no_choice(table: Table, action: Action) -> Why | None:
    seat = table.seat
    if isinstance(action, Pass) and must_pass(table):
        lots = (table.auction.plant,) if table.auction else table.offer
        barred = all(why_barred(table, seat, plant) for plant in lots)
        return Why.NO_PERMIT if barred else Why.NO_MONEY_TO_BID
    if action == Build():
        prices = [*next_house_prices(table, seat), *second_starts(table, seat).values()]
        return Why.NO_CITY_IN_REACH if min(prices) > table.money[seat] else None
    return None


def _same_plant(action: Action, other: Action) -> bool:
    if isinstance(action, Offer) and isinstance(other, Offer):
        return action.plant == other.plant
    return isinstance(action, Bid) and isinstance(other, Bid)


def _obvious_other(table: Table, action: Action) -> Action | None:
    """The legal move that an onlooker would ask about."""
    seat, cards, auction = table.seat, table.rules.cards, table.auction
    other: Action | None = None
    if isinstance(action, Offer | Bid) and (auction or not must_buy(table, seat)):
        other = Pass()
    elif isinstance(action, Pass) and auction:
        other = Bid(auction.bid + 1)
    elif isinstance(action, Offer | Pass):
        rest = [p for p in plants_to_offer(table, seat) if p != getattr(action, "plant", None)]
        plant = max(rest, key=lambda p: cards[p].powers, default=None)
        other = None if plant is None else Offer(plant, table.minimum_bid(plant))
    elif isinstance(action, Scrap) and auction:
        rest = [plant for plant in scrappable(table, seat, auction.plant) if plant != action.plant]
        plant = min(rest, key=lambda p: cards[p].powers, default=None)
        other = None if plant is None else cheapest_scrap(table, seat, plant)
    elif isinstance(action, Buy):
        market = market_number(table, action.market) or 0
        once = as_purchase(table, fuel_to_run_once(table, seat, market), market)
        stocks_up = sum(action.fuel) > sum(once.fuel)
        other = once if stocks_up or not any(action.fuel) else Buy()
    elif isinstance(action, Build):
        prices = next_house_prices(table, seat)
        other = Build(() if action.cities else (table.area.names[prices.index(min(prices))],))
    elif isinstance(action, Power):
        other = best_firing(table, seat)
    return None if other is None or check(table, other) else other
