"""Plays and saves until it is killed, printing the number of each move that it has made."""

import sys
from random import Random

from powergrid.history.schema import Player
from powergrid.host.match import Match
from powergrid.maps.catalogue import load_map
from powergrid.rules import deal, rules_for
from tests.random_play import random_action

if __name__ == "__main__":
    seed, usa = int(sys.argv[1]), load_map("usa")
    rng, players = Random(seed), [Player(f"P{seat}", seat) for seat in range(6)]
    match = Match.new(usa, deal(usa.board, rules_for(usa.board, 6), seed), players)
    while True:
        if match.table.over:
            match.undo()
        else:
            match.submit(random_action(match.table, rng))
        print(match.table.moves, flush=True)
