"""How often bureaucracy puts the highest plant under the pile, in Steps 1 and 2."""

from typing import Annotated

from msgspec import Meta

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.ruleset import Rules

Times = Annotated[int, Meta(ge=1, le=4)]


class GoingUnder(SpecialRule, frozen=True):
    name = "under"
    topic = "bureaucracy"
    optional = False
    times: tuple[Times, Times] = (1, 1)

    def shape(self, rules: Rules) -> None:
        rules.going_under = self.times

    def describe(self) -> Message:
        return Message(
            "Plants that go under the pile each round: {first} in Step 1, {second} in Step 2.",
            first=self.times[0],
            second=self.times[1],
        )
