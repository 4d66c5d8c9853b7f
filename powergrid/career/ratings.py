"""One scale for people and levels. People move on it by openskill's Plackett-Luce model."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from powergrid.bots import LEVELS
from powergrid.career.games import GUEST, PastGame, PastSeat

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

#: Each level's share of wins against three of the level below, from docs/figures.md.
_SHARES = {"normal": 0.91, "hard": 0.55, "expert": 0.61, "master": 0.41}
_ANCHOR, _ANCHOR_RATING = "normal", 1200
#: At a table of four, whoever is this many points ahead of another wins ten times as often.
_TENFOLD = 400
#: The luck of one game. The model's unit at a table of n is this times the root of n.
_BETA = _TENFOLD / math.log(10) / math.sqrt(4)
#: How far a person's skill may drift from one game to the next.
_DRIFT = 15.0
#: With a wider spread than this, a rating is still provisional.
_SETTLED = 110


class Strength(NamedTuple):
    rating: float
    #: The standard deviation of the estimate.
    spread: float

    @property
    def provisional(self) -> bool:
        return self.spread > _SETTLED


NEWCOMER = Strength(1000.0, 250.0)


def _ladder() -> dict[str, int]:
    odds = [3 * _SHARES[level] / (1 - _SHARES[level]) for level in LEVELS[1:]]
    heights = list(accumulate((_TENFOLD * math.log10(each) for each in odds), initial=0.0))
    lowest = _ANCHOR_RATING - heights[LEVELS.index(_ANCHOR)]
    return {level: 10 * round((lowest + h) / 10) for level, h in zip(LEVELS, heights, strict=True)}


#: Weakest first. No game changes them.
LEVEL_RATINGS = _ladder()
#: All that a rating depends on besides the games. Ratings kept under another are worked out anew.
SCALE = " ".join(f"{n:g}" for n in (*LEVEL_RATINGS.values(), *NEWCOMER, _BETA, _DRIFT))


def rated(games: Sequence[PastGame], since: int = 0) -> list[PastGame]:
    """The games, which are in order, with everyone's rating after each from `since` on."""
    skills: dict[str | int, Strength] = {}
    result = []
    for n, old in enumerate(games):
        game = old if n < since else _rate(old, skills)
        for seat in game.seats:
            if seat.rating is not None:
                skills[seat.person] = Strength(seat.rating, seat.spread)
        result.append(game)
    return result


def win_chances(ratings: Sequence[float]) -> list[float]:
    """Of each seat at a table. openskill's own forecast is by pairs, and does not fit its model."""
    unit = _BETA * math.sqrt(len(ratings))
    weights = [math.exp((rating - max(ratings)) / unit) for rating in ratings]
    return [weight / sum(weights) for weight in weights]


def even_opponents(people: Sequence[float], count: int) -> tuple[str, ...]:
    """So many bots, of two neighbouring levels at most, that leave the people their fair share."""

    def unfairness(levels: tuple[str, ...]) -> float:
        chances = win_chances([*people, *(LEVEL_RATINGS[level] for level in levels)])
        odds = sum(chances[: len(people)]) / sum(chances[len(people) :])
        return abs(math.log(odds * count / len(people)))

    tables = (
        (high,) * n + (low,) * (count - n)
        for low, high in pairwise(LEVELS)
        for n in range(count + 1)
    )
    return min(tables, key=unfairness)


def _rate(game: PastGame, skills: dict[str | int, Strength]) -> PastGame:
    seats = [replace(seat, rating=None, spread=0) for seat in game.seats]
    known = {n: skill for n, seat in enumerate(seats) if (skill := _skill(seat, skills))}
    if len(known) > 1 and not game.marks:
        model = _model()
        teams = [[model.rating(*skill)] for skill in known.values()]
        after = model.rate(teams, ranks=[float(seats[n].place) for n in known])
        for n, [new] in zip(known, after, strict=True):
            if seats[n].person:
                seats[n] = replace(seats[n], rating=round(new.mu, 2), spread=round(new.sigma, 2))
    return replace(game, seats=tuple(seats))


def _skill(seat: PastSeat, skills: dict[str | int, Strength]) -> Strength | None:
    """Nothing is known of an outside program, so it is left out. A guest counts as a newcomer."""
    if seat.person:
        return skills.get(seat.person, NEWCOMER)
    if seat.bot in LEVEL_RATINGS:
        return Strength(float(LEVEL_RATINGS[seat.bot]), 0.0)
    return NEWCOMER if seat.bot == GUEST else None


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce  # slow to import, and only new games need it

    # Its usual gamma narrows a spread so slowly that fifty games would leave it provisional.
    return PlackettLuce(beta=_BETA, tau=_DRIFT, gamma=lambda *_facts: 1.0)
