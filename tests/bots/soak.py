"""Games on every bundled map, under all rules and at every player count. An illegal move raises.

python -m tests.bots.soak LEVEL,LEVEL GAMES_FOR_EACH [EFFORT]
"""

import sys
from itertools import cycle, islice

import powergrid
from powergrid.maps.catalogue import list_maps, load_map
from powergrid.rules import EDITIONS, player_counts


def soak(levels, games, effort):
    played = unfinished = 0
    for name in (entry.name for entry in list_maps() if entry.bundled):
        for rules in EDITIONS:
            for players in player_counts(load_map(name).board, rules):
                bots = list(islice(cycle(levels), players))
                found = powergrid.arena(bots, map=name, rules=rules, games=games, effort=effort)
                played, unfinished = played + found.games, unfinished + found.unfinished
                wins = {n: sum(bot.wins for bot in found.bots if bot.name == n) for n in levels}
                print(name, rules, players, f"{found.mean_rounds:.1f} rounds", wins, flush=True)
    print(played, "games,", unfinished, "unfinished")


if __name__ == "__main__":
    levels, games, *effort = sys.argv[1:]
    soak(levels.split(","), int(games), float(*effort or [1]))
