"""Nobody may save fuel by leaving cities dark."""

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.ruleset import Rules


class FullOutput(SpecialRule, frozen=True):
    name = "full_output"
    topic = "bureaucracy"
    label = Message("All cities must be powered")
    text = Message("You must power as many of your cities as your plants and fuel allow.")

    def shape(self, rules: Rules) -> None:
        rules.full_output = True
