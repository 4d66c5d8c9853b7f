"""Plants that stay on show."""

from typing import TYPE_CHECKING

from powergrid.message import Message
from powergrid.rules.declaration import Kinds, SpecialRule, kind_words
from powergrid.rules.plants import Kind

if TYPE_CHECKING:
    from powergrid.rules.ruleset import Rules


class Spared(SpecialRule, frozen=True):
    """Plants of these kinds never go under the pile."""

    name = "spared"
    topic = "bureaucracy"
    kinds: Kinds = (Kind.ECO,)

    def shape(self, rules: "Rules") -> None:
        rules.spared = frozenset(self.kinds)

    def describe(self) -> Message:
        return Message(
            "The highest plant goes under the pile as usual, but {kinds} are passed over.",
            kinds=kind_words(self.kinds),
        )
