"""A plant on show numbered no higher than the leader's city count leaves at once."""

from powergrid.message import Message
from powergrid.rules import plant_market
from powergrid.rules.declaration import FIRST, SpecialRule
from powergrid.rules.events import Exit
from powergrid.rules.game import Game
from powergrid.rules.ruleset import Rules


class Obsolete(SpecialRule, frozen=True):
    name = "obsolete"
    topic = "auction"
    rank = FIRST  # other rules look at the market once these are gone
    label = Message("Low plants become obsolete")
    absence = Message("Plants never become obsolete, however many cities the leader has.")
    text = Message("A plant whose number is no higher than the leader’s city count leaves at once.")

    def shape(self, rules: Rules) -> None:
        rules.hooks.tidy_market.append(_clear)
        rules.hooks.after_building_turn.append(_tidy_if_overtaken)


def _clear(game: Game) -> None:
    table = game.table
    cities = table.most_cities
    while table.market and table.market[0] <= cities:
        plant_market.remove(game, table.market[0], Exit.OBSOLETE)
        plant_market.turn_up(game)


def _tidy_if_overtaken(game: Game) -> None:
    table = game.table
    if table.market and table.market[0] <= table.most_cities:
        plant_market.tidy(game)
