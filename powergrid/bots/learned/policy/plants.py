"""What to offer and how far to bid: from how each seat would stand if each bidder got the plant."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from powergrid.bots.heuristic.plants import card_facts
from powergrid.bots.learned.evaluation import MERIT, judge
from powergrid.bots.learned.evaluation.expansion import surveyed
from powergrid.bots.learned.evaluation.positions import MARKET, Positions, place_of
from powergrid.bots.learned.network import Array, Network
from powergrid.bots.learned.policy.options import Options
from powergrid.rules import Action, Offer, Pass, Rules, Table
from powergrid.rules.memo import Memo
from powergrid.rules.phases.auction import must_buy, plants_to_offer, why_barred

#: The prices that are looked at, as shares of what the bidders could add: for an offer, for a bid.
_ROUGH, _FINE = (0, 0.2), (0, 0.07, 0.18, 0.4, 0.8)
_MOST_ADDED = 150
#: An Elektro is worth at least this much merit, even in a game that is decided.
_LEAST_SLOPE = 1e-4
#: What a city of capacity and, by kind of plant, a token count for in guessing at a scrap.
_CITY, _TOKENS = 7, (4, 4, 4.5, 6, 3.5, 0)


class _Upgrades:
    """A quick guess at what a seat would scrap, and so at the plants that it has no use for."""

    def __init__(self, rules: Rules) -> None:
        self._cards, self._limit, self._facts = (
            rules.cards,
            rules.plant_limit,
            card_facts(rules.cards),
        )
        self._keep = {n: _CITY * f[2] - f[1] * _TOKENS[f[0]] for n, f in self._facts.items()}
        self._mines = {n for n, card in rules.cards.by_number.items() if card.yields}
        #: By the plants owned, the one to go for another; 0 while there is room.
        self._weakest = Memo(self._find_weakest)

    def is_useful(self, owned: tuple[int, ...], plant: int) -> bool:
        old, keep, facts = self._weakest[owned], self._keep, self._facts
        return (
            not old or keep[plant] > keep[old] or facts[plant][2] > facts[old][2]
        ) or plant in self._mines

    def owned_after(self, owned: tuple[int, ...], plant: int) -> tuple[int, ...]:
        old = 0 if plant in self._mines else self._weakest[owned]
        return tuple(sorted([plant, *[kept for kept in owned if kept != old]]))

    def _find_weakest(self, owned: tuple[int, ...]) -> int:
        plants = self._cards.power_plants(owned)
        return min(plants, key=self._keep.__getitem__) if len(plants) >= self._limit else 0


_upgrades = lru_cache(maxsize=64)(_Upgrades)


class Lot(NamedTuple):
    """A plant that is or might be up for auction at one of the tables. Plant 0 is to buy none."""

    table: int
    plant: int
    bid: int
    holder: int
    bidders: Sequence[int]


class Sales:
    """How these auctions could end. The arrays are by lot, and seats are places in the queue."""

    def __init__(
        self,
        network: Network,
        tables: Sequence[Table],
        lots: Sequence[Lot],
        shares: Sequence[float],
    ) -> None:
        self.before, upgrades = surveyed(tables), _upgrades(tables[0].rules)
        cards, may_be_barred = tables[0].rules.cards, tables[0].rules.hooks.may_bid
        deals, fleets, facts = [], [], []
        for number, (at, plant, bid, holder, bidders) in enumerate(lots):
            table = tables[at]
            keen = [
                seat
                for seat in bidders
                if seat == holder
                or (
                    table.money[seat] > bid
                    and upgrades.is_useful(table.plants[seat], plant)
                    and not (may_be_barred and why_barred(table, seat, plant))
                )
            ]
            for seat in keen:
                owned, held = table.plants[seat], table.fuel[seat]
                if plant and not cards.fits(owned := upgrades.owned_after(owned, plant), held):
                    held = held.minus(cards.least_returns(owned, held)[0])
                deals.append((number, place_of(table, seat), *held))
                fleets.append(owned)
            added = sorted([table.money[seat] for seat in keen])[-2] - bid if keen[1:] else -1
            facts.append((at, plant, bid, place_of(table, holder), added))
        self.table, self.plant, self.bid, self.holder, added = np.array(facts).T
        self.contested = added >= 0
        self._deals, self._fleets = np.array(deals).T, self.before.plants.fleets(fleets)
        lot, place = self._deals[:2]
        #: By bidder, the number of its deal; -1 for any other seat.
        self._deal = np.full((len(lots), self.before.players), -1)
        self._deal[lot, place] = np.arange(len(lot))

        steps = np.arange(len(shares))
        added = np.rint(np.minimum(added, _MOST_ADDED)[:, None] * shares)
        self._prices = self.bid[:, None] + np.maximum(added, steps)
        looked_at = self.contested[lot, None] | (steps == 0)
        deal, step = np.nonzero(looked_at)
        self.after = self._after(deal, self._prices[lot[deal], step])
        #: By buyer and price, the position of `after`.
        self.rows = (looked_at.cumsum() - 1).reshape(looked_at.shape)[self._deal]
        self._estimates = judge(network, self.after)

    def limits(self) -> Array:
        """The price at which each would as soon leave it to its keenest rival; -1 if no bidder."""
        merits = (self._estimates @ MERIT)[self.rows].transpose(0, 3, 1, 2)
        places, bids = np.arange(merits.shape[1]), self._deal >= 0
        # By lot, seat, rival and price: how much better it is to buy than to let the rival.
        gains = merits[:, places, places][:, :, None] - merits
        upper = np.where((gains < 0).any(-1), (gains < 0).argmax(-1), gains.shape[-1] - 1).clip(1)
        lot, seat, rival = np.indices(upper.shape, sparse=True)
        low, high = self._prices[lot, upper - 1], self._prices[lot, upper]
        gain = gains[lot, seat, rival, upper - 1]
        slope = np.maximum((gain - gains[lot, seat, rival, upper]) / (high - low), _LEAST_SLOPE)
        money = self.before.money.T[self.table]
        limits = np.clip(low + gain / slope, self.bid[lot] - 10, money[..., None])
        duels = bids[:, None] & (seat != rival)
        keenness = (limits * duels).sum(2) / duels.sum(2).clip(1)
        keenest = np.where(duels, keenness[:, None], -np.inf).argmax(2)
        return np.where(bids, limits[lot[..., 0], seat[..., 0], keenest], -1)

    def settled(self, boldness: Array | float = 1) -> tuple[Array, Array]:
        """The buyers and the prices. `boldness` scales what each would add to the bid."""
        each, bid = np.arange(len(self.bid)), self.bid[:, None]
        limits = np.minimum(bid + boldness * (self.limits() - bid), self.before.money.T[self.table])
        limits = np.where(self._deal >= 0, np.floor(limits), -1)
        limits[each, self.holder] = np.maximum(limits[each, self.holder], self.bid) + 0.5
        buyer, (second, top) = limits.argmax(1), np.sort(limits)[:, -2:].T.astype(int)
        raised = (buyer != self.holder) | (second > self.bid)
        return buyer, np.where(raised, np.minimum(top, second + 1), self.bid)

    def expected(self, buyer: Array, price: Array) -> Array:
        """The estimates, along the line through the first two prices."""
        low, high = self._estimates[self.rows[np.arange(len(buyer)), buyer, :2].T]
        share = np.minimum((price - self.bid) / (self._prices[:, 1] - self.bid), 3)
        found: Array = low + (high - low) * share[:, None, None]
        return found

    def sold(self, buyer: Array, price: Array) -> Positions:
        return self._after(self._deal[np.arange(len(buyer)), buyer], price)

    def _after(self, deal: Array, price: Array) -> Positions:
        """The plant's place on the market is not yet filled."""
        lot, place = self._deals[:2, deal]
        after, each, plant = (
            self.before.take(self.table[lot]),
            np.arange(len(deal)),
            self.plant[lot],
        )
        after.money[place, each] = np.maximum(after.money[place, each] - price, 0)
        after.to_bid[place, each] = 0
        after.held[:, place, each] = self._deals[2:, deal]
        large = after.slots[:, 5, place, each]
        after.fleet[:, place, each] = self._fleets[:, deal]
        for count, least in (after.large, 5), (after.giants, 6):  # a scrapped one leaves the game
            count += (after.slots[:, 5, place, each] >= least).sum(0) - (large >= least).sum(0)
            count -= after.plants.powers[plant] >= least
        after.undrawn[:] = plant > 0
        after.discount[after.discount == plant] = 0
        for spot in range(MARKET):
            above = after.market[spot + 1] if spot + 1 < MARKET else 0
            np.copyto(after.market[spot], above, where=(after.market[spot] >= plant) & (plant > 0))
        return after


