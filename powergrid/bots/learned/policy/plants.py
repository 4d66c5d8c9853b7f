"""The plant market as each buyer sees it, in the whole numbers that the auction network reads."""

from operator import mul

from powergrid.bots.heuristic import between_sales, outlook
from powergrid.bots.heuristic.plants import Appraisal, Needs, appraise, card_facts
from powergrid.bots.heuristic.style import table_kind, tuned_style
from powergrid.bots.learned.inputs import AUCTIONS
from powergrid.bots.learned.policy.prospects import LOOK_AHEAD, growth, progress, tenths_built
from powergrid.rules import Table

#: The lowest plants that are looked at. No more are ever for sale.
PLANTS_SEEN = 6

_NO_PLANT = [50] + [0] * (len(AUCTIONS.own) - 1)
#: Stands for the bargain of a plant that is out of reach.
_POOR = -15
#: Places in a `Buyer.row`: the money after plant and fuel, and the tenths of cities gained now.
_MONEY_LEFT, _MORE_LIT = map(AUCTIONS.own.index, ("money_left", "more_lit"))


class Buyer:
    """What stays the same for a seat until it has bought a plant or declined to."""

    def __init__(self, table: Table, seat: int) -> None:
        self.needs = needs = Needs(table, seat, tuned_style(table_kind(table.rules)))
        self.money = money = min(table.money[seat], 300)
        self._held = table.fuel[seat]
        self._cities = cities = len(table.cities[seat])
        self._end = end = table.rules.end_cities
        self._rows: dict[int, list[int]] = {}
        plants, capacity = table.rules.cards.power_plants(table.plants[seat]), needs.capacity
        self._totals = now = growth(table, seat)
        self._stock = int(sum(map(mul, self._held, needs.tokens)))
        bill = int(needs.other_bill + needs.old_cost)
        #: In tenths: the cities that it could own after this round, and power with its plants.
        self.size = cities * 10 + tenths_built(now, money - max(0, bill - self._stock))
        self.lit = min(self.size, capacity * 10)
        sizes = [0] * 3 + sorted([needs.facts[plant][2] for plant in plants])
        self._highest = plants[-1] if plants else 0
        self.numbers = [
            *(money, min(money, 60), min(cities, 21), min(end - cities, 8)),
            *(capacity, max(end - capacity, 0), max(-4, min(capacity - cities, 8))),
            *(table.rules.plant_limit - len(plants), needs.old[2], sizes[-2], sizes[-1]),
            *(int(needs.old_cost), bill, self._stock, self._highest),
            table.order.index(seat) * 12 // (len(table.order) - 1),
            *(now[1], now[2], now[4], now[8]),
            *(self.size - cities * 10, max(-60, min(self.size - end * 10, 30))),
        ]

    def row(self, plant: int) -> list[int]:
        """What a plant would do for this seat, if it went for its number."""
        if row := self._rows.get(plant):
            return row
        needs, cities = self.needs, self._cities
        kind, burns, powers, _, _ = needs.facts[plant]
        cost, gain = burns * needs.tokens[kind], powers - needs.old[2]
        capacity = needs.capacity + gain
        held = self._held[kind] if kind < 4 else self._held[0] + self._held[1]
        left = self.money - plant - int(cost + max(0, needs.other_bill - self._stock))
        lit = min(cities * 10 + tenths_built(self._totals, left), capacity * 10)
        row = self._rows[plant] = [
            *(plant, powers, burns, int(cost), gain, int(needs.old_cost - cost)),
            max(0, min(gain, self._end + 1 - needs.capacity)),
            min(burns, max(0, held - needs.burning[kind])) if burns else 0,
            needs.burning[kind] if burns else 0,
            max(-20, min(left, 60)),
            max(-60, min(left - self._totals[max(0, min(capacity - cities, LOOK_AHEAD))], 100)),
            max(-20, lit - self.lit),
            max(-40, min(lit - self._end * 10, 20)),
            int(plant > self._highest),
            max(-30, int(needs.value(plant)[0] - plant)),
        ]
        return row


class Buyers:
    """Keeps each `Buyer` for as long as the auction phase lasts."""

    def __init__(self) -> None:
        self._phase: object = None
        self._known: dict[object, Buyer] = {}

    def enter(self, table: Table) -> bool:
        """Whether this is another phase than the last one seen, which is then forgotten."""
        phase = between_sales(table)
        if phase == self._phase:
            return False
        self._phase, self._known = phase, {}
        return True

    def features(self, table: Table) -> list[list[int]]:
        """For each seat still to buy: what holds for every plant, and then each plant's own."""
        self.enter(table)
        buyers = []
        for seat, plants in enumerate(table.plants):
            key = seat, plants, table.money[seat], table.fuel[seat]
            if (buyer := self._known.get(key)) is None:
                buyer = self._known[key] = Buyer(table, seat)
            buyers.append(buyer)
        return _features(table, buyers)


