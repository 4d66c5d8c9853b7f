"""The points at which a rule may step in, where changing a table is not enough."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from powergrid.rules.events import Event
from powergrid.rules.fuel import Fuels
from powergrid.rules.game import Game
from powergrid.rules.markets import PriceList
from powergrid.rules.refusals import Refusal
from powergrid.rules.table import Table

Log: TypeAlias = list[Event] | None


@dataclass(slots=True)
class Hooks:
    """Each is a list, nearly always empty. Those that get only a table also serve previews."""

    #: A plant has been turned up and put on show.
    turned_up: list[Callable[[Game, int], None]] = field(default_factory=list)
    #: After a draw: take off whatever may not stay on show.
    tidy_market: list[Callable[[Game], None]] = field(default_factory=list)
    #: From how many plants are for sale to how many are with this rule.
    for_sale: list[Callable[[Table, int], int]] = field(default_factory=list)
    #: Why a seat may neither offer a plant nor bid on it.
    may_bid: list[Callable[[Table, int, int], Refusal | None]] = field(default_factory=list)
    #: A seat has bought this plant, which is not yet replaced.
    after_sale: list[Callable[[Game, int], None]] = field(default_factory=list)
    #: A seat is done with the auction phase, and has bought a plant or not.
    after_auction_turn: list[Callable[[Game, bool], None]] = field(default_factory=list)
    #: The highest plant has gone under the pile. Gives how many plants it removed besides.
    gone_under: list[Callable[[Game], int]] = field(default_factory=list)
    #: From a seat, a market and its prices to the prices with this rule.
    prices: list[Callable[[Table, int, int, PriceList], PriceList]] = field(default_factory=list)
    refill_due: list[Callable[[Table, Fuels], Fuels]] = field(default_factory=list)
    after_purchase: list[Callable[[Game], None]] = field(default_factory=list)
    #: A seat's houses have been put in these cities.
    after_houses: list[Callable[[Table, Sequence[str], Log], None]] = field(default_factory=list)
    after_building_turn: list[Callable[[Game], None]] = field(default_factory=list)
    #: From a seat and its payout to what it earns with this rule.
    income: list[Callable[[Table, int, int], int]] = field(default_factory=list)
    #: After the last building phase, before the ranking.
    last_accounts: list[Callable[[Table, Log], None]] = field(default_factory=list)
