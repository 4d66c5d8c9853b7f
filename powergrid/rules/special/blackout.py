"""Too much building in one round cuts everyone's payout."""

from typing import Annotated, Any

from msgspec import Meta

from powergrid.message import Message
from powergrid.rules import events
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.game import Game
from powergrid.rules.hooks import Log
from powergrid.rules.income import income
from powergrid.rules.phases import bureaucracy
from powergrid.rules.ruleset import Rules
from powergrid.rules.scoring import can_power
from powergrid.rules.table import Table


class Blackout(SpecialRule, frozen=True):
    name = "blackout"
    topic = "bureaucracy"
    label = Message("Blackout: houses a player, and fine")
    text = Message(
        "If more than {limit} houses for each player are built in a round, there is a "
        "blackout: everyone earns {fine} less for each city that they own."
    )
    #: The houses for each player that a round can bear.
    limit: Annotated[int, Meta(ge=1, le=20)] = 2
    #: For each city owned.
    fine: Annotated[int, Meta(ge=1, le=20)] = 3

    def shape(self, rules: Rules) -> None:
        rules.hooks.income.append(self._fined)
        rules.hooks.last_accounts.append(self._pay_once_more)
        rules.round.add_after(bureaucracy.begin, self._announce)

    def houses_to_spare(self, table: Table) -> int:
        """How many more may be built this round; below 0 there is a blackout."""
        return self.limit * table.players - table.built

    def facts(self, table: Table) -> dict[str, Any]:
        return {"houses_built": table.built}

    def _fined(self, table: Table, seat: int, earned: int) -> int:
        if self.houses_to_spare(table) >= 0:
            return earned
        return max(0, earned - self.fine * len(table.cities[seat]))

    def _announce(self, game: Game) -> None:
        if self.houses_to_spare(game.table) < 0:
            game.tell(events.BlackoutStruck(game.table.built, self.fine))

    def _pay_once_more(self, table: Table, log: Log) -> None:
        if self.houses_to_spare(table) >= 0:
            return
        news: list[events.Event] = [events.BlackoutStruck(table.built, self.fine)]
        for seat in table.order:
            earned = income(table, seat, can_power(table, seat))
            table.money[seat] += earned
            news.append(events.LastPayout(seat, earned))
        if log is not None:
            log += news
