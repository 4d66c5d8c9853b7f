"""What a seat's next cities and fuel are likely to cost, as the networks are told it."""

from itertools import accumulate
from operator import add

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.growth import Addition, grow
from powergrid.rules import CLOSED, Table
from powergrid.rules.sites import house_prices

#: A list of totals holds what the next 0, 1, 2... cities cost together, up to this many.
LOOK_AHEAD = 8
#: No city counts for more, not even one that does not exist.
DEAR = 60
_PLENTY = 8


def rough_totals(prices: list[int]) -> list[int]:
    """From the price of each city if it were the only one built."""
    prices = sorted(prices)[:LOOK_AHEAD] + [CLOSED] * LOOK_AHEAD
    totals, total = [0], 0
    for i in range(LOOK_AHEAD):
        price = prices[i] - i  # new cities bring the next ones nearer
        total += DEAR if price > DEAR else price if price > 0 else 1
        totals.append(total)
    return totals


def growth(table: Table, seat: int) -> tuple[list[Addition], list[int]]:
    """The cheapest next cities, each built from those before it, and their totals."""
    if not table.reach[seat]:
        return [], rough_totals([price + 4 for price in house_prices(table, seat, 1)])
    additions = grow(table, seat, LOOK_AHEAD, credit=LOOK_AHEAD * DEAR)
    prices = [DEAR if price > DEAR else price if price > 0 else 1 for _, price in additions]
    return additions, [0, *accumulate(prices + [DEAR] * (LOOK_AHEAD - len(prices)))]


def building_queue(table: Table, bills: dict[int, int]) -> dict[int, list[int]]:
    """By seat, its totals once those who build before it have taken what they can use."""
    later, queue = table.copy(), {}
    houses = [*table.houses]
    for seat in table.order[::-1]:
        later.houses = tuple(houses)
        additions, queue[seat] = growth(later, seat)
        paid = tenths_built(queue[seat], table.money[seat] - bills[seat]) // 10
        wanted = max(1, table.capacity(seat) - len(table.cities[seat]))
        for city, _ in additions[: min(paid, wanted)]:
            houses[city] += (seat,)
    return queue


def way_to_end(table: Table, seat: int, reach: tuple[int, ...]) -> int:
    """Roughly what the cities up to the end count will cost in the last Step."""
    missing = min(table.rules.end_cities - len(table.cities[seat]), 21)
    prices = sorted(map(add, house_prices(table, seat, table.rules.last_step), reach))
    return sum([price if price < DEAR else DEAR for price in prices[:missing]])


def tenths_built(totals: list[int], money: int) -> int:
    """The cities that this money pays for, in tenths."""
    for built in range(LOOK_AHEAD):
        if totals[built + 1] > money:
            share = max(0, money - totals[built]) * 10 // (totals[built + 1] - totals[built])
            return built * 10 + share
    return LOOK_AHEAD * 10


def fuel_queue(table: Table) -> dict[int, tuple[int, int, int, int]]:
    """By seat, the price of running all its plants when its turn to buy comes, and what is short.

    That is the tokens it cannot get, and those left of its scarcest fuel: if the earlier buyers
    take what they need, and if they fill their stores.
    """
    left, hoarded, queue = [*outlook.stock(table)], [*outlook.stock(table)], {}
    for seat in table.order[::-1]:
        coal, oil, garbage, uranium, hybrid, _ = table.rules.cards.needs[table.plants[seat]]
        held, curve = table.fuel[seat], outlook.price_curve(table, seat)
        if left[0] + held[0] - coal > left[1] + held[1] - oil:
            coal += hybrid
        else:
            oil += hybrid
        bill, short, spare, at_worst = 0.0, 0, _PLENTY, _PLENTY
        for fuel, burns in enumerate((coal, oil, garbage, uranium)):
            if (needed := burns - held[fuel]) > 0:
                bill += needed * curve(fuel, left[fuel] - needed / 2 + 0.5)
                short += max(0, needed - left[fuel])
                left[fuel] = max(0, left[fuel] - needed)
                spare, at_worst = min(spare, left[fuel]), min(at_worst, hoarded[fuel] - needed)
            hoarded[fuel] = max(0, hoarded[fuel] - max(0, needed + burns))
        queue[seat] = int(bill), short, spare, at_worst
    return queue
