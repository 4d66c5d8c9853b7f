"""A position, as far as the players can see it."""

from collections.abc import Callable
from enum import StrEnum
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

from powergrid.rules.area import Area
from powergrid.rules.fuel import NO_FUEL, Fuels
from powergrid.rules.markets import fuel_worth

if TYPE_CHECKING:
    from powergrid.rules.ruleset import Rules

#: Stands for the Trust among the owners of a city's houses. No seat has this number.
TRUST = 6


class Phase(StrEnum):
    """The phases in which players act. Setting the order needs no decision."""

    SET_UP = "set-up"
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
    PLACE = "place"
    NOTHING = "nothing"


_PHASE_OF = {
    Ask.AUCTION: Phase.AUCTION,
    Ask.BID: Phase.AUCTION,
    Ask.SCRAP: Phase.AUCTION,
    Ask.BUY: Phase.FUEL,
    Ask.BUILD: Phase.BUILDING,
    Ask.POWER: Phase.BUREAUCRACY,
    Ask.PLACE: Phase.SET_UP,
    Ask.NOTHING: Phase.OVER,
}


class Bidding(Struct, frozen=True):
    """An auction under way. The first bidder acts next; the last holds the bid."""

    plant: int
    bid: int
    bidders: tuple[int, ...]


class Company(Struct, frozen=True):
    """The Trust: it owns plants, fuel and houses, but is no seat."""

    #: Those that it has yet to place.
    houses: int
    plants: tuple[int, ...] = ()
    fuel: Fuels = NO_FUEL


class Notes(Struct, frozen=True):
    """The numbers that special rules keep from move to move, each under a name of its own."""

    entries: tuple[tuple[str, int], ...] = ()

    def get(self, name: str, default: int = 0) -> int:
        for key, value in self.entries:
            if key == name:
                return value
        return default

    def having(self, name: str, value: int) -> "Notes":
        return Notes(tuple(sorted({**dict(self.entries), name: value}.items())))


class Table(Struct, kw_only=True):
    """Everything an attentive player knows. Only `Game.apply` changes it.

    The lists are by seat, and their items are never changed in place, so a copy is shallow.
    """

    area: Area
    rules: "Rules"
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
    #: By numbered city, who has built there: seats, and `TRUST`.
    houses: tuple[tuple[int, ...], ...]

    #: The houses that the seats have built this round.
    built: int = 0
    #: The seats that have begun their second network.
    second_networks: tuple[int, ...] = ()
    #: Every plant on show, ascending.
    market: tuple[int, ...]
    #: The tokens on the first fuel market, and on any others.
    fuel_market: Fuels
    other_markets: tuple[Fuels, ...] = ()
    #: Cards in the pile, the Step 3 card included.
    pile: int
    #: Plants seen to leave the game.
    gone: tuple[int, ...] = ()
    #: Plants seen to go under the pile and still in it, first in first.
    under: tuple[int, ...] = ()
    #: Plants known to be in the pile above the Step 3 card.
    above: tuple[int, ...] = ()
    #: The Step 3 card has been drawn for Step 2, and is on show until the auction phase ends.
    step2_card_on_show: bool = False
    #: A card has set off Step 2. Until `step` is 2, that step is about to begin.
    step2_due: bool = False
    #: The Step 3 card has been drawn. Until `step` is 3, that step is about to begin.
    step3_drawn: bool = False
    #: The plant that may be bid on from 1.
    discount: int | None = None
    #: The back of the top card, in editions where it tells anything.
    top: Literal["low", "high"] | None = None
    trust: Company | None = None
    notes: Notes = Notes()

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
        count = self.rules.for_sale[self.step - 1]
        for hook in self.rules.hooks.for_sale:
            count = hook(self, count)
        return self.market[:count]

    @property
    def most_cities(self) -> int:
        """The leader's city count."""
        most = 0
        for cities in self.cities:  # twice as fast as max(), and asked all the time
            if len(cities) > most:
                most = len(cities)
        return most

    @property
    def stocks(self) -> tuple[Fuels, ...]:
        """By market, its tokens."""
        return (self.fuel_market, *self.other_markets)

    @property
    def supply(self) -> Fuels:
        """The fuel that is neither on a market nor on a plant."""
        coal, oil, garbage, uranium = self.rules.tokens
        for a, b, c, d in self._holdings():
            coal, oil, garbage, uranium = coal - a, oil - b, garbage - c, uranium - d
        return tuple.__new__(Fuels, (coal, oil, garbage, uranium))

    def supply_of(self, fuel: int) -> int:
        left = self.rules.tokens[fuel]
        for tokens in self._holdings():
            left -= tokens[fuel]
        return left

    def _holdings(self) -> tuple[Fuels, ...]:
        held = (self.fuel_market, *self.other_markets, *self.fuel)
        return held if self.trust is None else (*held, self.trust.fuel)

    @property
    def unseen(self) -> list[int]:
        """The plants that nobody has seen: in the pile, or removed at set-up."""
        trust = () if self.trust is None else self.trust.plants
        seen = set(self.market).union(self.gone, self.under, self.above, trust, *self.plants)
        return [plant for plant in self.rules.deck.dealt if plant not in seen]

    @property
    def step3_card_in_pile(self) -> bool:
        return self.rules.last_step == 3 and not (self.step3_drawn or self.step2_card_on_show)

    @property
    def uranium_stopped(self) -> bool:
        """Whether the plant has been bought after which uranium is never refilled."""
        return bool(self.notes.get("uranium_stopped"))

    def capacity(self, seat: int) -> int:
        """The cities that a seat's plants could power, given the fuel."""
        return self.rules.cards.needs[self.plants[seat]].powers

    def fuelled(self, seat: int) -> int:
        """The cities that they could power with the fuel that it holds."""
        return self.rules.cards.most_power(self.plants[seat], self.fuel[seat])

    def minimum_bid(self, plant: int) -> int:
        """The least that an auction for this plant can open at."""
        return 1 if plant == self.discount else plant

    def fuel_price(self, fuel: tuple[int, int, int, int]) -> int:
        """What these tokens cost the seat to act on the first market, cheapest first."""
        return fuel_worth(self, self.seat, fuel)


def all_fields_but(*ignored: str) -> Callable[[Table], tuple[Any, ...]]:
    """Makes a cache's key. It names what does not matter, so that new state is never forgotten.

    The lists change in place, so it must leave them out, and the caller adds copies of them.
    """
    lists = "money", "plants", "fuel", "cities", "reach"
    fields = enumerate(Table.__struct_fields__)
    pick = itemgetter(*(at for at, name in fields if name not in (*ignored, *lists)))
    return lambda table: pick(astuple(table))
