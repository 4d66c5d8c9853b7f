"""Tunes a style by evolution strategies, in a league of its own variations and of strangers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from powergrid.bots.heuristic import Heuristic
from powergrid.bots.heuristic.style import SPREAD, UNTUNED, Style, varied
from powergrid.rules import Board, Game, Result, Setup, deal, rules_for

#: By kind of table, the editions and player counts that it is tuned on.
TABLES = {
    "standard": (("classic", 4),) * 5 + (("classic", 3), ("recharged", 4), ("recharged", 3)),
    "duel": (("classic", 2),),
    "crowd": (("classic", 5), ("classic", 6)) * 2 + (("recharged", 5), ("recharged", 6)),
    "short": tuple(("beginner", players) for players in (2, 3, 3, 4, 4, 5, 6)),
}
#: Deals in a batch; each is played twice, with opposite variations.
DEALS = 100
BATCHES = 2
#: The size of a variation, in spreads.
_SIGMA = 0.55
_STRANGERS = 0.25
#: The size of the first steps. They shrink to a sixth of it.
_RATE = 8.0
#: Draws a number back to its untuned value, or one that seldom matters would wander off.
_PULL = 0.001

#: `map`, or the same from a pool of processes.
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]


class TuningBatch(NamedTuple):
    boards: Sequence[Board]
    kind: str
    vector: Sequence[float]
    seed: str


def random_deal(boards: Sequence[Board], kind: str, rng: Random) -> Setup:
    board, (edition, players) = rng.choice(boards), rng.choice(TABLES[kind])
    return deal(board, rules_for(board, players, edition), rng.getrandbits(32))


def stranger(vector: Sequence[float], rng: Random) -> list[float]:
    """A player with ideas of its own, so that a style does not just learn to beat itself."""
    share = rng.random()
    mixed = [a + share * (b - a) for a, b in zip(vector, UNTUNED, strict=True)]
    return varied(mixed, rng, 1.6)


def generations(games: int) -> int:
    return max(1, games // (2 * DEALS * BATCHES))


def tune(
    boards: Sequence[Board], kind: str, start: Sequence[float], games: int, mapper: Mapper
) -> Iterator[list[float]]:
    """The best guess after each generation."""
    vector, mean = list(start), list(start)
    count = generations(games)
    for generation in range(count):
        batches = [
            TuningBatch(boards, kind, vector, f"{games} {generation} {i}") for i in range(BATCHES)
        ]
        slopes = [sum(column) / BATCHES for column in zip(*mapper(slope, batches), strict=True)]
        step = _RATE / (1 + 5 * generation / count)
        vector = [
            x + step * (g * s + _PULL * (usual - x))
            for x, g, s, usual in zip(vector, slopes, SPREAD, UNTUNED, strict=True)
        ]
        weight = 1 / max(1, generation - count * 2 // 3)  # the mean of the last third
        mean = [m + weight * (x - m) for m, x in zip(mean, vector, strict=True)]
        yield mean


def slope(batch: TuningBatch) -> list[float]:
    """By number, how the reward rises with a change of one spread."""
    rng, vector = Random(batch.seed), batch.vector
    total, samples = [0.0] * len(vector), 0
    for _ in range(DEALS):
        setup = random_deal(batch.boards, batch.kind, rng)
        seats = range(setup.rules.players)
        signs = {s: rng.choices((-1, 1), k=len(vector)) for s in seats if rng.random() > _STRANGERS}
        fixed = {seat: stranger(vector, rng) for seat in seats if seat not in signs}
        up, down = (
            _play(setup, [fixed.get(s) or _moved(vector, signs[s], size) for s in seats])
            for size in (_SIGMA, -_SIGMA)
        )
        for seat, directions in signs.items():
            gain = (reward(up, seat) - reward(down, seat)) / (2 * _SIGMA)
            total = [t + gain * sign for t, sign in zip(total, directions, strict=True)]
        samples += len(signs)
    return [t / samples for t in total]


def margin(result: Result, seat: int) -> float:
    """From -1 to 1, how far a seat finished ahead of its best rival."""
    scores = [p + m / (m + 60) for p, m in zip(result.powered, result.money, strict=True)]
    lead = scores.pop(seat) - max(scores)
    return lead / (abs(lead) + 2)


def reward(result: Result, seat: int) -> float:
    """Mostly the margin over the best rival, which is less noisy than the win itself."""
    return 0.3 * (result.places[seat] == 1) + 0.5 * margin(result, seat)


def _moved(vector: Sequence[float], signs: list[int], size: float) -> list[float]:
    return [x + size * sign * s for x, sign, s in zip(vector, signs, SPREAD, strict=True)]


def _play(setup: Setup, vectors: list[list[float]]) -> Result:
    game = Game.start(setup)
    bots = [Heuristic(Style(vector), setup.seed + seat) for seat, vector in enumerate(vectors)]
    while (result := game.result) is None:
        game.apply(bots[game.table.seat].move(game.table))
    return result
