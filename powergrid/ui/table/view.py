"""What the panels are given: the public position, and the marks of a half-made decision."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from msgspec.structs import replace

from powergrid.advice.basket import Basket
from powergrid.history.timeline import Entry
from powergrid.host.views import SeatView
from powergrid.rules import NO_FUEL, Ask, Buy, Fuel, Fuels, Offer, Table
from powergrid.rules.events import FuelBought
from powergrid.ui.pieces.tokens import named
from powergrid.user.settings import Settings
from powergrid.wording.names import as_shown
from powergrid.wording.phrases import Span


@dataclass(frozen=True)
class Marks:
    """What is drafted, and what a click on the markets and the board does."""

    plant: int | None = None
    fuel: Fuels = NO_FUEL
    #: The fuel market that it comes from.
    market: int = 0
    #: Whose prices and routes the board shows, with the cities picked.
    basket: Basket | None = None
    #: Show every city's price, and not only the one pointed at.
    priced: bool = False
    #: The money for cities, if it may be shown.
    purse: int | None = None
    #: The basket is that of this rival, and not the viewer's own.
    as_rival: int | None = None
    #: Where the Trust's next house is to go.
    trust_city: str | None = None
    pick_plant: Callable[[int], object] | None = None
    #: Called with a fuel, how many of its cheapest tokens are wanted, and their market.
    pick_fuel: Callable[[Fuel, int, int], object] | None = None
    pick_market: Callable[[int], object] | None = None
    pick_city: Callable[[str], object] | None = None

    def seat(self, table: Table) -> int:
        """Whose permits and rebates the markets show."""
        return table.seat if self.basket is None else self.basket.seat


class View:
    """A seat's view, in the player's language and with the helps that they have chosen."""

    def __init__(self, seen: SeatView, settings: Settings) -> None:
        self.table, self.money = seen.table, seen.money
        self.opening, self.entries = seen.opening, seen.entries
        self.players = as_shown(seen.players)
        self.helps = settings.helps
        self.auto_firing = settings.auto_firing
        self.reasons = settings.show_reasons and None not in seen.money

    @cached_property
    def who(self) -> tuple[Span, ...]:
        return tuple(map(named, self.players))

    @property
    def acting(self) -> int | None:
        """Whose panel is lit: not a bot's for each single token, which would only flicker."""
        table = self.table
        fleeting = table.rules.token_turns and table.ask is Ask.BUY and self.players[table.seat].bot
        return None if table.over or fleeting else table.seat

    @cached_property
    def story(self) -> Sequence[Entry]:
        """The moves as they are told: a seat's single tokens of one phase make one purchase."""
        return _tokens_joined(self.entries) if self.table.rules.token_turns else self.entries

    @cached_property
    def bids(self) -> dict[int, int]:
        """By seat, its last bid in the auction under way."""
        bids: dict[int, int] = {}
        for entry in reversed(self.entries if self.table.ask is Ask.BID else ()):
            if (bid := getattr(entry.action, "bid", None)) is not None:
                bids.setdefault(entry.seat, bid)
            if isinstance(entry.action, Offer):
                break
        return bids


def _tokens_joined(entries: Sequence[Entry]) -> list[Entry]:
    told: list[Entry] = []
    for buying, run in groupby(entries, lambda entry: isinstance(entry.action, Buy)):
        if not buying:
            told += run
            continue
        totals: dict[tuple[int, str], tuple[Entry, FuelBought]] = {}
        for entry in run:
            bought, *sequel = entry.events
            assert isinstance(bought, FuelBought)
            if not any(bought.fuel) and any(seat == entry.seat for seat, _market in totals):
                continue
            key = entry.seat, bought.market
            first, so_far = totals.get(key, (entry, replace(bought, fuel=NO_FUEL, price=0)))
            fuel, price = so_far.fuel.plus(bought.fuel), so_far.price + bought.price
            totals[key] = first, replace(so_far, fuel=fuel, price=price)
        for first, total in totals.values():
            reason = first.reason if sum(total.fuel) <= 1 else None  # it was one token's
            told.append(replace(first, events=(total,), reason=reason))
        told[-1] = replace(told[-1], events=(*told[-1].events, *sequel))
    return told
