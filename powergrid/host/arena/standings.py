"""Bots against each other, measured as chess engines are: equal deals, seats rotated."""

import math
import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from powergrid.bots import check_spec, decide
from powergrid.host.arena.games import Entrant, GameRunner, Outcome, Tournament, name_of, outcomes
from powergrid.host.editions import playable_rules
from powergrid.maps.catalogue import load_map
from powergrid.message import BadInput
from powergrid.rules import Action, Clause, Result, Table

MOST_EFFORT = 1000
MOST_JOBS = 60
#: Wins are counted in these parts, which any number of winners can share exactly.
_PARTS = 60
_Z = 1.959964  # of a 95% interval


class Standing(Struct, frozen=True):
    """How one entrant did. A shared win is split; `interval` is Wilson's, at 95%."""

    name: str
    wins: float
    share: float
    interval: tuple[float, float]
    think_mean_s: float
    think_max_s: float


class Standings(Struct, frozen=True):
    """`games` counts the unfinished ones too, which nobody wins; the means leave them out."""

    games: int
    mean_rounds: float
    bots: tuple[Standing, ...]
    unfinished: int
    #: The cities that the winner powered.
    mean_powered: float


def arena(
    bots: Sequence[Entrant],
    *,
    map: str | os.PathLike[str] = "germany",
    rules: str = "classic",
    games: int = 100,
    seed: int = 0,
    jobs: int = 1,
    effort: float = 1.0,
    save: str | os.PathLike[str] | None = None,
    house_rules: Mapping[str, object] | None = None,
) -> Standings:
    """Play games among two to six bots: levels, `exec:` commands or `Bot` objects."""
    tournament = make_tournament(
        bots, os.fspath(map), rules, games, seed, effort, save, house_rules
    )
    check_jobs(jobs)
    tally = Tally(tournament)
    with closing(outcomes(tournament, jobs)) as played:
        for outcome in played:
            tally.add(outcome)
    return tally.standings()


def play(
    bots: Sequence[Entrant],
    *,
    map: str | os.PathLike[str] = "germany",
    rules: str = "classic",
    seed: int = 0,
    effort: float = 1.0,
    house_rules: Mapping[str, object] | None = None,
) -> Result | None:
    """Play one game, the bots seated in this order. None if it outlasts round 60."""
    tournament = make_tournament(bots, os.fspath(map), rules, 1, seed, effort, None, house_rules)
    with GameRunner(tournament) as referee:
        return referee.play(0).result


def advise(level: str, table: Table, *, seed: int = 0, effort: float = 1.0) -> Action:
    """The move that a level would make for the seat to act."""
    _check_effort(effort)
    return decide(level, table, seed, effort).action


def make_tournament(
    bots: Sequence[Entrant],
    map_name: str,
    edition: str,
    games: int,
    seed: int,
    effort: float,
    save: str | os.PathLike[str] | None = None,
    house_rules: Mapping[str, object] | tuple[Clause, ...] | None = None,
) -> Tournament:
    """Raises `BadInput` if such games cannot be played."""
    for bot in bots:
        if isinstance(bot, str):
            check_spec(bot)
    if games < 1:
        raise BadInput("The number of games must be 1 or more, not {n}.", n=games)
    _check_effort(effort)
    map_ = load_map(map_name)
    rules = playable_rules(map_, len(bots), edition, house_rules)
    return Tournament(
        tuple(bots), map_, rules, games, seed, effort, None if save is None else _folder(save)
    )


def _check_effort(effort: float) -> None:
    if not 0 < effort <= MOST_EFFORT:
        raise BadInput(
            "The effort must be above 0 and at most {most}, not {n}.", most=MOST_EFFORT, n=effort
        )


def check_jobs(jobs: int) -> None:
    if not 1 <= jobs <= MOST_JOBS:
        raise BadInput(
            "The number of jobs must be from 1 to {most}, not {n}.", most=MOST_JOBS, n=jobs
        )


def _folder(path: str | os.PathLike[str]) -> Path:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(
            "Cannot make the folder {path}: {cause}", path=path, cause=error.strerror
        ) from None
    return Path(path)


class Tally:
    """Adds up outcomes. The wins come out the same in whatever order they arrive."""

    def __init__(self, tournament: Tournament) -> None:
        self._names = [name_of(entrant) for entrant in tournament.entrants]
        self._games = self._finished = self._rounds = self._powered = 0
        self._wins = [0] * len(self._names)
        self._thinking = [(0, 0.0, 0.0)] * len(self._names)

    def add(self, outcome: Outcome) -> None:
        self._games += 1
        self._thinking = [
            (decisions + new.decisions, seconds + new.seconds, max(longest, new.longest))
            for (decisions, seconds, longest), new in zip(
                self._thinking, outcome.thinking, strict=True
            )
        ]
        if outcome.result is not None:
            winners = outcome.result.winners
            self._finished += 1
            self._rounds += outcome.rounds
            self._powered += outcome.result.powered[winners[0]]
            for seat in winners:
                self._wins[outcome.seats.index(seat)] += _PARTS // len(winners)

    def standings(self) -> Standings:
        games, finished = self._games, max(1, self._finished)
        bots = tuple(
            Standing(
                name=name,
                wins=wins / _PARTS if wins % _PARTS else wins // _PARTS,
                share=wins / _PARTS / max(1, games),
                interval=wilson(wins / _PARTS, games),
                think_mean_s=seconds / max(1, decisions),
                think_max_s=longest,
            )
            for name, wins, (decisions, seconds, longest) in zip(
                self._names, self._wins, self._thinking, strict=True
            )
        )
        unfinished = games - self._finished
        return Standings(games, self._rounds / finished, bots, unfinished, self._powered / finished)


def wilson(wins: float, games: int) -> tuple[float, float]:
    """The 95% score interval of a share of wins."""
    if not games:
        return 0.0, 1.0
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return centre - half if wins else 0.0, centre + half if wins < games else 1.0
