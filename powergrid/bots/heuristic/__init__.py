"""A player that follows rules of thumb, weighted by a style. It is quick enough for rollouts."""

from operator import attrgetter

from powergrid.bots.heuristic.cities import choose_cities, choose_place
from powergrid.bots.heuristic.ending import conceding_build
from powergrid.bots.heuristic.fuel import choose_firing, choose_fuel
from powergrid.bots.heuristic.plants import Appraisal, Needs, appraise, choose_scrap, opening
from powergrid.bots.heuristic.raising import jump
from powergrid.bots.heuristic.style import Style
from powergrid.rules import Action, Ask, Bid, Build, Pass, Table
from powergrid.rules.phases.auction import why_barred
from powergrid.rules.table import all_fields_but

_AUCTION, _BID, _BUY, _BUILD, _POWER = Ask.AUCTION, Ask.BID, Ask.BUY, Ask.BUILD, Ask.POWER
_PASS = Pass()
_CHANGE_WITH_A_BID = ("moves", "ask", "auction")
_CHANGE_WITH_A_SALE = (
    *("waiting", "bought", "market", "pile", "gone", "under", "above", "top", "discount"),
    *("step3_drawn", "step2_card_on_show", "trust"),
)
#: What stays the same from sale to sale, and what else does from bid to bid.
_between_sales = all_fields_but(*_CHANGE_WITH_A_BID, *_CHANGE_WITH_A_SALE)
_between_bids = attrgetter(*_CHANGE_WITH_A_SALE)


class Heuristic:
    """Its move depends on the table alone; `seed` makes its bids differ from its like's."""

    __slots__ = ("_appraisal", "_appraised", "_needed", "_needs", "seed", "style", "work")

    def __init__(self, style: Style, seed: int = 0, work: int = 0) -> None:
        self.style = style
        self.seed = seed
        #: What the exact planner may spend on a build that decides the game.
        self.work = work
        self._needed: object = None
        self._needs: Needs
        self._appraised: object = None
        self._appraisal: Appraisal

    def move(self, table: Table) -> Action:
        ask = table.ask
        if ask is _BID:
            return self._bid(table)
        if ask is _AUCTION:
            return opening(table, self.appraisal(table, table.waiting[0]))
        if ask is _BUY:
            return choose_fuel(table, self.style)
        if ask is _BUILD:
            return self.cities(table)
        if ask is _POWER:
            return choose_firing(table, self.style)
        if ask is Ask.PLACE:
            return choose_place(table, self.seed)
        return choose_scrap(table, self.style)

    def appraisal(self, table: Table, seat: int) -> Appraisal:
        """Kept from bid to bid and the needs from sale to sale, with all that they depend on."""
        own = seat, table.money[seat], table.plants[seat], table.fuel[seat], _between_sales(table)
        if own != self._needed:
            self._needed, self._needs, self._appraised = own, Needs(table, seat, self.style), None
        if (table.money, table.plants, market := _between_bids(table)) != self._appraised:
            self._appraised = table.money[:], table.plants[:], market
            self._appraisal = appraise(table, self._needs)
        return self._appraisal

    def cities(self, table: Table) -> Build:
        return choose_cities(table, self.style, self.work)

    def limit(self, table: Table, seat: int, plant: int) -> int:
        """The most that a seat bids for a plant that is for sale."""
        if table.rules.hooks.may_bid and why_barred(table, seat, plant):
            return 0
        mood = self.seed + 31 * table.round + 17 * plant
        worth = self.appraisal(table, seat).limit(plant)
        limit = int(worth * (0.95 + mood * mood % 101 / 1000))
        return limit if limit < table.money[seat] else table.money[seat]

    def _bid(self, table: Table) -> Action:
        auction = table.auction
        assert auction is not None
        seat = auction.bidders[0]
        if table.money[seat] <= auction.bid:
            return _PASS
        limit = self.limit(table, seat, auction.plant)
        if limit <= auction.bid:
            return _PASS
        step = jump(table, self.seed, self.style.flourish)
        while auction.bid + step > limit:
            step //= 2
        return Bid(auction.bid + step)


class Regular(Heuristic):
    """Also sees that a later builder is about to win, which takes too long for imagined games."""

    __slots__ = ()

    def cities(self, table: Table) -> Build:
        return conceding_build(table, choose_cities(table, self.style, self.work), self.work)
