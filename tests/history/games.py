"""Games to save, load and damage."""

import json
from functools import cache
from random import Random

from powergrid.history.record import Record, record_to_json
from powergrid.rules import Game, deal, rules_for
from tests.random_play import random_action
from tests.rules.positions import bundled


@cache
def random_game(name="usa", players=3, rules="classic", seed=0):
    """The record of a whole game of random moves."""
    map_ = bundled(name)
    setup = deal(map_.board, rules_for(map_.board, players, rules), seed)
    game, rng, actions = Game.start(setup), Random(seed), []
    while not game.table.over:
        assert game.table.round < 200, "the game does not end"
        actions.append(random_action(game.table, rng))
        game.apply(actions[-1])
    return Record.of(map_, setup, actions)


def as_json(record=None, *, bare=False, **changes):
    """A record as JSON that is safe to change; `bare` is as another program would write it."""
    data = json.loads(json.dumps(record_to_json(record or random_game())))
    if bare:
        for name in "seats", "options", "seed", "bot_seed", "rewinds", "numbers", "board":
            del data[name]
    return data | changes


def written(folder, data, name="game.json"):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / name
    path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    return path
