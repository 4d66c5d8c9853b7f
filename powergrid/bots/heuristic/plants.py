"""What the plants on show are worth to a seat, and what to offer, bid and scrap."""

from functools import cache

from msgspec import Struct

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.style import MIDDLE, Habits, PlantTaste, Style
from powergrid.planning import cheapest_scrap
from powergrid.rules import Kind, Offer, Pass, Plant, Scrap, Table
from powergrid.rules.cards import Cards
from powergrid.rules.phases.auction import must_buy, plants_to_offer, scrappable, why_barred

_KINDS = (Kind.COAL, Kind.OIL, Kind.GARBAGE, Kind.URANIUM, Kind.HYBRID)
_CLEAN = len(_KINDS)
#: The share of a mine's earnings to come that is worth bidding.
_MINE_SHARE = 0.55
_NO_CARD = (_CLEAN, 0, 0, 0, 0)
#: So many of a `PlantTaste` do not depend on the rivals or on the rest of the market.
_OWN_TASTES = PlantTaste._fields.index("other_offer")


#: A plant's worth; that in the last round; the most to pay; capacity gained; its kind and tokens.
_Valued = tuple[float, float, float, int, int, int]


@cache
def card_facts(cards: Cards) -> dict[int, tuple[int, int, int, int, int]]:
    """By plant: its kind as an index, tokens burnt, cities powered, size above three and five."""
    return {
        number: (
            _KINDS.index(plant.kind) if plant.burns else _CLEAN,
            plant.burns,
            plant.powers,
            max(0, plant.powers - 3),
            max(0, plant.powers - 5),
        )
        for number, plant in cards.by_number.items()
    }


class Appraisal(Struct):
    #: By affordable plant for sale, its worth and the most that can be spared for it.
    worths: dict[int, tuple[float, float]]
    #: The best bargain, and whether it is good enough to offer.
    choice: int | None
    wanted: bool
    #: What a bid stays below the worth: for that plant, and for any other.
    choice_margin: float
    margin: float

    def limit(self, plant: int) -> float:
        worth, most = self.worths.get(plant, (0.0, 0.0))
        worth -= self.choice_margin if plant == self.choice else self.margin
        return worth if worth < most else most


def token_prices(table: Table, seat: int, habits: Habits) -> list[float]:
    """By kind of plant, what a token is expected to cost in the rounds to come."""
    first, price = habits.demand, outlook.price_curve(table, seat)
    a, b, c, d = outlook.stock(table)
    e, f, g, h = outlook.refill(table)
    coal, oil = price(0, a - first * e), price(1, b - first * f)
    return [
        coal + habits.coal,
        oil + habits.oil,
        price(2, c - first * g) + habits.garbage,
        price(3, d - (first * h if not table.uranium_stopped else 4)) + habits.uranium,
        (coal if coal < oil else oil) + habits.hybrid,
        0.0,
    ]


class Needs:
    """What a seat wants of a plant. It holds for a whole auction phase, whatever the others buy."""

    def __init__(self, table: Table, seat: int, style: Style) -> None:
        self.habits = habits = style.habits
        self.stage = outlook.stage(table)
        taste = style.plant[self.stage]
        self.taste, self.tactics = taste[:_OWN_TASTES], taste[_OWN_TASTES:]
        self.tokens = tokens = token_prices(table, seat, habits)
        self.money = table.money[seat]
        self.known: dict[int, _Valued] = {}
        cards, self.seat = table.rules.cards, seat
        self.facts = facts = card_facts(cards)
        owned, cities = cards.power_plants(table.plants[seat]), len(table.cities[seat])
        self.burning = [*cards.needs[owned]]
        self.capacity = capacity = self.burning[_CLEAN]

        #: The plant that would be scrapped, and what a run of it costs.
        self.old, self.old_cost = _NO_CARD, 0.0
        bill, least = 0.0, 1e9
        full = len(owned) >= table.rules.plant_limit
        for plant in owned:
            card = facts[plant]
            cost = card[1] * tokens[card[0]]
            bill += cost
            if full and (keep := card[2] * habits.city_worth - cost) < least:
                self.old, self.old_cost, least = card, cost, keep
        self.other_bill = bill - self.old_cost
        kind, burns = self.old[:2]
        self.burning[kind] -= burns
        self.stranded = 0.0
        if burns:
            held = table.fuel[seat]
            spare = (held[kind] if kind < 4 else held[0] + held[1]) - 2 * self.burning[kind]
            if spare > 0:
                self.stranded = tokens[kind] * (spare if spare < burns else burns)

        #: Money left over with every city built that can be powered, and with one more.
        city = outlook.typical_city(table) * habits.last_city
        self.idle = self.money - bill - ((capacity - cities) * city if capacity > cities else 0)
        self.idle_beyond = self.idle - city if capacity >= cities else self.idle
        #: The capacity that is lacking for the last round, and of that what is of use soon.
        target, most = table.rules.end_cities + habits.spare_capacity, table.rules.most_cities
        self.final = final = (target if target < most else most) - capacity
        soon, later = cities + habits.growth - capacity, cities + habits.long_growth - capacity
        self.soon, self.later = soon if soon < final else final, later if later < final else final

    def value(self, plant: int) -> "_Valued":
        """A plant is worth the capacity and the savings that it brings."""
        base, soon, later, final, saving, keeper, giant, number, free, idle, stock = self.taste
        kind, burns, powers, size, great_size = self.facts[plant]
        old_kind, _, old_powers, old_size, old_great_size = self.old
        habits, gain = self.habits, powers - old_powers
        cost = burns * (self.tokens[kind] + habits.own_demand * self.burning[kind])
        worth = base + number * plant + saving * (self.old_cost - cost)
        worth += keeper * (size - old_size) + giant * (great_size - old_great_size)
        if not old_powers:
            worth += free
        elif kind != old_kind:
            worth -= stock * self.stranded
        last_bid = 0.0
        if gain > 0:
            share = (gain if gain < 3 else 3) / 3
            if self.final > 0:
                worth += final * (gain if gain < self.final else self.final)
                if self.later > 0:
                    worth += later * (gain if gain < self.later else self.later)
                if self.soon > 0:
                    worth += soon * (gain if gain < self.soon else self.soon)
                if self.idle > 0:
                    worth += idle * share * (self.idle if self.idle < 150 else 150)
            # In the last round only cities powered count, and each needs a house as well.
            spare = self.idle_beyond + self.old_cost - cost - plant
            if spare > 0:
                eagerness = habits.last_bid + habits.last_gain * (3 * share - 1)
                last_bid = plant + habits.last_base + spare * eagerness
        else:
            worth += (soon + later + final) * gain
        most = self.money - habits.fuel_reserve * (cost + self.other_bill / 2)
        valued = self.known[plant] = worth, last_bid, most, gain if gain > 0 else 0, kind, burns
        return valued


