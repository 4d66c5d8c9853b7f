"""A position, as far as the players can see it."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from powergrid.rules.board import Area
from powergrid.rules.fuel import ALL_FUEL, MARKET_VALUE, Fuels
from powergrid.rules.plants import PLANTS
from powergrid.rules.ruleset import CURRENT_MARKET, Rules
from powergrid.rules.stores import appetite


class Phase(StrEnum):
    """The phases in which players act. Setting the order needs no decision."""

    AUCTION = "auction"
    FUEL = "fuel"
    BUILDING = "building"
    BUREAUCRACY = "bureaucracy"
    OVER = "over"


class Ask(StrEnum):
    """The decision that the rules wait for."""

    AUCTION = "auction"
    BID = "bid"
    SCRAP = "scrap"
    BUY = "buy"
    BUILD = "build"
    POWER = "power"
    NOTHING = "nothing"


_PHASE_OF = {
    Ask.AUCTION: Phase.AUCTION,
    Ask.BID: Phase.AUCTION,
    Ask.SCRAP: Phase.AUCTION,
    Ask.BUY: Phase.FUEL,
    Ask.BUILD: Phase.BUILDING,
    Ask.POWER: Phase.BUREAUCRACY,
    Ask.NOTHING: Phase.OVER,
}
_COAL_VALUE, _OIL_VALUE, _GARBAGE_VALUE, _URANIUM_VALUE = MARKET_VALUE


class Bidding(Struct, frozen=True):
    """An auction under way. The first bidder acts next; the last holds the bid."""

    plant: int
    bid: int
    bidders: tuple[int, ...]


class Table(Struct, kw_only=True):
    """Everything an attentive player knows. Only `Game.apply` changes it.

    The lists are by seat, and their items are never changed in place, so a copy is shallow.
    """

    area: Area
    rules: Rules
    #: The number of actions taken so far.
    moves: int = 0
    round: int = 1
    step: int = 1
    ask: Ask = Ask.AUCTION
    order: tuple[int, ...]
    #: The seats yet to finish this phase, in the order they act.
    waiting: tuple[int, ...] = ()
    #: Stays set while its winner scraps.
    auction: Bidding | None = None
    #: The seats that bought a plant this round.
    bought: tuple[int, ...] = ()

    money: list[int]
    #: Ascending.
    plants: list[tuple[int, ...]]
    fuel: list[Fuels]
    #: Names, in the order built.
    cities: list[tuple[str, ...]]
    #: What the links to each numbered city cost from a seat's network; empty before it has one.
    reach: list[tuple[int, ...]]
    #: By numbered city, the seats that have built there.
    houses: tuple[tuple[int, ...], ...]

    #: Every plant on show, ascending.
    market: tuple[int, ...]
    fuel_market: Fuels
    #: Cards in the pile, the Step 3 card included.
    pile: int
    #: Plants seen to leave the game.
    gone: tuple[int, ...] = ()
    #: Plants seen to go under the pile and still in it, first in first.
    under: tuple[int, ...] = ()
    #: The Step 3 card has been drawn. Until `step` is 3, that step is about to begin.
    step3_drawn: bool = False
    #: The plant that may be bid on from 1.
    discount: int | None = None
    #: The back of the top card, in editions where it tells anything.
    top: Literal["low", "high"] | None = None
    uranium_stopped: bool = False

    def copy(self) -> "Table":
        twin = replace(self)
        twin.money = self.money[:]
        twin.plants = self.plants[:]
        twin.fuel = self.fuel[:]
        twin.cities = self.cities[:]
        twin.reach = self.reach[:]
        return twin

    @property
    def players(self) -> int:
        return len(self.order)

    @property
    def phase(self) -> Phase:
        return _PHASE_OF[self.ask]

    @property
    def over(self) -> bool:
        return not self.waiting and self.auction is None

    @property
    def seat(self) -> int:
        """Who is to act. Once the game is over, the first in turn order."""
        if self.auction is not None:
            return self.auction.bidders[0]
        return (self.waiting or self.order)[0]

    @property
    def offer(self) -> tuple[int, ...]:
        """The plants for sale."""
        return self.market if self.step == 3 else self.market[:CURRENT_MARKET]

    @property
    def most_cities(self) -> int:
        """The leader's city count."""
        most = 0
        for cities in self.cities:  # twice as fast as max(), and asked all the time
            if len(cities) > most:
                most = len(cities)
        return most

    @property
    def supply(self) -> Fuels:
        """The fuel that is neither on the market nor on a plant."""
        coal, oil, garbage, uranium = ALL_FUEL
        for a, b, c, d in (self.fuel_market, *self.fuel):
            coal, oil, garbage, uranium = coal - a, oil - b, garbage - c, uranium - d
        return Fuels(coal, oil, garbage, uranium)

    @property
    def unseen(self) -> list[int]:
        """The plants that nobody has seen: in the pile, or removed at set-up."""
        seen = set(self.market).union(self.gone, self.under, *self.plants)
        return [plant for plant in PLANTS if plant not in seen]

    def capacity(self, seat: int) -> int:
        """The cities that a seat's plants could power, given the fuel."""
        return appetite(self.plants[seat]).powers

    def minimum_bid(self, plant: int) -> int:
        """The least that an auction for this plant can open at."""
        return 1 if plant == self.discount else plant

    def fuel_for_sale(self) -> Fuels:
        """The market, and the supply's coal where the board has a coal store."""
        if self.rules.coal_store is None:
            return self.fuel_market
        return self.fuel_market.plus(Fuels(coal=self.supply.coal))

    def fuel_price(self, fuel: tuple[int, int, int, int]) -> int:
        """What these tokens cost now, cheapest first. They must be for sale."""
        coal_left, oil_left, garbage_left, uranium_left = self.fuel_market
        coal, oil, garbage, uranium = fuel
        price = (
            _OIL_VALUE[oil_left]
            - _OIL_VALUE[oil_left - oil]
            + _GARBAGE_VALUE[garbage_left]
            - _GARBAGE_VALUE[garbage_left - garbage]
            + _URANIUM_VALUE[uranium_left]
            - _URANIUM_VALUE[uranium_left - uranium]
            + _COAL_VALUE[coal_left]
        )
        if coal <= coal_left:
            return price - _COAL_VALUE[coal_left - coal]
        return price + (coal - coal_left) * (self.rules.coal_store or 0)

    def next_refill(self) -> Fuels:
        """What the market would gain if it were refilled now."""
        wanted = self.rules.refill[self.step - 1]
        coal, oil, garbage, uranium = map(min, wanted, self.supply)
        return Fuels(coal, oil, garbage, 0 if self.uranium_stopped else uranium)
