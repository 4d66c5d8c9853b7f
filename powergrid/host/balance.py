"""Bot games on a map, to show its maker how long a game takes and which starts win.

The players are sent to start in different regions, so that every region is tried equally often,
whichever the bots would prefer.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from fractions import Fraction
from itertools import cycle
from random import Random
from statistics import fmean
from typing import TypeAlias

from msgspec import Struct

from powergrid.bots.heuristic.style import table_kind
from powergrid.bots.levels import new_player
from powergrid.host.arena.standings import wilson
from powergrid.host.starts import links_paid, start_in
from powergrid.maps.layout import Map
from powergrid.message import BadInput
from powergrid.rules import Board, Build, Game, Rules, deal, player_counts, rules_for
from powergrid.rules.feasibility import LAST_ROUND
from powergrid.workers import Pool, all_cores

_LEVEL = "normal"
_USUAL_PLAYERS = 4
#: Starting a worker takes as long as some dozens of games, and each needs memory.
_WORTH_A_CORE = 50
_MOST_CORES = 6
_BATCH = 10

#: Is told the share of the work that is done. Whatever it raises stops the work.
Progress: TypeAlias = Callable[[float], object]


class Trial(Struct, frozen=True):
    """One game. It has no winners if it was given up."""

    rounds: int
    regions: tuple[str, ...]
    #: By seat, the region of its first city.
    starts: dict[int, str]
    winners: tuple[int, ...]
    #: By seat, for each of its first cities, the path that connected it.
    paths: dict[int, list[tuple[str, ...]]] = {}


class Start(Struct, frozen=True):
    """How the players who began in a region did. A shared win is split."""

    region: str
    #: Games in which the region was in play.
    games: int
    starts: int
    wins: float
    #: Of the starts, with Wilson's 95% interval.
    share: float
    interval: tuple[float, float]


class Balance(Struct, frozen=True):
    """Only `games` and `unfinished` count the games that were given up."""

    players: int
    rules: str
    games: int
    unfinished: int
    mean_rounds: float
    min_rounds: int
    max_rounds: int
    regions: tuple[Start, ...]


def rules_to_try(map: Map, players: int | None = None) -> Rules:
    """The map's own edition, for four players or as near to that as it seats."""
    edition = map.suggested_rules or "classic"
    if not player_counts(map.board, edition):
        edition = "classic"
    counts = player_counts(map.board, edition)
    if players is None:
        players = min(counts, key=lambda count: abs(count - _USUAL_PLAYERS))
    if players not in counts:
        seats = ", ".join(str(count) for count in counts)
        raise BadInput(
            "{map} cannot seat {n}. It seats: {seats}.", map=map.name, n=players, seats=seats
        )
    return rules_for(map.board, players, edition)


def trials(board: Board, rules: Rules, games: int, seed: int = 0) -> Generator[Trial, None, None]:
    """Each has a deal and regions of its own."""
    with bench(min(all_cores(), games // _WORTH_A_CORE)) as play:
        yield from play(board, rules, games, f"balance {seed}")


def measure(
    board: Board, rules: Rules, games: int, seed: int = 0, progress: Progress | None = None
) -> Balance:
    played = []
    with closing(trials(board, rules, games, seed)) as coming:
        for trial in coming:
            played.append(trial)
            if progress:
                progress(len(played) / games)
    return summarise(board, rules, played)


@contextmanager
def bench(cores: int) -> Iterator[Callable[[Board, Rules, int, str], Iterator[Trial]]]:
    """Plays games on several cores, for the length of a `with` block. Any number gives the same."""

    def play(board: Board, rules: Rules, games: int, series: str) -> Iterator[Trial]:
        """The first games of the series of this name."""
        luck, size = Random(series), _BATCH if pool else 1
        batches = (
            (board, rules, [luck.getrandbits(32) for _ in range(min(size, games - first))])
            for first in range(0, games, size)
        )
        for played in pool.map(batches) if pool else map(_play_all, batches):
            yield from played

    with Pool(_play_all, min(cores, _MOST_CORES)) if cores > 1 else nullcontext() as pool:
        yield play


def _play_all(batch: tuple[Board, Rules, list[int]]) -> list[Trial]:
    board, rules, seeds = batch
    return [_play(board, rules, seed) for seed in seeds]


def _play(board: Board, rules: Rules, seed: int) -> Trial:
    setup = deal(board, rules, seed)
    game, luck = Game.start(setup), Random(f"starts {seed}")
    table, region_of = game.table, dict(board.cities)
    homes = cycle(luck.sample(setup.regions, len(setup.regions)))
    # Not `decide`, which spends a quarter of its time on reasons that nobody here reads.
    bots = [new_player(_LEVEL, table_kind(rules), seed, seat) for seat in range(rules.players)]
    networks: dict[int, tuple[str, ...]] = {}
    while not table.over and table.round <= LAST_ROUND:
        action = bots[table.seat].move(table)
        if isinstance(action, Build) and action.cities:
            if table.seat not in networks:
                home = next(homes)
                action = start_in(table, [c for c, r in board.cities if r == home], action, luck)
            networks[table.seat] = networks.get(table.seat, ()) + action.cities
        game.apply(action)
    return Trial(
        table.round,
        setup.regions,
        {seat: region_of[cities[0]] for seat, cities in networks.items()},
        game.result.winners if game.result else (),
        {seat: links_paid(table, cities) for seat, cities in networks.items()},
    )


def summarise(board: Board, rules: Rules, played: Iterable[Trial]) -> Balance:
    played = list(played)
    finished = [trial for trial in played if trial.winners]
    games = Counter(region for trial in finished for region in trial.regions)
    starts = Counter(region for trial in finished for region in trial.starts.values())
    wins = dict.fromkeys(board.regions, Fraction())
    for trial in finished:
        for seat in set(trial.winners) & set(trial.starts):
            wins[trial.starts[seat]] += Fraction(1, len(trial.winners))
    rounds = [trial.rounds for trial in finished] or [0]
    return Balance(
        players=rules.players,
        rules=rules.name,
        games=len(played),
        unfinished=len(played) - len(finished),
        mean_rounds=fmean(rounds),
        min_rounds=min(rounds),
        max_rounds=max(rounds),
        regions=tuple(
            Start(
                r,
                games[r],
                starts[r],
                float(won),
                float(won / max(1, starts[r])),
                wilson(float(won), starts[r]),
            )
            for r, won in wins.items()
        ),
    )
