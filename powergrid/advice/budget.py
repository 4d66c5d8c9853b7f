"""What a choice leaves for the rest of the round, and what the round then earns."""

import math
from functools import lru_cache
from typing import NamedTuple

from powergrid.advice.basket import Basket
from powergrid.planning import cheapest_fuel, cheapest_scrap
from powergrid.rules import NO_FUEL, Ask, Fuels, Scrap, Table
from powergrid.rules.income import income
from powergrid.rules.markets import fuel_worth, price_list
from powergrid.rules.phases.auction import add_plant, scrap_plant, scrappable
from powergrid.rules.scoring import is_last_round
from powergrid.rules.special.mines import ore_income


class Budget(NamedTuple):
    """The round's spending, in the order of the phases. `firm` names the part being decided."""

    money: int
    firm: str
    bid: int
    fuel: int
    cities: int
    building: int
    powers: int
    earns: int
    #: What the plants could power, given the fuel.
    capacity: int = 0
    #: The game ends before anything is earned.
    final: bool = False

    @property
    def left(self) -> int:
        return self.money - self.bid - self.fuel - self.building


class Purchase(NamedTuple):
    fuel: Fuels = NO_FUEL
    market: int = 0


def weakest_scrap(table: Table, seat: int, new: int) -> Scrap:
    """Scrapping the older plant that powers least, and of equals the one that is dearest to run.

    The seat must own the new plant on this table.
    """
    cards, older = table.rules.cards, scrappable(table, seat, new)
    least = min(cards[plant].powers for plant in older)
    scraps = [cheapest_scrap(table, seat, plant) for plant in older if cards[plant].powers == least]

    def running_the_rest(scrap: Scrap) -> float:
        after = table.copy()
        scrap_plant(after, seat, scrap)
        fuels = [
            cheapest_fuel(after, seat, after.plants[seat], n) for n in range(len(after.stocks))
        ]
        prices = (fuel_worth(after, seat, f, n) for n, f in enumerate(fuels) if f is not None)
        return min(prices, default=math.inf)

    return min(scraps, key=running_the_rest) if scraps[1:] else scraps[0]


def after_scrapping(table: Table) -> Table:
    """Without the weakest plant of a seat that has one too many."""
    if table.ask is Ask.SCRAP and table.auction:
        return with_plant(table, table.seat, table.auction.plant)
    return table


def with_plant(table: Table, seat: int, plant: int, scrap: Scrap | None = None) -> Table:
    """The table once a seat has this plant for nothing, and has made room for it."""
    table = table.copy()
    if plant not in table.plants[seat]:
        add_plant(table, seat, plant, 0)
    if scrappable(table, seat, plant):
        scrap_plant(table, seat, scrap or weakest_scrap(table, seat, plant))
    return table


def purchases(table: Table, seat: int, only: int | None = None) -> dict[Purchase, int]:
    """For each choice of plants and each market, or `only` one: the cheapest fuel and its price."""
    found = {}
    for market in range(len(table.stocks)) if only is None else [only]:
        prices = price_list(table, seat, market)
        for plants in table.rules.cards.selections[table.plants[seat]]:
            if (fuel := cheapest_fuel(table, seat, plants, market)) is not None:
                found[Purchase(fuel, market)] = prices.cost(fuel)
    return found


@lru_cache(maxsize=8)  # a sheet asks again whenever it is drawn
def after_auction(
    pencil: Basket,
    plant: int | None = None,
    bid: int = 0,
    scrap: Scrap | None = None,
    last: bool = False,
) -> Budget:
    """If the plant is won at this bid, and the `fuel_needed` is then bought."""
    table, seat = pencil.table, pencil.seat
    money = table.money[seat]
    table = table.copy() if plant is None else with_plant(table, seat, plant, scrap)
    table.money[seat] = purse = max(0, money - bid)
    budget = _best(table, pencil, None, last, purse)[1]
    return budget._replace(money=money, bid=bid, firm="bid")


@lru_cache(maxsize=8)
def fuel_needed(
    pencil: Basket, market: int | None = None, last: bool = False, purse: int | None = None
) -> Purchase:
    """The purchase that earns most beyond its price; in a `last` round, the one that powers most.

    Unless cities are pencilled in, it counts on those that `purse`, or else all the money, buys.
    """
    money = pencil.table.money[pencil.seat]
    return _best(pencil.table, pencil, market, last, money if purse is None else purse)[0]


def after_buying(pencil: Basket, fuel: Fuels, market: int = 0, purse: int | None = None) -> Budget:
    money = pencil.table.money[pencil.seat]
    return _plan(pencil.table, pencil, Purchase(fuel, market), money if purse is None else purse)


def after_building(basket: Basket) -> Budget:
    table, seat = basket.table, basket.seat
    powers = min(table.fuelled(seat), len(table.cities[seat]) + len(basket))
    earns = _earnings(basket.after, seat, powers)
    budget = Budget(table.money[seat], "building", 0, 0, len(basket), basket.total, powers, earns)
    return budget._replace(final=is_last_round(basket.after))


def after_powering(table: Table, seat: int, powers: int) -> Budget:
    return Budget(table.money[seat], "income", 0, 0, 0, 0, powers, _earnings(table, seat, powers))


def _earnings(table: Table, seat: int, powers: int) -> int:
    return income(table, seat, powers) + ore_income(table, seat)


def _best(
    table: Table, pencil: Basket, only: int | None, last: bool, purse: int
) -> tuple[Purchase, Budget]:
    def rank(option: tuple[Purchase, Budget]) -> tuple[int, ...]:
        plan = option[1]
        return (plan.powers, -plan.fuel) if last else (plan.earns - plan.fuel, plan.powers)

    plans = [
        (buy, _plan(table, pencil, buy, purse))
        for buy, price in purchases(table, pencil.seat, only).items()
        if price <= table.money[pencil.seat]
    ]
    return max(plans, key=rank)


def _plan(table: Table, pencil: Basket, buy: Purchase, purse: int) -> Budget:
    """The cities are those pencilled in, or else as many as can be both paid for and powered."""
    seat, price = pencil.seat, fuel_worth(table, pencil.seat, buy.fuel, buy.market)
    power = table.rules.cards.most_power(table.plants[seat], table.fuel[seat].plus(buy.fuel))
    owned, money = len(table.cities[seat]), table.money[seat]
    cities = pencil or pencil.most_within(purse - price, power - owned)
    powers = min(power, owned + len(cities))
    earns = income(cities.after, seat, powers) + ore_income(table, seat)
    return Budget(
        money, "fuel", 0, price, len(cities), cities.total, powers, earns, table.capacity(seat)
    )
