"""The Rusher: cities first, and only the plants and fuel that they call for."""

from powergrid.rules import PLANTS, Fuels, Table, payout
from powergrid.rules.cards import PRINTED_CARDS as CARDS
from tests.bots.opponents.cities import Route, cheapest_route
from tests.bots.opponents.fuel import (
    TOKENS,
    Basket,
    burnt_by,
    can_add,
    forecast,
    left_next_round,
    running_cost,
)
from tests.bots.opponents.player import Numbers, Opponent, Wish, kept


class Rusher(Opponent):
    def wishes(self, table: Table, n: Numbers) -> list[Wish]:
        """A plant is worth the dark cities that it lights, and is let go once it gets dear."""
        appeals = self._appeals(table, n)
        money = table.money[table.seat]
        # A purchase brings the next plant on offer, for the rivals still to buy.
        coming = max([0.0] + [appeals[plant] for plant in appeals if plant not in table.offer])
        gift = coming * (n["gift"] if len(table.waiting) > 1 else n["patience"])
        wishes = []
        for plant in table.offer:
            others = [appeals[other] for other in table.offer if other != plant]
            lead = appeals[plant] - n["next_best"] * max([0.0, *others]) - n["coming"] * coming
            premium = min(n["premium_share"] * lead, n["premium_most"])
            limit = min(table.minimum_bid(plant) + max(0.0, premium), money - n["cash_kept"])
            wishes.append(Wish(appeals[plant] - gift, plant, limit))
        return wishes

    def _appeals(self, table: Table, n: Numbers) -> dict[int, float]:
        seat = table.seat
        plants, money, capacity = table.plants[seat], table.money[seat], table.capacity(seat)
        route, owned = cheapest_route(table, seat, float(money)), len(table.cities[seat])
        staying, prices = kept(table, n, plants), forecast(table, n["fuel_horizon"])
        bill = running_cost(plants, prices)
        reluctance = n["reluctance"] - n["riches"] * money - n["free_slot"] * (staying == plants)
        reluctance += n["bidders"] * (len(table.waiting) - 1)
        reluctance += n["unused"] * max(0, capacity - owned)
        appeals = {}
        for plant in table.market[: len(table.offer) + 1]:
            price, after, powers = table.minimum_bid(plant), (*staying, plant), PLANTS[plant].powers
            growth, new_bill = CARDS.needs[after].powers - capacity, running_cost(after, prices)
            cities = owned + route.within(money - price - new_bill) + n["cities_ahead"]
            lit = max(0.0, min(float(growth), cities - capacity))
            worth = (
                n["lit_city"] * lit + n["capacity"] * growth - n["fuel_bill"] * (new_bill - bill)
            )
            worth += n["lasting"] * max(0, powers - 3) + n["large"] * max(0, powers - 5)
            worth += n["keeper"] * (powers >= 5) - n["small"] * max(0, 3 - powers)
            worth -= n["needless"] * max(0, capacity + growth - table.rules.end_cities)
            appeals[plant] = worth - reluctance - n["price"] * price
        return appeals

    def fuel_to_run(self, table: Table, n: Numbers, options: list[Basket], route: Route) -> Basket:
        """Fuel competes with cities for the same money."""
        owned, money = len(table.cities[table.seat]), table.money[table.seat]
        best, most = options[-1], -1e9
        for basket in options:
            cities = owned + route.within(float(money - basket.price))
            powered = min(cities, basket.powers)
            worth = payout(powered) + n["run_powered"] * powered + n["run_city"] * cities
            if worth - basket.price > most:
                best, most = basket, worth - basket.price
        return best

    def fuel_to_store(self, table: Table, n: Numbers, bought: Fuels, spare: int) -> Fuels:
        """Only what would be sold out before its next turn, as the leader buys last."""
        left, burnt = left_next_round(table, n["store_rivals"]), burnt_by(table, (table.seat,))
        budget = table.fuel_price(bought) + spare + n["store_budget"]
        for fuel in range(4):
            for _ in range(int(burnt[fuel] + n["store_margin"] - left[fuel])):
                if can_add(table, bought, fuel, budget):
                    bought = bought.plus(TOKENS[fuel])
        return bought

    def cities_to_build(self, table: Table, n: Numbers, route: Route, most: int) -> int:
        """On and on, until the next city is dear or would leave nothing for the next round."""
        seat = table.seat
        owned, power = (
            len(table.cities[seat]),
            CARDS.most_power(table.plants[seat], table.fuel[seat]),
        )
        for built in range(most):
            cities, price = owned + built + 1, route.prices[built + 1] - route.prices[built]
            purse = table.money[seat] - route.prices[built + 1] + payout(min(cities, power))
            if cities <= power:
                limit = n["lit_price"]
            else:
                limit = n["dark_price"] - n["darker"] * (cities - power)
            limit += n["leading"] * (cities > table.most_cities)
            if table.step == 1 and table.most_cities < cities == table.rules.step2_cities:
                limit += n["step2"]
            if price > limit + n["purse"] * (purse - n["purse_kept"]):
                return built
        return most
