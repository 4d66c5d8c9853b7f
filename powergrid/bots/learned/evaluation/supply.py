"""What each seat's fuel is likely to cost and whether it lasts, in many positions at once."""

from functools import lru_cache

import numpy as np

from powergrid.bots.heuristic.outlook import track_price
from powergrid.bots.learned.evaluation.positions import Positions
from powergrid.bots.learned.network import Array
from powergrid.rules import Rules

_FUELS = np.arange(4)
#: The curve is tabled for every half token, from so many lacking to so many on sale.
_LACKING, _ON_SALE = 24, 48
_PLENTY = 8


@lru_cache(maxsize=64)
def _curve(rules: Rules) -> Array:
    halves = range(-2 * _LACKING, 2 * _ON_SALE + 1)
    curve = np.array([[track_price(rules, fuel, n / 2) for n in halves] for fuel in range(4)])
    if rules.coal_store is not None:
        curve[0] = np.minimum(curve[0], rules.coal_store)
    return curve


class Supply:
    """Its arrays are by position and seat, and then by fuel or by kind of plant."""

    def __init__(self, at: Positions) -> None:
        self._at = at
        stock, demand, refill = at.stock[:, None], at.demand[:, None], at.refill[:, None]
        left = stock - 0.6 * demand
        #: By kind of plant, a token's price in this round, and two rounds on.
        self.tokens = _by_kind(self._prices(left))
        self.later_tokens = _by_kind(self._prices(left + 2 * (refill - demand)))
        of_kind = at.kinds[at.plants][..., None] == np.arange(5)
        #: By kind of plant, what all of a seat's burn.
        self.burns = (at.burns[at.plants][..., None] * of_kind).sum(2)

        burns, either = self.burns[..., :4], self.burns[..., 4]
        stock = stock + at.coal_in_store[:, None, None] * (_FUELS == 0)
        ample = stock - _before(np.maximum(burns - at.held, 0)) + at.held - burns
        on_coal = ample[..., 0] > ample[..., 1]
        burns = burns + either[..., None] * (1 - on_coal[..., None] == _FUELS)
        needed = np.maximum(burns - at.held, 0)
        left = np.maximum(stock - _before(needed), 0)
        hoarded = np.maximum(stock - _before(np.maximum(2 * burns - at.held, 0)), 0)
        on_market = left - stock + at.stock[:, None]
        #: The price of running all plants when the seat's turn to buy comes.
        self.bill = (needed * self._prices(on_market - needed / 2 + 0.5)).sum(-1)
        #: The tokens that it cannot get, and those left of its scarcest fuel: if the earlier
        #: buyers take what they need, and if they fill their stores.
        self.short = np.maximum(needed - left, 0).sum(-1)
        self.spare = _scarcest(np.maximum(left - needed, 0), needed)
        self.spare_if_hoarded = _scarcest(hoarded - needed, needed)
        #: The same for next round, if everyone only buys what they burn.
        next_round = np.maximum(stock - needed.sum(1, keepdims=True), 0) + refill
        self.spare_next_round = _scarcest(next_round - _before(burns) - burns, burns)

    def run_costs(self, plants: Array, tokens: Array) -> Array:
        """By position, seat and plant."""
        kinds = np.broadcast_to(self._at.kinds[plants], (*tokens.shape[:2], plants.shape[-1]))
        costs: Array = self._at.burns[plants] * np.take_along_axis(tokens, kinds, -1)
        return costs

    def _prices(self, left: Array) -> Array:
        halves = np.rint(2 * (np.clip(left, -_LACKING, _ON_SALE) + _LACKING)).astype(int)
        prices: Array = np.maximum(_curve(self._at.rules)[_FUELS, halves] + self._at.price_shift, 1)
        return prices


def _by_kind(prices: Array) -> Array:
    either = prices[..., :2].min(-1, keepdims=True)
    return np.concatenate([prices, either, 0 * either], -1)


def _before(tokens: Array) -> Array:
    """The sum over the earlier seats of the queue."""
    earlier: Array = tokens.cumsum(1) - tokens
    return earlier


def _scarcest(left: Array, needed: Array) -> Array:
    least: Array = np.minimum(np.where(needed > 0, left, _PLENTY).min(-1), _PLENTY)
    return least