def appraise(table: Table, needs: Needs) -> Appraisal:
    """A plant's worth, seen beside the rivals' plants, and less the bargain of the next best."""
    other_offer, next_offer, patience, hope, push, behind, shared_fuel, contested, far = (
        needs.tactics
    )
    coal, oil, garbage, uranium, capacity = outlook.demand(table)
    crowding = coal, oil, garbage, 3 * uranium, coal if coal < oil else oil, 0.0
    behind *= capacity - needs.capacity
    last = 0.0
    if needs.stage > MIDDLE + 2:
        habits = needs.habits
        last = outlook.end_chance(
            table, table.order, habits.end_in_auction - 1.5, habits.last_slack
        )

    for_sale, known, money, discount = len(table.offer), needs.known, needs.money, table.discount
    best = second = -1e9
    hoped, choice, worths = 0.0, None, {}
    rivals = len(table.waiting) - 1
    rules = table.rules
    may_be_barred = rules.hooks.may_bid
    for i, plant in enumerate(table.market[: for_sale + (rivals if rivals < 2 else 2)]):
        price = 1 if plant == discount else plant
        if price > money:
            break
        worth, last_bid, most, gain, kind, burns = known.get(plant) or needs.value(plant)
        if not burns and (yields := rules.cards.by_number[plant].yields):
            earnings = outlook.mine_earnings(table, yields, more_mines=1) if needs.capacity else 0
            worth, last_bid, most = _MINE_SHARE * earnings, 0, needs.idle
        if price > most or (may_be_barred and why_barred(table, needs.seat, plant)):
            continue
        worth += behind * gain - shared_fuel * burns * crowding[kind]
        if last:
            worth += last * (last_bid - worth)
        bargain = worth - price
        if i >= for_sale:
            if (bargain := bargain if i == for_sale else bargain * far) > hoped:
                hoped = bargain
            continue
        worths[plant] = worth, most
        if bargain > best:
            choice, best, second = plant, bargain, best
        elif bargain > second:
            second = bargain

    other_offer -= contested * (rivals - 2)
    lowered = next_offer * hoped - push * rivals
    wanted = table.round == 1 or not needs.capacity or best >= patience + hope * hoped
    return Appraisal(
        worths,
        choice,
        wanted,
        lowered + other_offer * second if second > 0 else lowered,
        lowered + other_offer * best if best > 0 else lowered,
    )


def opening(table: Table, appraisal: Appraisal) -> Offer | Pass:
    plant = appraisal.choice if appraisal.wanted else None
    if plant is None:
        if not must_buy(table, table.waiting[0]):
            return Pass()
        plant = plants_to_offer(table, table.waiting[0])[0]
    return Offer(plant, table.minimum_bid(plant))


def is_worse(plant: Plant, other: Plant) -> bool:
    """Whether the other does all that this one does, on the same fuel or on none, and more."""
    same_fuel = plant.kind is other.kind or (
        other.kind is Kind.HYBRID and plant.kind in (Kind.COAL, Kind.OIL)
    )
    return (
        (same_fuel or not other.burns)
        and plant.powers <= other.powers
        and plant.burns >= other.burns
        and (plant.powers < other.powers or plant.burns > other.burns)
    )


def worth_scrapping(table: Table) -> list[int]:
    """The plants that the seat to act can scrap without keeping a worse one."""
    assert table.auction is not None
    cards, older = table.rules.cards, scrappable(table, table.seat, table.auction.plant)
    return [a for a in older if not any(is_worse(cards[b], cards[a]) for b in older)]


def choose_scrap(table: Table, style: Style) -> Scrap:
    seat, facts = table.seat, card_facts(table.rules.cards)
    tokens = token_prices(table, seat, style.habits)
    city = style.habits.city_worth * (3 if outlook.stage(table) > 1.6 * MIDDLE else 1)

    def keep(plant: int) -> float:
        kind, burns, powers, _, _ = facts[plant]
        return powers * city - burns * tokens[kind]

    return cheapest_scrap(table, seat, min(worth_scrapping(table), key=keep))
