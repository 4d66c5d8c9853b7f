"""What each seat's fuel is likely to cost and whether it lasts, in many positions at once."""

from functools import lru_cache

import numpy as np
from numpy import maximum, minimum

from powergrid.bots.heuristic.outlook import track_price
from powergrid.bots.learned.evaluation.expansion import running_sum, within
from powergrid.bots.learned.evaluation.positions import Positions
from powergrid.bots.learned.network import Array
from powergrid.rules import Rules

#: Prices are tabled from so many tokens lacking to so many on sale.
_LACKING, _ON_SALE = 24, 64
_PLENTY = 8


class _Tracks:
    """The fuel markets as one, by fuel and the tokens on sale."""

    def __init__(self, rules: Rules) -> None:
        counts, tracks = range(-_LACKING, _ON_SALE + 1), rules.whole_market.tracks
        smooth = np.array([[track_price(rules, fuel, n) for n in counts] for fuel in range(4)])
        exact = smooth.copy()
        for fuel, track in enumerate(tracks):
            exact[fuel, _LACKING + 1 :][: len(track)] = track[:_ON_SALE]
        if rules.coal_store is not None:
            smooth[0], exact[0] = (minimum(p[0], rules.coal_store) for p in (smooth, exact))
        self._smooth, self._totals = smooth.astype(np.float32), exact.cumsum(1, np.float32)
        self._starts = np.arange(4) * len(counts) + _LACKING
        self.spaces = np.array([*map(len, tracks)], np.float32)[:, None]
        self.tokens = np.array(rules.tokens, np.float32)[:, None]

    def token(self, left: Array) -> Array:
        """The next one's price, without the steps."""
        whole = np.floor(left)
        below, above = (self._smooth.take(self._index(whole + n)) for n in (0, 1))
        price: Array = below + (above - below) * (left - whole)
        return price

    def bill(self, left: Array, count: Array) -> Array:
        bill: Array = self._totals.take(self._index(left))
        bill -= self._totals.take(self._index(left - count))
        return bill

    def _index(self, left: Array) -> Array:
        index: Array = (within(left, -_LACKING, _ON_SALE).astype(int).T + self._starts).T
        return index


_tracks = lru_cache(maxsize=64)(_Tracks)


class Supply:
    """This round's fuel. Its arrays are as those of `Positions`, some of them first by fuel."""

    def __init__(self, at: Positions) -> None:
        self._at, self._tracks = at, _tracks(at.rules)
        #: By kind of plant, what all of a seat's burn.
        self.burns = at.slots[:, :5].sum(0)
        demand = self.burns.sum(1)
        self.demand = demand[:4] + at.trust_burns
        self.demand[:2] += demand[4] / 2
        self._store = np.zeros_like(at.stock)
        self._store[0] = at.coal_in_store

        needed = self._lacking(at.held, at.stock, at.to_buy)
        earlier = _before(needed)
        left = maximum((at.stock + self._store)[:, None] - earlier, 0)
        short = maximum(needed - left, 0)
        bought = needed - short
        #: The tokens that a seat cannot get, and the price of the rest.
        self.short = short.sum(0)
        self.bill = self._bill(at.stock[:, None] - earlier, bought)
        #: The tokens left of its scarcest fuel: if the earlier buyers take what they need, and if
        #: they fill their stores.
        self.margin = _scarcest(left - needed, needed)
        stored = self.burns[:4].copy()
        stored[:2] += self.burns[4]
        self.margin_if_hoarded = _scarcest(left - needed - _before(stored * at.to_buy), needed)

        self._held, self._left = at.held + bought, maximum(at.stock - bought.sum(1), 0)
        self._runs = self._runnable()
        #: The cities that it will have the fuel for.
        self.power = at.fuelled + at.to_buy * ((self._runs * at.slots[:, 5]).sum(0) - at.fuelled)
        #: By kind of plant and position, a token's price in the next round and two rounds later.
        coming = self._left + at.refill - self.demand / 2
        self.tokens = _by_kind(self._tracks.token(coming))
        trend = at.refill + at.next_refill - 2 * self.demand
        self.later_tokens = _by_kind(self._tracks.token(coming + trend))

    def spare(self, lit: Array) -> Array:
        """By fuel, what is left once so many cities are powered."""
        excess, burnt = self.power - lit, np.zeros_like(self.burns)
        for needs, runs in zip(self._at.slots[::-1], self._runs[::-1], strict=True):
            rests = runs * (needs[5] <= excess)
            excess = excess - rests * needs[5]
            burnt += needs[:5] * (runs - rests)
        spare: Array = self._held - burnt[:4]
        on_coal = minimum(burnt[4], maximum(spare[0], 0))
        on_coal -= (self.tokens[1] < self.tokens[0]) * minimum(
            on_coal, spare[1] + on_coal - burnt[4]
        )
        spare[0] -= on_coal
        spare[1] -= burnt[4] - on_coal
        return spare

    def next_round(self, spare: Array, buys_before: Array) -> tuple[Array, Array]:
        """The bill and the margin. `buys_before[a, b]` is whether seat `a` will buy before `b`."""
        at, tracks = self._at, self._tracks
        most = minimum(tracks.spaces, tracks.tokens - spare.sum(1))
        stock = minimum(self._left + at.refill, most)
        needed = self._lacking(spare, stock, np.float32(1))
        left = stock[:, None] - (needed[:, :, None] * buys_before).sum(1)
        return self._bill(left, needed), _scarcest(left + self._store[:, None] - needed, needed)

    def _lacking(self, held: Array, stock: Array, buys: Array | np.float32) -> Array:
        """For one run of all plants. Hybrids take the fuel of which more is left."""
        over = held - self.burns[:4]
        lacking: Array = maximum(-over, 0) * buys
        either = maximum(self.burns[4] - maximum(over[:2], 0).sum(0), 0) * buys
        coal, oil = stock[:2] - lacking[:2].sum(1)
        on_coal = minimum(maximum(np.ceil((coal - oil + either) / 2), 0), either)
        lacking[0] += on_coal
        lacking[1] += either - on_coal
        return lacking

    def _bill(self, left: Array, count: Array) -> Array:
        bill: Array = (self._tracks.bill(left, count) + count * self._at.price_shift).sum(0)
        return bill

    def _runnable(self) -> Array:
        """By plant, whether there will be fuel for it once the better ones have theirs."""
        left, runs = _as_limits(self._held, np.float32(0)), []
        for needs in self._at.slots:
            wants = _as_limits(needs[:4], needs[4])
            runs.append(((left - wants).min(0) >= 0).astype(np.float32))
            left -= wants * runs[-1]
        return np.array(runs)


def _as_limits(fuel: Array, either: Array | np.float32) -> Array:
    """The four fuels, and then coal and oil together."""
    return np.concatenate([fuel, [fuel[0] + fuel[1] + either]])


def _by_kind(prices: Array) -> Array:
    either = prices[:2].min(0, keepdims=True)
    return np.concatenate([prices, either, 0 * either])


def _before(tokens: Array) -> Array:
    """By fuel, the sum over the earlier seats of the queue."""
    earlier: Array = running_sum(tokens.swapaxes(0, 1)).swapaxes(0, 1) - tokens
    return earlier


def _scarcest(left: Array, needed: Array) -> Array:
    return within((left + (needed <= 0) * np.float32(99)).min(0), -_PLENTY, _PLENTY)
