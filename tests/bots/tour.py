"""Plays a level against three `normal` on many boards. Parity is 25%.

python -m tests.bots.tour bundled|unseen LEVEL GAMES_FOR_EACH [JOBS]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import powergrid
from powergrid.atlas.drafts import from_place
from powergrid.host.arena.standings import wilson
from powergrid.maps.catalogue import list_maps, load_map
from powergrid.rules import player_counts

#: No board and no value here is among those of training.
PLACES = "Poland", "Turkey", "Mexico", "Texas", "Chile", "Lyon"
HOUSE_RULES = (
    {"start_money": 120, "house_prices": "15,20,25"},
    {"plant_limit": 2, "end_cities": 11},
    {"regions_in_play": 6, "step2_cities": 4},
    {"refill_uranium": "3,3,3", "refill_garbage": "0,1,1", "start_coal": 12},
    {"surcharge": "1,2,3", "link_cap": 9},
    {"end_cities": 21, "plant_limit": 5},
)


def bundled(_folder):
    for name in (entry.name for entry in list_maps() if entry.bundled):
        classic = 4 in player_counts(load_map(name).board, "classic")
        edition = "classic" if classic and "recharged" not in name else "recharged"
        yield name, {"map": name, "rules": edition}


def unseen(folder):
    for place in PLACES:
        path = Path(folder, f"{place}.tmx")
        path.write_text(from_place(place).text, encoding="utf-8")
        yield place, {"map": str(path)}
    for house in HOUSE_RULES:
        yield house, {"house_rules": house}


if __name__ == "__main__":
    which, level, games, *jobs = sys.argv[1:]
    wins = played = 0
    with TemporaryDirectory() as scratch:
        for seed, (name, given) in enumerate(
            {"bundled": bundled, "unseen": unseen}[which](scratch)
        ):
            bots = [level, "normal", "normal", "normal"]
            found = powergrid.arena(
                bots, games=int(games), seed=seed, jobs=int(*jobs or [1]), **given
            )
            wins, played = wins + found.bots[0].wins, played + found.games
            print(f"{name}: {found.bots[0].share:.0%}", flush=True)
    low, high = wilson(wins, played)
    print(f"{wins / played:.0%} ({low:.0%} to {high:.0%}) of {played} games")
