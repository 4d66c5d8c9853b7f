"""A position at the start of a round, as the whole numbers that the network reads."""

from operator import add

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.plants import CARDS
from powergrid.rules import Table, payout
from powergrid.rules.stores import appetite, most_power

#: The lengths of the two parts of `features`.
SHARED = 46
PER_SEAT = 57

_MARKET = 8
_DEAR = 60
_PLENTY = 8
_LOOK_AHEAD = 8


def features(table: Table) -> list[int]:
    """What holds for everyone, followed by each seat's own numbers."""
    demand, refill = outlook.demand(tuple(table.plants)), outlook.refill(table)
    market = table.fuel_market
    tokens = [outlook.token_price(f, market[f] - demand[f] * 0.6) for f in range(4)]
    tokens += [min(tokens[0], tokens[1]), 0.0]
    numbers = _shared(table, tokens)
    numbers += [int(2 * (demand[fuel] - refill[fuel])) for fuel in range(4)]
    networks = [reach for reach in table.reach if reach]
    nearest = [*map(min, *networks)] if len(networks) > 1 else [0] * len(table.houses)
    queue = _fuel_queue(table)
    for seat in range(len(table.order)):
        numbers += _holdings(table, seat, tokens, nearest, *queue[seat])
    return numbers


def _fuel_queue(table: Table) -> dict[int, tuple[int, int, int, int]]:
    """By seat, the price of running all its plants when its turn to buy comes, and what is short.

    That is the tokens it cannot get, and those left of its scarcest fuel: if the earlier buyers
    take what they need, and if they fill their stores.
    """
    left, hoarded, queue = [*table.fuel_market], [*table.fuel_market], {}
    for seat in table.order[::-1]:
        coal, oil, garbage, uranium, hybrid, _ = appetite(table.plants[seat])
        held = table.fuel[seat]
        if left[0] + held[0] - coal > left[1] + held[1] - oil:
            coal += hybrid
        else:
            oil += hybrid
        bill, short, spare, at_worst = 0.0, 0, _PLENTY, _PLENTY
        for fuel, burns in enumerate((coal, oil, garbage, uranium)):
            if (needed := burns - held[fuel]) > 0:
                bill += needed * outlook.token_price(fuel, left[fuel] - needed / 2 + 0.5)
                short += max(0, needed - left[fuel])
                left[fuel] = max(0, left[fuel] - needed)
                spare, at_worst = min(spare, left[fuel]), min(at_worst, hoarded[fuel] - needed)
            hoarded[fuel] = max(0, hoarded[fuel] - max(0, needed + burns))
        queue[seat] = int(bill), short, spare, at_worst
    return queue


