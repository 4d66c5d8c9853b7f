"""What the opponents have in common: the course of a turn, and their tuned numbers."""

import json
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from powergrid.rules import (
    PLANTS,
    Action,
    Ask,
    Bid,
    Build,
    Buy,
    Fuels,
    Offer,
    Pass,
    Scrap,
    Table,
)
from powergrid.rules.cards import PRINTED_CARDS as CARDS
from tests.bots.opponents.cities import Route, cheapest_route, home_bonus, site_bonus
from tests.bots.opponents.fuel import (
    Basket,
    affordable_baskets,
    baskets,
    behind,
    forecast,
    market_at_turn,
    running_cost,
    thrifty_firing,
)
from tests.bots.opponents.last_round import best_finish, closing_build, end_is_near

#: By name, a number's values, spread evenly from the start of the game to its last rounds.
Curves = dict[str, list[float]]
#: By name, a number's value at this stage of the game.
Numbers = dict[str, float]

_STAGES = 24
#: The share of the cities that end the game at which a curve reaches its last value.
_LATE = 0.8
#: From this round on they build all they can, so that a game among ditherers ends too.
_OVERTIME = 20


class Wish(NamedTuple):
    """A plant on offer. The one with the most appeal is put up for auction."""

    appeal: float
    plant: int
    limit: float


def numbers_file() -> Path:
    return Path(__file__).with_name("numbers.json")


@cache
def tuned() -> dict[str, Any]:
    """By opponent and name: a number's `values`, and the `step` and `bounds` for tuning it."""
    return dict(json.loads(numbers_file().read_text(encoding="utf-8")))


class Opponent:
    """A style fills in `wishes`, `fuel_to_run`, `fuel_to_store` and `cities_to_build`."""

    def __init__(self, curves: Curves | None = None) -> None:
        shipped = tuned()[type(self).__name__]
        self._curves: Curves = curves or {name: shipped[name]["values"] for name in shipped}
        self._by_stage: dict[int, Numbers] = {}
        self._appraised: object = None
        self._wishes: list[Wish] = []

    def wishes(self, table: Table, n: Numbers) -> list[Wish]:
        """What it thinks of each plant on offer."""
        raise NotImplementedError

    def fuel_to_run(self, table: Table, n: Numbers, options: list[Basket], route: Route) -> Basket:
        """The fuel for this round."""
        raise NotImplementedError

    def fuel_to_store(self, table: Table, n: Numbers, bought: Fuels, spare: int) -> Fuels:
        """The whole purchase. `spare` is the money that this round's fuel and cities leave."""
        raise NotImplementedError

    def cities_to_build(self, table: Table, n: Numbers, route: Route, most: int) -> int:
        """How far along the route to build, up to `most` cities."""
        raise NotImplementedError

    def fuel_to_deny(self, table: Table, n: Numbers, bought: Fuels, spare: int) -> Fuels:
        """The whole purchase in what looks like the last round."""
        return self.fuel_to_store(table, n, bought, spare)

    def choose(self, table: Table, rng: Random) -> Action:
        n, ask = self._numbers(table), table.ask
        if ask is Ask.BID:
            return self._bid(table, n)
        if ask is Ask.AUCTION:
            return self._offer(table, n)
        if ask is Ask.SCRAP:
            return _scrap(table, n)
        if ask is Ask.BUY:
            return Buy(self._fuel(table, n))
        if ask is Ask.BUILD:
            return self._build(table, n)
        return thrifty_firing(table, n["thrift"])

    def _numbers(self, table: Table) -> Numbers:
        cities = (table.most_cities + sum([len(own) for own in table.cities]) / table.players) / 2
        stage = min(_STAGES, int(_STAGES * cities / (_LATE * table.rules.end_cities)))
        if stage not in self._by_stage:
            progress = stage / _STAGES
            self._by_stage[stage] = {name: _at(c, progress) for name, c in self._curves.items()}
        return self._by_stage[stage]

    def _appraise(self, table: Table, n: Numbers) -> list[Wish]:
        """Remembered from bid to bid, under everything that an appraisal may look at."""
        position = (
            (table.seat, table.area, table.rules, table.round, table.step, table.step3_drawn),
            (table.order, table.waiting, table.market, table.discount, table.fuel_market),
            (table.houses, table.money[:], table.plants[:], table.fuel[:]),
        )
        if position != self._appraised:
            last = end_is_near(table, n["end_spare"], n["end_dark_city"])
            self._wishes = _last_wishes(table, n) if last else self.wishes(table, n)
            self._appraised = position
        return self._wishes

    def _offer(self, table: Table, n: Numbers) -> Action:
        money, forced = table.money[table.seat], table.round == 1
        for wish in sorted(self._appraise(table, n), reverse=True):
            price = table.minimum_bid(wish.plant)
            if price <= money and (forced or (wish.appeal > 0 and price <= wish.limit)):
                return Offer(wish.plant, price)
        return Pass()

    def _bid(self, table: Table, n: Numbers) -> Action:
        auction = table.auction
        assert auction is not None
        bid = auction.bid + 1
        # Every Elektro of the first auction is missed when the first cities are built.
        most = auction.plant * n["opening_bid"] if table.round == 1 else float(bid)
        if bid <= table.money[table.seat]:
            for wish in self._appraise(table, n):
                if wish.plant == auction.plant and bid <= min(wish.limit, most):
                    return Bid(bid)
        return Pass()

    def _fuel(self, table: Table, n: Numbers) -> Fuels:
        seat, options = table.seat, affordable_baskets(table)
        owned, money = len(table.cities[seat]), table.money[seat]
        route = cheapest_route(table, seat, float(money))
        last = end_is_near(table, n["end_spare_fuel"], n["end_dark_city_fuel"])
        if last:
            _, basket = best_finish(options, route, owned, money + int(n["end_optimism"]), 1000.0)
        else:
            basket = self.fuel_to_run(table, n, options, route)
        money -= basket.price
        goal = max(basket.powers, table.rules.end_cities) if last else basket.powers
        spare = money - route.prices[max(0, min(route.within(float(money)), goal - owned))]
        if last:
            return self.fuel_to_deny(table, n, basket.fuel, spare)
        return self.fuel_to_store(table, n, basket.fuel, spare)

    def _build(self, table: Table, n: Numbers) -> Build:
        closing = closing_build(table)
        if closing is not None:
            return closing
        seat = table.seat
        owned, money = len(table.cities[seat]), float(table.money[seat])
        if owned:
            bonus = site_bonus(table, n["site_outlook"], n["site_fence"])
        else:
            bonus = home_bonus(table, n["home_decay"], n["home_shyness"])
        route = cheapest_route(table, seat, money, bonus)
        if table.round >= _OVERTIME:
            return route.build(table, route.within(money))
        most = min(route.within(money), table.rules.end_cities - 1 - owned)
        return route.build(table, self.cities_to_build(table, n, route, most))


