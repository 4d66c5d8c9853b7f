"""What a choice leaves for the rest of the round, and what the round then earns."""

from typing import NamedTuple

from powergrid.advice.basket import Basket
from powergrid.planning import cheapest_fuel, cheapest_scrap
from powergrid.rules import NO_FUEL, Fuels, Scrap, Table
from powergrid.rules.income import income
from powergrid.rules.markets import fuel_worth
from powergrid.rules.phases.auction import add_plant, scrap_plant, scrappable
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

    @property
    def left(self) -> int:
        return self.money - self.bid - self.fuel - self.building


class Purchase(NamedTuple):
    fuel: Fuels = NO_FUEL
    market: int = 0


def weakest_scrap(table: Table, seat: int, new: int) -> Scrap:
    """Scrapping the older plant that powers least, and keeping the dearer fuel.

    The seat must own the new plant on this table.
    """
    cards = table.rules.cards
    plant = min(scrappable(table, seat, new), key=lambda number: (cards[number].powers, number))
    return cheapest_scrap(table, seat, plant)


def after_auction(
    pencil: Basket, plant: int | None = None, bid: int = 0, scrap: Scrap | None = None
) -> Budget:
    """If the plant is won at this bid, and the rest is spent on lighting the most cities."""
    table, seat = pencil.table.copy(), pencil.seat
    money = table.money[seat]
    if plant is not None:
        if plant not in table.plants[seat]:
            add_plant(table, seat, plant, 0)
        if scrappable(table, seat, plant):
            scrap_plant(table, seat, scrap or weakest_scrap(table, seat, plant))
    table.money[seat] = max(0, money - bid)
    return _plan(table, pencil, _fuel_needed(table, pencil), money, bid, "bid")


def fuel_needed(pencil: Basket, market: int | None = None) -> Purchase:
    """The cheapest purchase that lights the most cities this round, those to be built included."""
    return _fuel_needed(pencil.table, pencil, market)


def after_buying(pencil: Basket, fuel: Fuels, market: int = 0) -> Budget:
    money = pencil.table.money[pencil.seat]
    return _plan(pencil.table, pencil, Purchase(fuel, market), money, 0, "fuel")


def after_building(basket: Basket) -> Budget:
    table, seat = basket.table, basket.seat
    powers = min(table.fuelled(seat), len(table.cities[seat]) + len(basket))
    earns = _earnings(basket.after, seat, powers)
    return Budget(table.money[seat], "building", 0, 0, len(basket), basket.total, powers, earns)


def after_powering(table: Table, seat: int, powers: int) -> Budget:
    return Budget(table.money[seat], "income", 0, 0, 0, 0, powers, _earnings(table, seat, powers))


def _earnings(table: Table, seat: int, powers: int) -> int:
    return income(table, seat, powers) + ore_income(table, seat)


def _fuel_needed(table: Table, pencil: Basket, only: int | None = None) -> Purchase:
    seat, money = pencil.seat, table.money[pencil.seat]
    options = [
        Purchase(fuel, market)
        for market in (range(len(table.stocks)) if only is None else [only])
        for plants in table.rules.cards.selections[table.plants[seat]]
        if (fuel := cheapest_fuel(table, seat, plants, market)) is not None
        and fuel_worth(table, seat, fuel, market) <= money
    ]
    plans = {
        option: _plan(table, pencil, option, money, 0, "") for option in dict.fromkeys(options)
    }
    return max(plans, key=lambda option: (plans[option].powers, -plans[option].fuel))


def _plan(table: Table, pencil: Basket, buy: Purchase, money: int, bid: int, firm: str) -> Budget:
    """The cities are those pencilled in, or else as many as can be both paid for and powered."""
    seat, price = pencil.seat, fuel_worth(table, pencil.seat, buy.fuel, buy.market)
    power = table.rules.cards.most_power(table.plants[seat], table.fuel[seat].plus(buy.fuel))
    owned = len(table.cities[seat])
    cities = pencil or pencil.most_within(money - bid - price, power - owned)
    powers = min(power, owned + len(cities))
    earns = income(cities.after, seat, powers) + ore_income(table, seat)
    return Budget(
        money, firm, bid, price, len(cities), cities.total, powers, earns, table.capacity(seat)
    )
