"""Bot games on a map, to show its maker how long a game takes and which starts win."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from random import Random
from statistics import fmean

from msgspec import Struct

from powergrid.bots import decide
from powergrid.host.arena.games import LAST_ROUND
from powergrid.host.arena.standings import wilson
from powergrid.maps.layout import Map
from powergrid.message import BadInput, Message
from powergrid.rules import Board, Build, Game, Rules, deal, player_counts, rules_for

_LEVEL = "normal"
_USUAL_PLAYERS = 4


class Trial(Struct, frozen=True):
    """One game. It has no winners if it was given up."""

    rounds: int
    regions: tuple[str, ...]
    #: By seat, the region of its first city.
    starts: dict[int, str]
    winners: tuple[int, ...]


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
            Message(
                "{map} cannot seat {n}. It seats: {seats}.", map=map.name, n=players, seats=seats
            )
        )
    return rules_for(map.board, players, edition)


def trials(board: Board, rules: Rules, games: int, seed: int = 0) -> Iterator[Trial]:
    """Each has a deal and regions of its own."""
    luck = Random(f"balance {seed}")
    for _ in range(games):
        yield _play(board, rules, luck.getrandbits(32))


def _play(board: Board, rules: Rules, seed: int) -> Trial:
    setup = deal(board, rules, seed)
    game = Game.start(setup)
    table, region_of = game.table, dict(board.cities)
    starts: dict[int, str] = {}
    while not table.over and table.round <= LAST_ROUND:
        action = decide(_LEVEL, table, seed).action
        if isinstance(action, Build) and action.cities:
            starts.setdefault(table.seat, region_of[action.cities[0]])
        game.apply(action)
    return Trial(table.round, setup.regions, starts, game.result.winners if game.result else ())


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
