"""Positions at the start of a round, as the numbers that the evaluation reads."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy import maximum, minimum

from powergrid.bots.heuristic.outlook import INCOME
from powergrid.bots.learned.evaluation.expansion import DEAR, NOW, Expansion, cities_paid, price_of
from powergrid.bots.learned.evaluation.positions import MARKET, Positions
from powergrid.bots.learned.evaluation.supply import Supply
from powergrid.bots.learned.inputs import CHANCES, FUELS
from powergrid.bots.learned.network import Array
from powergrid.rules import Table

_Named: TypeAlias = dict[str, Array]
_INCOME = np.array(INCOME)
#: Stands for the bargain of a plant that is not there.
_POOR = -10


def features(tables: Sequence[Table]) -> Array:
    """By table, what holds for everyone and then each seat's own, as `inputs` names them."""
    at = Positions(tables)
    supply, expansion = Supply(at), Expansion(at)
    seats = _Seats(at, supply, expansion)
    shared = _progress(at, expansion) | _markets(at, seats)
    own = seats.holdings() | seats.fuel() | seats.room() | seats.prospects() | seats.bargains()
    by_queue = np.array([own[name] for name in CHANCES.own], float).transpose(1, 2, 0)
    by_seat = by_queue[np.arange(len(tables))[:, None], at.seat.argsort(1)]
    columns = np.array([shared[name] for name in CHANCES.shared], float).T
    return np.concatenate([columns, by_seat.reshape(len(tables), -1)], 1)


def _each(pattern: str, parts: Sequence[object], columns: Array) -> _Named:
    return {pattern.format(part): columns[..., at] for at, part in enumerate(parts)}


def _within(values: Array, least: float, most: float) -> Array:
    found: Array = minimum(maximum(values, least), most)
    return found


