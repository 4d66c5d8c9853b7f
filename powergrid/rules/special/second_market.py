"""Two fuel markets on one supply."""

from typing import Any, ClassVar, Literal

from powergrid.message import Message
from powergrid.rules.declaration import FIRST, SpecialRule
from powergrid.rules.markets import FuelMarket
from powergrid.rules.ruleset import Rules
from powergrid.rules.special.fuel_numbers import FuelNumber, FuelTrack, Refill, StartFuel
from powergrid.rules.table import Table

Side = Literal["north", "east", "south", "west"]


class SecondMarket(SpecialRule, frozen=True):
    name = "second_market"
    topic = "fuel"
    rank = FIRST
    text = Message(
        "There are two fuel markets. Each round you buy from just one, whichever you like."
    )
    #: What the ordinary market is called, and the other one.
    first: Side = "south"
    second: Side = "north"

    def shape(self, rules: Rules) -> None:
        rules.markets[0].name = self.first
        rules.markets.append(FuelMarket(self.second))

    def conflict(self, rules: Rules) -> Message | None:
        return (
            Message("The two markets need different names.") if self.first == self.second else None
        )

    def facts(self, table: Table) -> dict[str, Any]:
        return {f"fuel_market_{self.second}": table.other_markets[0]._asdict()}


class _OfSecondMarket(FuelNumber, frozen=True):
    market = 1
    label: ClassVar[Message | None] = None

    def describe(self) -> Message:
        return Message("Second market: {sentence}", sentence=super().describe())


class SecondStartFuel(_OfSecondMarket, StartFuel, frozen=True):
    name = "second_start_{fuel}"


class SecondRefill(_OfSecondMarket, Refill, frozen=True):
    name = "second_refill_{fuel}"


class SecondTrack(_OfSecondMarket, FuelTrack, frozen=True):
    name = "second_track_{fuel}"
