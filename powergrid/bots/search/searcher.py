"""A player that compares its options by trying them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from powergrid.bots.heuristic import Heuristic, ending
from powergrid.bots.heuristic.cities import PATIENCE
from powergrid.bots.heuristic.style import Style
from powergrid.bots.search.bidder import best_player
from powergrid.bots.search.candidates import WORK, candidates, variations
from powergrid.bots.search.network import Networks, trained
from powergrid.bots.search.rollout import settle_auction
from powergrid.bots.search.trials import Judgement, Line, Trials, buying, making
from powergrid.rules import Action, Ask, Bid, Build, Game, Offer, Pass, Table, must_pass

#: The standard errors by which a move must beat the habitual one.
_CAUTION = 0.5
#: The standard errors by which a move must trail the best to be dropped early.
_DOUBT = 2.0
#: A change in the chance to win that is not worth a thought.
_TRIFLE = 0.0005
_FIRST_CHECK = 4


class Depth(NamedTuple):
    """The most trials that a move gets, by kind of decision; with none it is left to habit."""

    offer: int
    bid: int
    fuel: int
    build: int
    other: int


HARD = Depth(offer=0, bid=0, fuel=4, build=4, other=2)
EXPERT = Depth(offer=24, bid=32, fuel=8, build=8, other=4)


class Searcher:
    """Plays as `habit` would, except where trials show a better move."""

    def __init__(
        self,
        style: Style,
        seed: int,
        depth: Depth,
        effort: float = 1.0,
        stop: Callable[[], bool] | None = None,
        networks: Networks | None = None,
    ) -> None:
        networks = networks or trained()
        self._judgement = Judgement.of(networks if depth.bid else Networks(networks.chances))
        self._habit = best_player(self._judgement.valuer, style, seed, ending.THOROUGH)
        self._depth = depth
        self._effort = effort
        self._stop = stop or (lambda: False)

    def move(self, table: Table) -> Action:
        usual, most = self._habit.move(table), self._most_trials(table)
        if not most or table.round >= PATIENCE or _wins_outright(table, usual):
            return usual
        if table.ask is Ask.BID:
            return self._bid(table, usual, most)
        moves = candidates(table, usual)
        trials = self._trials(table)
        if table.ask is Ask.AUCTION:
            return self._offer(trials, moves, most)
        best = self._race(trials, [trials.add(making(move)) for move in moves], most)
        near = [move for move in variations(table, moves[best]) if move not in moves]
        best = self._race(trials, [best, *(trials.add(making(move)) for move in near)], most)
        return [*moves, *near][best]

    def _most_trials(self, table: Table) -> int:
        depth = self._depth
        by_ask = {
            Ask.AUCTION: depth.offer,
            Ask.BID: depth.bid,
            Ask.BUY: depth.fuel,
            Ask.BUILD: depth.build,
        }
        trials = by_ask.get(table.ask, depth.other)
        return trials and max(2, round(trials * self._effort))

    def _trials(self, table: Table) -> Trials:
        # All bids for one plant share their luck: fresh noise each time would end in giving up.
        moment = (len(table.waiting), table.auction.plant) if table.auction else table.moves
        rng = Random(f"search {self._habit.seed} {table.round} {moment}")
        return Trials(table, rng, self._habit.style, judgement=self._judgement)

    def _bid(self, table: Table, usual: Action, most: int) -> Action:
        """Stay in for as long as getting the plant at the next bid is better than leaving."""
        assert table.auction is not None
        seat, price = table.seat, table.auction.bid + 1
        if must_pass(table):
            return usual
        options: list[tuple[Action, Line]] = [
            (Pass(), making(Pass())),
            (Bid(price), buying(seat, price)),
        ]
        if isinstance(usual, Bid):
            options.reverse()
        trials = self._trials(table)
        return options[self._race(trials, [trials.add(line) for _, line in options], most)][0]

    def _offer(self, trials: Trials, moves: list[Action], most: int) -> Action:
        """An offer is tried twice: bidding on by habit, and being ready to pay well above that."""
        table = trials.table
        lines = [trials.add(making(move)) for move in moves]
        if len(table.waiting) > 1:
            for offer in [move for move in moves if isinstance(move, Offer)]:
                limit = self._habit.limit(table, table.seat, offer.plant)
                if limit >= offer.bid - 4:
                    limit = min(max(limit, offer.bid) * 5 // 4 + 3, table.money[table.seat])
                    lines.append(trials.add(_offering(offer, table.seat, limit)))
                    moves.append(offer)
        return moves[self._race(trials, lines, most)]

    def _race(self, trials: Trials, lines: list[int], most: int) -> int:
        """The best of these lines, the first being the one to beat. Clear losers drop out early."""
        usual, check_at = lines[0], min(_FIRST_CHECK, most)
        for done in range(1, most + 1):
            if len(lines) == 1 or self._stop():
                break
            trials.run(lines, done - 1)
            if done in (check_at, most):
                check_at += (check_at + 1) // 2
                lines = _survivors(trials, lines, usual, done)[: max(2, 2 * most // done)]
        return lines[0]


def _survivors(trials: Trials, lines: list[int], usual: int, done: int) -> list[int]:
    """The lines that may yet be the best, the likeliest first."""
    standard = usual if usual in lines else lines[0]

    def merit(line: int) -> float:
        gain = trials.gain(line, standard)
        challenges = line != standard == usual
        return gain.mean - challenges * (_CAUTION * gain.error + _TRIFLE)

    best, *rest = sorted(lines, key=merit, reverse=True)
    doubt = _DOUBT * (1 + 2 / done)
    behind = {line: trials.gain(line, best) for line in rest}
    return [best, *(line for line, g in behind.items() if g.mean + doubt * g.error > _TRIFLE)]


def _offering(offer: Offer, seat: int, limit: int) -> Line:
    def line(game: Game, players: Sequence[Heuristic]) -> None:
        game.apply(offer)
        settle_auction(game, players, seat, limit)

    return line


def _wins_outright(table: Table, usual: Action) -> bool:
    return (
        isinstance(usual, Build)
        and usual.new_network is None
        and len(usual.cities) >= ending.cities_to_end(table, table.seat) > 0
        and ending.wins_with(table, table.seat, usual.cities, WORK)
    )
