"""Comparing moves on equal terms: each is tried with the same invented piles and rivals."""

from collections.abc import Callable, Sequence
from math import fsum, sqrt
from random import Random
from typing import NamedTuple, TypeAlias

from powergrid.bots.heuristic import Heuristic
from powergrid.bots.heuristic.ending import QUICK
from powergrid.bots.heuristic.style import Style, table_kind, tuned_style
from powergrid.bots.search.bidder import Valuer, best_player
from powergrid.bots.search.features import features
from powergrid.bots.search.network import Network, Networks, trained
from powergrid.bots.search.rollout import play_until, rival, sell
from powergrid.rules import Action, Game, Result, Table, score

#: Starts a trial in an imagined game: usually by making one move.
Line: TypeAlias = Callable[[Game, Sequence[Heuristic]], None]


class Gain(NamedTuple):
    """By how much one line raises the chance to win over another, with its standard error."""

    mean: float
    error: float


class Judgement(NamedTuple):
    """What trials are played and judged by. The valuer remembers, so share it among them."""

    judge: Network
    valuer: Valuer | None

    @classmethod
    def of(cls, networks: Networks) -> "Judgement":
        return cls(networks.chances, networks.auctions and Valuer(networks.auctions))


def margin(result: Result, seat: int) -> float:
    """From -1 to 1, how far a seat finished ahead of its best rival."""
    scores = [p + m / (m + 60) for p, m in zip(result.powered, result.money, strict=True)]
    lead = scores.pop(seat) - max(scores)
    return lead / (abs(lead) + 2)


def making(action: Action) -> Line:
    return lambda game, _players: game.apply(action)


def buying(seat: int, price: int) -> Line:
    """The auction under way ends with this bid."""
    return lambda game, _players: sell(game, seat, price)


class Trials:
    """The lines of one decision, and what has become of each so far."""

    def __init__(
        self,
        table: Table,
        rng: Random,
        style: Style | None = None,
        rounds: int = 1,
        judgement: Judgement | None = None,
    ) -> None:
        """`style` is how the acting seat plays on; a trial lasts `rounds`, this one included.

        Without a `judgement` everyone bids by habit, which takes half the time.
        """
        self.table = table
        self._rng = rng
        self._kind = table_kind(table.rules)
        self._style = style or tuned_style(self._kind)
        self._judge, self._valuer = judgement or Judgement(trained().chances, None)
        self._until = table.round + rounds
        self._worlds: list[tuple[Game, list[Heuristic]]] = []
        self._lines: list[Line] = []
        #: By line and trial, every seat's chance to win.
        self.outcomes: list[list[list[float]]] = []
        #: By line and trial, the acting seat's chance, with a trifle for its margin if it is over.
        self.values: list[list[float]] = []

    def add(self, line: Line) -> int:
        """Returns the line's number."""
        self._lines.append(line)
        self.outcomes.append([])
        self.values.append([])
        return len(self._lines) - 1

    def run(self, lines: Sequence[int], trial: int) -> None:
        """Make that trial, counted from 0, for those of these lines whose next one it is."""
        if trial == len(self._worlds):
            self._worlds.append(self._new_world())
        world, players = self._worlds[trial]
        seat, unfinished, positions = self.table.seat, [], []
        for line in lines:
            if len(self.values[line]) != trial:
                continue
            game = world.copy()
            self._lines[line](game, players)
            play_until(game, players, self._until)
            if game.table.over:
                self._finish(line, game.table)
            else:
                unfinished.append(line)
                positions.append(features(game.table))
        if positions:
            for line, chances in zip(unfinished, self._judge.chances(positions), strict=True):
                self.outcomes[line].append(chances)
                self.values[line].append(chances[seat])

    def gain(self, line: int, over: int) -> Gain:
        """From the trials that both lines have had."""
        gains = [a - b for a, b in zip(self.values[line], self.values[over], strict=False)]
        n = len(gains)
        mean = fsum(gains) / n
        return Gain(
            mean, sqrt(fsum([(g - mean) * (g - mean) for g in gains]) / max(1, n * (n - 1)))
        )

    def _new_world(self) -> tuple[Game, list[Heuristic]]:
        rng, valuer = self._rng, self._valuer
        players = [rival(self._kind, valuer, rng) for _ in range(self.table.players - 1)]
        players.insert(self.table.seat, best_player(valuer, self._style, rng.getrandbits(8), QUICK))
        return Game.imagine(self.table, rng), players

    def _finish(self, line: int, table: Table) -> None:
        result, seat = score(table), self.table.seat
        winners = result.winners
        shares = [(other in winners) / len(winners) for other in range(table.players)]
        self.outcomes[line].append(shares)
        self.values[line].append(shares[seat] + 0.05 * margin(result, seat))
