"""Many positions of one game as arrays, so that numpy can work on all of them at once."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Self

import numpy as np

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.plants import card_facts
from powergrid.bots.learned.network import Array
from powergrid.rules import NO_FUEL, Ask, Rules, Table
from powergrid.rules.memo import Memo
from powergrid.rules.plant_market import cards_above_step3
from powergrid.rules.sites import free_slots
from powergrid.rules.steps import building_step

#: The lowest plants on show, and the next cities, that are looked at.
MARKET, CHAIN = 8, 10
_NO_PLANTS = (0,) * MARKET
#: How far the round has come: before the auctions are over, the fuel is bought, the cities built.
_STAGES = dict.fromkeys(Ask, 0) | {Ask.BUY: 1, Ask.BUILD: 2, Ask.POWER: 3}
_SEAT_NUMBERS = 15


class Plants:
    """What the cards of one set of rules come to, in numbers."""

    def __init__(self, rules: Rules) -> None:
        self._cards, self._slots = rules.cards, max(2, rules.plant_limit)
        facts = card_facts(rules.cards)
        columns = [facts.get(number, (5, 0, 0))[:3] for number in range(max(facts) + 1)]
        #: By plant number, with 0 for none: its kind as in `card_facts`, tokens and cities.
        self.kinds = np.array(columns).T[0].copy()
        self.burns, self.powers = np.array(columns, np.float32).T[1:].copy()
        #: By some plants, how many power five cities or more, and how many six or more.
        self.large = Memo(self._large)
        self.dealt = tuple(rules.deck.dealt)
        self._packed = Memo(self._pack)

    def fleets(self, owned: Sequence[tuple[int, ...]]) -> Array:
        """A column for each of these sets of plants, as `Positions.fleet` holds them."""
        packed = b"".join(map(self._packed.__getitem__, owned))
        return np.frombuffer(packed, np.int16).reshape(len(owned), -1).T

    def _large(self, plants: tuple[int, ...]) -> tuple[int, int]:
        powers = [self._cards.by_number[plant].powers for plant in plants]
        return len([n for n in powers if n > 4]), len([n for n in powers if n > 5])

    def _pack(self, owned: tuple[int, ...]) -> bytes:
        cards = self._cards
        needs = [cards.needs[plant,] for plant in cards.power_plants(owned)]
        needs.sort(key=lambda plant: (-plant.powers, sum(plant)))
        numbers = [max(owned, default=0), sum([cards[card].yields for card in owned]), len(needs)]
        for plant in [*needs, *[(0,) * 6] * self._slots][: self._slots]:
            numbers += plant
        return np.array(numbers, np.int16).tobytes()


plants_of = lru_cache(maxsize=64)(Plants)


class Positions:
    """The last axis is the position. The one before it, where there is one for seats, is the queue.

    That is the seats in the order in which they buy fuel and build. The named arrays are views:
    write to them to see what a move would lead to.
    """

    def __init__(self, rules: Rules, seats: Array, shared: Array, own: Array) -> None:
        self.rules, self.plants = rules, plants_of(rules)
        self.seats, self._shared, self._own = seats, shared, own
        self.players, self.count = seats.shape
        #: The Step of the next building; `rate` is `outlook.usual_rate`.
        self.step, self.first_round, self.to_step3, self.free_slots, self.rate = shared[:5]
        self.typical_city, self.for_sale, self.discount, self.coal_in_store = shared[5:9]
        #: What a yield of 1 will earn; the large plants still in the game, and under the pile.
        self.mine_worth, self.large, self.giants, self.large_under, self.undrawn = shared[9:14]
        self.stock, self.refill, self.next_refill, self.trust_burns = shared[14:30].reshape(
            4, 4, -1
        )
        self.market = shared[30:]

        self.money, self.cities, self.fuelled, self.second_network = own[:4]
        #: What a seat has yet to do in this round.
        self.to_bid, self.to_buy, self.to_build = own[4:7]
        self.held, self.price_shift = own[7:11], own[11:_SEAT_NUMBERS]
        land = own[_SEAT_NUMBERS:]
        #: Filled in by `Ground.survey`: its next cities' prices; the cheap ones nearest to it.
        self.prices, self.next_step_prices = land[:CHAIN], land[CHAIN : 2 * CHAIN]
        self.turf, self.fleet = land[2 * CHAIN], land[2 * CHAIN + 1 :]
        self.highest, self.yields, self.plant_count = self.fleet[:3]
        #: By plant, the best first: its `FuelNeeds`. There is room for as many as may be owned.
        self.slots = self.fleet[3:].reshape(-1, 6, *seats.shape)

    @classmethod
    def of(cls, tables: Sequence[Table]) -> Self:
        """Of one game's rules and area."""
        rules, shape = tables[0].rules, (-1, len(tables), tables[0].players)
        plants = plants_of(rules)
        queues = [table.order[::-1] for table in tables]
        fleets = plants.fleets([t.plants[s] for t in tables for s in t.order[::-1]])
        own = np.empty((_SEAT_NUMBERS + 2 * CHAIN + 1 + len(fleets), *shape[:0:-1]), np.float32)
        own[-len(fleets) :] = fleets.reshape(shape).swapaxes(1, 2)
        numbers = np.array([*map(_queue, tables)], np.float32)
        own[:_SEAT_NUMBERS] = numbers.reshape(*shape[1:], -1).T
        shared = np.array([_shared(table, plants) for table in tables], np.float32)
        return cls(rules, np.array(queues).T, shared.T.copy(), own)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        arrays = zip(*((part.seats, part._shared, part._own) for part in parts), strict=True)
        return cls(parts[0].rules, *(np.concatenate(same, -1) for same in arrays))

    def take(self, rows: Array) -> Self:
        """Copies of these positions."""
        arrays = self.seats, self._shared, self._own
        return type(self)(self.rules, *(array.take(rows, -1) for array in arrays))

    def by_seat(self, by_place: Array) -> Array:
        """From an array by position and place in the queue."""
        found: Array = by_place[np.arange(self.count)[:, None], self.seats.T.argsort(1)]
        return found


