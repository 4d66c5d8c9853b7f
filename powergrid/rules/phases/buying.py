"""Phase 3: buying fuel, in reverse order."""

from powergrid.rules import refusals as no
from powergrid.rules.actions import Buy, is_fuel
from powergrid.rules.events import FuelBought, PhaseBegan
from powergrid.rules.fuel import FUELS, NO_FUEL, Fuels
from powergrid.rules.game import Game
from powergrid.rules.markets import price_list, take_fuel
from powergrid.rules.table import Ask, Phase, Table


def begin(game: Game) -> None:
    game.tell(PhaseBegan(game.table.round, Phase.FUEL))
    game.table.ask = Ask.BUY
    game.table.waiting = game.table.order[::-1]


def market_number(table: Table, name: str | None) -> int | None:
    """Which market a purchase names; None if there is no such market."""
    if name is None:
        return 0
    return next((n for n, market in enumerate(table.rules.markets) if market.name == name), None)


def check_basket(table: Table, seat: int, wanted: Fuels, market: int = 0) -> no.Refusal | None:
    """Why a seat could not buy all of this fuel at today's prices, in one turn or in several."""
    prices = price_list(table, seat, market)
    if not prices.sells(wanted):
        return _not_on_sale(table.stocks[market], prices.on_sale, wanted)
    if not table.rules.cards.fits(table.plants[seat], table.fuel[seat].plus(wanted)):
        return _no_room(table, seat, wanted)
    short = prices.cost(wanted) - table.money[seat]
    return no.CannotAfford(short) if short > 0 else None


def add_fuel(table: Table, seat: int, fuel: Fuels, market: int = 0) -> int:
    """Take and pay for fuel, and return its price. Previews may use it."""
    price = price_list(table, seat, market).cost(fuel)
    table.money[seat] -= price
    table.fuel[seat] = table.fuel[seat].plus(fuel)
    take_fuel(table, fuel, market)
    return price


def check_buy(table: Table, action: Buy) -> no.Refusal | None:
    if not is_fuel(action.fuel) or not (action.market is None or isinstance(action.market, str)):
        return no.Malformed()
    market = market_number(table, action.market)
    if market is None:
        return no.UnknownMarket(action.market or "")
    if action.fuel == NO_FUEL:
        return None
    if table.rules.token_turns and sum(action.fuel) > 1:
        return no.OneTokenATurn()
    return check_basket(table, table.waiting[0], action.fuel, market)


def buy(game: Game, action: Buy) -> None:
    table = game.table
    seat, market = table.waiting[0], market_number(table, action.market) or 0
    price = add_fuel(table, seat, action.fuel, market) if action.fuel != NO_FUEL else 0
    table.waiting = table.waiting[1:]
    if table.rules.token_turns and any(action.fuel):
        table.waiting += (seat,)
    if game.events is not None:
        game.events.append(FuelBought(seat, action.fuel, price, table.rules.markets[market].name))
    for hook in table.rules.hooks.after_purchase:
        hook(game)


def _not_on_sale(stock: Fuels, on_sale: Fuels, wanted: Fuels) -> no.Refusal:
    fuel = next(fuel for fuel in FUELS if not 0 <= wanted[fuel] <= on_sale[fuel])
    if wanted[fuel] < 0:
        return no.NegativeFuel(fuel)
    capped = stock[fuel] > on_sale[fuel]
    return no.AbovePriceCap(fuel, on_sale[fuel]) if capped else no.SoldOut(fuel, on_sale[fuel])


def _no_room(table: Table, seat: int, wanted: Fuels) -> no.NoRoom:
    held = table.fuel[seat]
    for fuel in FUELS:
        held = held.plus(Fuels.of(fuel, wanted[fuel]))
        if not table.rules.cards.fits(table.plants[seat], held):
            break
    return no.NoRoom(fuel)
