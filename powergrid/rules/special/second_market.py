"""Two fuel markets on one supply."""

from typing import TYPE_CHECKING, Any, Literal

from powergrid.message import Message
from powergrid.rules.declaration import FIRST, SpecialRule
from powergrid.rules.markets import FuelMarket
from powergrid.rules.special.fuel_numbers import FuelTrack, Refill, StartFuel

if TYPE_CHECKING:
    from powergrid.rules.ruleset import Rules
    from powergrid.rules.table import Table

Side = Literal["north", "east", "south", "west"]


class SecondMarket(SpecialRule, frozen=True):
    name = "second_market"
    topic = "fuel"
    rank = FIRST
    #: What the ordinary market is called, and the other one.
    first: Side = "south"
    second: Side = "north"

    def shape(self, rules: "Rules") -> None:
        rules.markets[0].name = self.first
        rules.markets.append(FuelMarket(self.second))

    def describe(self) -> Message:
        return Message(
            "There are two fuel markets. Each round you buy from just one, whichever you like."
        )

    def conflict(self, rules: "Rules") -> Message | None:
        return (
            Message("The two markets need different names.") if self.first == self.second else None
        )

    def facts(self, table: "Table") -> dict[str, Any]:
        return {f"fuel_market_{self.second}": table.other_markets[0]._asdict()}


def _in_second(sentence: Message) -> Message:
    return Message("Second market: {sentence}", sentence=sentence)


class SecondStartFuel(StartFuel, frozen=True):
    name = "second_start_{fuel}"
    market = 1
    label = None

    def describe(self) -> Message:
        return _in_second(StartFuel.describe(self))


class SecondRefill(Refill, frozen=True):
    name = "second_refill_{fuel}"
    market = 1
    label = None

    def describe(self) -> Message:
        return _in_second(Refill.describe(self))


class SecondTrack(FuelTrack, frozen=True):
    name = "second_track_{fuel}"
    market = 1

    def describe(self) -> Message:
        return _in_second(FuelTrack.describe(self))
