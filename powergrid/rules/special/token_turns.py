"""Buying fuel by turns."""

from typing import TYPE_CHECKING

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule

if TYPE_CHECKING:
    from powergrid.rules.ruleset import Rules


class TokenTurns(SpecialRule, frozen=True):
    """The fuel phase goes round and round, a token at a time."""

    name = "token_turns"
    topic = "fuel"
    label = Message("Fuel one token at a time")

    def shape(self, rules: "Rules") -> None:
        rules.token_turns = True

    def describe(self) -> Message:
        return Message(
            "Fuel is bought one token at a time, round and round. Whoever takes none is done."
        )