def _features(table: Table, buyers: list[Buyer]) -> list[list[int]]:
    """The heuristic's view of a plant is among them, so the network need only improve on it."""
    shared, market, plants = _shared(table), table.market[:PLANTS_SEEN], _plants(table)
    appraisals = {seat: appraise(table, buyers[seat].needs) for seat in table.waiting}
    premiums = {seat: _premiums(table, appraisal) for seat, appraisal in appraisals.items()}
    found = []
    for seat, appraisal in appraisals.items():
        others = [rival for rival in table.waiting if rival != seat]
        numbers = shared + buyers[seat].numbers + _rivals(table, buyers, seat, others)
        numbers.append(int(appraisal.wanted))
        for place, plant in enumerate(market):
            premium = premiums[seat][place]
            numbers += buyers[seat].row(plant)
            numbers += plants[place]
            numbers += [premium, int(premium >= 0), int(plant == appraisal.choice)]
            numbers += _contest([(premiums[s][place], buyers[s].row(plant)) for s in others])
        found.append(numbers + _NO_PLANT * (PLANTS_SEEN - len(market)))
    return found


def _premiums(table: Table, appraisal: Appraisal) -> list[int]:
    """By plant on show, what the heuristic would bid above its price."""
    return [
        max(_POOR, int(appraisal.limit(plant)) - table.minimum_bid(plant))
        if plant in appraisal.worths
        else _POOR
        for plant in table.market[:PLANTS_SEEN]
    ]


def _contest(rivals: list[tuple[int, list[int]]]) -> list[int]:
    """How much the others want a plant, from the premium and the `Buyer.row` of each."""
    first = second = _POOR
    most_lit = payers = 0
    for premium, row in rivals:
        if premium > first:
            first, second = premium, first
        elif premium > second:
            second = premium
        if row[_MONEY_LEFT] >= 0:
            payers += 1
            most_lit = max(most_lit, row[_MORE_LIT])
    return [first, second, int(first > 0), most_lit, payers]


def _shared(table: Table) -> list[int]:
    far = [table.rules.cards[plant].powers for plant in table.market[PLANTS_SEEN:]]
    return [
        *(len(table.order), len(table.waiting), int(len(table.waiting) == 1)),
        *(int(table.round == 1), *progress(table), max(far, default=0)),
    ]


def _plants(table: Table) -> list[list[int]]:
    """By plant: its price and place, and the tokens left for it once all have bought."""
    demand, refill = outlook.demand(table), outlook.refill(table)
    left = [outlook.stock(table)[fuel] - demand[fuel] for fuel in range(4)]
    trend = [refill[fuel] - demand[fuel] for fuel in range(4)]
    left += [max(left[0], left[1]), 12]
    trend += [max(trend[0], trend[1]), 3]
    rows, for_sale = [], len(table.offer)
    for place, plant in enumerate(table.market[:PLANTS_SEEN]):
        kind, burns, _, _, _ = card_facts(table.rules.cards)[plant]
        row = [table.minimum_bid(plant), int(place < for_sale), place]
        rows.append([*row, int(min(left[kind] - burns, 12)), int(2 * trend[kind]), int(kind == 3)])
    return rows


def _rivals(table: Table, buyers: list[Buyer], seat: int, waiting: list[int]) -> list[int]:
    """How the best of the others stands, and the richest of those who may still bid."""
    own, end = buyers[seat], table.rules.end_cities * 10
    rivals = [buyer for buyer in buyers if buyer is not own]
    cities = len(table.cities[seat])
    return [
        max([buyers[rival].money for rival in waiting], default=0),
        max([rival.money for rival in rivals]) - own.money,
        max([rival.needs.capacity for rival in rivals]) - own.needs.capacity,
        max([rival.size for rival in rivals]) - own.size,
        max([rival.lit for rival in rivals]) - own.lit,
        max(-60, min(max([rival.size for rival in rivals]) - end, 30)),
        max(-60, min(max([rival.lit for rival in rivals]) - end, 30)),
        sum([len(theirs) == cities for theirs in table.cities]) - 1,
    ]
