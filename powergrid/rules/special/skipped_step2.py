"""A game that goes from Step 1 straight to Step 3."""

from typing import TYPE_CHECKING

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule

if TYPE_CHECKING:
    from powergrid.rules.ruleset import Rules


class SkippedStep2(SpecialRule, frozen=True):
    """Step 2's replacement is made even when Step 3 begins in Step 1."""

    name = "skipped_step2_replaces"
    topic = "steps"
    minor = True
    absence = Message("If Step 3 begins in Step 1, no plant leaves for Step 2.")

    def shape(self, rules: "Rules") -> None:
        rules.skipped_step2_replaces = True

    def describe(self) -> Message:
        return Message("If Step 3 begins in Step 1, the lowest plant still leaves for Step 2.")
