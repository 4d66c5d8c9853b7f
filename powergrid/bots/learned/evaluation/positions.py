"""Many positions of one game as arrays, so that numpy can work on all of them at once."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.plants import card_facts
from powergrid.bots.learned.network import Array
from powergrid.rules import Table
from powergrid.rules.cards import Cards
from powergrid.rules.memo import Memo
from powergrid.rules.plant_market import cards_above_step3
from powergrid.rules.sites import free_slots

#: The lowest plants on show that are looked at.
MARKET = 8
#: The share of a mine's earnings to come that is as good as money now.
_CASH_VALUE = 0.6
_NO_PLANTS = (0,) * 16
#: By the houses in a city, their owners as bits.
_OWNERS = Memo[tuple[int, ...], int](lambda houses: sum(1 << owner for owner in houses))


class Positions:
    """The first axis is the position; the second, where there is one for seats, is the queue.

    That is the seats in the order in which they buy fuel and build. Plant 0 stands for none.
    """

    def __init__(self, tables: Sequence[Table]) -> None:
        first = tables[0]
        self.rules, self.area, self.players = first.rules, first.area, first.players
        self.kinds, self.burns, self.powers = _card_columns(first.rules.cards)
        count, cities = len(tables), len(first.houses)

        shared = np.array([_shared(table) for table in tables])
        self.step, self.to_step3, self.free_slots, self.for_sale, self.discount = shared.T[:5]
        self.coal_in_store, self.large_to_come, self.giants_to_come = shared.T[5:8]
        self.stock, self.refill, self.market = shared[:, 8:12], shared[:, 12:16], shared[:, 16:]
        self.demand = np.array([outlook.demand(table)[:4] for table in tables])

        own = np.array([_queue(table) for table in tables]).reshape(count, self.players, -1)
        self.seat, self.money, self.cities, self.fuelled, self.yields, self.second_network = (
            np.moveaxis(own[..., :6], -1, 0)
        )
        self.held, self.price_shift, self.plants = own[..., 6:10], own[..., 10:14], own[..., 14:]

        owners = np.array([[*map(_OWNERS.__getitem__, table.houses)] for table in tables])
        #: By position, seat and city.
        self.built = owners[:, None] >> self.seat[..., None] & 1
        self.houses = np.array([[*map(len, table.houses)] for table in tables])
        nowhere = (0,) * cities
        ways = (table.reach[seat] or nowhere for table in tables for seat in table.order[::-1])
        self.reach = np.fromiter(chain.from_iterable(ways), np.int64).reshape(self.built.shape)


def _shared(table: Table) -> list[int]:
    rules, facts = table.rules, card_facts(table.rules.cards)
    to_come = [facts[plant][2] for plant in (*table.unseen, *table.under, *table.above)]
    return [
        *(table.step, cards_above_step3(table), free_slots(table), len(table.offer)),
        table.discount or 0,
        0 if rules.coal_store is None else table.supply_of(0),
        *(len([n for n in to_come if n > 4]), len([n for n in to_come if n > 5])),
        *outlook.stock(table),
        *outlook.refill(table),
        *(table.market + _NO_PLANTS)[:MARKET],
    ]


def _queue(table: Table) -> list[int]:
    rules, numbers = table.rules, list[int]()
    room = max(2, rules.plant_limit)
    for seat in table.order[::-1]:
        owned, money, yields = table.plants[seat], table.money[seat], 0
        if len(plants := rules.cards.power_plants(owned)) < len(owned):
            yields = sum(rules.cards[card].yields for card in owned)
            money += round(_CASH_VALUE * outlook.mine_earnings(table, yields))
        numbers += (seat, money, len(table.cities[seat]), table.fuelled(seat), yields)
        numbers.append(rules.second_network and seat not in table.second_networks)
        numbers += table.fuel[seat]
        numbers += outlook.price_shifts(table, seat)
        numbers += (_NO_PLANTS + plants)[-room:]
    return numbers


@lru_cache(maxsize=32)
def _card_columns(cards: Cards) -> Array:
    """By plant number: its kind, as in `card_facts`, the tokens burnt and the cities powered."""
    facts = card_facts(cards)
    return np.array([facts.get(number, (5, 0, 0))[:3] for number in range(max(facts) + 1)]).T
