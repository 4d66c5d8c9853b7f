"""What a choice leaves for the rest of the round, and what the round then earns."""

from typing import NamedTuple

from powergrid.advice.basket import Basket
from powergrid.planning import cheapest_fuel
from powergrid.rules import PLANTS, Fuels, Scrap, Table, payout
from powergrid.rules.plant_market import without
from powergrid.rules.stores import most_power, return_options, selections


class Budget(NamedTuple):
    """The round's spending, in the order of the phases. `firm` names the part being decided."""

    money: int
    firm: str
    bid: int
    fuel: int
    cities: int
    building: int
    powers: int
    #: What the plants could power, given the fuel.
    capacity: int = 0

    @property
    def left(self) -> int:
        return self.money - self.bid - self.fuel - self.building

    @property
    def earns(self) -> int:
        return payout(self.powers)


def weakest_scrap(table: Table, seat: int, new: int) -> Scrap:
    """Scrapping the older plant that powers least, and keeping the dearer fuel."""
    plants = tuple(sorted({*table.plants[seat], new}))
    plant = min(without(plants, new), key=lambda number: (PLANTS[number].powers, number))
    options = return_options(without(plants, plant), table.fuel[seat])
    coal_is_cheaper = table.fuel_market.coal >= table.fuel_market.oil
    return Scrap(plant, options[-1 if coal_is_cheaper else 0])


def after_auction(
    pencil: Basket, plant: int | None = None, bid: int = 0, scrap: Scrap | None = None
) -> Budget:
    """If the plant is won at this bid, and the rest is spent on lighting the most cities."""
    table, seat = pencil.table.copy(), pencil.seat
    money = table.money[seat]
    table.money[seat] = max(0, money - bid)
    if plant is not None:
        table.plants[seat] = tuple(sorted({*table.plants[seat], plant}))
        if len(table.plants[seat]) > table.rules.plant_limit:
            scrap = scrap or weakest_scrap(table, seat, plant)
            table.plants[seat] = without(table.plants[seat], scrap.plant)
            table.fuel[seat] = table.fuel[seat].minus(scrap.returned)
    return _plan(table, pencil, _fuel_needed(table, pencil), money, bid, "bid")


def fuel_needed(pencil: Basket) -> Fuels:
    """The cheapest purchase that lights the most cities this round, those to be built included."""
    return _fuel_needed(pencil.table, pencil)


def after_buying(pencil: Basket, fuel: Fuels) -> Budget:
    return _plan(pencil.table, pencil, fuel, pencil.table.money[pencil.seat], 0, "fuel")


def after_building(basket: Basket) -> Budget:
    table, seat = basket.table, basket.seat
    power = most_power(table.plants[seat], table.fuel[seat])
    powers = min(power, len(table.cities[seat]) + len(basket))
    return Budget(table.money[seat], "building", 0, 0, len(basket), basket.total, powers)


def _fuel_needed(table: Table, pencil: Basket) -> Fuels:
    seat, money = pencil.seat, table.money[pencil.seat]
    options = [cheapest_fuel(table, seat, plants) for plants in selections(table.plants[seat])]
    plans = {
        f: _plan(table, pencil, f, money, 0, "")
        for f in options
        if f and table.fuel_price(f) <= money
    }
    return max(plans, key=lambda fuel: (plans[fuel].powers, -plans[fuel].fuel))


def _plan(table: Table, pencil: Basket, fuel: Fuels, money: int, bid: int, firm: str) -> Budget:
    """The cities are those pencilled in, or else as many as can be both paid for and powered."""
    seat, price = pencil.seat, table.fuel_price(fuel)
    power = most_power(table.plants[seat], table.fuel[seat].plus(fuel))
    owned = len(table.cities[seat])
    cities = pencil or pencil.most_within(money - bid - price, power - owned)
    return Budget(
        money,
        firm,
        bid,
        price,
        len(cities),
        cities.total,
        min(power, owned + len(cities)),
        table.capacity(seat),
    )
