"""How many cities to build: the options, as the numbers that the network reads."""

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.growth import Addition
from powergrid.bots.heuristic.outlook import INCOME
from powergrid.bots.learned.policy.prospects import DEAR, best_rivals, expected_sizes, situation
from powergrid.rules import Table
from powergrid.rules.sites import free_slots


def city_features(table: Table, power: int, additions: list[Addition], usual: int) -> list[float]:
    """For building none of these cities, the first, the first two..., after what holds for all."""
    seat, rules = table.waiting[0], table.rules
    plants, owned, money = table.plants[seat], len(table.cities[seat]), table.money[seat]
    capacity, end = table.capacity(seat), rules.end_cities
    sizes = expected_sizes(table, table.waiting[1:], ())
    rival_size, rival_lit = best_rivals(table, sizes)
    later = outlook.rough_prices(table, seat, min(table.step + 1, rules.last_step))
    numbers = situation(table, rival_size, rival_lit)
    numbers += [power - owned, min(free_slots(table) * 2 / len(sizes), 24), len(additions)]
    numbers += [min(price, DEAR) for price in (later + [DEAR] * 6)[:6:5]]
    numbers.append(_scarcity(table, seat))

    # The counts above which this seat is ahead of each rival in the turn order.
    passed = [
        max(len(table.cities[rival]), min(int(size), table.capacity(rival)))
        - (plants[-1:] > table.plants[rival][-1:])
        for rival, size in enumerate(sizes)
        if rival != seat
    ]
    waits_for_step2 = table.step == 1 < rules.last_step and table.most_cities < rules.step2_cities
    prices, spent = [0, *(price for _, price in additions), DEAR], 0
    for built in range(len(additions) + 1):
        spent += prices[built]
        count = owned + built
        earned = INCOME[count if count < power else power]
        ahead = len([size for size in passed if count > size])
        numbers += (
            *(built, spent, prices[built], prices[built + 1], min(money - spent, 200)),
            *(earned - INCOME[min(owned, power)], min(money - spent + earned, 300)),
            *(max(0, count - power), max(-4, min(capacity - count, 8)), min(end - count, 8)),
            *(12 * ahead / len(passed), ahead == len(passed), ahead == 0),
            waits_for_step2 and count >= rules.step2_cities,
            min(rules.step2_cities - count, 4) if waits_for_step2 else 0,
            max(-4, min(max(passed) - count, 4)),
            max(-3, min(min(count, power) - int(rival_lit), 2)),
            *(built == usual, built - usual),
        )
    return numbers


def _scarcity(table: Table, seat: int) -> float:
    """What next round's last buyer will find of the scarcest fuel that this seat burns."""
    needs, demand = table.rules.cards.needs[table.plants[seat]], outlook.demand(table)
    stock = outlook.stock(table).plus(outlook.refill(table))
    return min([12.0, *(stock[fuel] - demand[fuel] for fuel in range(4) if needs[fuel])])
