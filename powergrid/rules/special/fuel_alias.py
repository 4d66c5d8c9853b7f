"""A fuel stands for another one on this board, with no change of rules."""

from typing import Literal

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule, fuel_word
from powergrid.rules.fuel import Fuel


class FuelAlias(SpecialRule, frozen=True):
    name = "alias_{fuel}"
    topic = "fuel"
    text = Message("On this board {fuel} stands for {alias}, with no change of rules.")
    fuel: Fuel
    alias: Literal["biogas", "natural_gas"] = "biogas"

    def describe(self) -> Message:
        alias = Message("biogas") if self.alias == "biogas" else Message("natural gas")
        return self.text.filled(fuel=fuel_word(self.fuel), alias=alias)
