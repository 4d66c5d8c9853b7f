"""Phase 3: buying fuel, in reverse order."""

from typing import TYPE_CHECKING

from powergrid.rules import refusals as no
from powergrid.rules.actions import Buy
from powergrid.rules.events import FuelBought
from powergrid.rules.fuel import FUELS, Fuels
from powergrid.rules.stores import fits
from powergrid.rules.table import Ask, Table

if TYPE_CHECKING:
    from powergrid.rules.game import Game


def begin(game: "Game") -> None:
    game.table.ask = Ask.BUY
    game.table.waiting = game.table.order[::-1]


def check_buy(table: Table, action: Buy) -> no.Refusal | None:
    seat, wanted = table.waiting[0], action.fuel
    for_sale = table.fuel_for_sale()
    for fuel in FUELS:
        if wanted[fuel] < 0:
            return no.NegativeFuel(fuel)
        if wanted[fuel] > for_sale[fuel]:
            return no.SoldOut(fuel, for_sale[fuel])
    if not fits(table.plants[seat], table.fuel[seat].plus(wanted)):
        return _no_room(table.plants[seat], table.fuel[seat], wanted)
    short = table.fuel_price(wanted) - table.money[seat]
    return no.CannotAfford(short) if short > 0 else None


def buy(game: "Game", action: Buy) -> None:
    table = game.table
    seat, bought = table.waiting[0], action.fuel
    price = table.fuel_price(bought)
    table.money[seat] -= price
    table.fuel[seat] = table.fuel[seat].plus(bought)
    left = table.fuel_market.minus(bought)
    table.fuel_market = left if left.coal >= 0 else left._replace(coal=0)  # from the coal store
    table.waiting = table.waiting[1:]
    if game.events is not None:
        game.events.append(FuelBought(seat, bought, price))


def _no_room(plants: tuple[int, ...], held: Fuels, wanted: Fuels) -> no.NoRoom:
    for fuel in FUELS:
        held = held.plus(Fuels.of(fuel, wanted[fuel]))
        if not fits(plants, held):
            break
    return no.NoRoom(fuel)
