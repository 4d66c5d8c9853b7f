"""Every way to end the game in this round and win it, whatever the rivals do.

The learner must act before all rivals who have yet to, in each phase that is left. No rival gains
from another's moves, so a win is sure if it beats each rival's best finish. Where it does not, only
taking some of the fuel or a city of that finish can help, which keeps the search small.
"""

from collections.abc import Iterator
from typing import NamedTuple

from powergrid.learning.endgame import SeatFinish, affordable, after, best_finish, merit
from powergrid.planning import as_purchase
from powergrid.rules import FUELS, Action, Ask, Build, Buy, Fuel, Fuels, Game, Offer, Pass, Table
from powergrid.rules.actions import Scrap
from powergrid.rules.phases.auction import plants_to_offer, scrappable
from powergrid.rules.phases.buying import check_basket
from powergrid.rules.plant_market import without


class Win(NamedTuple):
    #: The plant or the pass, and the plant scrapped, if the auction is still on.
    opening: tuple[Action, ...]
    buy: Buy | None
    build: Build
    #: The cities that are built only to keep them from a rival.
    blocked: frozenset[str]
    merit: tuple[int, int, int]

    @property
    def moves(self) -> tuple[Action, ...]:
        return (*self.opening, *([self.buy] if self.buy else []), self.build)


def is_calculable(table: Table) -> bool:
    rules = table.rules
    if rules.token_turns or rules.second_network or table.trust or rules.hooks.income:
        return False
    if table.ask is Ask.AUCTION:  # before Step 3 the card that is drawn could matter
        return table.step == 3 and table.waiting == table.order[-1:]
    return table.ask is Ask.BUILD or (table.ask is Ask.BUY and table.seat == table.order[-1])


def least_to_end(table: Table) -> int:
    """The cities that the seat to act must add for this to be the last round."""
    if table.most_cities >= table.rules.end_cities:
        return 0
    return table.rules.end_cities - len(table.cities[table.seat])


def refutation(table: Table, seat: int) -> tuple[int, SeatFinish] | None:
    """A rival who can finish at least as well as this seat stands."""
    mine = merit(table, seat)
    for rival in table.order:
        if rival != seat and table.capacity(rival) >= mine[0]:
            finish = best_finish(table, rival)
            if finish.merit >= mine:
                return rival, finish
    return None


def wins(game: Game) -> Iterator[Win]:
    """All sure wins that spend nothing on what cannot matter."""
    table = game.table
    if table.ask is Ask.BUILD:
        yield from _by_building(table, set())
    elif table.ask is Ask.BUY:
        yield from _by_buying(table)
    else:
        for move in _auction_moves(table):
            trial = game.copy()
            trial.apply(move)
            yield from (win._replace(opening=(move, *win.opening)) for win in wins(trial))


def _auction_moves(table: Table) -> Iterator[Action]:
    seat = table.seat
    if table.auction is None:
        yield Pass()
        yield from (Offer(p, table.minimum_bid(p)) for p in plants_to_offer(table, seat))
        return
    for plant in scrappable(table, seat, table.auction.plant):
        kept = without(table.plants[seat], plant)
        for fuel in table.rules.cards.strict_least_returns(kept, plant, table.fuel[seat]):
            yield Scrap(plant, fuel)


def _by_buying(table: Table) -> Iterator[Win]:
    seat = table.seat
    for market in range(len(table.stocks)):
        baskets = sorted(set(bare_baskets(table)))
        for basket in baskets:  # which grows
            if check_basket(table, seat, basket, market):
                continue
            buy, wanted = as_purchase(table, basket, market), set[Fuel]()
            for win in _by_building(after(table, seat, buy), wanted):
                yield win._replace(buy=buy)
            larger = (basket.plus(Fuels.of(fuel)) for fuel in sorted(wanted))
            baskets += [more for more in larger if more not in baskets]


def bare_baskets(table: Table) -> Iterator[Fuels]:
    """Just enough to run each choice of plants, with each mix for the hybrids."""
    cards, held = table.rules.cards, table.fuel[table.seat]
    for plants in cards.selections[table.plants[table.seat]]:
        coal, oil, garbage, uranium, hybrid, _ = cards.needs[plants]
        for n in range(hybrid + 1):
            burnt = Fuels(coal + n, oil + hybrid - n, garbage, uranium)
            yield burnt.minus(burnt.at_most(held))


def _by_building(table: Table, wanted: set[Fuel]) -> Iterator[Win]:
    """Adds to `wanted` the fuels that the rivals buy in their refutations."""
    seat, count = table.seat, least_to_end(table)
    assured = max(merit(table, rival)[0] for rival in table.order if rival != seat)
    if table.fuelled(seat) < assured:
        return
    while affordable(table, seat, count):
        tries = [frozenset[str]()] if len(table.cities[seat]) + count >= assured else []
        for blocked in tries:  # which grows
            if (build := affordable(table, seat, count, blocked)) is None:
                continue
            built = after(table, seat, build)
            if (refuted := refutation(built, seat)) is None:
                yield Win((), None, build, blocked, merit(built, seat))
                continue
            finish = refuted[1]
            wanted.update(fuel for fuel in FUELS if finish.buy.fuel[fuel])
            wider = (blocked | {city} for city in finish.build.cities if city not in build.cities)
            tries += [more for more in wider if more not in tries]
        count += 1