def _progress(at: Positions, expansion: Expansion) -> _Named:
    rules, most, all_ = at.rules, at.cities.max(1), np.ones_like(at.step)
    return {
        "players": all_ * at.players,
        "is_duel": all_ * (at.players == 2),
        "past_step1": at.step > 1,
        "past_step2": at.step > 2,
        "one_step_only": all_ * (rules.last_step == 1),
        "end_cities": all_ * min(rules.end_cities, 24),
        "cities_to_end": minimum(rules.end_cities - most, 21),
        "near_end": minimum(rules.end_cities - most, 7),
        "cities_to_step2": minimum(rules.step2_cities - most, 10) * (at.step == 1),
        "draws_to_step3": at.to_step3,
        "near_step3": minimum(at.to_step3, 7),
        "free_slots": minimum(at.free_slots * 2 // at.players, 24),
        "typical_city": minimum(expansion.typical[:, 0], 40),
    }


def _markets(at: Positions, seats: "_Seats") -> _Named:
    places, powers = range(MARKET), at.powers[at.market]
    for_sale = np.arange(MARKET) < at.for_sale[:, None]
    return {
        **_each("{}_on_sale", FUELS, at.stock),
        **_each("{}_shortage", FUELS, 2 * (at.demand - at.refill)),
        **_each("{}_refill", FUELS, minimum(at.refill, 10)),
        "coal_in_store": minimum(at.coal_in_store, 8),
        **_each("market{}_number", places, np.where(at.market, at.market, 50)),
        **_each("market{}_powers", places, powers),
        **_each("market{}_run_cost", places, seats.offer_costs.mean(1)),
        "plants_for_sale": minimum(at.for_sale, 6),
        "discount_saving": maximum(at.discount - 1, 0),
        "large_for_sale": (for_sale & (powers > 4)).sum(1),
        "giants_for_sale": (for_sale & (powers > 5)).sum(1),
        "large_to_come": at.large_to_come,
        "giants_to_come": at.giants_to_come,
    }


class _Seats:
    """Each seat's own numbers, by position and place in the queue."""

    def __init__(self, at: Positions, supply: Supply, expansion: Expansion) -> None:
        self._at, self._supply, self._expansion = at, supply, expansion
        self._end = at.rules.end_cities
        self._money = minimum(at.money * expansion.rate, 300)
        powers, costs = at.powers[at.plants], supply.run_costs(at.plants, supply.tokens)
        weakest_first = (powers * 1000 + costs).argsort(-1, kind="stable")
        self._powers = np.take_along_axis(powers, weakest_first, -1)
        self._costs = np.take_along_axis(costs, weakest_first, -1)
        self._capacity, self._run_cost = powers.sum(-1), costs.sum(-1)
        self._later_cost = supply.run_costs(at.plants, supply.later_tokens).sum(-1)
        self._unused = maximum(self._capacity - at.cities, 0)
        #: What is left once the fuel is paid, and what cities will cost.
        self._purse = self._money - supply.bill
        self._prices = expansion.queued(self._purse, maximum(self._unused, 1))

        market = at.market[:, None]
        self.offer_costs = supply.run_costs(market, supply.tokens)
        self._least_bid = np.where(market == at.discount[:, None, None], 1, market)
        self._gain = at.powers[market] - self._powers[..., :1]
        self._for_sale = (np.arange(MARKET) < at.for_sale[:, None, None]) & (market > 0)
        self._to_come = ~self._for_sale & (market > 0)

    def holdings(self) -> _Named:
        at, end, cities, capacity = self._at, self._end, self._at.cities, self._capacity
        ranks, last = [0, 1, -2, -1], at.players - 1
        names = "weakest", "second_weakest", "second_best", "best"
        place = np.broadcast_to(np.arange(last, -1, -1), cities.shape)
        return {
            "money": self._money,
            "little_money": minimum(self._money, 60),
            "cities": minimum(cities, 21),
            "cities_to_end": minimum(end - cities, 21),
            "near_end": minimum(end - cities, 6),
            "cities_to_step2": _within(at.rules.step2_cities - cities, 0, 4)
            * (at.step[:, None] == 1),
            "has_no_city": cities == 0,
            "capacity": capacity,
            "capacity_to_end": maximum(end - capacity, 0),
            "spare_capacity": self._unused,
            "dark_cities": maximum(cities - capacity, 0),
            **_each("{}_powers", names, self._powers[..., ranks]),
            **_each("{}_run_cost", names, self._costs[..., ranks]),
            "size_above_three": maximum(self._powers - 3, 0).sum(-1),
            "room_for_plants": at.rules.plant_limit - (at.plants > 0).sum(-1),
            "highest_plant": at.plants[..., -1],
            "mine_yield": at.yields,
            "second_networks_left": at.second_network,
            "net_income": _income(minimum(cities, capacity)) - self._run_cost,
            "place": place * 12 // last,
            "is_first": place == 0,
            "is_last": place == last,
        }

    def fuel(self) -> _Named:
        at, supply = self._at, self._supply
        worth = (at.held * supply.tokens[..., :4]).sum(-1)
        return {
            **_each("burns_{}", (*FUELS, "either"), supply.burns),
            **_each("holds_{}", FUELS, at.held),
            "run_cost": self._run_cost,
            "later_run_cost": self._later_cost,
            "fuel_worth": worth,
            "fuelled": at.fuelled,
            "wealth": self._money + worth + 22 * minimum(at.cities, 21),
            "fuel_bill": supply.bill,
            "tokens_short": supply.short,
            "tokens_spare": supply.spare,
            "spare_if_hoarded": supply.spare_if_hoarded,
            "spare_next_round": maximum(supply.spare_next_round, -6),
        }

    def room(self) -> _Named:
        """What cities cost: now, in the next Step, after the earlier builders, and to the end."""
        expansion = self._expansion
        rough = np.array([expansion.rough, expansion.rough_next])[..., :NOW]
        now, later = _within(rough - np.arange(NOW), 1, DEAR).cumsum(-1)
        missing = _within(self._end - self._at.cities, 1, 21)
        to_end = price_of(minimum(expansion.rough_last, DEAR), missing)
        queued, in_next_step = self._prices.cumsum(-1), expansion.next_step.cumsum(-1)
        return {
            **{f"price_of_{n}": now[..., n - 1] for n in (1, 2, 4, 8)},
            **{f"next_step_price_of_{n}": later[..., n - 1] for n in (3, 7)},
            **{f"queued_price_of_{n}": queued[..., n - 1] for n in (1, 2, 4, 6, 8)},
            **{f"next_step_chain_of_{n}": in_next_step[..., n - 1] for n in (4, 8, 12)},
            "nearest_cities": minimum(expansion.turf, 8),
            "price_to_end": to_end,
            "price_a_city_to_end": to_end * 4 / missing,
        }

    def prospects(self) -> _Named:
        """The cities, mostly in tenths, that it could own and power this round and the next."""
        cities, end, capacity, prices = self._at.cities, self._end, self._capacity, self._prices
        size = cities + cities_paid(prices, self._purse)
        lit = minimum(size, capacity)
        other_bill = maximum(self._supply.bill - self._costs[..., 0], 0)
        left = (self._money - other_bill)[..., None] - self._least_bid - self.offer_costs
        gain = self._gain * (self._for_sale & (left >= 0) & (self._gain > 0))
        sizes = cities[..., None] + cities_paid(prices[..., None, :], left)
        lits = np.where(gain, minimum(sizes, capacity[..., None] + gain), 0)
        best_lit = maximum(lits.max(-1), lit)
        left = np.take_along_axis(left, lits.argmax(-1)[..., None], -1)[..., 0]
        spare = (left - price_of(prices, np.floor(best_lit) - cities)) * (best_lit > lit)
        second_gain, gain = np.moveaxis(np.sort(gain, -1)[..., -2:], -1, 0)
        future_gain = maximum((self._gain * self._to_come).max(-1), gain)
        next_purse = self._purse + _income(np.floor(lit).astype(int)) - self._later_cost
        next_size = cities + cities_paid(self._expansion.next_step, next_purse)
        return {
            "size_now": 10 * size,
            "lit_now": 10 * lit,
            "lit_with_plant": 10 * best_lit,
            "best_gain": gain,
            "money_after_plant": minimum(spare, 100),
            "size_over_end": _within(10 * (size - end), -60, 30),
            "lit_over_end": _within(10 * (best_lit - end), -40, 20),
            "whole_size_over_end": _within(np.floor(size) - end, -5, 1),
            "whole_lit_over_end": _within(np.floor(best_lit) - end, -5, 3),
            "money_at_capacity": self._purse - price_of(prices, self._unused),
            "money_at_end": maximum(self._purse - price_of(prices, end - cities), -100),
            "can_end": _within(5 * (size - end) + 0.5, 0, 1),
            "lit_lead": _lead(np.floor(lit) + _within(size - lit, 0, 2) / 4),
            "lit_lead_with_plant": _lead(best_lit),
            "capacity_with_plant": _within(capacity + gain - end, -8, 3),
            "capacity_with_second_plant": _within(capacity + second_gain - end, -8, 3),
            "capacity_with_future_plant": _within(capacity + future_gain - end, -8, 3),
            "next_size_over_end": _within(next_size - end, -8, 4),
            "next_lit_over_end": _within(minimum(next_size, capacity + future_gain) - end, -8, 3),
        }

    def bargains(self) -> _Named:
        """Roughly what the three best plants for sale are worth above their price, and the next."""
        at, gain, weakest = self._at, self._gain, self._powers[..., :1]
        lacking = (self._end + 1 - self._capacity)[..., None]
        wanted = maximum(at.cities + 5 - self._capacity, 0)[..., None]
        idle = self._money - self._run_cost - 0.9 * self._expansion.typical * self._unused
        worth = 3 * minimum(gain, maximum(lacking, 0)) + 4 * minimum(gain, minimum(wanted, lacking))
        worth = worth + 5.5 * (maximum(weakest + gain - 3, 0) - maximum(weakest - 3, 0))
        worth += 1.5 * (self._costs[..., :1] - self.offer_costs) + 0.33 * at.market[:, None]
        worth += 0.04 * _within(gain, 0, 3) * _within(idle, 0, 150)[..., None]
        bargain = maximum(worth - self._least_bid, _POOR)
        best = np.sort(np.where(self._for_sale, bargain, _POOR), -1)[..., ::-1]
        next_two = minimum(at.for_sale[:, None, None] + np.arange(2), MARKET - 1)
        to_come = np.take_along_axis(np.where(self._to_come, bargain, _POOR), next_two, -1)
        return {
            **_each("bargain_{}", (1, 2, 3), best),
            **_each("future_bargain_{}", (1, 2), to_come),
            "idle_money": _within(idle, -60, 150),
        }


def _income(cities: Array) -> Array:
    earned: Array = _INCOME[minimum(cities, len(_INCOME) - 1)]
    return earned


def _lead(values: Array) -> Array:
    """Over the best of the other seats."""
    ranked = np.sort(values, 1)
    best, second = ranked[:, -1:], ranked[:, -2:-1]
    return _within(values - np.where(values < best, best, second), -3, 3)
