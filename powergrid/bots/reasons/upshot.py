"""What a move leaves its player with, in figures that anyone at the table could work out."""

from functools import cached_property

from powergrid.bots.heuristic.growth import grow
from powergrid.planning import cheapest_cities, cheapest_fuel
from powergrid.rules import Action, Bid, Build, Buy, Fuels, Offer, Power, Scrap, Table
from powergrid.rules.income import income
from powergrid.rules.markets import fuel_worth
from powergrid.rules.phases.auction import add_plant, scrap_plant, scrappable
from powergrid.rules.phases.buying import add_fuel, market_number
from powergrid.rules.phases.order import next_order
from powergrid.rules.plant_market import without
from powergrid.rules.scoring import can_power, is_last_round
from powergrid.rules.sites import add_houses, building_price
from powergrid.rules.steps import coming_step

#: Room to grow is measured by the price of so many further cities.
NEXT_CITIES = 3


class Upshot:
    """A legal move of the seat to act, with no card drawn. A bid is taken to win its plant.

    Each figure is worked out when it is first asked for.
    """

    def __init__(self, table: Table, move: Action) -> None:
        self.table, self.move, self.seat = table, move, table.seat
        after, seat = table.copy(), table.seat
        #: The plant bought.
        self.plant: int | None = None
        #: The fuel burnt or given back.
        self.spent = Fuels()
        if isinstance(move, Offer | Bid):
            lot = move if isinstance(move, Offer) else table.auction
            assert lot is not None
            self.plant = lot.plant
            add_plant(after, seat, self.plant, move.bid)
            after.plants[seat] = plants_with(table, seat, self.plant)
        elif isinstance(move, Scrap):
            scrap_plant(after, seat, move)
            self.spent = move.returned
        elif isinstance(move, Buy) and any(move.fuel):
            add_fuel(after, seat, move.fuel, market_number(table, move.market) or 0)
        elif isinstance(move, Build) and move.cities:
            add_houses(after, seat, move.cities, move.new_network)
        elif isinstance(move, Power):
            self.spent = move.fuel
        self.after = after
        self.money = after.money[seat]
        self.paid = table.money[seat] - self.money
        self.capacity = after.capacity(seat)
        self.cities = len(after.cities[seat])

    @cached_property
    def fuelled(self) -> int:
        return self.after.fuelled(self.seat)

    @cached_property
    def powered(self) -> int:
        if isinstance(self.move, Power):
            return min(self.cities, self.table.rules.cards.needs[self.move.plants].powers)
        return can_power(self.after, self.seat)

    @property
    def income(self) -> int:
        return income(self.after, self.seat, self.powered)

    @property
    def yields(self) -> int:
        return sum(self.table.rules.cards[plant].yields for plant in self.after.plants[self.seat])

    @cached_property
    def running_cost(self) -> int:
        return running_cost(self.table, self.seat, self.after.plants[self.seat])

    @property
    def spent_worth(self) -> int:
        return fuel_worth(self.table, self.seat, self.spent)

    @property
    def missing_tokens(self) -> int:
        """For one run of all its plants."""
        needs = self.table.rules.cards.needs[self.after.plants[self.seat]]
        held = self.after.fuel[self.seat]
        spare = max(0, held.coal - needs.coal) + max(0, held.oil - needs.oil)
        short = sum(max(0, needs[fuel] - count) for fuel, count in enumerate(held))
        return short + max(0, needs.hybrid - spare)

    @cached_property
    def ends_game(self) -> bool:
        return is_last_round(self.after)

    @property
    def turn(self) -> int:
        """From 1, when it is to build in the next round, as things stand."""
        return next_order(self.after)[::-1].index(self.seat) + 1

    @cached_property
    def within_reach(self) -> int:
        """The most cities that it can fuel and pay for in this round, if nobody interferes."""
        after, seat = self.after, self.seat
        if isinstance(self.move, Buy) and not (after.rules.token_turns and any(self.move.fuel)):
            bills = [(self.fuelled, 0)]
        else:
            bills = [
                bill for kept in self._choices() for bill in fuel_bills(after, seat, kept).items()
            ]
        most = 0
        for power, bill in bills:
            if bill <= self.money and power > most:
                most = max(most, self._cities_for(self.money - bill, power))
        return most

    def _choices(self) -> list[tuple[int, ...]]:
        """Its plants, whichever one it scraps."""
        if self.plant is None or not (older := scrappable(self.table, self.seat, self.plant)):
            return [self.after.plants[self.seat]]
        owned = tuple(sorted((*self.table.plants[self.seat], self.plant)))
        return [without(owned, old) for old in older]

    def _cities_for(self, money: int, wanted: int) -> int:
        after, seat = self.after, self.seat
        count = self.cities + len(
            grow(after, seat, wanted - self.cities, credit=money - self.money)
        )
        while count < wanted and cheapest_cities(
            after, seat, count + 1 - self.cities, budget=money
        ):
            count += 1
        return min(count, wanted)

    def room(self, seat: int) -> int | None:
        """What a seat's next few cities cost when it next builds; None if there are too few."""
        table = self.after.copy()
        if seat not in table.waiting[1:]:
            table.step = coming_step(table)
        cities = cheapest_cities(table, seat, NEXT_CITIES) if table.cities[seat] else None
        return building_price(table, seat, cities) if cities else None


def plants_with(table: Table, seat: int, plant: int) -> tuple[int, ...]:
    """A seat's plants once it has this one, and has scrapped the weakest if it must."""
    owned, cards = tuple(sorted((*table.plants[seat], plant))), table.rules.cards
    older = scrappable(table, seat, plant)
    if not older:
        return owned
    least = min(cards[old].powers for old in older)
    weakest = [old for old in older if cards[old].powers == least]
    if weakest[1:]:
        weakest.sort(key=lambda old: running_cost(table, seat, without(owned, old)))
    return without(owned, weakest[0])


def running_cost(table: Table, seat: int, plants: tuple[int, ...]) -> int:
    """What all the fuel for one run of these plants costs on the cheaper market."""
    coal, oil, garbage, uranium, hybrid, _ = table.rules.cards.needs[plants]
    return min(
        fuel_worth(table, seat, (coal + n, oil + hybrid - n, garbage, uranium), market)
        for n in range(hybrid + 1)
        for market in range(len(table.stocks))
    )


def fuel_bills(table: Table, seat: int, owned: tuple[int, ...] = ()) -> dict[int, int]:
    """By each number of cities that a seat can find fuel for, the least that it must pay."""
    cards, bills = table.rules.cards, dict[int, int]()
    for plants in cards.selections[owned or table.plants[seat]]:
        for market in range(len(table.stocks)):
            if (fuel := cheapest_fuel(table, seat, plants, market)) is not None:
                power, bill = cards.needs[plants].powers, fuel_worth(table, seat, fuel, market)
                bills[power] = min(bill, bills.get(power, bill))
    return bills
