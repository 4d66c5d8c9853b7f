"""What a seat's next cities are likely to cost, and how it stands, as the policy is told it."""

from itertools import accumulate

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.growth import grow
from powergrid.bots.heuristic.plants import card_facts
from powergrid.rules import CLOSED, Table
from powergrid.rules.plant_market import cards_above_step3
from powergrid.rules.sites import house_prices

#: A list of totals holds what the next 0, 1, 2... cities cost together, up to this many.
LOOK_AHEAD = 8
#: No city counts for more, not even one that does not exist.
DEAR = 60


def rough_totals(prices: list[int]) -> list[int]:
    """From the price of each city if it were the only one built."""
    prices = sorted(prices)[:LOOK_AHEAD] + [CLOSED] * LOOK_AHEAD
    totals, total = [0], 0
    for i in range(LOOK_AHEAD):
        price = prices[i] - i  # new cities bring the next ones nearer
        total += DEAR if price > DEAR else price if price > 0 else 1
        totals.append(total)
    return totals


def growth(table: Table, seat: int) -> list[int]:
    """The totals of the cheapest next cities, each built from those before it."""
    if not table.reach[seat]:
        return rough_totals([price + 4 for price in house_prices(table, seat, 1)])
    additions = grow(table, seat, LOOK_AHEAD, credit=LOOK_AHEAD * DEAR)
    prices = [DEAR if price > DEAR else price if price > 0 else 1 for _, price in additions]
    return [0, *accumulate(prices + [DEAR] * (LOOK_AHEAD - len(prices)))]


def tenths_built(totals: list[int], money: int) -> int:
    """The cities that this money pays for, in tenths."""
    for built in range(LOOK_AHEAD):
        if totals[built + 1] > money:
            share = max(0, money - totals[built]) * 10 // (totals[built + 1] - totals[built])
            return built * 10 + share
    return LOOK_AHEAD * 10


def progress(table: Table) -> list[int]:
    rules, most, to_step3 = table.rules, table.most_cities, cards_above_step3(table)
    return [
        *(int(table.step > 1), int(table.step > 2), int(rules.last_step == 1)),
        *(min(rules.end_cities - most, 21), min(rules.end_cities - most, 7)),
        min(rules.step2_cities - most, 10) if table.step == 1 else 0,
        *(to_step3, min(to_step3, 7)),
    ]


def situation(table: Table, sizes: list[float]) -> list[float]:
    """How the seat to act stands after the auctions; `sizes` are the networks to be expected."""
    seat, rules, facts = table.waiting[0], table.rules, card_facts(table.rules.cards)
    end, needs, plants = rules.end_cities, rules.cards.needs, table.plants[seat]
    cities, capacity = len(table.cities[seat]), needs[plants].powers
    weakest = min([facts[p][2] for p in plants]) if len(plants) >= rules.plant_limit else 0
    size = lit = best_capacity = wealth = 0.0
    for rival, theirs in enumerate(table.plants):
        if rival != seat:
            powers = needs[theirs].powers
            size, best_capacity = max(size, sizes[rival]), max(best_capacity, powers)
            lit = max(lit, min(sizes[rival], powers))
            wealth = max(wealth, table.money[rival] + 20 * (len(table.cities[rival]) - cities))
    on_show, for_sale = [facts[plant][2] for plant in table.market], len(table.offer)
    return [
        *progress(table),
        *(len(sizes), len(table.waiting) - 1, table.order.index(seat) * 12 // (len(sizes) - 1)),
        *(table.round == 1, min(table.money[seat], 300), min(cities, 21), min(end - cities, 8)),
        *(capacity, max(end - capacity, -2), max(-4, min(capacity - cities, 8)), weakest),
        max(on_show[:for_sale], default=0) - weakest,
        max(on_show[for_sale : for_sale + 2], default=0) - weakest,
        *(max(-6, min(size - end, 3)), max(-6, min(lit - end, 3)), best_capacity - capacity),
        max(-100, min(wealth - table.money[seat], 100)),
    ]


def expected_sizes(table: Table, builders: tuple[int, ...], fuel_share: float) -> list[float]:
    """By seat, its cities once these have spent their money, but for a share on fuel."""
    city, sizes = outlook.typical_city(table), [float(len(own)) for own in table.cities]
    for seat in builders:
        sizes[seat] += table.money[seat] * (1 - fuel_share) / city
    return sizes