def _at(curve: list[float], progress: float) -> float:
    place = progress * (len(curve) - 1)
    knot = int(place)
    if knot == len(curve) - 1:
        return curve[knot]
    return curve[knot] + (place - knot) * (curve[knot + 1] - curve[knot])


def kept(table: Table, n: Numbers, plants: tuple[int, ...]) -> tuple[int, ...]:
    """Those of a seat's plants that stay when it buys another."""
    if len(plants) < table.rules.plant_limit:
        return plants
    prices = forecast(table, 1.0)
    _, worst = min(
        [(PLANTS[p].powers - n["scrap_fuel"] * running_cost((p,), prices), p) for p in plants]
    )
    return tuple([plant for plant in plants if plant != worst])


def _scrap(table: Table, n: Numbers) -> Scrap:
    assert table.auction is not None
    seat, new = table.seat, table.auction.plant
    older = tuple([plant for plant in table.plants[seat] if plant != new])
    staying = kept(table, n, older)
    (worst,) = [plant for plant in older if plant not in staying]
    return Scrap(worst, CARDS.least_returns((*staying, new), table.fuel[seat])[0])


def _last_wishes(table: Table, n: Numbers) -> list[Wish]:
    """A plant is worth the bid at which the final score is no better than without it."""
    seat, worth = table.seat, n["last_city_worth"]
    plants, held, owned = table.plants[seat], table.fuel[seat], len(table.cities[seat])
    money = table.money[seat] - int(n["last_crowding"] * len(behind(table, seat)))
    money = max(0, money + int(n["last_optimism"]))
    route = cheapest_route(table, seat, float(money))
    market, staying = market_at_turn(table, seat, n["last_greed"]), kept(table, n, plants)
    without, _ = best_finish(baskets(plants, held, market), route, owned, money, worth)
    options = {plant: baskets((*staying, plant), held, market) for plant in table.offer}

    def gain(plant: int, bid: int) -> float:
        # The game may go on after all, and then capacity counts even where it stays dark.
        score, _ = best_finish(options[plant], route, owned, money - bid, worth)
        growth = options[plant][0].powers - table.capacity(seat)
        return score - without + n["last_capacity"] * growth

    gains = {plant: gain(plant, table.minimum_bid(plant)) for plant in options}
    wishes = []
    for plant in options:
        others = sorted([gains[other] for other in gains if other != plant], reverse=True)
        others = others[: max(1, len(table.waiting) - 1)]
        fallback = n["last_fallback"] * sum([max(0.0, g) for g in others]) / max(1, len(others))
        low, high = table.minimum_bid(plant), money
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if gain(plant, middle) > fallback else (low, middle - 1)
        wishes.append(Wish(gains[plant], plant, float(low)))
    return wishes
