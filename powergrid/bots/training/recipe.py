"""How the shipped weights are made, from nothing but the rules and the untuned style.

All luck is seeded. `scale` multiplies the numbers of games, and is 1 for the shipped files.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from powergrid.bots.heuristic.style import NAMES, UNTUNED
from powergrid.bots.search.network import Network, Networks
from powergrid.bots.training import auctions, chances, tuning
from powergrid.bots.training.selfplay import Task
from powergrid.rules import Board

#: Games for the standard style, and for each of the others, which start from it.
_FIRST_STYLE, _OTHER_STYLES = 240_000, 60_000
#: By generation, the batches of games to learn chances from, and of games to take lessons from.
_GENERATIONS = ((160, 60), (280, 90))
_CHANCES_EPOCHS, _AUCTIONS_EPOCHS = 8, 12

T = TypeVar("T")


class Workshop(NamedTuple):
    boards: Sequence[Board]
    mapper: tuning.Mapper = map
    scale: float = 1.0
    #: Passes on a job's steps, given with its title and their number, and may show progress.
    watch: Callable[[Iterable[Any], str, int], Iterable[Any]] = lambda steps, _title, _count: steps

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    def last(self, steps: Iterable[T], title: str, count: int) -> T:
        found: T
        *_, found = self.watch(steps, title, count)
        return found

    def played(
        self, job: Callable[[Task], T], networks: Networks | None, generation: int, batches: int
    ) -> list[T]:
        count = self.scaled(batches)
        tasks = [Task(self.boards, networks, f"{generation} {i}") for i in range(count)]
        return list(self.watch(self.mapper(job, tasks), f"Generation {generation}: playing", count))


def styles(shop: Workshop) -> dict[str, dict[str, float]]:
    """By kind of table, the heuristic's numbers."""
    found: dict[str, list[float]] = {}
    for kind in tuning.TABLES:
        games = shop.scaled(_OTHER_STYLES if found else _FIRST_STYLE)
        guesses = tuning.tune(shop.boards, kind, found.get("standard", UNTUNED), games, shop.mapper)
        vector = shop.last(guesses, f"Tuning {kind}", tuning.generations(games))
        found[kind] = [round(number, 3) for number in vector]
    return {kind: dict(zip(NAMES, vector, strict=True)) for kind, vector in found.items()}


def networks(shop: Workshop) -> Networks:
    """Each teaches the other: chances grade the bids, and better bids make truer games."""
    known: Networks | None = None
    games: list[dict[int, chances.Games]] = []
    lessons: list[auctions.Lessons] = []
    for generation, (game_batches, lesson_batches) in enumerate(_GENERATIONS, 1):
        games += shop.played(chances.games_from, known, generation, game_batches)
        steps = chances.learn(games, _CHANCES_EPOCHS)
        judge = _widened(shop.last(steps, "Learning chances", _CHANCES_EPOCHS))
        known = Networks(judge, known.auctions if known else None)

        lessons += shop.played(auctions.lessons_from, known, generation, lesson_batches)
        steps = auctions.learn(lessons, _AUCTIONS_EPOCHS)
        known = Networks(judge, _widened(shop.last(steps, "Learning auctions", _AUCTIONS_EPOCHS)))
    assert known is not None
    return known


def _widened(network: Network) -> Network:
    """Networks learn and are stored in single precision, and play in double."""
    return Network(*(weights.astype(np.float64) for weights in network))
