"""What a seat's next cities are likely to cost, and how it stands, as the policy is told it."""

from itertools import accumulate

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.growth import grow
from powergrid.bots.heuristic.plants import card_facts
from powergrid.rules import CLOSED, Ask, Table
from powergrid.rules.plant_market import cards_above_step3
from powergrid.rules.sites import house_prices

#: A list of totals holds what the next 0, 1, 2... cities cost together, up to this many.
LOOK_AHEAD = 8
#: No city counts for more, not even one that does not exist.
DEAR = 60
#: What a rival is expected to pay for a token.
_TOKEN = 5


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


def situation(table: Table, size: float, lit: float) -> list[float]:
    """How the seat to act stands after the auctions, against what `best_rivals` expects."""
    seat, rules, facts = table.waiting[0], table.rules, card_facts(table.rules.cards)
    end, needs, plants = rules.end_cities, rules.cards.needs, table.plants[seat]
    cities, capacity = len(table.cities[seat]), needs[plants].powers
    weakest = min([facts[p][2] for p in plants]) if len(plants) >= rules.plant_limit else 0
    best_capacity = wealth = 0
    for rival, theirs in enumerate(table.plants):
        if rival != seat:
            best_capacity = max(best_capacity, needs[theirs].powers)
            wealth = max(wealth, table.money[rival] + 20 * (len(table.cities[rival]) - cities))
    on_show, for_sale = [facts[plant][2] for plant in table.market], len(table.offer)
    return [
        *progress(table),
        *(
            table.players,
            len(table.waiting) - 1,
            table.order.index(seat) * 12 // (table.players - 1),
        ),
        *(table.round == 1, min(table.money[seat], 300), min(cities, 21), min(end - cities, 8)),
        *(capacity, max(end - capacity, -2), max(-4, min(capacity - cities, 8)), weakest),
        max(on_show[:for_sale], default=0) - weakest,
        max(on_show[for_sale : for_sale + 2], default=0) - weakest,
        *(max(-6, min(size - end, 3)), max(-6, min(lit - end, 3)), best_capacity - capacity),
        max(-100, min(wealth - table.money[seat], 100)),
    ]


def expected_sizes(table: Table, builders: tuple[int, ...], buyers: tuple[int, ...]) -> list[float]:
    """By seat, its cities once these have spent all their money, those buying fuel first."""
    city, sizes = outlook.typical_city(table), [float(len(own)) for own in table.cities]
    near_end = table.most_cities + LOOK_AHEAD > table.rules.end_cities
    for seat in builders:
        money = table.money[seat]
        if seat in buyers:
            burns = sum(table.rules.cards.needs[table.plants[seat]][:5])
            money = max(0, money - _TOKEN * max(0, burns - sum(table.fuel[seat])))
        if near_end:
            totals = rough_totals(outlook.rough_prices(table, seat, table.step))
            sizes[seat] += tenths_built(totals, money) / 10
        else:
            sizes[seat] += money / city
    return sizes


def best_rivals(table: Table, sizes: list[float]) -> tuple[float, float]:
    """The most cities that a rival of the seat to act is expected to own, and to power."""
    size = lit = 0.0
    to_buy = table.waiting if table.ask is Ask.BUY else ()
    for rival in table.order:
        if rival != table.waiting[0]:
            power = table.capacity(rival) if rival in to_buy else table.fuelled(rival)
            size, lit = max(size, sizes[rival]), max(lit, min(sizes[rival], power))
    return size, lit