def _shared(table: Table, tokens: list[float]) -> list[int]:
    rules, most, players = table.rules, table.most_cities, len(table.order)
    to_step3 = 0 if table.step3_drawn else table.pile - len(table.under)
    slots = len(table.houses) * min(table.step, players)
    numbers = [
        players,
        int(players == 2),
        int(table.step > 1),
        int(table.step > 2),
        int(rules.last_step == 1),
        int(rules.discount),
        int(rules.coal_store is not None),
        min(rules.end_cities - most, 21),
        min(rules.end_cities - most, 7),
        min(rules.step2_cities - most, 10) if table.step == 1 else 0,
        to_step3,
        min(to_step3, 7),
        min((slots - sum(map(len, table.cities))) * 2 // players, 24),
        min(int(outlook.typical_city(table)), 40),
        *table.fuel_market,
    ]
    for plant in table.market:
        kind, burns, powers, _, _ = CARDS[plant]
        numbers += [plant, powers, int(burns * tokens[kind])]
    return numbers + [50, 0, 0] * (_MARKET - len(table.market))


def _holdings(
    table: Table, seat: int, tokens: list[float], nearest: list[int], bill: int, *shortage: int
) -> list[int]:
    rules, plants, held = table.rules, table.plants[seat], table.fuel[seat]
    money, cities = min(table.money[seat], 300), len(table.cities[seat])
    coal, oil, garbage, uranium, hybrid, capacity = appetite(plants)
    cards = sorted([(CARDS[p][2], int(CARDS[p][1] * tokens[CARDS[p][0]])) for p in plants])
    cards = [(0, 0)] * (rules.plant_limit - len(cards)) + cards
    running = sum([cost for _, cost in cards])
    stock = int(
        held[0] * tokens[0] + held[1] * tokens[1] + held[2] * tokens[2] + held[3] * tokens[3]
    )

    reach = table.reach[seat] or (0,) * len(nearest)
    now = [*map(add, outlook.house_prices(table, seat, table.step), reach)]
    turf = [p for p, mine, any_ in zip(now, reach, nearest, strict=True) if mine <= any_ and p < 30]
    totals = _totals(now)
    if table.step < rules.last_step:
        later = _totals([*map(add, outlook.house_prices(table, seat, table.step + 1), reach)])
    else:
        later = totals

    # What this round could bring: with the present plants, and with the best one on offer.
    size = cities * 10 + _tenths_built(totals, money - bill)
    with_plant = powered = min(size, capacity * 10)
    best_gain = 0
    for plant in table.offer:
        kind, burns, powers, _, _ = CARDS[plant]
        left = money - plant - max(0, bill - cards[0][1]) - int(burns * tokens[kind])
        if left >= 0 and powers > cards[0][0]:
            best_gain = max(best_gain, powers - cards[0][0])
            lit = min(
                cities * 10 + _tenths_built(totals, left), (capacity + powers - cards[0][0]) * 10
            )
            with_plant = max(with_plant, lit)

    place, end = table.order.index(seat), rules.end_cities
    return [
        *(money, min(money, 60), min(cities, 21), min(end - cities, 21), min(end - cities, 6)),
        min(max(rules.step2_cities - cities, 0), 4) if table.step == 1 else 0,
        *(capacity, max(end - capacity, 0), max(capacity - cities, 0), max(cities - capacity, 0)),
        *(*cards[0], *cards[1], *cards[-2], *cards[-1]),
        sum([CARDS[plant][3] for plant in plants]),
        *(rules.plant_limit - len(plants), plants[-1] if plants else 0),
        *(coal, oil, garbage, uranium, hybrid, *held, running, stock, bill, *shortage),
        most_power(plants, held),
        payout(min(cities, capacity)) - running,
        *(
            place * 12 // (len(table.order) - 1),
            int(place == 0),
            int(place == len(table.order) - 1),
        ),
        *(totals[1], totals[2], totals[4], totals[8], later[3], later[7], min(len(turf), 8)),
        max(-60, min(size - end * 10, 30)),
        *(size, powered, with_plant, best_gain),
        max(-40, min(with_plant - end * 10, 20)),
        money - bill - totals[max(0, min(capacity - cities, _LOOK_AHEAD))],
        money + stock + 22 * min(cities, 21),
        int(not cities),
    ]


def _totals(prices: list[int]) -> list[int]:
    """Roughly what the cheapest 0, 1, 2... cities cost together."""
    prices = sorted(prices)[:_LOOK_AHEAD] + [outlook.CLOSED] * _LOOK_AHEAD
    totals, total = [0], 0
    for i in range(_LOOK_AHEAD):
        price = prices[i] - i  # new cities bring the next ones nearer
        total += _DEAR if price > _DEAR else price if price > 0 else 1
        totals.append(total)
    return totals


def _tenths_built(totals: list[int], money: int) -> int:
    """The cities that this money pays for, in tenths."""
    for built in range(_LOOK_AHEAD):
        if totals[built + 1] > money:
            return built * 10 + max(0, money - totals[built]) * 10 // (
                totals[built + 1] - totals[built]
            )
    return _LOOK_AHEAD * 10
