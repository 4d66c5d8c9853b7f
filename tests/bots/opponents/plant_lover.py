"""The PlantLover: the best plants at nearly any price, and cities with what is left."""

from powergrid.rules import PLANTS, Fuels, Table, payout
from powergrid.rules.cards import PRINTED_CARDS as CARDS
from tests.bots.opponents.cities import Route
from tests.bots.opponents.fuel import (
    TOKENS,
    Basket,
    can_add,
    forecast,
    left_next_round,
    running_cost,
    token_price,
)
from tests.bots.opponents.player import Numbers, Opponent, Wish, kept

#: The names of the numbers that grade a plant for powering one to seven cities.
_SIZES = tuple(f"grade_{powers}" for powers in range(1, 8))


class PlantLover(Opponent):
    def wishes(self, table: Table, n: Numbers) -> list[Wish]:
        """Grades the cards like a collector, and pays for the gap to what it could get instead."""
        bargains = _bargains(table, n)
        money, rivals = table.money[table.seat], len(table.waiting) - 1
        future = [max(0.0, bargains[plant]) for plant in table.market if plant not in table.offer]
        coming = sum(future[:2]) / 2
        patience = n["gift"] if rivals else n["patience"]
        wishes = []
        for plant in table.offer:
            instead = max([0.0] + [bargains[other] for other in table.offer if other != plant])
            gap = bargains[plant] - n["next_best"] * instead - n["coming"] * coming
            premium = n["premium_share"] * gap + n["premium_rival"] * rivals
            limit = min(table.minimum_bid(plant) + max(0.0, premium), money - n["cash_kept"])
            wishes.append(Wish(bargains[plant] - patience * coming, plant, limit))
        return wishes

    def fuel_to_run(self, table: Table, n: Numbers, options: list[Basket], route: Route) -> Basket:
        """Runs everything, unless a smaller run loses less income than it saves."""
        owned, money = len(table.cities[table.seat]), table.money[table.seat]
        chosen = options[0]
        for smaller in options[1:]:
            cities = owned + route.within(money - smaller.price - n["run_cash_kept"])
            lost = payout(min(cities, chosen.powers)) - payout(min(cities, smaller.powers))
            if n["run_income"] * lost < chosen.price - smaller.price:
                chosen = smaller
        return chosen

    def fuel_to_store(self, table: Table, n: Numbers, bought: Fuels, spare: int) -> Fuels:
        """A second run for its big plants, while their fuel is cheap or about to be scarce."""
        seat = table.seat
        big = tuple([plant for plant in table.plants[seat] if PLANTS[plant].powers >= 4])
        coal, oil, garbage, uranium, hybrid, _ = CARDS.needs[big]
        left = left_next_round(table, n["store_rivals"])
        budget = table.fuel_price(bought) + spare + n["store_budget"]
        runs = [coal, oil, garbage, uranium]
        runs[0 if table.fuel_market[0] > table.fuel_market[1] else 1] += hybrid
        for fuel in range(4):
            limit = n["store_price"] + n["store_scarce"] * token_price(
                fuel, left[fuel] - runs[fuel]
            )
            for _ in range(runs[fuel]):
                price = token_price(fuel, float(table.fuel_market[fuel] - bought[fuel]))
                if price <= limit and can_add(table, bought, fuel, budget):
                    bought = bought.plus(TOKENS[fuel])
        return bought

    def cities_to_build(self, table: Table, n: Numbers, route: Route, most: int) -> int:
        """Fills its capacity, out of what it need not save for the next plant that it fancies."""
        seat = table.seat
        owned, power = (
            len(table.cities[seat]),
            CARDS.most_power(table.plants[seat], table.fuel[seat]),
        )
        bargains = _bargains(table, n)
        fancied = max([0] + [plant for plant in table.market[:6] if bargains[plant] > 0])
        savings = n["savings"] + n["savings_plant"] * fancied
        best, highest = 0, -1e9
        for built in range(most + 1):
            cities = owned + built
            income = payout(min(cities, power))
            purse = table.money[seat] - route.prices[built] + income
            worth = n["income"] * income + n["city"] * min(cities, table.capacity(seat))
            worth += n["dark_city"] * max(0, cities - table.capacity(seat)) - route.prices[built]
            worth += n["rich_city"] * table.money[seat] * built
            worth -= n["raided_savings"] * max(0.0, savings - purse)
            worth -= n["leading"] * max(0, cities - table.most_cities)
            if table.step == 1 and table.most_cities < table.rules.step2_cities <= cities:
                worth -= n["step2"]
            if worth > highest:
                best, highest = built, worth
        return best


def _grade(n: Numbers, plant: int, prices: list[float]) -> float:
    card = PLANTS[plant]
    grade = n["grade_power"] * card.powers + n[_SIZES[card.powers - 1]]
    return grade - n["grade_fuel"] * running_cost((plant,), prices) - n["grade_token"] * card.burns


def _bargains(table: Table, n: Numbers) -> dict[int, float]:
    """By plant on show, how far it outclasses the one that it would replace, less its price."""
    seat, prices = table.seat, forecast(table, n["fuel_horizon"])
    plants, capacity = table.plants[seat], table.capacity(seat)
    staying = kept(table, n, plants)
    replaced = [_grade(n, plant, prices) for plant in plants if plant not in staying]
    standard = n["standard"] + (n["replaced"] * replaced[0] if replaced else -n["free_slot"])
    standard += n["unused"] * min(n["unused_most"], float(capacity - len(table.cities[seat])))
    standard += n["complete"] * max(0, capacity + 2 - table.rules.end_cities)
    standard -= n["riches"] * table.money[seat]
    return {
        plant: _grade(n, plant, prices) - standard - n["price"] * table.minimum_bid(plant)
        for plant in table.market
    }
