"""Once in a game, a player may start again in a starting city for its slot alone."""

from typing import Any

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.ruleset import Rules
from powergrid.rules.table import Table


class SecondNetwork(SpecialRule, frozen=True):
    name = "second_network"
    topic = "building"
    label = Message("A second network")
    text = Message(
        "Once in the game you may begin a second network in a starting city, for its house "
        "alone. A starting city need not be empty. In round 1 only starts can be built."
    )

    def shape(self, rules: Rules) -> None:
        rules.second_network = True

    def facts(self, table: Table) -> dict[str, Any]:
        return {"second_networks": sorted(table.second_networks)}
