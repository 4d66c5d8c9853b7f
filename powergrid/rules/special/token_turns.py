"""The fuel phase goes round and round, a token at a time."""

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.ruleset import Rules


class TokenTurns(SpecialRule, frozen=True):
    name = "token_turns"
    topic = "fuel"
    label = Message("Fuel one token at a time")
    text = Message(
        "Fuel is bought one token at a time, round and round. Whoever takes none is done."
    )

    def shape(self, rules: Rules) -> None:
        rules.token_turns = True
