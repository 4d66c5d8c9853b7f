"""Step 2's replacement is made even when Step 3 begins in Step 1."""

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.ruleset import Rules


class SkippedStep2(SpecialRule, frozen=True):
    name = "skipped_step2_replaces"
    topic = "steps"
    minor = True
    absence = Message("If Step 3 begins in Step 1, no plant leaves for Step 2.")
    text = Message("If Step 3 begins in Step 1, the lowest plant still leaves for Step 2.")

    def shape(self, rules: Rules) -> None:
        rules.skipped_step2_replaces = True
