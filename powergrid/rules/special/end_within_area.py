"""An area too small for the end count."""

from typing import TYPE_CHECKING

from powergrid.message import Message
from powergrid.rules.declaration import LATE, SpecialRule

if TYPE_CHECKING:
    from powergrid.rules.ruleset import Rules


class EndWithinArea(SpecialRule, frozen=True):
    """The end count is at most the number of cities in play."""

    name = "end_within_area"
    topic = "over"
    rank = LATE
    minor = True

    def shape(self, rules: "Rules") -> None:
        rules.end_within_area = True
        board, regions = rules.source.board, rules.source.regions
        if regions is not None:
            cities = sum(city.region in regions for city in board.cities)
            rules.end_cities = min(rules.end_cities, cities)

    def describe(self) -> Message:
        return Message("With fewer cities in play than end the game, having all of them ends it.")
