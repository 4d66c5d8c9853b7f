"""A duty to supply."""

from typing import TYPE_CHECKING

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule

if TYPE_CHECKING:
    from powergrid.rules.ruleset import Rules


class FullOutput(SpecialRule, frozen=True):
    """Nobody may save fuel by leaving cities dark."""

    name = "full_output"
    topic = "bureaucracy"
    label = Message("All cities must be powered")

    def shape(self, rules: "Rules") -> None:
        rules.full_output = True

    def describe(self) -> Message:
        return Message("You must power as many of your cities as your plants and fuel allow.")