def under_way(network: Network, tables: Sequence[Table]) -> Sales:
    """The auction at each of these tables."""
    auctions = [(at, table.auction) for at, table in enumerate(tables) if table.auction]
    lots = [Lot(at, lot.plant, lot.bid, lot.bidders[-1], lot.bidders) for at, lot in auctions]
    return Sales(network, tables, lots, _FINE)


def worth_offering(table: Table) -> list[int]:
    seat, is_useful = table.waiting[0], _upgrades(table.rules).is_useful
    return [p for p in plants_to_offer(table, seat) if is_useful(table.plants[seat], p)]


def offer_options(network: Network, tables: Sequence[Table]) -> Options:
    lots: list[Lot] = []
    for at, table in enumerate(tables):
        seat, plants = table.waiting[0], worth_offering(table)
        if not must_buy(table, seat):
            lots.append(Lot(at, 0, 0, seat, (seat,)))
        lots += [Lot(at, plant, table.minimum_bid(plant), seat, table.waiting) for plant in plants]
    sales = Sales(network, tables, lots, _ROUGH)
    rows = np.where(sales.contested, -1, sales.rows[np.arange(len(lots)), sales.holder, 0])

    def move(option: int) -> Action:
        return Offer(lots[option].plant, lots[option].bid) if lots[option].plant else Pass()

    expected = sales.expected(*sales.settled())
    return Options(
        sales.table, sales.holder, sales.plant > 0, expected, move, sales.before, sales.after, rows
    )
