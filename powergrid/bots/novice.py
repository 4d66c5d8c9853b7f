"""A player in their first few games."""

from random import Random

from powergrid.bots.heuristic import Heuristic
from powergrid.bots.heuristic.style import NAMES, UNTUNED, Style, varied
from powergrid.planning import as_purchase, best_firing, best_market, fuel_to_fill, fuel_to_run_once
from powergrid.rules import Action, Ask, Table

#: By the start of a number's name, what a beginner has in its place.
_MISTAKES = {
    # Likes a new plant and a high number, and thinks little of fuel or of the last round.
    "plant.base.": 3,
    "plant.number.": 0.55,
    "plant.saving.": 0.4,
    "plant.keeper.": 1,
    "plant.final.": 1,
    "plant.hope.": 0,
    "plant.stock.": 0,
    "plant.shared_fuel.": 0,
    "fuel.denial.": 0,
    "last_bid": 0.15,
    "last_gain": 0,
    # Builds what cannot be powered, and has not noticed that the leader buys and builds last.
    "city.dark.": 16,
    "city.overtaking.": -2,
    "step2_headroom": 0,
    "contest": 0,
    "start_apart": 0,
    "start_taken": 2,
    # Fails to see the end coming.
    "end_in_": -1,
}
_BEGINNER = [
    next((value for start, value in _MISTAKES.items() if name.startswith(start)), usual)
    for name, usual in zip(NAMES, UNTUNED, strict=True)
]


class Novice:
    """Knows the rules and makes plausible moves, for reasons that experience would correct."""

    def __init__(self, rng: Random, seed: int) -> None:
        self._habit = Heuristic(Style(varied(_BEGINNER, rng, 0.6)), seed, work=400)
        self._seed = seed

    def move(self, table: Table) -> Action:
        if table.ask is Ask.POWER:
            return best_firing(table, table.seat)
        if table.ask is Ask.BUY and table.cities[table.seat]:
            # Feeds every plant, needed or not, and now and then fills up at any price.
            early = table.most_cities < table.rules.end_cities * 0.6
            splurge = early and (self._seed + table.round) % 5 == 0
            plan, market = (
                fuel_to_fill if splurge else fuel_to_run_once,
                best_market(table, table.seat),
            )
            return as_purchase(table, plan(table, table.seat, market), market)
        return self._habit.move(table)
