"""Positions at any moment of a round, as the named numbers that the network reads.

Most of them say how the round would end for a seat if it bought fuel and cities as usual. A name
with "near" or "little" is another number, cut off early.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy import floor, maximum, minimum

from powergrid.bots.heuristic.outlook import INCOME
from powergrid.bots.learned.evaluation.expansion import Chain, within
from powergrid.bots.learned.evaluation.positions import CHAIN, Positions
from powergrid.bots.learned.evaluation.supply import Supply
from powergrid.bots.learned.network import Array

Named: TypeAlias = dict[str, Array]

_FUELS = "coal", "oil", "garbage", "uranium"
_INCOME = np.array(INCOME, np.float32)
#: The lowest plants on show that are weighed one by one.
_WEIGHED = 6
_PLACES = np.arange(_WEIGHED, dtype=np.float32)[:, None]
#: Stands for the bargain of a plant that is not there.
_POOR = -10


def features(at: Positions) -> tuple[Named, Named]:
    """Those that hold for everyone, and each seat's own."""
    forecast = _Forecast(at)
    shared = forecast.progress() | forecast.markets()
    own = forecast.holdings() | forecast.this_round() | forecast.next_round() | forecast.plants()
    return shared, own


class _Forecast:
    def __init__(self, at: Positions) -> None:
        self._at, self._end = at, at.rules.end_cities
        self._supply = supply = Supply(at)
        self._chain = chain = Chain(at.prices)
        self._money = minimum(at.money * at.rate, 300)
        self._powers = at.slots[:, 5]
        self._capacity = self._powers.sum(0)
        tokens = supply.tokens[:5, None]
        self._costs = (at.slots[:, :5] * (tokens + _with_either(at.price_shift))).sum(1)

        #: What is left once the fuel is paid, the cities that it could own, and those to power.
        self._purse = self._money - supply.bill
        self._size = at.cities + at.to_build * chain.paid(self._purse)
        self._lit = minimum(self._size, supply.power)
        #: The cities that it is expected to own, and its money before it is paid.
        self._owned = maximum(floor(self._lit), at.cities)
        self._left = self._purse - chain.price(self._owned - at.cities)
        self._can_end = within(5 * (self._size - self._end) + 1, 0, 1)
        due = (at.step == 1) & (self._owned.max(0) >= at.rules.step2_cities)
        self._step2_due = due.astype(np.float32) * (at.rules.last_step > 1)

        market = at.market.astype(int)
        self._offer_powers = at.plants.powers[market]
        prices = np.take_along_axis(supply.tokens, at.plants.kinds[market[:_WEIGHED]], 0)
        self._offer_costs = at.plants.burns[market[:_WEIGHED]] * prices
        self._on_show = minimum(at.market[:_WEIGHED], 1)
        self._for_sale = self._on_show * (at.for_sale > _PLACES)

    def progress(self) -> Named:
        at, rules, all_ = self._at, self._at.rules, np.ones_like(self._at.step)
        most = at.cities.max(0)
        return {
            "players": all_ * at.players,
            "is_duel": all_ * (at.players == 2),
            "first_round": at.first_round,
            "past_step1": at.step > 1,
            "past_step2": at.step > 2,
            "one_step_only": all_ * (rules.last_step == 1),
            "end_cities": all_ * min(rules.end_cities, 24),
            "cities_to_end": minimum(rules.end_cities - most, 21),
            "near_end": minimum(rules.end_cities - most, 7),
            "could_end": self._can_end.max(0),
            "cities_to_step2": within(rules.step2_cities - most, 0, 10) * (at.step == 1),
            "step2_due": self._step2_due,
            "draws_to_step3": at.to_step3,
            "near_step3": minimum(at.to_step3, 7),
            "free_slots": minimum(at.free_slots * 2 / at.players, 24),
            "typical_city": minimum(at.typical_city * at.rate, 40),
            "bidders": at.to_bid.sum(0),
            "auctions_over": at.to_bid.max(0) == 0,
            "building_over": at.to_build.max(0) == 0,
        }

    def markets(self) -> Named:
        at, supply, powers = self._at, self._supply, self._offer_powers
        places, seen = range(_WEIGHED), np.concatenate([powers, *self._powers])
        return {
            **_each("{}_on_sale", _FUELS, minimum(at.stock, 30)),
            **_each("{}_shortage", _FUELS, supply.demand - at.refill),
            **_each("{}_later_price", _FUELS, minimum(supply.later_tokens, 20)),
            "coal_in_store": minimum(at.coal_in_store, 8),
            **_each("market{}_number", places, minimum(at.market + 50 * (at.market == 0), 50)),
            **_each("market{}_powers", places, powers),
            **_each("market{}_run_cost", places, self._offer_costs),
            "far_powers": powers[_WEIGHED:].max(0),
            "card_to_draw": at.undrawn,
            "plants_for_sale": minimum(at.for_sale, 6),
            "discount_saving": maximum(at.discount - 1, 0),
            "large_for_sale": (self._for_sale * (powers[:_WEIGHED] > 4)).sum(0),
            "giants_for_sale": (self._for_sale * (powers[:_WEIGHED] > 5)).sum(0),
            "large_to_come": at.large - (seen > 4).sum(0),
            "giants_to_come": at.giants - (seen > 5).sum(0),
            "large_under_pile": at.large_under,
        }

    def holdings(self) -> Named:
        at, end, cities, capacity = self._at, self._end, self._at.cities, self._capacity
        names, ranks = ("best", "second_weakest", "weakest"), [0, -2, -1]
        place = np.linspace(1, 0, at.players, dtype=np.float32)[:, None] + 0 * cities
        return {
            "to_bid": at.to_bid,
            "to_buy": at.to_buy,
            "to_build": at.to_build,
            "place": place,
            "is_first": place == 0,
            "is_last": place == 1,
            "money": self._money,
            "little_money": minimum(self._money, 60),
            "cities": minimum(cities, 21),
            "near_end": within(end - cities, 0, 6),
            "has_no_city": cities == 0,
            "capacity": minimum(capacity, 24),
            "capacity_to_end": maximum(end - capacity, 0),
            "near_capacity": within(capacity - end, -3, 3),
            **_each("{}_powers", names, self._powers[ranks]),
            **_each("{}_run_cost", names, self._costs[ranks]),
            "size_above_three": maximum(self._powers - 3, 0).sum(0),
            "room_for_plants": minimum(at.rules.plant_limit - at.plant_count, 3),
            "highest_plant": minimum(at.highest, 50),
            "mine_earnings": at.yields * at.mine_worth / 10,
            "second_networks_left": at.second_network,
            **_each("burns_{}", (*_FUELS, "either"), self._supply.burns),
            "run_cost": self._costs.sum(0),
            "later_run_cost": (self._supply.burns * self._supply.later_tokens[:5, None]).sum(0),
            **{f"price_of_{n}": self._chain.totals[n - 1] for n in (1, 2, 4, 6, 10)},
            **{f"next_step_price_of_{n}": at.next_step_prices[:n].sum(0) for n in (3, 6, 10)},
            "nearest_cities": minimum(at.turf, 8),
        }

    def this_round(self) -> Named:
        at, supply, end, size, lit = self._at, self._supply, self._end, self._size, self._lit
        # The ranking, were this the last round: cities powered, and then money.
        left = maximum(self._left, 0)
        lead = _lead(floor(lit) + left / (left + 60))
        ahead = within(30 * lead, -1, 1)
        ends = maximum(self._can_end * (ahead + 1) / 2, at.cities >= end).max(0)
        return {
            "fuel_bill": supply.bill,
            "tokens_short": supply.short,
            "fuel_margin": supply.margin,
            "fuel_margin_if_hoarded": supply.margin_if_hoarded,
            "unfuelled": self._capacity - supply.power,
            "growth": size - at.cities,
            "lit": minimum(lit, 22),
            "whole_lit": minimum(floor(lit), 22),
            "spare_capacity": within(self._capacity - self._owned, 0, 8),
            "dark_cities": self._owned - floor(lit),
            "money_left": self._left,
            "little_money_left": within(self._left, -10, 25),
            "cities_to_step2": within(at.rules.step2_cities - self._owned, 0, 3) * (at.step == 1),
            "size_over_end": within(size - end, -4, 2),
            "lit_over_end": within(lit - end, -4, 2),
            "can_end": self._can_end,
            "lit_lead": _lead(lit),
            "last_lead": within(lead, -1.5, 1.5),
            "wins_if_ended": ends * ahead,
            "ends_the_game": self._can_end * (ahead + 1),
        }

    def next_round(self) -> Named:
        at, supply, end, owned = self._at, self._supply, self._end, self._owned
        lit = floor(self._lit)
        rank = owned + at.highest / 128
        buys_before = (rank[:, None] < rank).astype(np.float32)
        place = 1 - buys_before.sum(0) / (at.players - 1)
        spare = supply.spare(lit)
        bill, margin = supply.next_round(spare, buys_before)
        spare_worth = (spare * supply.tokens[:4, None]).sum(0)
        self._next_money = money = self._left + _INCOME.take(lit.astype(int), mode="clip")

        opens = maximum(self._step2_due, within(1.5 - at.to_step3 / 4, 0, 1) * (at.step == 2))
        chain = Chain(at.prices + opens * (at.next_step_prices - at.prices))
        purse = money - bill + chain.price(owned - at.cities)
        self._next_size = size = at.cities + chain.paid(purse)
        next_lit = minimum(size, self._capacity)
        #: What it would have left with every city built that it can power.
        self._idle = purse - chain.price(maximum(self._capacity, owned) - at.cities)
        return {
            **_each("spare_{}", _FUELS, spare),
            "spare_worth": spare_worth,
            "next_money": minimum(money, 300),
            "next_money_lead": _lead(money / 20),
            "next_place": place,
            "next_first": place == 0,
            "next_last": place == 1,
            "next_fuel_bill": bill,
            "next_fuel_margin": margin,
            "next_growth": size - owned,
            "next_size_over_end": within(size - end, -5, 3),
            "next_can_end": within(2 * (size - end) + 1, 0, 1),
            "next_lit_lead": _lead(next_lit),
            "next_idle_money": within(self._idle, -60, 150),
            "wealth_lead": _lead((money + spare_worth) / 24 + owned),
        }

    def plants(self) -> Named:
        """What those on show would do for a seat: in this round if it may bid, or in the next."""
        at, end, capacity, weakest = self._at, self._end, self._capacity, self._powers[-1]
        market = at.market[:_WEIGHED]
        price = (market - (market - 1) * (market == at.discount))[:, None]
        powers, costs = self._offer_powers[:_WEIGHED, None], self._offer_costs[:, None]
        for_sale, to_come = self._for_sale[:, None], (self._on_show - self._for_sale)[:, None]
        gain, saving = powers - weakest, self._costs[-1] - costs
        money = self._next_money + at.to_bid * (self._money - self._next_money)
        affordable = gain * for_sale * (price <= money)
        best, second = _best_two(maximum(affordable, 0))

        size = self._next_size + at.to_bid * (self._size - self._next_size)
        city = at.prices[2 : CHAIN // 2].mean(0)
        lits = minimum(size - maximum(price - saving, 0) / city, capacity + affordable)
        lit = maximum(lits.max(0), minimum(size, capacity))

        lacking = maximum(end + 1 - capacity, 0)
        wanted = minimum(maximum(self._owned + 4 - capacity, 0), lacking)
        worth = 3 * minimum(gain, lacking) + 4 * minimum(gain, wanted) + 1.5 * saving
        worth += 5.5 * (maximum(powers - 3, 0) - maximum(weakest - 3, 0)) - 0.67 * price
        worth = maximum(worth - _POOR, 0)
        bargain, second_bargain = _best_two(worth * for_sale)
        return {
            "best_gain": best,
            "capacity_with_plant": within(capacity + best - end, -6, 3),
            "capacity_with_second_plant": within(capacity + second - end, -6, 3),
            "capacity_with_future_plant": within(capacity + (gain * to_come).max(0) - end, -6, 3),
            "lit_with_plant": within(lit - end, -5, 3),
            "lit_lead_with_plant": _lead(lit),
            "bargain": bargain,
            "second_bargain": second_bargain,
            "bargain_now": bargain * at.to_bid,
            "future_bargain": (worth * to_come).max(0),
        }


def _each(pattern: str, parts: Sequence[object], arrays: Array) -> Named:
    return {pattern.format(part): arrays[at] for at, part in enumerate(parts)}


def _with_either(prices: Array) -> Array:
    return np.concatenate([prices, prices[:2].min(0, keepdims=True)])


def _best_two(values: Array) -> tuple[Array, Array]:
    """Along the first axis."""
    best, second = maximum(values[0], values[1]), minimum(values[0], values[1])
    for value in values[2:]:
        best, second = maximum(best, value), maximum(second, minimum(best, value))
    return best, second


def _lead(values: Array) -> Array:
    """Over the best of the other seats."""
    best, second = _best_two(values)
    return within(values - best + maximum(values - second, 0), -3, 3)
