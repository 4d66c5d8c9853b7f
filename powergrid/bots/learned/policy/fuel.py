"""What fuel to buy: the options, and the numbers that the network reads of them."""

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.outlook import INCOME
from powergrid.bots.learned.policy.prospects import (
    best_rivals,
    expected_sizes,
    growth,
    situation,
    tenths_built,
)
from powergrid.planning import cheapest_fuel
from powergrid.rules import FUELS, Fuels, Table
from powergrid.rules.markets import price_list

_PLENTY = 9


def baskets(table: Table, usual: Fuels, market: int) -> list[Fuels]:
    """`usual` first; fuel for more plants and for fewer; and a little or all of each in stock."""
    seat, cards = table.waiting[0], table.rules.cards
    plants, held, money = table.plants[seat], table.fuel[seat], table.money[seat]
    prices, selections = price_list(table, seat, market), cards.selections[plants]
    run = cards.running(plants, held.plus(usual))
    fewer = selections[selections.index(run) + 1 :][:1]
    bare, *others = (cheapest_fuel(table, seat, r, market) for r in (run, selections[0], *fewer))
    assert bare is not None
    found = [usual, bare, *(fuel for fuel in others if fuel and prices.cost(fuel) <= money)]
    room, on_sale = cards.room[plants], prices.on_sale
    stored = held.plus(bare)
    shared = room.coal + room.oil + room.hybrid - stored.coal - stored.oil
    left = money - prices.cost(bare)
    for fuel in FUELS:
        free = room[fuel] - stored[fuel]
        if fuel < 2:
            free = min(free + room.hybrid, shared)
        totals, count = prices[fuel], bare[fuel]
        most = min(count + free, on_sale[fuel])
        while most > count and totals[most] - totals[count] > left:
            most -= 1
        if most > count:
            found += bare.having(fuel, most), bare.having(fuel, (count + most + 1) // 2)
    return list(dict.fromkeys(found))


def fuel_features(table: Table, options: list[Fuels], market: int) -> list[float]:
    """What holds for all of these baskets, and then each one's own."""
    seat, cards, end = table.waiting[0], table.rules.cards, table.rules.end_cities
    plants, held, money = table.plants[seat], table.fuel[seat], table.money[seat]
    cities, prices = len(table.cities[seat]), price_list(table, seat, market)
    totals = growth(table, seat)
    stock, demand, refill = outlook.stock(table), outlook.demand(table), outlook.refill(table)
    sizes, needs = expected_sizes(table, table.order, table.waiting), cards.needs[plants]
    wanted, by_leader = _wanted_later(table, sizes)
    curve, on_sale = outlook.price_curve(table, seat), prices.on_sale
    then = [stock[f] - wanted[f] - needs[f] + refill[f] - demand[f] / 2 for f in range(4)]
    worth = [curve(fuel, then[fuel]) for fuel in range(4)]

    rival_size, rival_lit = best_rivals(table, sizes)
    numbers = situation(table, rival_size, rival_lit)
    numbers += (totals[1], totals[2], totals[4], *needs[:5])
    numbers += [min(left, 15) for left in then] + [demand[f] - refill[f] for f in range(4)]
    kinds = [fuel for fuel in range(4) if needs[fuel] or (fuel < 2 and needs.hybrid)]
    for at, basket in enumerate(options):
        price, stored = prices.cost(basket), held.plus(basket)
        *burnt, hybrid, power = cards.needs[cards.running(plants, stored)]
        size = 10 * cities + tenths_built(totals, money - price)
        lit = min(size // 10, power)
        spare = [stored[0] - burnt[0], stored[1] - burnt[1], stored[2] - burnt[2], 0]
        spare[3] = stored[3] - burnt[3]
        on_coal = min(hybrid, spare[0]) if worth[0] < worth[1] else max(0, hybrid - spare[1])
        spare[0] -= on_coal
        spare[1] -= hybrid - on_coal
        saved = dearer = denied = leader_denied = 0.0
        scarcest: float = _PLENTY
        for fuel in kinds:
            left = on_sale[fuel] - basket[fuel]
            saved += spare[fuel] * worth[fuel]
            dearer += basket[fuel] * wanted[fuel] * (3 if fuel == 3 else 1)
            denied += max(0, wanted[fuel] - left)
            leader_denied += max(0, by_leader[fuel] - left)
            if spare[fuel] < needs[fuel]:
                scarcest = min(scarcest, then[fuel] - basket[fuel] + spare[fuel])
        numbers += (
            *(price, min(money - price, 200), power, power - lit, size - 10 * cities),
            *(lit - cities, INCOME[lit] - INCOME[cities], INCOME[lit] + saved - price),
            min(money - price - totals[max(0, min(lit - cities, 8))], 100),
            *(max(-60, min(size - 10 * end, 30)), max(-6, min(lit - end, 3))),
            *(size >= 10 * end, max(-3, min(lit - int(rival_lit), 2))),
            *(*spare, saved, cards.most_power(plants, Fuels._make(spare))),
            *(dearer, denied, leader_denied > 0, scarcest, at == 0),
        )
    return numbers


def _wanted_later(table: Table, sizes: list[float]) -> tuple[list[int], list[int]]:
    """By fuel, what the later buyers lack; and up to the strongest of them, if it lacks any."""
    needs, wanted, by_leader, most = table.rules.cards.needs, [0] * 4, [0] * 4, 0.0
    for rival in table.waiting[1:]:
        burns, held = needs[table.plants[rival]], table.fuel[rival]
        lacks = [max(0, burns[fuel] - held[fuel]) for fuel in range(4)]
        wanted = [a + b for a, b in zip(wanted, lacks, strict=True)]
        if (lit := min(sizes[rival], burns.powers)) > most:
            most, by_leader = lit, [a if b else 0 for a, b in zip(wanted, lacks, strict=True)]
    return wanted, by_leader
