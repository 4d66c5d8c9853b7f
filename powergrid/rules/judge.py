"""The one judge of what is legal: `Game.apply`, the bots and every greyed-out button ask it."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from powergrid.rules import refusals as no
from powergrid.rules.actions import Action, Bid, Build, Buy, Offer, Pass, Place, Power, Scrap
from powergrid.rules.game import Game, out_of_place
from powergrid.rules.phases import auction, building, bureaucracy, buying, placing
from powergrid.rules.table import Ask, Table


class Handler(Struct, frozen=True):
    check: Callable[[Table, Any], no.Refusal | None]
    carry_out: Callable[[Game, Any], None]


#: By decision, the kinds of action that answer it.
ANSWERS: dict[Ask, dict[type, Handler]] = {
    Ask.AUCTION: {
        Offer: Handler(auction.check_offer, auction.offer),
        Pass: Handler(auction.check_decline, auction.decline),
    },
    Ask.BID: {
        Bid: Handler(auction.check_bid, auction.bid),
        Pass: Handler(auction.check_drop_out, auction.drop_out),
    },
    Ask.SCRAP: {Scrap: Handler(auction.check_scrap, auction.scrap)},
    Ask.BUY: {Buy: Handler(buying.check_buy, buying.buy)},
    Ask.BUILD: {Build: Handler(building.check_build, building.build)},
    Ask.POWER: {Power: Handler(bureaucracy.check_power, bureaucracy.power)},
    Ask.PLACE: {Place: Handler(placing.check_place, placing.place)},
    Ask.NOTHING: {},
}


def check(table: Table, action: Action) -> no.Refusal | None:
    """Why the seat to act may not do this, or None if it may."""
    rule = ANSWERS[table.ask].get(type(action))
    return out_of_place(table) if rule is None else rule.check(table, action)


def must_pass(table: Table) -> bool:
    """Whether the seat to act is in the auction phase, and can afford or may have nothing."""
    seat = table.seat
    if table.ask is Ask.BID and table.auction is not None:
        return auction.check_bid(table, Bid(table.auction.bid + 1)) is not None
    return table.ask is Ask.AUCTION and not auction.plants_to_offer(table, seat)
