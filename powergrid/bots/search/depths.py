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


class Heat(NamedTuple):
    """So many trials for so many of the best moves, if they are within this merit of the best."""

    #: The rounds that a trial lasts, this one included.
    rounds: int
    trials: int
    moves: int
    margin: float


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
        heats = self.for_plants if table.ask in _FOR_PLANTS else self.for_the_rest
        scaled = [heat._replace(trials=round(heat.trials * effort / cost)) for heat in heats]
        first = [heat._replace(trials=max(1, heat.trials)) for heat in scaled[:1]]
        return first + [h for h in scaled[1:] if h.trials > 2 and table.ask is not Ask.POWER]


DEPTHS = {
    "hard": Depth(bids_by_habit=True),
    "expert": Depth(for_plants=(Heat(1, 2, 3, 0.025),), for_the_rest=(Heat(1, 1, 5, 0.05),)),
    "master": Depth(
        for_plants=(Heat(1, 12, 5, 0.16), Heat(2, 16, 3, 0.05)),
        for_the_rest=(Heat(1, 3, 16, 0.16), Heat(2, 12, 8, 0.06)),
    ),
}


def _is_beyond_judgement(table: Table) -> bool:
    """Where cities cost this much the evaluation would never build, and only the end is tried."""
    far_from_end = table.most_cities < table.rules.end_cities - _NEAR_END
    return far_from_end and usual_rate(table.area, 1) < _LEAST_RATE
