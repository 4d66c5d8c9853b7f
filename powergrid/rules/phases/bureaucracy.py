"""Phase 5: plants run and earn, and both markets are renewed."""

from powergrid.rules import markets, plant_market
from powergrid.rules import refusals as no
from powergrid.rules.actions import Power, are_numbers, is_fuel
from powergrid.rules.events import Exit, PhaseBegan, Powered, Refilled
from powergrid.rules.fuel import FUELS
from powergrid.rules.game import Game
from powergrid.rules.income import income
from powergrid.rules.scoring import can_power
from powergrid.rules.table import Ask, Phase, Table


def begin(game: Game) -> None:
    game.tell(PhaseBegan(game.table.round, Phase.BUREAUCRACY))
    game.table.ask = Ask.POWER
    game.table.waiting = game.table.order


def refill(game: Game) -> None:
    table = game.table
    for market, tokens in enumerate(markets.refills(table, table.step)):
        markets.set_stock(table, market, table.stocks[market].plus(tokens))
        if game.events is not None:
            game.events.append(Refilled(tokens, table.rules.markets[market].name))


def renew_plants(game: Game) -> None:
    table = game.table
    if table.step == 3:
        plant_market.replace_lowest(game, Exit.LOWEST)
        return
    for _ in range(table.rules.going_under[table.step - 1]):
        if not table.step3_drawn:
            plant_market.put_highest_under(game)


def next_round(game: Game) -> None:
    game.table.round += 1
    game.table.built = 0


def must_power(table: Table, seat: int) -> int:
    """The fewest cities that a seat may power."""
    return can_power(table, seat) if table.rules.full_output else 0


def check_power(table: Table, action: Power) -> no.Refusal | None:
    seat, plants, burnt, cards = table.waiting[0], action.plants, action.fuel, table.rules.cards
    if not (are_numbers(plants) and is_fuel(burnt)):
        return no.Malformed()
    for plant in plants:
        if plant not in table.plants[seat]:
            return no.NotYourPlant(plant)
        if plants.count(plant) > 1:
            return no.RunTwice(plant)
    coal, oil, garbage, uranium, hybrid, powers = cards.needs[plants]
    a, b, c, d = burnt
    if a < coal or b < oil or a + b != coal + oil + hybrid or c != garbage or d != uranium:
        return no.WrongFuel()
    e, f, g, h = held = table.fuel[seat]
    if a > e or b > f or c > g or d > h:
        return next(no.FuelNotHeld(fuel, held[fuel]) for fuel in FUELS if burnt[fuel] > held[fuel])
    least = must_power(table, seat)
    return no.MustPowerMost(least) if powers < least else None


def power(game: Game, action: Power) -> None:
    table = game.table
    seat = table.waiting[0]
    cities = min(table.rules.cards.needs[action.plants].powers, len(table.cities[seat]))
    earned = income(table, seat, cities)
    table.money[seat] += earned
    table.fuel[seat] = table.fuel[seat].minus(action.fuel)
    table.waiting = table.waiting[1:]
    if game.events is not None:
        game.events.append(Powered(seat, action.plants, action.fuel, cities, earned))
