"""The end count is at most the number of cities in play."""

from powergrid.message import Message
from powergrid.rules.declaration import LATE, SpecialRule
from powergrid.rules.ruleset import Rules


class EndWithinArea(SpecialRule, frozen=True):
    name = "end_within_area"
    topic = "over"
    rank = LATE
    minor = True
    text = Message("With fewer cities in play than end the game, having all of them ends it.")

    def shape(self, rules: Rules) -> None:
        rules.end_within_area = True
        board, regions = rules.source.board, rules.source.regions
        if regions is not None:
            cities = sum(city.region in regions for city in board.cities)
            rules.end_cities = min(rules.end_cities, cities)
