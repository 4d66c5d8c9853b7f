"""What the plants on show are worth to a seat, and what to offer, bid and scrap."""

from typing import NamedTuple

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.style import Habits, Style, blend
from powergrid.planning.firing import fuel_worth
from powergrid.rules import PLANTS, Fuels, Kind, Offer, Pass, Scrap, Table
from powergrid.rules.plant_market import without
from powergrid.rules.stores import appetite, return_options

_KINDS = (Kind.COAL, Kind.OIL, Kind.GARBAGE, Kind.URANIUM, Kind.HYBRID)
_CLEAN = len(_KINDS)
#: By plant: its kind as an index, tokens burnt, cities powered, size above three and above five.
CARDS = {
    number: (
        _KINDS.index(plant.kind) if plant.burns else _CLEAN,
        plant.burns,
        plant.powers,
        max(0, plant.powers - 3),
        max(0, plant.powers - 5),
    )
    for number, plant in PLANTS.items()
}
_NO_CARD = (_CLEAN, 0, 0, 0, 0)


class Appraisal(NamedTuple):
    """By plant for sale, the most to bid; and the plant to offer, if any."""

    limits: dict[int, float]
    choice: int | None


def token_prices(table: Table, habits: Habits) -> list[float]:
    """By kind of plant, what a token is expected to cost in the rounds to come."""
    first, drift, price = habits.demand, habits.drift, outlook.token_price
    a, b, c, d = table.fuel_market
    e, f, g, h = outlook.demand(tuple(table.plants))
    i, j, k, m = outlook.refill(table)
    coal = price(0, a - first * e - drift * (e - i))
    oil = price(1, b - first * f - drift * (f - j))
    return [
        coal + habits.coal,
        oil + habits.oil,
        price(2, c - first * g - drift * (g - k)) + habits.garbage,
        price(3, d - first * h - drift * (h - m)) + habits.uranium,
        (coal if coal < oil else oil) + habits.hybrid,
        0,
    ]


def appraise(table: Table, seat: int, style: Style) -> Appraisal:
    """A plant is worth the capacity and the savings it brings, less those of the next best."""
    habits, stage = style.habits, outlook.progress(table)
    (
        base, soon, later, final, saving, keeper, giant, number, free_slot, idle_cash, stock,
        other_offer, next_offer, patience, hope, push,
    ) = blend(style.plant, stage)  # fmt: skip
    owned, money, cities = table.plants[seat], table.money[seat], len(table.cities[seat])
    tokens, burning = token_prices(table, habits), [*appetite(owned)]
    capacity, burning[_CLEAN] = burning[_CLEAN], 0
    held = table.fuel[seat]
    spare_fuel = [*held, held[0] + held[1], 0]

    fuel_bill = old_cost = 0.0
    old, least = _NO_CARD, 1e9
    for plant in owned:
        card = CARDS[plant]
        cost = card[1] * tokens[card[0]]
        fuel_bill += cost
        if (keep := card[2] * habits.city_worth - cost) < least:
            old, old_cost, least = card, cost, keep
    if len(owned) < table.rules.plant_limit:
        old, old_cost = _NO_CARD, 0.0
        base += free_slot
    old_kind, old_burns, old_powers, old_keeper, old_giant = old
    burning[old_kind] -= old_burns
    base -= keeper * old_keeper + giant * old_giant
    stranded = min(old_burns, max(0, spare_fuel[old_kind] - 2 * burning[old_kind]))
    stranded_worth = stock * stranded * tokens[old_kind]

    city_price = outlook.typical_city(table)
    idle = (
        money - fuel_bill - (capacity - cities) * city_price
        if capacity > cities
        else money - fuel_bill
    )
    target = min(table.rules.end_cities + habits.spare_capacity, table.rules.most_cities)
    room_final = max(0, target - capacity)
    room_soon = min(room_final, max(0, cities + habits.growth - capacity))
    room_later = min(room_final, max(0, cities + habits.long_growth - capacity))
    idle_worth = idle_cash * min(idle, 150) if idle > 0 else 0
    last = 0.0
    if stage > 1:
        last = outlook.end_chance(
            table, table.order, habits.end_in_auction - 1.5, habits.end_slack + 2
        )

    offer = table.offer
    worths = {}
    most = {}
    for plant in table.market[: len(offer) + 1]:
        kind, burns, powers, size, great_size = CARDS[plant]
        cost = burns * (tokens[kind] + habits.own_demand * burning[kind])
        gain = powers - old_powers
        worth = base + number * plant + keeper * size + giant * great_size
        worth += saving * (old_cost - cost) - (stranded_worth if kind != old_kind else 0)
        if gain > 0:
            worth += (
                soon * (gain if gain < room_soon else room_soon)
                + later * (gain if gain < room_later else room_later)
                + final * (gain if gain < room_final else room_final)
                + (idle_worth * (gain if gain < 3 else 3) / 3 if room_final else 0)
            )
        else:
            worth += (soon + later + final) * gain
        if last:  # then only cities powered count, and each needs a house as well
            free = idle + old_cost - cost - (city_price if capacity >= cities else 0)
            useful = gain > 0 and free > plant and capacity < table.rules.most_cities
            bid = plant + (free - plant) * habits.last_bid * (gain if gain < 3 else 3) / 2
            worth += last * ((bid + patience if useful else 0) - worth)
        worths[plant] = worth
        most[plant] = money - habits.fuel_reserve * (cost + (fuel_bill - old_cost) / 2)

    best = second = coming = -1e9
    choice = None
    for plant, worth in worths.items():
        price = 1 if plant == table.discount else plant
        if price > most[plant] or price > money:
            continue
        if plant > offer[-1]:
            coming = worth - price
        elif worth - price > best:
            choice, best, second = plant, worth - price, best
        elif worth - price > second:
            second = worth - price

    rivals = len(table.waiting) - 1
    hoped = max(0, coming) if rivals else 0
    lowered = next_offer * hoped - push * rivals
    limits = {
        plant: min(
            worths[plant] - lowered - other_offer * max(0, second if plant == choice else best),
            most[plant],
        )
        for plant in offer
    }
    if table.round > 1 and owned and best < patience + hope * hoped:
        choice = None
    return Appraisal(limits, choice)


def opening(table: Table, appraisal: Appraisal) -> Offer | Pass:
    plant = appraisal.choice
    if plant is None:
        if table.round > 1:
            return Pass()
        plant = table.offer[0]
    return Offer(plant, table.minimum_bid(plant))


def scrap_options(table: Table) -> list[Scrap]:
    """Each older plant, with the cheapest fuel that can go back with it."""
    assert table.auction is not None
    owned, held = table.plants[table.seat], table.fuel[table.seat]
    return [_scrap(table, plant, owned, held) for plant in owned if plant != table.auction.plant]


def choose_scrap(table: Table, style: Style) -> Scrap:
    assert table.auction is not None
    owned, held = table.plants[table.seat], table.fuel[table.seat]
    tokens = token_prices(table, style.habits)
    city = style.habits.city_worth * (3 if outlook.progress(table) > 1.6 else 1)

    def keep(plant: int) -> float:
        kind, burns, powers, _, _ = CARDS[plant]
        return powers * city - burns * tokens[kind]

    return _scrap(table, min(without(owned, table.auction.plant), key=keep), owned, held)


def _scrap(table: Table, plant: int, owned: tuple[int, ...], held: Fuels) -> Scrap:
    options = return_options(without(owned, plant), held)
    if len(options) > 1:
        options.sort(key=lambda fuel: fuel_worth(table, fuel))
    return Scrap(plant, options[0])
