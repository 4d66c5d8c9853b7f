"""Games of normal bots, and a position in one as a record for the learner."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from powergrid.bots.heuristic.style import table_kind
from powergrid.bots.levels import new_player
from powergrid.history.record import Record
from powergrid.maps.layout import Map
from powergrid.rules import Action, Game, Setup, deal, rules_for
from powergrid.wording.names import default_players


class Position(NamedTuple):
    map: Map
    setup: Setup
    actions: Sequence[Action]
    game: Game

    def record(self) -> Record:
        """With the seats turned round, so that the one to act is the first."""
        seat, players = self.game.table.seat, self.setup.rules.players
        order = tuple((other - seat) % players for other in self.setup.order)
        seats = default_players([None, *["normal"] * (players - 1)])
        return Record.of(self.map, replace(self.setup, order=order), self.actions, seats)


def positions(map_: Map, players: int, edition: str, seed: int) -> list[Position]:
    """Before each move of a game, and at its end."""
    rules = rules_for(map_.board, players, edition)
    setup = deal(map_.board, rules, seed)
    bots = [new_player("normal", table_kind(rules), seed, seat) for seat in range(players)]
    found = [Position(map_, setup, (), Game.start(setup))]
    while not (game := found[-1].game.copy()).table.over:
        action = bots[game.table.seat].move(game.table)
        game.apply(action)
        found.append(Position(map_, setup, (*found[-1].actions, action), game))
    return found
