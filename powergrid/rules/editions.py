"""The editions, as lists of rules; and which rules hold on a board with its house rules."""

from collections.abc import Mapping
from functools import lru_cache

from powergrid.rules.board import Board
from powergrid.rules.declaration import Clause, SpecialRule
from powergrid.rules.fuel import FUELS, Fuel, Fuels
from powergrid.rules.ruleset import Ingredients, Rules, compiled
from powergrid.rules.special.dealing import LowOnTop, OnTop, Unseen, UnseenLow
from powergrid.rules.special.discount import Discount
from powergrid.rules.special.first_game import FirstGame
from powergrid.rules.special.fuel_numbers import Refill, StartFuel
from powergrid.rules.special.no_sale import NoSale
from powergrid.rules.special.numbers import EndCities, PlantLimit, RegionsInPlay, Step2Cities
from powergrid.rules.special.obsolete import Obsolete
from powergrid.rules.special.skipped_step2 import SkippedStep2
from powergrid.rules.special.trust import Trust

PLAYERS = (2, 3, 4, 5, 6)

_REGIONS = {2: 3, 3: 3, 4: 4, 5: 5, 6: 5}
_PLANT_LIMIT = {2: 4, 3: 3, 4: 3, 5: 3, 6: 3}
_STEP_2_CITIES = {2: 10, 3: 7, 4: 7, 5: 7, 6: 6}
_END_CITIES = {2: 21, 3: 17, 4: 17, 5: 15, 6: 14}
_UNSEEN = {2: 8, 3: 8, 4: 4, 5: 0, 6: 0}
_RECHARGED_UNSEEN_LOW = {2: 1, 3: 2, 4: 1, 5: 0, 6: 0}
_RECHARGED_UNSEEN_HIGH = {2: 5, 3: 6, 4: 3, 5: 0, 6: 0}
_START_FUEL = Fuels(24, 18, 6, 2)
#: By players and by Step.
_REFILL = {
    2: (Fuels(3, 2, 1, 1), Fuels(4, 2, 2, 1), Fuels(3, 4, 3, 1)),
    3: (Fuels(4, 2, 1, 1), Fuels(5, 3, 2, 1), Fuels(3, 4, 3, 1)),
    4: (Fuels(5, 3, 2, 1), Fuels(6, 4, 3, 2), Fuels(4, 5, 4, 2)),
    5: (Fuels(5, 4, 3, 2), Fuels(7, 5, 3, 3), Fuels(5, 6, 5, 2)),
    6: (Fuels(7, 5, 3, 2), Fuels(9, 6, 5, 3), Fuels(6, 7, 6, 3)),
}


def _common(players: int) -> list[SpecialRule]:
    first, second, third = _REFILL[players]
    return [
        RegionsInPlay(_REGIONS[players]),
        PlantLimit(_PLANT_LIMIT[players]),
        Step2Cities(_STEP_2_CITIES[players]),
        EndCities(_END_CITIES[players]),
        *(StartFuel(fuel, _START_FUEL[fuel]) for fuel in FUELS),
        *(Refill(fuel, (first[fuel], second[fuel], third[fuel])) for fuel in FUELS),
    ]


def _classic(players: int) -> list[SpecialRule]:
    return [*_common(players), OnTop((13,)), Unseen(_UNSEEN[players]), Obsolete(), NoSale(1)]


def _beginner(players: int) -> list[SpecialRule]:
    return [*_classic(players), FirstGame(7)]


def _recharged(players: int) -> list[SpecialRule]:
    for_two = [Trust(), PlantLimit(3), Step2Cities(7), EndCities(18)]
    return [
        *_common(players),
        LowOnTop(1),
        UnseenLow(_RECHARGED_UNSEEN_LOW[players]),
        Unseen(_RECHARGED_UNSEEN_HIGH[players]),
        StartFuel(Fuel.GARBAGE, 9),
        Discount(),
        SkippedStep2(),
        *(for_two if players == 2 else []),
    ]


#: By name and number of players. Of two rules with one name, the later holds.
EDITIONS: Mapping[str, Mapping[int, list[SpecialRule]]] = {
    name: {players: rules(players) for players in PLAYERS}
    for name, rules in (("classic", _classic), ("beginner", _beginner), ("recharged", _recharged))
}
#: By edition, the one whose clauses on a board count for it.
FAMILY = {"classic": "classic", "beginner": "classic", "recharged": "recharged"}


def rules_for(
    board: Board, players: int, edition: str = "classic", house: tuple[Clause, ...] = ()
) -> Rules:
    """The rules in force on a board. One with fewer regions than are asked for is used whole."""
    clauses = _in_force(board, players, edition, house)
    return compiled(Ingredients(board, players, edition, house, clauses))


@lru_cache(maxsize=256)
def _in_force(
    board: Board, players: int, edition: str, house: tuple[Clause, ...]
) -> tuple[Clause, ...]:
    """Of clauses of one name and place: the house's, else the board's most particular."""
    own = sorted(board.clauses, key=lambda c: (bool(c.players), bool(c.edition)))
    found = {
        (clause.name, clause.region, clause.city): clause
        for clause in (*map(Clause.of, EDITIONS[edition][players]), *own, *house)
        if clause.players in (None, players) and clause.edition in (None, FAMILY[edition])
    }

    def place_in_line(clause: Clause) -> tuple[int, str, bool]:
        return clause.rule.rank if clause.rule else 0, clause.name, clause.region is not None

    return tuple(sorted(found.values(), key=place_in_line))