def place_of(table: Table, seat: int) -> int:
    """In the queue."""
    return len(table.order) - 1 - table.order.index(seat)


def _shared(table: Table, plants: Plants) -> list[float]:
    rules, step, large = table.rules, building_step(table), plants.large
    (dealt, dealt_giants), (gone, gone_giants) = large[plants.dealt], large[table.gone]
    return [
        *(step, table.round == 1, cards_above_step3(table), free_slots(table)),
        *(outlook.usual_rate(table.area, step), outlook.typical_city(table)),
        *(len(table.offer), table.discount or 0),
        0 if rules.coal_store is None else table.supply_of(0),
        outlook.mine_earnings(table, 1) if rules.hooks.last_accounts else 0,
        *(dealt - gone, dealt_giants - gone_giants, large[table.under][0], 0),
        *outlook.stock(table),
        *outlook.refill(table, step),
        *outlook.refill(table, min(step + 1, rules.last_step)),
        *(NO_FUEL if table.trust is None else rules.cards.needs[table.trust.plants][:4]),
        *(table.market + _NO_PLANTS)[:MARKET],
    ]


def _queue(table: Table) -> list[int]:
    rules, stage, waiting, numbers = table.rules, _STAGES[table.ask], table.waiting, list[int]()
    for seat in table.order[::-1]:
        done = stage + (seat not in waiting)
        numbers += (
            *(table.money[seat], len(table.cities[seat]), done > 1 and table.fuelled(seat)),
            rules.second_network and seat not in table.second_networks,
            *(done < 1, done < 2, done < 3),
            *table.fuel[seat],
            *(outlook.price_shifts(table, seat) if rules.hooks.prices else NO_FUEL),
        )
    return numbers
