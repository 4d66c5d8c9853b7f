"""How the shipped weights are made.

All luck is seeded. `scale` multiplies the numbers of games, and is 1 for the shipped files.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from powergrid.bots.heuristic.style import NAMES, UNTUNED
from powergrid.bots.learned.network import Network
from powergrid.bots.training import tuning
from powergrid.bots.training.learning import Student
from powergrid.bots.training.selfplay import Task, batch_from
from powergrid.bots.training.tables import new_games
from powergrid.files import write_safely
from powergrid.rules import Board, rules_for

#: Games for the standard style, and for each of the others, which start from it.
_FIRST_STYLE, _OTHER_STYLES = 240_000, 60_000
#: A generation is so many batches of games, all played by the network as it was at its start.
_GENERATIONS, _BATCHES = 120, 8
#: The size of the first steps. It falls evenly to nothing.
_RATE = 0.004
#: A `Task.trace` at first and at last.
_FIRST_TRACE, _LAST_TRACE = 0.9, 0.7
#: From this share of a run on, twins that are misjudged are so rare that they must be sought.
_SIFTED_FROM, _SIFTED = 5 / 6, 24
#: The generations after which a run is stored.
_STORED_EVERY = 25


class Workshop(NamedTuple):
    boards: Sequence[Board]
    mapper: tuning.Mapper = map
    scale: float = 1.0
    #: Passes on a job's steps, given with its title and their number, and may show progress.
    watch: Callable[[Iterable[Any], str, int], Iterable[Any]] = lambda steps, _title, _count: steps
    #: A folder for the state of a run, so that one that was stopped can go on.
    store: Path | None = None

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))


def styles(shop: Workshop) -> dict[str, dict[str, float]]:
    """By kind of table, the heuristic's numbers."""
    found: dict[str, list[float]] = {}
    for kind in tuning.TABLES:
        games = shop.scaled(_OTHER_STYLES if found else _FIRST_STYLE)
        guesses = tuning.tune(shop.boards, kind, found.get("standard", UNTUNED), games, shop.mapper)
        *_, vector = shop.watch(guesses, f"Tuning {kind}", tuning.generations(games))
        found[kind] = [round(number, 3) for number in vector]
    return {kind: dict(zip(NAMES, vector, strict=True)) for kind, vector in found.items()}


def generations(shop: Workshop) -> Iterator[Network]:
    """The network's games teach it, and so it plays better ones."""
    count = shop.scaled(_GENERATIONS)
    path = shop.store and shop.store / f"{count} generations.pickle"
    if path and path.exists():
        done, student = pickle.loads(path.read_bytes())
    else:
        games = new_games(rules_for(shop.boards[0], 4), 400, Random(0))
        done, student = 0, Student([g.table for g in games if g.table.moves and not g.table.over])
    for number in shop.watch(range(done, count), "Generations", count - done):
        trace = _LAST_TRACE + (_FIRST_TRACE - _LAST_TRACE) * (1 - number / count) ** 2
        sifted = _SIFTED if number >= round(_SIFTED_FROM * count) else 1
        seeds = (f"{number} {n}" for n in range(_BATCHES))
        tasks = [Task(shop.boards, student.network, seed, trace, sifted) for seed in seeds]
        for batch in shop.mapper(batch_from, tasks):
            student.study(batch, _RATE * (1 - number / count))
        if path and (number + 1) % _STORED_EVERY == 0 and number + 1 < count:
            write_safely(path, pickle.dumps((number + 1, student)))
        yield student.network
