"""The short game for beginners."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from powergrid.message import Message
from powergrid.rules.declaration import LAST, SpecialRule
from powergrid.rules.special.numbers import EndCities

if TYPE_CHECKING:
    from powergrid.rules.ruleset import Rules


class FirstGame(SpecialRule, frozen=True):
    """The game stays in Step 1, and ends at a count that nobody may pass."""

    name = "first_game"
    topic = "overview"
    rank = LAST
    absence = Message("The game has all three Steps.")
    cities: Annotated[int, Meta(ge=1, le=100)] = 7

    def shape(self, rules: "Rules") -> None:
        rules.last_step = 1
        if all(clause.name != EndCities.name for clause in rules.house):
            rules.end_cities = min(rules.end_cities, self.cities)  # a board cannot lengthen it
        rules.most_cities = rules.end_cities

    def describe(self) -> Message:
        return Message("The game stays in Step 1, and no network grows beyond the end count.")

    def conflict(self, rules: "Rules") -> Message | None:
        if any(rule.needs_later_steps for rule in rules.special):
            return Message("The first game stays in Step 1, and these rules need the later Steps.")
        return None
