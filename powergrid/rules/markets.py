"""The fuel markets: what is on sale at which price, and what a refill adds."""

from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from powergrid.rules.fuel import FUELS, NO_FUEL, Fuel, Fuels

if TYPE_CHECKING:
    from powergrid.rules.ruleset import Rules
    from powergrid.rules.table import Table

#: The price of each space for one fuel. It fills from the dear end, which comes first.
Track: TypeAlias = tuple[int, ...]

_THREE_TO_A_PRICE = tuple(price for price in range(8, 0, -1) for _ in range(3))
PRINTED_TRACKS = (*[_THREE_TO_A_PRICE] * 3, (16, 14, 12, 10, 8, 7, 6, 5, 4, 3, 2, 1))
PRINTED_TOKENS = Fuels(*map(len, PRINTED_TRACKS))
#: A fuel that a market does not sell is valued as if this were its dearest price.
_DEAREST = 16
_new = tuple.__new__  # twice as fast as calling the class


class FuelMarket:
    """One market's printed side. Its tokens are on the table."""

    __slots__ = ("name", "refill", "sold_out", "spaces", "start", "totals", "tracks")

    def __init__(self, name: str = "") -> None:
        #: Empty if it is the only one.
        self.name = name
        self.start = NO_FUEL
        #: Tokens added in Steps 1, 2 and 3.
        self.refill = [NO_FUEL] * 3
        self.tracks: list[Track] = list(PRINTED_TRACKS)
        self.spaces = PRINTED_TOKENS
        #: By fuel and tokens on sale, what the next 0, 1, 2... cost together at the printed prices.
        self.totals = [_totals_by_stock(track) for track in self.tracks]
        #: By fuel, what a token that cannot be had counts for: more than any on sale.
        self.sold_out = [max(track) + 1 for track in self.tracks]

    def set_track(self, fuel: Fuel, track: Track) -> None:
        self.tracks[fuel], self.totals[fuel] = track, _totals_by_stock(track)
        self.spaces = self.spaces.having(fuel, len(track))
        self.sold_out[fuel] = max(track, default=_DEAREST) + 1


class PriceList(NamedTuple):
    """By fuel, what the next 0, 1, 2... tokens cost one seat together, as far as it may buy."""

    coal: tuple[int, ...]
    oil: tuple[int, ...]
    garbage: tuple[int, ...]
    uranium: tuple[int, ...]

    @property
    def on_sale(self) -> Fuels:
        a, b, c, d = self
        return _new(Fuels, (len(a) - 1, len(b) - 1, len(c) - 1, len(d) - 1))

    def sells(self, fuel: Fuels) -> bool:
        (a, b, c, d), (e, f, g, h) = fuel, self
        return 0 <= a < len(e) and 0 <= b < len(f) and 0 <= c < len(g) and 0 <= d < len(h)

    def cost(self, fuel: tuple[int, int, int, int]) -> int:
        """The tokens must be on sale."""
        (coal, oil, garbage, uranium), (a, b, c, d) = self, fuel
        return coal[a] + oil[b] + garbage[c] + uranium[d]

    def each(self, fuel: int) -> list[int]:
        """The price of every token of a fuel, in the order that they are sold."""
        totals = self[fuel]
        return [totals[n] - totals[n - 1] for n in range(1, len(totals))]

    def changing(self, fuel: int, each: list[int]) -> "PriceList":
        """This list with other prices for the tokens of one fuel."""
        return _new(PriceList, (*self[:fuel], (0, *accumulate(each)), *self[fuel + 1 :]))


def price_list(table: "Table", seat: int, market: int = 0) -> PriceList:
    """The one answer to what fuel costs."""
    rules = table.rules
    a, b, c, d = table.other_markets[market - 1] if market else table.fuel_market
    coal, oil, garbage, uranium = rules.markets[market].totals
    coal_totals = coal[a]
    if rules.coal_store is not None:
        coal_totals += _further(coal_totals[-1], rules.coal_store, table.supply_of(0))
    prices = _new(PriceList, (coal_totals, oil[b], garbage[c], uranium[d]))
    for hook in rules.hooks.prices:
        prices = hook(table, seat, market, prices)
    return prices


def fuel_worth(table: "Table", seat: int, fuel: tuple[int, int, int, int], market: int = 0) -> int:
    """What these tokens cost, any that are not on sale counting as dearer than all that are."""
    worth = 0
    for kind, totals in enumerate(price_list(table, seat, market)):
        missing = fuel[kind] + 1 - len(totals)
        if missing > 0:
            worth += totals[-1] + missing * table.rules.markets[market].sold_out[kind]
        else:
            worth += totals[fuel[kind]]
    return worth


def take_fuel(table: "Table", fuel: Fuels, market: int = 0) -> None:
    """Take tokens off a market. Any beyond those that it holds come from the supply."""
    left = (table.other_markets[market - 1] if market else table.fuel_market).minus(fuel)
    if min(left) < 0:
        left = Fuels(*(max(0, count) for count in left))
    set_stock(table, market, left)


def set_stock(table: "Table", market: int, tokens: Fuels) -> None:
    if market:
        others = table.other_markets
        table.other_markets = (*others[: market - 1], tokens, *others[market:])
    else:
        table.fuel_market = tokens


def refill_due(table: "Table", step: int, market: int = 0) -> Fuels:
    """What a market gains in a round of that Step, if the supply lasts and it has room."""
    due = table.rules.markets[market].refill[step - 1]
    for hook in table.rules.hooks.refill_due:
        due = hook(table, due)
    return due


def refills(table: "Table", step: int) -> list[Fuels]:
    """By market, what a refill in that Step would add now. A later market is served first."""
    supply, added = table.supply, [*table.stocks]
    for market in range(len(added) - 1, -1, -1):
        room = table.rules.markets[market].spaces.minus(added[market])
        added[market] = refill_due(table, step, market).at_most(supply).at_most(room)
        if market:
            supply = supply.minus(added[market])
    return added


def fuels_in_game(rules: "Rules") -> list[Fuel]:
    """Those that have tokens, and a market with room for them."""
    return [fuel for fuel in FUELS if rules.tokens[fuel] and rules.whole_market.tracks[fuel]]


def joined(markets: list[FuelMarket]) -> FuelMarket:
    """Several markets seen as one, for estimates."""
    if len(markets) == 1:
        return markets[0]
    whole = FuelMarket()
    for fuel in FUELS:
        spaces = [price for market in markets for price in market.tracks[fuel]]
        whole.set_track(fuel, tuple(sorted(spaces, reverse=True)))
    return whole


@lru_cache(maxsize=1024)
def _further(total: int, price: int, count: int) -> tuple[int, ...]:
    return tuple(total + price * n for n in range(1, count + 1))


@lru_cache(maxsize=256)
def _totals_by_stock(track: Track) -> tuple[tuple[int, ...], ...]:
    return tuple((0, *accumulate(reversed(track[:stock]))) for stock in range(len(track) + 1))
