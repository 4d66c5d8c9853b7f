"""Phase 5: plants run and earn, and both markets are renewed."""

from typing import TYPE_CHECKING

from powergrid.rules import plant_market
from powergrid.rules import refusals as no
from powergrid.rules.actions import Power
from powergrid.rules.events import Exit, Powered, Refilled
from powergrid.rules.fuel import FUELS
from powergrid.rules.ruleset import payout
from powergrid.rules.stores import appetite, can_run
from powergrid.rules.table import Ask, Table

if TYPE_CHECKING:
    from powergrid.rules.game import Game


def begin(game: "Game") -> None:
    game.table.ask = Ask.POWER
    game.table.waiting = game.table.order


def finish(game: "Game") -> None:
    table = game.table
    refill = table.next_refill()
    table.fuel_market = table.fuel_market.plus(refill)
    if game.events is not None:
        game.events.append(Refilled(refill))
    if table.step == 3:
        plant_market.replace_lowest(game, Exit.LOWEST)
    else:
        plant_market.put_highest_under(game)


def check_power(table: Table, action: Power) -> no.Refusal | None:
    seat, plants, burnt = table.waiting[0], tuple(action.plants), action.fuel
    for plant in plants:
        if plant not in table.plants[seat]:
            return no.NotYourPlant(plant)
        if plants.count(plant) > 1:
            return no.RunTwice(plant)
    coal, oil, garbage, uranium, hybrid, _ = appetite(plants)
    if not can_run(plants, burnt) or sum(burnt) != coal + oil + garbage + uranium + hybrid:
        return no.WrongFuel()
    held = table.fuel[seat]
    for fuel in FUELS:
        if burnt[fuel] > held[fuel]:
            return no.FuelNotHeld(fuel, held[fuel])
    return None


def power(game: "Game", action: Power) -> None:
    table = game.table
    seat, plants = table.waiting[0], tuple(action.plants)
    cities = min(appetite(plants).powers, len(table.cities[seat]))
    income = payout(cities)
    table.money[seat] += income
    table.fuel[seat] = table.fuel[seat].minus(action.fuel)
    table.waiting = table.waiting[1:]
    if game.events is not None:
        game.events.append(Powered(seat, plants, action.fuel, cities, income))
