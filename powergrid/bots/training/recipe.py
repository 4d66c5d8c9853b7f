"""How the shipped weights are made.

All luck is seeded. `scale` multiplies the numbers of games, and is 1 for the shipped files.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from powergrid.bots.heuristic.style import NAMES, UNTUNED
from powergrid.bots.learned.inputs import INPUTS
from powergrid.bots.learned.network import Network, Networks
from powergrid.bots.training import auctions, choices, evaluation, tuning
from powergrid.bots.training.beginning import first_networks
from powergrid.bots.training.fitting import Schedule, Shape
from powergrid.bots.training.lessons import Batch, Task, batch_from
from powergrid.files import write_safely
from powergrid.rules import Board

#: Games for the standard style, and for each of the others, which start from it.
_FIRST_STYLE, _OTHER_STYLES = 240_000, 60_000
#: By generation: its batches of games, and how keenly fuel and building are looked into.
GENERATIONS = ((70, 4), (120, 2), *((240, 1),) * 10)
#: The latest generations that are learned from.
_REMEMBERED = 7
_NEW_POLICY = Schedule(20, 6e-3, 0.3)
_POLICY_LAYERS = 64, 32, 24


class Course(NamedTuple):
    """How hard each network studies what has been played."""

    evaluation: Schedule
    penalty: float
    auctions: Schedule
    policy: Schedule


_AFTER_EACH = Course(Schedule(2, 2e-4, 0.01), 3, Schedule(2, 3e-4, 0.02), Schedule(6, 3e-3, 0.2))
_AT_THE_END = Course(Schedule(7, 8e-4, 0.05), 8, Schedule(1, 1e-4, 0), Schedule(14, 4e-3, 0.05))


class Workshop(NamedTuple):
    boards: Sequence[Board]
    mapper: tuning.Mapper = map
    scale: float = 1.0
    #: Passes on a job's steps, given with its title and their number, and may show progress.
    watch: Callable[[Iterable[Any], str, int], Iterable[Any]] = lambda steps, _title, _count: steps
    #: A folder for each generation's games, so that a run that was stopped can go on.
    store: Path | None = None

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    def played(self, networks: Networks, title: str, batches: int, keenness: float) -> list[Batch]:
        count = self.scaled(batches)
        path = self.store and self.store / f"{title} of {count}.pickle"
        if path and path.exists():
            return list(pickle.loads(path.read_bytes()))
        tasks = [Task(self.boards, networks, f"{title} {i}", keenness) for i in range(count)]
        found = list(self.watch(self.mapper(batch_from, tasks), title, count))
        if path:
            write_safely(path, pickle.dumps(found))
        return found


def styles(shop: Workshop) -> dict[str, dict[str, float]]:
    """By kind of table, the heuristic's numbers."""
    found: dict[str, list[float]] = {}
    for kind in tuning.TABLES:
        games = shop.scaled(_OTHER_STYLES if found else _FIRST_STYLE)
        guesses = tuning.tune(shop.boards, kind, found.get("standard", UNTUNED), games, shop.mapper)
        *_, vector = shop.watch(guesses, f"Tuning {kind}", tuning.generations(games))
        found[kind] = [round(number, 3) for number in vector]
    return {kind: dict(zip(NAMES, vector, strict=True)) for kind, vector in found.items()}


def generations(shop: Workshop) -> Iterator[Networks]:
    """The search teaches the policy, and the policy's better games teach the evaluation."""
    known, played = first_networks(), list[list[Batch]]()
    for number, (batches, keenness) in enumerate(GENERATIONS, 1):
        played.append(shop.played(known, f"Generation {number}", batches, keenness))
        del played[:-_REMEMBERED]
        remembered = [batch for generation in played for batch in generation]
        yield (known := taught(known, remembered, _AFTER_EACH))
    # Auctions have few lessons, which many passes learn by heart. One, afresh, plays better.
    yield taught(known._replace(auctions=first_networks().auctions), remembered, _AT_THE_END)


def taught(known: Networks, batches: Sequence[Batch], course: Course) -> Networks:
    games = [batch.games for batch in batches]
    bids = [lesson for batch in batches for lesson in batch.auctions]
    fuel = [lesson for batch in batches for lesson in batch.fuel]
    cities = [lesson for batch in batches for lesson in batch.cities]
    return Networks(
        evaluation.learn(known.chances, games, course.evaluation, course.penalty),
        auctions.learn(known.auctions, bids, course.auctions) if bids else known.auctions,
        _policy("fuel", known.fuel, fuel, course.policy),
        _policy("cities", known.cities, cities, course.policy),
    )


def _policy(name: str, known: Network, lessons: list[choices.Lesson], usual: Schedule) -> Network:
    if not lessons:
        return known
    if len(known.first_bias) == _POLICY_LAYERS[0]:
        return choices.learn(known, lessons, usual)
    shape = Shape(len(INPUTS[name].shared), len(INPUTS[name].own), *_POLICY_LAYERS, 1)
    return choices.learn(shape, lessons, _NEW_POLICY)
