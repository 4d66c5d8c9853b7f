"""Playing many games on side by side, so that the network judges all their options at once."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from powergrid.bots.heuristic import Heuristic
from powergrid.bots.heuristic.cities import calculated_build
from powergrid.bots.heuristic.ending import QUICK
from powergrid.bots.heuristic.outlook import is_dear
from powergrid.bots.heuristic.sales import sell, settle_auction
from powergrid.bots.heuristic.style import table_kind, tuned_style
from powergrid.bots.learned.network import Array, Network
from powergrid.bots.learned.policy.cities import city_options
from powergrid.bots.learned.policy.fuel import fuel_options
from powergrid.bots.learned.policy.options import Options
from powergrid.bots.learned.policy.plants import Sales, offer_options, under_way, worth_offering
from powergrid.rules import Action, Ask, Game, Pass, Table

#: Starts a trial in an imagined game: usually by making one move.
Line: TypeAlias = Callable[[Game], None]

_AUCTION, _BID, _BUY, _BUILD = Ask.AUCTION, Ask.BID, Ask.BUY, Ask.BUILD
#: The decisions that are made at a glance. Games that have come further wait for the others.
_GLANCED = {_BID: 0, _AUCTION: 1, _BUY: 2, _BUILD: 3}
OPTIONS = {_AUCTION: offer_options, _BUY: fuel_options, _BUILD: city_options}
#: How far imagined players' leanings differ, for each of those decisions. That in a bid scales what
#: a seat adds to the price; the others are the merit of a plant, a token and a city as such.
SPREADS = np.array([0.15, 0.008, 0.002, 0.003])


class Rollout:
    """Games with the same rules and area, and by game and seat the `SPREADS` leanings."""

    def __init__(
        self, network: Network, games: Sequence[Game], leanings: Array, only: int | None = None
    ) -> None:
        """With `only`, the other seats play by the rules of thumb, except in bidding against it."""
        self.network, self.games, self._leanings, self._only = network, games, leanings, only
        self._habit = Heuristic(tuned_style(table_kind(games[0].table.rules)), 0, QUICK)

    def play(self, until: float) -> None:
        """To the start of that round, or to the end."""
        waiting: dict[tuple[int, int], list[int]] = {}
        moved: Sequence[int] = range(len(self.games))
        while True:
            for number in moved:
                if table := self._play_by_habit(self.games[number], until):
                    waiting.setdefault((table.round, _GLANCED[table.ask]), []).append(number)
            if not waiting:
                return
            moved = waiting.pop(min(waiting))
            self._glance(np.array(moved), [self.games[number] for number in moved])

    def choose(self, numbers: Array, options: Options, merits: Array) -> Array:
        """For each of these games, the option to play."""
        return options.best(merits)

    def settle(self, numbers: Array, sales: Sales, boldness: Array) -> tuple[Array, Array]:
        """For each of these games, the buyer's place in the queue and the price."""
        return sales.settled(boldness)

    def _play_by_habit(self, game: Game, until: float) -> Table | None:
        """The table once it needs a glance; None if it has come far enough."""
        table, only = game.table, self._only
        while table.round < until and table.waiting:
            if table.ask is _BID and table.auction:
                if not is_dear(table.area) and only in (None, *table.auction.bidders):
                    return table
                settle_auction(game, [self._habit] * table.players)
            elif only not in (None, table.seat):
                game.apply(self._habit.move(table))
            elif move := habitual_move(table, self._habit):
                game.apply(move)
            else:
                return table
        return None

    def _glance(self, numbers: Array, games: Sequence[Game]) -> None:
        tables = [game.table for game in games]
        ask, queues = tables[0].ask, np.array([table.order[::-1] for table in tables])
        leanings = self._leanings[numbers[:, None], queues, _GLANCED[ask]]
        if ask is _BID:
            places, prices = self.settle(numbers, under_way(self.network, tables), 1 + leanings)
            for game, place, price in zip(games, places.tolist(), prices.tolist(), strict=True):
                sell(game, game.table.order[-1 - place], price)
            return
        options = OPTIONS[ask](self.network, tables)
        merits = options.merits + leanings[options.table, options.place] * options.amount
        for game, option in zip(games, self.choose(numbers, options, merits).tolist(), strict=True):
            game.apply(options.move(option))


def habitual_move(table: Table, habit: Heuristic) -> Action | None:
    """The move where a glance is needless or blind: on a dear board, and for one token of fuel."""
    ask = table.ask
    if ask not in _GLANCED or is_dear(table.area) or (ask is _BUY and table.rules.token_turns):
        return habit.move(table)
    if ask is _BUILD:
        return calculated_build(table, table.fuelled(table.waiting[0]), habit.work)
    return Pass() if ask is _AUCTION and not worth_offering(table) else None


def making(action: Action) -> Line:
    return lambda game: game.apply(action)


def buying(seat: int, price: int) -> Line:
    """The auction under way ends with this bid."""
    return lambda game: sell(game, seat, price)
