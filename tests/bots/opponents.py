"""Three heuristics that share no code with the levels, and that no level models or learns from.

python -m tests.bots.opponents LEVEL MAP GAMES [SEED]
"""

import sys

import powergrid
from powergrid import PLANTS, Ask, Bid, Build, Buy, Fuels, Offer, Pass, Scrap, check, payout
from powergrid.planning import (
    best_firing,
    cheapest_cities,
    cheapest_fuel,
    city_prices,
    fuel_to_run_once,
)
from powergrid.rules import FUELS
from powergrid.rules.phases.building import building_price
from powergrid.rules.stores import appetite, most_power, return_options, selections

KINDS = {"coal": [0], "oil": [1], "garbage": [2], "uranium": [3], "hybrid": [0, 1]}


class ClubPlayer:
    """Buys a plant when short of capacity, builds what it can power, and counts at the end."""

    #: Capacity wanted beyond the cities owned, and what a city of it is worth when it is or is not.
    ahead, needed, unneeded = 4, 7, 3
    #: The worth of an Elektro of fuel saved a round, and of each city a plant powers beyond four.
    thrift, size = 1.5, 5
    #: The most that is bid above a plant's number: so much, and this share of the money.
    premium, premium_share = 4, 0.2
    #: The price up to which a second round's fuel is bought.
    cheap_fuel = 2
    #: Cities built that cannot be powered, and the money kept back from them.
    dark, reserve = 1, 40
    #: The share of a plant's number that counts as worth, and of the next best bargain kept.
    face, choosy = 0.4, 0.5
    #: The end is thought near so many cities before it, and a city of capacity then worth so much.
    alarm, urgent = 4, 25
    #: What a small replacement plant is marked down by.
    stopgap = 5

    def choose(self, table, rng):
        seat = table.seat
        match table.ask:
            case Ask.AUCTION:
                return self.offer(table, seat)
            case Ask.BID:
                bid = table.auction.bid + 1
                limit = self.limit(table, seat, table.auction.plant) - rng.randrange(2)
                return Bid(bid) if bid <= limit else Pass()
            case Ask.SCRAP:
                older = [plant for plant in table.plants[seat] if plant != table.auction.plant]
                worst = self.worst(table, older)
                kept = tuple(plant for plant in table.plants[seat] if plant != worst)
                return Scrap(worst, return_options(kept, table.fuel[seat])[0])
            case Ask.BUY:
                return Buy(self.fuel(table, seat))
            case Ask.BUILD:
                return Build(self.cities(table, seat))
        return best_firing(table, seat)

    def running_cost(self, table, plant):
        card = PLANTS[plant]
        left = max((table.fuel_market[fuel] for fuel in KINDS.get(card.kind, [])), default=0)
        return card.burns * (15 - left * 1.3 if card.kind == "uranium" else 9.5 - left / 3)

    def worst(self, table, plants):
        return min(plants, key=lambda p: 10 * PLANTS[p].powers - self.running_cost(table, p))

    def closing(self, table):
        return table.most_cities >= table.rules.end_cities - self.alarm

    def worth(self, table, seat, plant):
        owned, capacity = table.plants[seat], table.capacity(seat)
        gain, saved = PLANTS[plant].powers, -self.running_cost(table, plant)
        if len(owned) == table.rules.plant_limit:
            old = self.worst(table, owned)
            gain, saved = gain - PLANTS[old].powers, saved + self.running_cost(table, old)
        room = max(0, table.rules.end_cities + 1 - capacity)
        lacking = min(room, max(0, len(table.cities[seat]) + self.ahead - capacity))
        if self.closing(table):
            return self.urgent * (min(gain, lacking) + min(gain, room) / 2) + saved
        worth = self.needed * min(gain, lacking) + self.unneeded * min(gain, room)
        if len(owned) == table.rules.plant_limit and PLANTS[plant].powers < 5:
            worth -= self.stopgap
        return (
            worth
            + self.thrift * saved
            + self.size * max(0, PLANTS[plant].powers - 4)
            + plant * self.face
        )

    def limit(self, table, seat, plant):
        money = table.money[seat]
        most = plant + self.premium + self.premium_share * money * (2 if self.closing(table) else 1)
        bargains = {p: self.worth(table, seat, p) - p for p in table.offer if p <= money}
        worth = plant + bargains.pop(plant, -1)
        if worth >= plant:
            worth = max(plant, worth - self.choosy * max([0, *bargains.values()]))
        if table.round == 1:
            worth = min(worth, plant + 2)
        return int(min(worth, most, money - self.running_cost(table, plant) - 4))

    def offer(self, table, seat):
        wanted = [p for p in table.offer if self.limit(table, seat, p) >= table.minimum_bid(p)]
        if not wanted and table.round > 1:
            return Pass()
        plant = max(
            wanted or table.offer[:1],
            key=lambda p: self.worth(table, seat, p) - table.minimum_bid(p),
        )
        return Offer(plant, table.minimum_bid(plant))

    def builds(self, table, seat, most):
        """The cheapest one, two, three... cities that the seat can pay for, with their prices."""
        found = [((), 0)]
        while len(found) <= most and (
            cities := cheapest_cities(table, seat, len(found), budget=table.money[seat], work=150)
        ):
            found.append((cities, building_price(table, seat, cities)))
        return found

    def fuel(self, table, seat):
        owned, money = len(table.cities[seat]), table.money[seat]
        prices = [price for _, price in self.builds(table, seat, table.capacity(seat) - owned)]
        options = []
        for plants in selections(table.plants[seat]):
            fuel = cheapest_fuel(table, seat, plants)
            if fuel is not None and (cost := table.fuel_price(fuel)) <= money:
                built = sum(price <= money - cost for price in prices) - 1
                powered = min(appetite(plants).powers, owned + built)
                gain = payout(powered) + powered * (30 if self.closing(table) else 1) - cost
                options.append((gain, fuel, money - prices[max(0, powered - owned)]))
        _, basket, budget = max(options, default=(0, fuel_to_run_once(table, seat), 0))
        return basket if self.closing(table) else self.stocked(table, seat, basket, budget)

    def stocked(self, table, seat, basket, budget):
        best = [p for p in table.plants[seat] if PLANTS[p].powers > 1] or table.plants[seat]
        for fuel in FUELS:
            while any(fuel in KINDS.get(PLANTS[plant].kind, []) for plant in best):
                more = basket.plus(Fuels.of(fuel))
                if check(table, Buy(more)) or table.fuel_price(more) > budget:
                    break
                if table.fuel_price(more) - table.fuel_price(basket) > self.cheap_fuel:
                    break
                basket = more
        return basket

    def standing(self, table, seat, build):
        cities, price = build
        power = most_power(table.plants[seat], table.fuel[seat])
        return min(power, len(table.cities[seat]) + len(cities)), table.money[seat] - price

    def best_standing(self, table, seat):
        builds = self.builds(table, seat, 8) if seat in table.waiting else [((), 0)]
        return max(self.standing(table, seat, build) for build in builds)

    def start(self, table, seat, n):
        """Where five cities are cheap and no rival is next door."""
        free = city_prices(table, seat)
        crowded = {k.a for k in table.area.links if k.b not in free}
        crowded |= {k.b for k in table.area.links if k.a not in free}

        def cost(city):
            return sum(sorted(city_prices(table, seat, [city]).values())[:5]) + 6 * (
                city in crowded
            )

        first = sorted(free, key=cost)[:1]
        budget = table.money[seat]
        builds = (
            cheapest_cities(table, seat, k, first, budget=budget, work=150) for k in range(n, 0, -1)
        )
        return next(filter(None, builds), ())

    def cities(self, table, seat):
        owned, end = len(table.cities[seat]), table.rules.end_cities
        unused = max(0, most_power(table.plants[seat], table.fuel[seat]) - owned)
        builds = self.builds(
            table, seat, 8 if self.closing(table) or table.round > 12 else unused + self.dark
        )
        if not owned:
            return self.start(table, seat, max(1, unused))
        if table.most_cities >= end:
            return max(builds, key=lambda build: self.standing(table, seat, build))[0]
        if table.round > 25:
            return builds[-1][0]
        if ending := builds[end - owned :]:
            last = max(ending, key=lambda build: self.standing(table, seat, build))
            rivals = max(self.best_standing(table, rival) for rival in table.order if rival != seat)
            if self.standing(table, seat, last) > rivals:
                return last[0]
        allowed = builds[: min(end - owned, unused + self.dark + 1 + table.money[seat] // 150)]
        keeping = [
            b for b in allowed if len(b[0]) <= unused or table.money[seat] - b[1] >= self.reserve
        ]
        return keeping[-1][0]


class Rusher(ClubPlayer):
    """Takes cities ahead of its plants, lives from hand to mouth, and pays little over the odds."""

    dark, reserve, cheap_fuel, premium, premium_share = 2, 60, 1, 7, 0.05
    ahead, needed, unneeded, size, face, stopgap, alarm, urgent = 3.4, 3.8, 6, 6, 0.53, 12, 3, 31


class Hoarder(ClubPlayer):
    """Keeps its stores full and its cash in hand, and stays back in the turn order."""

    dark, reserve, cheap_fuel, thrift, premium, premium_share = 0, 80, 4, 1.8, 5, 0.16
    ahead, needed, unneeded, size, face, choosy, stopgap = 3.4, 6, 3.5, 8, 0.68, 0.7, 13
    alarm, urgent = 3, 36


class PlantLover(ClubPlayer):
    """Buys capacity well ahead of its cities, and spends much of its money on the best plant."""

    ahead, needed, unneeded, thrift, size, face, choosy = 5, 4.5, 5, 1.3, 4, 0.45, 0.98
    premium, premium_share, reserve, urgent = -1, 0.27, 50, 20


OPPONENTS = (Rusher, Hoarder, PlantLover)

if __name__ == "__main__":
    level, map_name, games, *seed = sys.argv[1:]
    for opponent in OPPONENTS:
        bots = [level, opponent(), opponent(), opponent()]
        standings = powergrid.arena(bots, map=map_name, games=int(games), seed=int(*seed or [0]))
        print(opponent.__name__, standings.games, standings.bots[0], flush=True)
