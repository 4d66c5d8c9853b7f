"""The game stays in Step 1, and ends at a count that nobody may pass."""

from typing import Annotated

from msgspec import Meta

from powergrid.message import Message
from powergrid.rules.declaration import LAST, SpecialRule
from powergrid.rules.ruleset import Rules
from powergrid.rules.special.numbers import EndCities


class FirstGame(SpecialRule, frozen=True):
    name = "first_game"
    topic = "overview"
    rank = LAST
    absence = Message("The game has all three Steps.")
    text = Message("The game stays in Step 1, and no network grows beyond the end count.")
    cities: Annotated[int, Meta(ge=1, le=100)] = 7

    def shape(self, rules: Rules) -> None:
        rules.last_step = 1
        if all(clause.name != EndCities.name for clause in rules.house):
            rules.end_cities = min(rules.end_cities, self.cities)  # a board cannot lengthen it
        rules.most_cities = rules.end_cities

    def conflict(self, rules: Rules) -> Message | None:
        if any(rule.needs_later_steps for rule in rules.special):
            return Message("The first game stays in Step 1, and these rules need the later Steps.")
        return None
