import ast
import pickle
from functools import cache
from pathlib import Path

import pytest

from powergrid.maps.catalogue import load_map
from tests.bots import opponents
from tests.bots.opponents import OPPONENTS, Hoarder, PlantLover, Rusher
from tests.bots.opponents.measuring import Traits, mean_traits, mover, play

GAMES = 20


@cache
def traits() -> dict[type, Traits]:
    """How each plays at a table with the other two, the fourth seat going round."""
    board = load_map("germany").board
    samples: dict[type, list[Traits]] = {style: [] for style in OPPONENTS}
    for seed in range(GAMES):
        styles = [OPPONENTS[(seed + seat) % 3] for seat in range(4)]
        _, by_seat = play(board, [mover(style()) for style in styles], seed)
        for style, sample in zip(styles, by_seat, strict=True):
            samples[style].append(sample)
    return {style: mean_traits(samples[style]) for style in OPPONENTS}


def highest(trait: str) -> type:
    return max(OPPONENTS, key=lambda style: traits()[style][trait])


def lowest(trait: str) -> type:
    return min(OPPONENTS, key=lambda style: traits()[style][trait])


@pytest.mark.parametrize("style", OPPONENTS)
@pytest.mark.parametrize(
    ("map_name", "edition", "players"),
    [("usa", "classic", 2), ("germany", "beginner", 6), ("benelux", "recharged", 5)],
)
def test_they_finish_games_with_legal_moves(
    style: type, map_name: str, edition: str, players: int
) -> None:
    movers = [mover(style()) for _ in range(players)]
    result, _ = play(load_map(map_name).board, movers, 1, edition)
    assert max(result.powered) >= 4


def test_the_rusher_builds_early_and_leads_the_turn_order() -> None:
    assert highest("cities_round_4") is Rusher
    assert lowest("place") is Rusher


def test_the_hoarder_holds_the_most_fuel_and_hangs_back() -> None:
    assert highest("tokens") is Hoarder
    assert highest("place") is Hoarder


def test_the_plant_lover_has_capacity_early_and_pays_for_it() -> None:
    assert traits()[PlantLover]["capacity_round_5"] > traits()[Rusher]["capacity_round_5"]
    assert highest("plant_money") is PlantLover


@pytest.mark.parametrize("style", OPPONENTS)
def test_earlier_games_and_pickling_do_not_change_their_play(style: type) -> None:
    board, players = load_map("germany").board, [style() for _ in range(4)]
    first = play(board, [mover(player) for player in players], 1)
    play(board, [mover(player) for player in players], 2)
    copies = pickle.loads(pickle.dumps(players))
    assert play(board, [mover(player) for player in copies], 1) == first


def test_the_players_import_only_the_rules_and_the_planning() -> None:
    allowed = ("powergrid.rules", "powergrid.planning")
    for path in Path(opponents.__file__).parent.glob("*.py"):
        if path.stem in ("tuning", "__main__"):  # these seat the bots across the table
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    name = getattr(node, "module", alias.name)
                    assert not name.startswith("powergrid") or name.startswith(allowed), path
