"""What the panels are given: the public position, and the marks of a half-made decision."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from powergrid.advice.basket import Basket
from powergrid.host.views import SeatView
from powergrid.rules import NO_FUEL, Ask, Fuel, Fuels, Offer
from powergrid.ui.pieces.tokens import named
from powergrid.user.settings import Settings
from powergrid.wording.names import as_shown
from powergrid.wording.phrases import Span


@dataclass(frozen=True)
class Marks:
    """What is drafted, and what a click on the markets and the board does."""

    plant: int | None = None
    fuel: Fuels = NO_FUEL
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
    #: Called with a fuel, and how many of its cheapest tokens are wanted.
    pick_fuel: Callable[[Fuel, int], object] | None = None
    pick_city: Callable[[str], object] | None = None


class View:
    """A seat's view, in the player's language and with the helps that they have chosen."""

    def __init__(self, seen: SeatView, settings: Settings) -> None:
        self.table, self.money = seen.table, seen.money
        self.opening, self.entries = seen.opening, seen.entries
        self.players = as_shown(seen.players)
        self.helps = settings.helps
        self.reasons = settings.show_reasons and None not in seen.money

    @cached_property
    def who(self) -> tuple[Span, ...]:
        return tuple(map(named, self.players))

    @property
    def acting(self) -> int | None:
        return None if self.table.over else self.table.seat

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
