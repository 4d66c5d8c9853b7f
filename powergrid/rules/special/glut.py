"""Tokens that are due but missing from the supply make those on sale cheaper."""

from typing import Any

from powergrid.message import Message
from powergrid.rules import markets
from powergrid.rules.declaration import FIRST, SpecialRule
from powergrid.rules.fuel import Fuel
from powergrid.rules.game import Game
from powergrid.rules.markets import PriceList
from powergrid.rules.phases import bureaucracy
from powergrid.rules.ruleset import Rules
from powergrid.rules.table import Table

#: What a token costs once it is pushed off the cheap end.
LOWEST_PRICE = 1


class Glut(SpecialRule, frozen=True):
    name = "glut"
    topic = "fuel"
    rank = FIRST  # other rules change the prices that this one sets
    text = Message(
        "Whenever the supply has too little {fuel} for a refill, what is on sale moves one "
        "space cheaper for each token missing, until it is sold out."
    )
    fuel: Fuel = Fuel.OIL

    def shape(self, rules: Rules) -> None:
        rules.round.add_before(bureaucracy.refill, self._count)
        rules.hooks.prices.append(self._lower)

    def spaces_moved(self, table: Table) -> int:
        return table.notes.get("glut")

    def facts(self, table: Table) -> dict[str, Any]:
        printed = table.rules.markets[0].tracks[self.fuel]
        return {f"{self.fuel.key}_price": next(iter(self._prices(table, printed)), None)}

    def _count(self, game: Game) -> None:
        table = game.table
        before = self.spaces_moved(table) if table.fuel_market[self.fuel] else 0
        missing = markets.refill_due(table, table.step)[self.fuel] - table.supply[self.fuel]
        table.notes = table.notes.having("glut", before + max(0, missing))

    def _prices(self, table: Table, track: tuple[int, ...]) -> list[int]:
        moved = self.spaces_moved(table)
        spaces = range(table.fuel_market[self.fuel] + moved, moved, -1)
        return [track[space - 1] if space <= len(track) else LOWEST_PRICE for space in spaces]

    def _lower(self, table: Table, _seat: int, market: int, prices: PriceList) -> PriceList:
        if market or not self.spaces_moved(table):
            return prices
        on_market = self._prices(table, table.rules.markets[0].tracks[self.fuel])
        return prices.changing(self.fuel, on_market + prices.each(self.fuel)[len(on_market) :])
