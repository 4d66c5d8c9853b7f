"""What the plants on show are worth to a seat, and what to offer, bid and scrap."""

from functools import cache

from msgspec import Struct

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.style import MIDDLE, Habits, PlantTaste, Style
from powergrid.planning import cheapest_scrap
from powergrid.rules import Kind, Offer, Pass, Plant, Scrap, Table
from powergrid.rules.cards import Cards
from powergrid.rules.memo import Memo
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
        stage = outlook.stage(table)
        self.late, taste = stage > MIDDLE + 2, style.plant[stage]
        base, soon, later, final, saving, keeper, giant, number, free, idle, stock = taste[
            :_OWN_TASTES
        ]
        self.tastes, self.tactics = (number, saving, keeper, giant), taste[_OWN_TASTES:]
        self.tokens = tokens = token_prices(table, seat, habits)
        self.money = money = table.money[seat]
        self.known: dict[int, _Valued] = {}
        rules, self.seat = table.rules, seat
        self.facts = facts = card_facts(rules.cards)
        owned, cities = rules.cards.power_plants(table.plants[seat]), len(table.cities[seat])
        self.burning = burning = [*rules.cards.needs[owned]]
        self.capacity = capacity = burning[_CLEAN]

        # The plant that would be scrapped, and what a run of it costs.
        old, old_cost, bill, least = _NO_CARD, 0.0, 0.0, 1e9
        full = len(owned) >= rules.plant_limit
        for plant in owned:
            card = facts[plant]
            cost = card[1] * tokens[card[0]]
            bill += cost
            if full and (keep := card[2] * habits.city_worth - cost) < least:
                old, old_cost, least = card, cost, keep
        kind, burns, powers, size, great_size = old
        self.old_kind, self.old_powers, self.old_cost = kind, powers, old_cost
        self.other_bill = bill - old_cost
        #: What any plant in its place is worth; and what is lost if that burns another fuel.
        self.base = (
            base + saving * old_cost - keeper * size - giant * great_size if powers else base + free
        )
        self.stranded = 0.0
        if burns:
            burning[kind] -= burns
            held = table.fuel[seat]
            spare = (held[kind] if kind < 4 else held[0] + held[1]) - 2 * burning[kind]
            if spare > 0:
                self.stranded = stock * tokens[kind] * (spare if spare < burns else burns)

        #: Money left over with every city built that can be powered, and with one more.
        city = outlook.typical_city(table) * habits.last_city
        self.idle = left = money - bill - ((capacity - cities) * city if capacity > cities else 0)
        self.idle_beyond = left - city if capacity >= cities else left
        #: The worth of a city of capacity, and for how many: what is lacking for the last round,
        #: what of that is of use later and soon, and what gives idle money a use.
        self.lacks: list[tuple[float, float]] = []
        target, most = rules.end_cities + habits.spare_capacity, rules.most_cities
        if (lack := (target if target < most else most) - capacity) > 0:
            self.lacks.append((final, lack))
            for worth, growth in (later, habits.long_growth), (soon, habits.growth):
                if (usable := cities + growth - capacity) > 0:
                    self.lacks.append((worth, usable if usable < lack else lack))
        if left > 0:
            self.lacks.append((idle * (left if left < 150 else 150) / 3, 3))
        self.loss = soon + later + final

    def value(self, plant: int) -> "_Valued":
        """A plant is worth the capacity and the savings that it brings."""
        number, saving, keeper, giant = self.tastes
        kind, burns, powers, size, great_size = self.facts[plant]
        habits, gain, last_bid = self.habits, powers - self.old_powers, 0.0
        cost = burns * (self.tokens[kind] + habits.own_demand * self.burning[kind])
        worth = self.base + number * plant - saving * cost + keeper * size + giant * great_size
        if kind != self.old_kind:
            worth -= self.stranded
        if gain <= 0:
            worth, gain = worth + self.loss * gain, 0
        else:
            for each, lack in self.lacks:
                worth += each * (gain if gain < lack else lack)
            # In the last round only cities powered count, and each needs a house as well.
            if self.late and (spare := self.idle_beyond + self.old_cost - cost - plant) > 0:
                eagerness = habits.last_bid + habits.last_gain * (gain - 1 if gain < 3 else 2)
                last_bid = plant + habits.last_base + spare * eagerness
        most = self.money - habits.fuel_reserve * (cost + self.other_bill / 2)
        valued = self.known[plant] = worth, last_bid, most, gain, kind, burns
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
    if needs.late:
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
    worse, older = _worse(table.rules.cards), scrappable(table, table.seat, table.auction.plant)
    return [plant for plant in older if worse[plant].isdisjoint(older)]


@cache
def _worse(cards: Cards) -> Memo[int, set[int]]:
    """By plant, those that are worse."""
    return Memo(lambda a: {b for b in cards.by_number if is_worse(cards[b], cards[a])})


def choose_scrap(table: Table, style: Style) -> Scrap:
    seat, facts, plants = table.seat, card_facts(table.rules.cards), worth_scrapping(table)
    if len(plants) == 1:
        return cheapest_scrap(table, seat, plants[0])
    tokens = token_prices(table, seat, style.habits)
    city = style.habits.city_worth * (3 if outlook.stage(table) > 1.6 * MIDDLE else 1)

    def keep(plant: int) -> float:
        kind, burns, powers, _, _ = facts[plant]
        return powers * city - burns * tokens[kind]

    return cheapest_scrap(table, seat, min(plants, key=keep))
