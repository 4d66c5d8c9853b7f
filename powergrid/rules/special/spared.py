"""Plants of these kinds never go under the pile."""

from powergrid.message import Message
from powergrid.rules.declaration import Kinds, SpecialRule
from powergrid.rules.plants import Kind
from powergrid.rules.ruleset import Rules


class Spared(SpecialRule, frozen=True):
    name = "spared"
    topic = "bureaucracy"
    text = Message("The highest plant goes under the pile as usual, but {kinds} are passed over.")
    kinds: Kinds = (Kind.ECO,)

    def shape(self, rules: Rules) -> None:
        rules.spared = frozenset(self.kinds)
