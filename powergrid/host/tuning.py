"""Changes a few link costs, so that a player's chances do not depend on the starting region.

Bot games show how often each start wins, and which links its players pay for early on. A start's
share is taken to fall in step with what those links cost. The fewest changes that even out the
shares are tried, the games are played again, and what all rounds have shown is pooled.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from powergrid.host.balance import Balance, Progress, Trial, bench, summarise
from powergrid.maps import limits
from powergrid.message import BadInput
from powergrid.rules import Board, Link, Rules
from powergrid.workers import all_cores

GAMES = 3000
FEWEST_GAMES = 100
#: How the games are shared among the rounds. Later ones look for smaller differences.
_ROUNDS = (0.15, 0.2, 0.27, 0.38)
#: What one Elektro more for the first link takes from a start's wins, as a part of a fair share.
_SLOPE = 0.026
#: Each later city's link counts for this much of the one before.
_FADING = 0.85
#: How far off that reckoning may be, as a part of the change that it predicts.
_DOUBT = 0.5
#: A link is changed only if that removes this much squared unfairness; and more for each Elektro.
_PER_LINK = 0.0012
_PER_ELEKTRO = 0.00012
_STEPS = np.arange(-7, 8)
#: The share of the links that may be changed.
_MOST_CHANGED = 0.3

Floats = NDArray[np.float64]


class Change(NamedTuple):
    #: With its old cost.
    link: Link
    cost: int
    #: The start that it is meant to help, if it is cheaper, or else to hinder.
    region: str


class Tuning(NamedTuple):
    board: Board
    changes: list[Change]
    #: From the first round of games, and so rough.
    before: Balance
    #: On games that played no part in the tuning, if any were asked for.
    after: Balance | None


class _Round(NamedTuple):
    costs: Floats
    #: By region: the players who started there, and their wins as a part of a fair share.
    starts: Floats
    strength: Floats
    #: By region and link: how often those players paid for it, early payments counting most.
    paid: Floats


def tune(
    board: Board,
    rules: Rules,
    games: int = GAMES,
    checks: int = 0,
    seed: int = 0,
    progress: Progress | None = None,
) -> Tuning:
    """Tune on `games` games, and try the result on `checks` others."""
    if games < FEWEST_GAMES:
        raise BadInput("Tuning needs {n} games or more.", n=FEWEST_GAMES)
    sizes = [round(games * share) for share in _ROUNDS]
    original = np.array([link.cost for link in board.links], float)
    costs, rounds, done = original, list[_Round](), 0
    with bench(all_cores()) as trials:

        def play(count: int, series: str) -> list[Trial]:
            nonlocal done
            played = []
            for trial in trials(_priced(board, costs), rules, count, f"{series} {seed}"):
                played.append(trial)
                done += 1
                if progress:
                    progress(done / (sum(sizes) + checks))
            return played

        for number, size in enumerate(sizes):
            played = play(size, f"tuning {number}")
            if not number:
                before = summarise(board, rules, played)
                if before.unfinished > size / 2:
                    raise BadInput("Most games on this map never end, so it cannot be tuned.")
            rounds.append(_observed(board, rules, costs, played))
            costs = _evened(original, rounds)
        after = summarise(board, rules, play(checks, "checking")) if checks else None
    changes = _changes(board, costs, _effects(rounds))
    return Tuning(_priced(board, costs), changes, before, after)


def _priced(board: Board, costs: Floats) -> Board:
    links = (link._replace(cost=int(c)) for link, c in zip(board.links, costs, strict=True))
    return replace(board, links=tuple(links))


def _observed(board: Board, rules: Rules, costs: Floats, played: Sequence[Trial]) -> _Round:
    number = {frozenset(link[:2]): n for n, link in enumerate(board.links)}
    paid = np.zeros((len(board.regions), len(board.links)))
    for trial in played:
        for seat, paths in trial.paths.items() if trial.winners else ():
            region = board.regions.index(trial.starts[seat])
            for nth, path in enumerate(paths):
                for link in map(frozenset, pairwise(path)):
                    if link in number:
                        paid[region, number[link]] += _FADING**nth
    regions = summarise(board, rules, played).regions
    starts = np.array([region.starts for region in regions], float)
    return _Round(costs, starts, np.array([r.share * rules.players for r in regions]), paid)


def _effects(rounds: Sequence[_Round]) -> Floats:
    """By region and link, what one Elektro more does. One start's loss is the others' gain."""
    starts = np.sum([r.starts for r in rounds], axis=0)
    paid = np.sum([r.paid for r in rounds], axis=0)
    effects = paid.sum(axis=0) / max(1, starts.sum()) - paid / np.maximum(starts, 1)[:, None]
    return np.asarray(_SLOPE * effects * (starts > 0)[:, None])


def _unfairness(rounds: Sequence[_Round], effects: Floats) -> Floats:
    """By region, at the latest costs. An earlier round counts less, the more has changed since."""
    total, weights = np.zeros(len(effects)), np.full(len(effects), 1e-9)
    for earlier in rounds:
        shift = (effects * (rounds[-1].costs - earlier.costs)).sum(axis=1)
        doubt = _DOUBT**2 * (shift**2 + np.mean(shift**2))
        weight = earlier.starts / (3 + earlier.starts * doubt)
        total += weight * (earlier.strength + shift - 1)
        weights += weight
    return np.asarray(total / weights)


def _evened(original: Floats, rounds: Sequence[_Round]) -> Floats:
    """Makes the best single change, again and again, while one is worth it."""
    effects, costs = _effects(rounds), rounds[-1].costs.copy()
    unfair = _unfairness(rounds, effects)
    options = original[:, None] + _STEPS
    # A link stays what it was meant to be: free, cheap or dear.
    allowed = np.abs(_STEPS) <= (2 + 0.4 * original[:, None]) * (original[:, None] > 0)
    allowed &= (options >= np.minimum(original, 1)[:, None]) & (options <= limits.COST)
    price = np.where(allowed, _PER_LINK * (_STEPS != 0) + _PER_ELEKTRO * np.abs(_STEPS), np.inf)
    for _ in range(4 * len(costs)):
        now = price[np.arange(len(costs)), (costs - options[:, 0]).astype(int)]
        left = unfair[:, None, None] + effects[..., None] * (options - costs[:, None])
        gain = (unfair**2).sum() - (left**2).sum(axis=0) + now[:, None] - price
        if (costs != original).sum() >= _MOST_CHANGED * len(costs):
            gain[costs == original] = 0
        link, step = np.unravel_index(gain.argmax(), gain.shape)
        if gain[link, step] < 1e-9:
            break
        unfair, costs[link] = left[:, link, step], options[link, step]
    return costs


def _changes(board: Board, costs: Floats, effects: Floats) -> list[Change]:
    steps = costs - [link.cost for link in board.links]
    helped = (effects * steps).sum(axis=1)
    changes = []
    for link, step, effect in zip(board.links, steps, effects.T, strict=True):
        if step:
            # Of those who pay for it, the start that all the changes together move the same way.
            meant = (effect < 0) & (helped * step < 0)
            region = np.where(meant, effect, np.inf).argmin() if meant.any() else effect.argmin()
            changes.append(Change(link, link.cost + int(step), board.regions[region]))
    return sorted(changes, key=lambda change: board.regions.index(change.region))
