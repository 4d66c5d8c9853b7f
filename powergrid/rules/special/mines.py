"""Cards that are no power plants, but sell ore on an export market."""

from typing import Annotated, Any

from msgspec import Meta

from powergrid.message import Message
from powergrid.rules import events
from powergrid.rules.declaration import PlantNumber, SpecialRule
from powergrid.rules.game import Game
from powergrid.rules.hooks import Log
from powergrid.rules.phases import bureaucracy
from powergrid.rules.plants import Kind, Plant
from powergrid.rules.ruleset import Rules
from powergrid.rules.table import Table

#: The tokens that the export market holds. It starts full.
EXPORT_SPACES = 12
_LOWEST_PRICE = 2
_SPACES_TO_A_PRICE = 2
Demand = Annotated[int, Meta(ge=0, le=EXPORT_SPACES)]


class Mine(SpecialRule, frozen=True):
    name = "mine_{plant}"
    topic = "auction"
    minor = True
    text = Message("Card {plant} is a mine that yields {n}.")
    plant: PlantNumber
    yields: Annotated[int, Meta(ge=1, le=9)] = 2

    def shape(self, rules: Rules) -> None:
        rules.cards = rules.cards.replacing(Plant(self.plant, Kind.MINE, 0, 0, yields=self.yields))

    def conflict(self, rules: Rules) -> Message | None:
        if rules.find(ExportMarket) is None:
            return Message("Mines need {name}, to sell what they yield.", name=ExportMarket.name)
        return None


class ExportMarket(SpecialRule, frozen=True):
    name = "mine_demand"
    topic = "bureaucracy"
    text = Message(
        "Mines are auctioned like plants but power nothing, and do not count towards your "
        "limit. Each round, in reverse order, they earn their yield times the export price. "
        "Each mine lowers that price, and a demand of {n} in Steps 1/2/3 raises it."
    )
    #: The tokens taken off after a round of Step 1, 2 and 3.
    demand: tuple[Demand, Demand, Demand] = (2, 2, 4)

    def shape(self, rules: Rules) -> None:
        rules.round.add_before(bureaucracy.refill, self._trade)
        rules.hooks.last_accounts.append(sell_ore)

    def why_idle(self, rules: Rules) -> Message | None:
        return None if rules.find(Mine) else Message("No card is a mine.")

    def facts(self, table: Table) -> dict[str, Any]:
        return {"export_market": exported(table)}

    def _trade(self, game: Game) -> None:
        table = game.table
        sell_ore(table, game.events)
        left = max(0, exported(table) - self.demand[table.step - 1])
        table.notes = table.notes.having("export_market", left)


def exported(table: Table) -> int:
    """The tokens on the export market."""
    return table.notes.get("export_market", EXPORT_SPACES)


def ore_price(tokens: int) -> int:
    """What a unit of yield earns with so many tokens on the export market."""
    if tokens >= EXPORT_SPACES:
        return 0
    return _LOWEST_PRICE + (EXPORT_SPACES - 1 - tokens) // _SPACES_TO_A_PRICE


def sales(table: Table) -> list[events.OreSold]:
    """What each owner of mines would sell now, in the order that they do."""
    tokens, found = exported(table), []
    for seat in table.order[::-1]:
        if yields := _yields(table, seat):
            found.append(events.OreSold(seat, sum(yields), sum(yields) * ore_price(tokens)))
            tokens += len(yields)
    return found


def ore_income(table: Table, seat: int) -> int:
    """What a seat's mines would earn now."""
    return sum(sale.income for sale in sales(table) if sale.seat == seat)


def sell_ore(table: Table, log: Log) -> None:
    sold = sales(table)
    for sale in sold:
        table.money[sale.seat] += sale.income
    tokens = exported(table) + sum(len(_yields(table, sale.seat)) for sale in sold)
    table.notes = table.notes.having("export_market", min(tokens, EXPORT_SPACES))
    if log is not None:
        log += sold


def _yields(table: Table, seat: int) -> list[int]:
    cards = table.rules.cards
    return [cards[plant].yields for plant in table.plants[seat] if cards[plant].yields]
