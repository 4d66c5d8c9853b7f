"""A position at the start of a round, as the whole numbers that the chances network reads."""

from operator import add

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.plants import Needs, card_facts
from powergrid.bots.heuristic.style import table_kind, tuned_style
from powergrid.bots.search import prospects
from powergrid.bots.search.prospects import LOOK_AHEAD, rough_totals, tenths_built
from powergrid.bots.search.usual_prices import at_usual_prices
from powergrid.rules import Table, payout
from powergrid.rules.plant_market import cards_above_step3
from powergrid.rules.sites import free_slots, house_prices
from powergrid.rules.special.coal_store import CoalStore
from powergrid.rules.special.discount import Discount

_MARKET = 8
#: Stands for the bargain of a plant that is not there.
_POOR = -10

#: The cities that a plant powers, and what a run of it costs.
_Card = tuple[int, int]


def features(table: Table) -> list[int]:
    """What holds for everyone, followed by each seat's own numbers, as `inputs` names them."""
    table = at_usual_prices(table)
    facts, curve = card_facts(table.rules.cards), outlook.price_curve(table, table.seat)
    demand, refill = outlook.demand(table), outlook.refill(table)
    left = [outlook.stock(table)[fuel] - demand[fuel] * 0.6 for fuel in range(4)]
    tokens = _token_prices(curve, left)
    later = _token_prices(
        curve, [left[fuel] + 2 * (refill[fuel] - demand[fuel]) for fuel in range(4)]
    )
    numbers = _shared(table, tokens)
    numbers += [int(2 * (demand[fuel] - refill[fuel])) for fuel in range(4)]

    networks = [reach for reach in table.reach if reach]
    nearest = [*map(min, *networks)] if len(networks) > 1 else [0] * len(table.houses)
    fuel = prospects.fuel_queue(table)
    totals = prospects.building_queue(table, {seat: fuel[seat][0] for seat in fuel})
    for seat, plants in enumerate(table.plants):
        cards = sorted([(facts[p][2], int(facts[p][1] * tokens[facts[p][0]])) for p in plants])
        cards = [(0, 0)] * (max(2, table.rules.plant_limit) - len(cards)) + cards
        numbers += _holdings(table, seat, cards, tokens)
        numbers += fuel[seat]
        numbers.append(int(sum([facts[p][1] * later[facts[p][0]] for p in plants])))
        numbers += _surroundings(table, seat, nearest)
        numbers += _this_round(table, seat, cards[0], tokens, fuel[seat][0], totals[seat])
        numbers += _bargains(table, seat)
    return numbers


def _token_prices(curve: outlook.PriceCurve, left: list[float]) -> list[float]:
    """By kind of plant, with so many tokens of each fuel on the market."""
    prices = [curve(fuel, left[fuel]) for fuel in range(4)]
    return [*prices, min(prices[0], prices[1]), 0.0]


