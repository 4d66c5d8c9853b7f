"""A player that follows rules of thumb, weighted by a style. It is quick enough for rollouts."""

from powergrid.bots.heuristic.cities import choose_cities
from powergrid.bots.heuristic.fuel import choose_firing, choose_fuel
from powergrid.bots.heuristic.plants import Appraisal, appraise, choose_scrap, opening
from powergrid.bots.heuristic.style import Style
from powergrid.rules import Action, Ask, Bid, Pass, Table

_AUCTION, _BID, _BUY, _BUILD, _POWER = Ask.AUCTION, Ask.BID, Ask.BUY, Ask.BUILD, Ask.POWER


class Heuristic:
    """Its move depends on the table alone; `whim` makes its bids differ from its like's."""

    __slots__ = ("_appraisal", "_appraised", "style", "whim", "work")

    def __init__(self, style: Style, whim: int = 0, work: int = 0) -> None:
        self.style = style
        self.whim = whim
        #: What the exact planner may spend on a build that decides the game.
        self.work = work
        self._appraised: object = None
        self._appraisal = Appraisal({}, None)

    def move(self, table: Table) -> Action:
        ask = table.ask
        if ask is _BID:
            return self._bid(table)
        if ask is _AUCTION:
            return opening(table, self.appraisal(table, table.waiting[0]))
        if ask is _BUY:
            return choose_fuel(table, self.style)
        if ask is _BUILD:
            return choose_cities(table, self.style, self.work)
        if ask is _POWER:
            return choose_firing(table, self.style)
        return choose_scrap(table, self.style)

    def appraisal(self, table: Table, seat: int) -> Appraisal:
        """Kept from bid to bid, as nothing that it depends on changes within an auction."""
        position = (
            seat, table.waiting, table.market, table.round, table.step, table.discount,
            table.fuel_market, table.fuel[seat], table.uranium_stopped, table.area, table.rules,
            *table.money, *table.plants, *table.cities,
        )  # fmt: skip
        if position != self._appraised:
            self._appraised, self._appraisal = position, appraise(table, seat, self.style)
        return self._appraisal

    def limit(self, table: Table, seat: int, plant: int) -> int:
        """The most that a seat bids for a plant that is for sale."""
        mood = 0.95 + (self.whim + 31 * table.round + 17 * plant) ** 2 % 101 / 1000
        limit = int(self.appraisal(table, seat).limits[plant] * mood)
        return min(limit, table.money[seat])

    def _bid(self, table: Table) -> Action:
        auction = table.auction
        assert auction is not None
        seat = auction.bidders[0]
        if table.money[seat] <= auction.bid:
            return Pass()
        room = self.limit(table, seat, auction.plant) - auction.bid
        if room <= 0:
            return Pass()
        return Bid(auction.bid + 1 + (self.whim + table.moves) % (1 + min(room // 6, 3)))
