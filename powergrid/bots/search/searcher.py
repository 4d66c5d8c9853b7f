"""A player that tries its options out before it chooses."""

from collections.abc import Callable, Iterable
from itertools import islice
from random import Random
from typing import NamedTuple, TypeAlias

from powergrid.bots.cast import Character
from powergrid.bots.heuristic import Heuristic, ending
from powergrid.bots.heuristic.cities import PATIENCE
from powergrid.bots.heuristic.outlook import is_dear
from powergrid.bots.heuristic.style import Style
from powergrid.bots.learned.network import Network, trained
from powergrid.bots.search import bidding
from powergrid.bots.search.candidates import WORK, candidates, variations
from powergrid.bots.search.depths import Depth
from powergrid.bots.search.mind import Mind
from powergrid.bots.search.rollout import OPTIONS, habitual_move, making
from powergrid.bots.search.trials import Trials
from powergrid.rules import Action, Ask, Build, Pass, Table, must_pass
from powergrid.rules.scoring import cities_to_end

#: Moves, the best first, each with its merit. Only the differences count.
_Merits: TypeAlias = dict[Action, float]


class Choice(NamedTuple):
    action: Action
    #: None if no other move was weighed.
    next_best: Action | None = None


class Searcher:
    """Plays what looks best at a glance, except where trials show a better move."""

    def __init__(
        self,
        style: Style,
        seed: int,
        depth: Depth,
        effort: float = 1.0,
        stop: Callable[[], bool] | None = None,
        character: Character | None = None,
        network: Network | None = None,
    ) -> None:
        habit, stop = Heuristic(style, seed, ending.THOROUGH), stop or (lambda: False)
        self._mind = Mind(network or trained(), habit, depth, effort, stop, character)

    def move(self, table: Table) -> Action:
        return self.choose(table).action

    def choose(self, table: Table) -> Choice:
        if must_pass(table):
            return Choice(Pass())
        if table.ask is Ask.BID:
            return Choice(*bidding.ranked_bids(self._mind, table))
        merits, heats = self._usual(table), self._mind.heats(table)
        if table.round >= PATIENCE or _is_last_build(table, _first(merits)):
            return Choice(_first(merits))
        if heats:
            merits = dict(islice(self._widened(table, merits).items(), heats[0].moves))
        ranked = [*merits]
        merits = _hopeful(table, merits)
        for heat in heats:
            least = merits[_first(merits)] - heat.margin
            close = [move for move in merits if merits[move] >= least][: heat.moves]
            found = self._mind.weigh(table, heat, [*map(making, close)], [merits[m] for m in close])
            merits = _in_order(zip(close, found, strict=True))
            ranked = [*merits, *ranked]
        return Choice(*list(dict.fromkeys([*merits, *ranked]))[:2])

    def worth(self, table: Table, move: Action) -> int | None:
        return bidding.worth(self._mind, table, move)

    def _usual(self, table: Table) -> _Merits:
        """The options that it has in a trial."""
        mind = self._mind
        if table.ask is Ask.AUCTION and mind.depth.bids_by_habit:
            return {mind.habit.move(table): 0}
        if move := habitual_move(table, mind.habit):
            return {move: 0}
        options = OPTIONS[table.ask](mind.network, [table])
        moves = map(options.move, range(len(options.table)))
        return self._liked(table, moves, options.merits.tolist())

    def _widened(self, table: Table, usual: _Merits) -> _Merits:
        """With moves of other purpose, and then with small changes to the best."""
        dear = is_dear(table.area)
        if table.ask is Ask.AUCTION and not dear:
            return usual
        if table.ask not in (Ask.BUY, Ask.BUILD) or dear or table.rules.token_turns:
            return dict.fromkeys(candidates(table, _first(usual)), 0)
        glances, moves = Trials(table, Random(0), 0, network=self._mind.network), list[Action]()
        for ideas in candidates, variations:
            new = [move for move in ideas(table, _first(usual)) if move not in moves]
            glances.run([glances.add(making(move)) for move in new], 1)
            moves += new
            usual = self._liked(table, moves, [merit for (merit,) in glances.values])
        return usual

    def _liked(self, table: Table, moves: Iterable[Action], merits: list[float]) -> _Merits:
        pairs = zip(moves, merits, strict=True)
        return _in_order((move, merit + self._mind.liking(table, move)) for move, merit in pairs)


def _in_order(merits: Iterable[tuple[Action, float]]) -> _Merits:
    return dict(sorted(merits, key=lambda pair: -pair[1]))


def _first(merits: _Merits) -> Action:
    return next(iter(merits))


def _hopeful(table: Table, merits: _Merits) -> _Merits:
    """In place of the builds that let a later builder win, the one for the best place."""
    kept = {move: merit for move, merit in merits.items() if not _loses(table, move)}
    if len(kept) < len(merits):
        cities, _ = ending.last_build(table, table.seat, table.fuelled(table.seat), WORK)
        kept.setdefault(Build(cities), max(kept.values(), default=0))
    return _in_order(kept.items())


def _loses(table: Table, move: Action) -> bool:
    return isinstance(move, Build) and ending.loses_after(table, move, WORK)


def _is_last_build(table: Table, usual: Action) -> bool:
    """Whether the game ends with it, or in any case. It has been calculated."""
    return isinstance(usual, Build) and (
        table.most_cities >= table.rules.end_cities
        or (
            usual.new_network is None
            and len(usual.cities) >= cities_to_end(table, table.seat) > 0
            and ending.wins_with(table, table.seat, usual.cities, WORK)
        )
    )
