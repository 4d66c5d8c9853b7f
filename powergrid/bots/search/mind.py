"""What one searching player thinks with."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from powergrid.bots.cast import Character
from powergrid.bots.heuristic import Heuristic
from powergrid.bots.learned.network import Network
from powergrid.bots.search.depths import Depth, Heat
from powergrid.bots.search.race import race
from powergrid.bots.search.rollout import Line
from powergrid.bots.search.trials import Trials
from powergrid.rules import Action, Offer, Table

#: The merit of an Elektro's worth of what a character likes.
_LIKING = 0.001


class Mind(NamedTuple):
    network: Network
    habit: Heuristic
    depth: Depth
    effort: float
    stop: Callable[[], bool]
    character: Character | None

    def heats(self, table: Table) -> list[Heat]:
        return self.depth.at(table, self.effort)

    def weigh(
        self, table: Table, heat: Heat, lines: Sequence[Line], merits: Sequence[float]
    ) -> list[float]:
        """The lines' merits after this heat, from those before it."""
        # All bids for one plant share their luck: fresh noise each time would end in giving up.
        moment = (len(table.waiting), table.auction.plant) if table.auction else table.moves
        kind = heat.rounds, heat.simple_rivals
        rng = Random(f"search {self.habit.seed} {table.round} {moment} {kind}")
        # Over two rounds its own quirks would show too, unless it has leanings like the others.
        trials = Trials(table, rng, heat.rounds, heat.rounds > 1, self.network, heat.simple_rivals)
        return race(trials, lines, merits, heat, self.stop)

    def liking(self, table: Table, move: Action) -> float:
        if self.character is None:
            return 0
        if isinstance(move, Offer):
            return _LIKING * self.character.liking_for(table.rules.cards[move.plant])
        return _LIKING * self.character.liking(move)
