"""The editions, as data."""

from collections.abc import Mapping

from msgspec.structs import replace

from powergrid.rules.board import Board
from powergrid.rules.fuel import Fuels
from powergrid.rules.ruleset import Rules, overridden

# Players: regions, plants removed, plants owned, cities for Step 2, cities to end.
_SET_UP = {
    2: (3, 8, 4, 10, 21),
    3: (3, 8, 3, 7, 17),
    4: (4, 4, 3, 7, 17),
    5: (5, 0, 3, 7, 15),
    6: (5, 0, 3, 6, 14),
}
_REFILL = {
    2: (Fuels(3, 2, 1, 1), Fuels(4, 2, 2, 1), Fuels(3, 4, 3, 1)),
    3: (Fuels(4, 2, 1, 1), Fuels(5, 3, 2, 1), Fuels(3, 4, 3, 1)),
    4: (Fuels(5, 3, 2, 1), Fuels(6, 4, 3, 2), Fuels(4, 5, 4, 2)),
    5: (Fuels(5, 4, 3, 2), Fuels(7, 5, 3, 3), Fuels(5, 6, 5, 2)),
    6: (Fuels(7, 5, 3, 2), Fuels(9, 6, 5, 3), Fuels(6, 7, 6, 3)),
}
# Players: low and high plants removed. The two-player game needs a neutral company: not offered.
_RECHARGED_REMOVED = {3: (2, 6), 4: (1, 3), 5: (0, 0), 6: (0, 0)}

CLASSIC = {
    players: Rules(
        name="classic",
        players=players,
        regions=regions,
        removed=removed,
        plant_limit=plant_limit,
        step2_cities=step2,
        end_cities=end,
        refill=_REFILL[players],
        start_fuel=Fuels(24, 18, 6, 2),
    )
    for players, (regions, removed, plant_limit, step2, end) in _SET_UP.items()
}
BEGINNER = {
    players: replace(rules, name="beginner", last_step=1, end_cities=7, most_cities=7)
    for players, rules in CLASSIC.items()
}
RECHARGED = {
    players: replace(
        CLASSIC[players],
        name="recharged",
        removed_low=low,
        removed=high,
        top_plant=None,
        start_fuel=Fuels(24, 18, 9, 2),
        obsolete_plants_leave=False,
        discount=True,
        skipped_step2_replaces=True,
        board_specials=True,
    )
    for players, (low, high) in _RECHARGED_REMOVED.items()
}

#: By name and number of players.
EDITIONS: Mapping[str, Mapping[int, Rules]] = {
    "classic": CLASSIC,
    "beginner": BEGINNER,
    "recharged": RECHARGED,
}


def rules_for(board: Board, players: int, edition: str = "classic") -> Rules:
    """The rules in force on a board. One with fewer regions than are asked for is used whole."""
    rules = overridden(EDITIONS[edition][players], board.overrides)
    return replace(rules, regions=min(rules.regions, len(board.regions)))
