"""The course of a game: a forecast for every position, and the points at which it turned."""

from collections.abc import Mapping
from itertools import pairwise, zip_longest
from typing import NamedTuple

from powergrid.host.review.findings import Forecast, Forecasts, Transcript
from powergrid.rules import Ask

#: How much of a forecast is taken from the next one.
_HINDSIGHT = 0.65
#: The favourite is replaced by a seat whose chance is so much higher.
_CLEAR_LEAD = 0.1
_MOST_TURNING_POINTS = 3


class TurningPoint(NamedTuple):
    """With this move a seat became the favourite."""

    at: int
    seat: int


def is_estimated(game: Transcript, at: int) -> bool:
    """While the bids go round, or the plants are run, the forecast stays as it was."""
    ask = game.tables[at].ask
    return ask not in (Ask.BID, Ask.POWER) or game.tables[at - 1].ask is not ask


def steadied(
    game: Transcript, estimates: Mapping[int, Forecasts], judged: Mapping[int, Forecasts]
) -> list[Forecasts]:
    """For each position from the first estimated to the last.

    Between one card and the next only a mistake or a strong move changes the prospects, and all
    else that sets two estimates apart is their error. So each is blended with those that follow it
    up to there. `judged` has, by each such move, the forecast after it.
    """
    exact = {at + 1: after for at, after in judged.items() if not game.turns_up_card(at)}
    known = {**estimates, **{at: after for at, after in exact.items() if not game.tables[at].over}}
    backwards = [known[max(known)]]
    for later, at in pairwise(sorted(known, reverse=True)):
        forecasts = known[at]
        news = any(move in judged or game.turns_up_card(move) for move in range(at, later))
        if not (news or at in exact):
            forecasts = tuple(map(_blended, forecasts, backwards[-1]))
        backwards += [forecasts] * (later - at)
    return backwards[::-1]


def _blended(own: Forecast, later: Forecast) -> Forecast:
    parts = (a + _HINDSIGHT * (b - a) for a, b in zip(own, later, strict=True))
    return Forecast(*parts).rounded()


def turning_points(game: Transcript, forecasts: tuple[Forecasts, ...]) -> list[TurningPoint]:
    """The last few changes of the favourite that were not soon taken back."""
    changes: list[TurningPoint] = []
    favourite = None
    for at, after in enumerate(forecasts[1:]):
        chances = [forecast.chance for forecast in after]
        best = chances.index(max(chances))
        to_beat = sorted(chances)[-2] if favourite is None else chances[favourite]
        if chances[best] >= to_beat + _CLEAR_LEAD:
            changes.append(TurningPoint(at, best))
            favourite = best
    lasting: list[TurningPoint] = []
    for change, later in zip_longest(changes, changes[1:]):
        former = lasting[-1].seat if lasting else None
        if change.seat != former and not (later and _is_soon(game, change.at, later.at)):
            lasting.append(change)
    return lasting[-_MOST_TURNING_POINTS:]


def _is_soon(game: Transcript, at: int, later: int) -> bool:
    """In the same round, or before everyone has had two turns."""
    table = game.tables[at]
    return game.tables[later].round == table.round or later - at < 2 * table.players
