"""The Hoarder: full stores, a full purse, and the last place in turn order."""

from powergrid.rules import PLANTS, Fuels, Table, payout
from powergrid.rules.cards import PRINTED_CARDS as CARDS
from tests.bots.opponents.cities import Route
from tests.bots.opponents.fuel import (
    TOKENS,
    Basket,
    baskets,
    burnt_by,
    can_add,
    forecast,
    left_next_round,
    running_cost,
    token_price,
)
from tests.bots.opponents.player import Numbers, Opponent, Wish, kept

#: The rounds of income that an investment is judged by.
_ROUNDS = 3


class Hoarder(Opponent):
    def wishes(self, table: Table, n: Numbers) -> list[Wish]:
        """A plant is an investment: it must return more than its price and than waiting would."""
        seat = table.seat
        plants, money = table.plants[seat], table.money[seat]
        staying, prices = kept(table, n, plants), forecast(table, n["fuel_horizon"])
        hurdle = _returns(table, n, plants, prices) + n["hurdle"] - n["idle_cash"] * money
        hurdle -= n["free_slot"] * (staying == plants)
        profits = {
            plant: _returns(table, n, (*staying, plant), prices)
            - hurdle
            - n["price"] * table.minimum_bid(plant)
            for plant in table.market[: len(table.offer) + 1]
        }
        coming = max([0.0] + [profits[p] for p in profits if p not in table.offer])
        patience = n["gift"] if len(table.waiting) > 1 else n["patience"]
        wishes = []
        for plant in table.offer:
            others = sorted([max(0.0, profits[p]) for p in table.offer if p != plant], reverse=True)
            others = others[: max(1, len(table.waiting) - 1)]
            fallback = n["next_best"] * sum(others) / max(1, len(others)) + n["coming"] * coming
            premium = max(0.0, n["premium_share"] * (profits[plant] - fallback))
            cash = money - n["cash_kept"] - n["fuel_kept"] * running_cost((*staying, plant), prices)
            limit = min(table.minimum_bid(plant) + premium, cash)
            wishes.append(Wish(profits[plant] - patience * coming, plant, limit))
        return wishes

    def fuel_to_run(self, table: Table, n: Numbers, options: list[Basket], route: Route) -> Basket:
        """Fuel that is not burnt keeps, so only a part of its price counts against it."""
        owned, money = len(table.cities[table.seat]), table.money[table.seat]
        best, most = options[-1], -1e9
        for basket in options:
            powered = min(basket.powers, owned + route.within(float(money - basket.price)))
            worth = payout(powered) - n["run_price"] * basket.price
            if worth > most:
                best, most = basket, worth
        return best

    def fuel_to_store(self, table: Table, n: Numbers, bought: Fuels, spare: int) -> Fuels:
        """Every token that will be dearer next round, or that makes the rivals pay more."""
        left = left_next_round(table, n["store_rivals"])
        rivals = burnt_by(table, tuple([seat for seat in table.order if seat != table.seat]))
        budget = table.fuel_price(bought) + n["store_spare"] * spare + n["store_budget"]
        while True:
            best, most = -1, 0.0
            for fuel in range(4):
                worth = n["store_later"] * token_price(fuel, left[fuel] - bought[fuel])
                worth += n["store_love"] + n["store_spite"] * rivals[fuel]
                worth -= token_price(fuel, float(table.fuel_market[fuel] - bought[fuel]))
                if worth > most and can_add(table, bought, fuel, budget):
                    best, most = fuel, worth
            if best < 0:
                return bought
            bought = bought.plus(TOKENS[best])

    def fuel_to_deny(self, table: Table, n: Numbers, bought: Fuels, spare: int) -> Fuels:
        """Buys a fuel out where that leaves a rival's plant cold."""
        budget = table.fuel_price(bought) + spare + n["deny_budget"]
        best = self.fuel_to_store(table, n, bought, spare)
        most = -n["deny_worth"] * _rival_power(table, best) - table.fuel_price(best)
        for fuel in range(4):
            more = bought
            while can_add(table, more, fuel, budget):
                more = more.plus(TOKENS[fuel])
                worth = -n["deny_worth"] * _rival_power(table, more) - table.fuel_price(more)
                if worth > most:
                    best, most = more, worth
        return best

    def cities_to_build(self, table: Table, n: Numbers, route: Route, most: int) -> int:
        """Weighs income against cash in hand and against every rival that it would overtake."""
        seat = table.seat
        owned, power = (
            len(table.cities[seat]),
            CARDS.most_power(table.plants[seat], table.fuel[seat]),
        )
        city = n["city"] + n["idle_cash_city"] * table.money[seat]
        best, highest = 0, -1e9
        for built in range(most + 1):
            cities = owned + built
            income = payout(min(cities, power))
            purse = table.money[seat] - route.prices[built] + income
            worth = n["income"] * income + city * cities - route.prices[built]
            worth -= n["dark_city"] * max(0, cities - table.capacity(seat))
            worth -= n["overtaking"] * _overtaken(table, n, cities)
            worth -= n["thin_purse"] * max(0.0, n["purse_kept"] - purse)
            if table.step == 1 and table.most_cities < table.rules.step2_cities <= cities:
                worth -= n["step2"]
            if worth > highest:
                best, highest = built, worth
        return best


def _returns(table: Table, n: Numbers, plants: tuple[int, ...], prices: list[float]) -> float:
    """What these plants earn as the network grows, and what they are still good for at the end."""
    capacity, owned = CARDS.needs[plants].powers, len(table.cities[table.seat])
    worth = -n["fuel_rounds"] * running_cost(plants, prices)
    for rounds in range(1, _ROUNDS + 1):
        powered = min(float(capacity), owned + n["growth"] * rounds)
        whole = int(powered)
        income = payout(whole) + (powered - whole) * (payout(whole + 1) - payout(whole))
        worth += n["income_rounds"] * income / _ROUNDS
    for plant in plants:
        powers = PLANTS[plant].powers
        worth += n["lasting"] * max(0, powers - 3) + n["large"] * max(0, powers - 5)
    return worth + n["capacity"] * min(capacity, table.rules.end_cities + 1)


def _overtaken(table: Table, n: Numbers, cities: int) -> float:
    """The rivals that would come after it in turn order. Those still to build may catch up."""
    seat, overtaken = table.seat, 0.0
    for rival in table.order:
        if rival != seat:
            theirs = len(table.cities[rival]) + n["catching_up"] * (rival in table.waiting)
            tie = 0.5 if table.plants[seat][-1:] > table.plants[rival][-1:] else -0.5
            overtaken += min(1.0, max(0.0, cities + tie - theirs + 0.5))
    return overtaken


def _rival_power(table: Table, bought: Fuels) -> int:
    """What the rivals still to buy can power together after this purchase."""
    market, power = table.fuel_market.minus(bought), 0
    for rival in table.waiting[1:]:
        basket = baskets(table.plants[rival], table.fuel[rival], market)[0]
        market = market.minus(basket.fuel)
        power += basket.powers
    return power
