"""How many trials each level spends on a decision."""

from typing import NamedTuple

from powergrid.bots.heuristic.cities import PATIENCE
from powergrid.bots.heuristic.outlook import usual_rate
from powergrid.rules import Ask, Table

#: Trials are fewer in proportion where more cities than this are in play.
_USUAL_CITIES = 60
#: Cities that cost two thirds more than usual; and the cities from the end that are near to it.
_LEAST_RATE, _NEAR_END = 0.6, 3
_FOR_PLANTS = Ask.AUCTION, Ask.BID, Ask.SCRAP
#: What a second round tells of fuel does not hold when other players play it.
_ONE_ROUND_ONLY = Ask.BUY, Ask.POWER


class Heat(NamedTuple):
    """So many trials for so many of the best moves, if they are within this merit of the best."""

    trials: int
    moves: int
    margin: float
    #: What countless trials would count for, beside the opinion before them. Much of what they
    #: show is the quirks of the imagined players, and the more so the longer they last.
    trust: float
    #: The rounds that a trial lasts, this one included.
    rounds: int = 1
    #: Whether the rivals play by the rules of thumb, which is quicker than at a glance.
    simple_rivals: bool = False


class Depth(NamedTuple):
    #: Buying plants turns up cards, and so needs many trials of few moves.
    for_plants: tuple[Heat, ...] = ()
    #: Fuel and cities offer many moves, with little luck in them until the next round.
    for_the_rest: tuple[Heat, ...] = ()
    #: Whether plants are bought by the rules of thumb.
    bids_by_habit: bool = False

    def at(self, table: Table, effort: float) -> list[Heat]:
        """More seats make longer trials and more sales, and more cities make slower ones."""
        if table.round >= PATIENCE or _is_beyond_judgement(table):
            return []
        cost = max(1, table.players / 4) ** 2 * max(1, len(table.houses) / _USUAL_CITIES)
        found = []
        for heat in self.for_plants if table.ask in _FOR_PLANTS else self.for_the_rest:
            trials = max(1, round(heat.trials * effort / cost))
            if heat.rounds == 1 or (trials > 2 and table.ask not in _ONE_ROUND_ONLY):
                found.append(heat._replace(trials=trials))
        return found


_ONCE = Heat(1, 8, 0.07, trust=0.7, simple_rivals=True)
DEPTHS = {
    "hard": Depth(for_the_rest=(_ONCE,), bids_by_habit=True),
    "expert": Depth(
        for_plants=(Heat(4, 4, 0.06, trust=0.7, simple_rivals=True),),
        for_the_rest=(
            _ONCE,
            Heat(4, 3, 0.03, trust=0.3, rounds=2, simple_rivals=True),
        ),
    ),
    "master": Depth(
        for_plants=(
            Heat(8, 5, 0.16, trust=0.45, simple_rivals=True),
            Heat(12, 5, 0.12, trust=0.65),
            Heat(20, 3, 0.04, trust=0.4, rounds=2),
        ),
        for_the_rest=(
            Heat(2, 16, 0.16, trust=0.45, simple_rivals=True),
            Heat(6, 14, 0.12, trust=0.6),
            Heat(16, 6, 0.05, trust=0.45, rounds=2),
        ),
    ),
}


def _is_beyond_judgement(table: Table) -> bool:
    """Where cities cost this much the evaluation would never build, and only the end is tried."""
    far_from_end = table.most_cities < table.rules.end_cities - _NEAR_END
    return far_from_end and usual_rate(table.area, 1) < _LEAST_RATE