def _shared(table: Table, tokens: list[float]) -> list[int]:
    rules, most, players = table.rules, table.most_cities, len(table.order)
    to_step3, facts = cards_above_step3(table), card_facts(rules.cards)
    numbers = [
        players,
        int(players == 2),
        int(table.step > 1),
        int(table.step > 2),
        int(rules.last_step == 1),
        int(rules.find(Discount) is not None),
        int(rules.find(CoalStore) is not None),
        min(rules.end_cities - most, 21),
        min(rules.end_cities - most, 7),
        min(rules.step2_cities - most, 10) if table.step == 1 else 0,
        to_step3,
        min(to_step3, 7),
        min(free_slots(table) * 2 // players, 24),
        min(int(outlook.typical_city(table)), 40),
        *outlook.stock(table),
    ]
    for plant in table.market:
        kind, burns, powers, _, _ = facts[plant]
        numbers += [plant, powers, int(burns * tokens[kind])]
    return numbers + [50, 0, 0] * (_MARKET - len(table.market))


def _holdings(table: Table, seat: int, cards: list[_Card], tokens: list[float]) -> list[int]:
    """What a seat owns, and where that puts it in the turn order."""
    rules, plants, held = table.rules, table.plants[seat], table.fuel[seat]
    money, cities = min(table.money[seat], 300), len(table.cities[seat])
    coal, oil, garbage, uranium, hybrid, capacity = rules.cards.needs[plants]
    facts = card_facts(rules.cards)
    running = sum([cost for _, cost in cards])
    stock = int(
        held[0] * tokens[0] + held[1] * tokens[1] + held[2] * tokens[2] + held[3] * tokens[3]
    )
    place, last, end = table.order.index(seat), len(table.order) - 1, rules.end_cities
    return [
        *(money, min(money, 60), min(cities, 21), min(end - cities, 21), min(end - cities, 6)),
        min(max(rules.step2_cities - cities, 0), 4) if table.step == 1 else 0,
        *(capacity, max(end - capacity, 0), max(capacity - cities, 0), max(cities - capacity, 0)),
        *(*cards[0], *cards[1], *cards[-2], *cards[-1]),
        sum([facts[plant][3] for plant in plants]),
        *(rules.plant_limit - len(plants), plants[-1] if plants else 0),
        *(coal, oil, garbage, uranium, hybrid, *held, running, stock),
        *(table.fuelled(seat), payout(min(cities, capacity)) - running),
        *(place * 12 // last, int(place == 0), int(place == last)),
        *(money + stock + 22 * min(cities, 21), int(not cities)),
    ]


def _surroundings(table: Table, seat: int, nearest: list[int]) -> list[int]:
    """What cities cost now, in the next Step and up to the end, and those that it is nearest to."""
    reach = table.reach[seat] or (0,) * len(nearest)
    prices = [*map(add, house_prices(table, seat, table.step), reach)]
    turf = [
        p for p, own, any_ in zip(prices, reach, nearest, strict=True) if own <= any_ and p < 30
    ]
    now = later = rough_totals(prices)
    if table.step < table.rules.last_step:
        later = rough_totals([*map(add, house_prices(table, seat, table.step + 1), reach)])
    whole = prospects.way_to_end(table, seat, reach)
    missing = max(1, min(table.rules.end_cities - len(table.cities[seat]), 21))
    return [
        *(now[1], now[2], now[4], now[8], later[3], later[7], min(len(turf), 8)),
        *(whole, whole * 4 // missing),
    ]


def _this_round(
    table: Table, seat: int, weakest: _Card, tokens: list[float], bill: int, totals: list[int]
) -> list[int]:
    """The cities, mostly in tenths, that it could own and power: as it is, and with a new plant."""
    money, cities = min(table.money[seat], 300), len(table.cities[seat])
    capacity, end = table.capacity(seat), table.rules.end_cities
    size = cities * 10 + tenths_built(totals, money - bill)
    with_plant = powered = min(size, capacity * 10)
    best_gain = spare = 0
    facts = card_facts(table.rules.cards)
    for plant in table.offer:
        kind, burns, powers, _, _ = facts[plant]
        left = money - plant - max(0, bill - weakest[1]) - int(burns * tokens[kind])
        if left >= 0 and (gain := powers - weakest[0]) > 0:
            best_gain = max(best_gain, gain)
            lit = min(cities * 10 + tenths_built(totals, left), (capacity + gain) * 10)
            if lit > with_plant:
                with_plant, spare = lit, left - totals[max(0, lit // 10 - cities)]
    return [
        *(totals[1], totals[2], totals[4], totals[6], totals[8]),
        *(size, powered, with_plant, best_gain, min(spare, 100)),
        *(max(-60, min(size - end * 10, 30)), max(-40, min(with_plant - end * 10, 20))),
        *(max(-5, min(size // 10 - end, 1)), max(-5, min(with_plant // 10 - end, 3))),
        money - bill - totals[max(0, min(capacity - cities, LOOK_AHEAD))],
        max(-100, money - bill - totals[max(0, min(end - cities, LOOK_AHEAD))]),
    ]


def _bargains(table: Table, seat: int) -> list[int]:
    """What the heuristic makes of the three best plants for sale, and of the next two to come."""
    needs = Needs(table, seat, tuned_style(table_kind(table.rules)))
    gains = [max(_POOR, min(int(needs.value(p)[0]) - p, 200)) for p in table.market[:6]]
    for_sale = len(table.offer)
    now = sorted(gains[:for_sale], reverse=True) + [_POOR] * 3
    later = gains[for_sale:] + [_POOR] * 2
    return [*now[:3], *later[:2], max(-60, min(int(needs.idle), 150))]
