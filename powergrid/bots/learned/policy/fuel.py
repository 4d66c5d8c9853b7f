"""What fuel to buy."""

from collections.abc import Sequence

import numpy as np

from powergrid.bots.learned.evaluation import judge
from powergrid.bots.learned.evaluation.expansion import surveyed
from powergrid.bots.learned.evaluation.positions import place_of
from powergrid.bots.learned.network import Network
from powergrid.bots.learned.policy.options import Options
from powergrid.planning import as_purchase, cheapest_fuel
from powergrid.rules import Action, Fuels, Table
from powergrid.rules.markets import PriceList, price_list

#: The choices of plants that fuel is bought for, and the most cities that they may leave dark.
_RUNS, _DARK = 3, 2


def fuel_options(network: Network, tables: Sequence[Table]) -> Options:
    rows = []
    for at, table in enumerate(tables):
        seat, most_power = table.waiting[0], table.rules.cards.most_power
        place, plants, held = place_of(table, seat), table.plants[seat], table.fuel[seat]
        for market in range(len(table.other_markets) + 1):
            prices = price_list(table, seat, market)
            for fuel in baskets(table, prices, market):
                power = most_power(plants, held.plus(fuel))
                rows.append((at, place, market, prices.cost(fuel), power, *fuel))
    columns = np.array(rows).T
    (table_of, places, _, price, fuelled), tokens = columns[:5], columns[5:]

    before, each = surveyed(tables), np.arange(len(rows))
    after = before.take(table_of)
    after.money[places, each] -= price
    after.fuelled[places, each], after.to_buy[places, each] = fuelled, 0
    after.held[:, places, each] += tokens
    after.coal_in_store[:] -= np.maximum(tokens[0] - after.stock[0], 0)
    after.stock[:] = np.maximum(after.stock - tokens, 0)

    def move(option: int) -> Action:
        at, _, market, _, _, *fuel = rows[option]
        return as_purchase(tables[at], Fuels(*fuel), market)

    return Options(
        table_of, places, tokens.sum(0), judge(network, after), move, before, after, each
    )


def baskets(table: Table, prices: PriceList, market: int) -> list[Fuels]:
    """Fuel for the most power and for less, and each of those with some in stock."""
    seat, cards = table.waiting[0], table.rules.cards
    plants, money = table.plants[seat], table.money[seat]
    found: list[Fuels] = []
    least = 0
    for run in cards.selections[plants]:
        if (power := cards.needs[run].powers) < least or len(found) == _RUNS:
            break
        fuel = cheapest_fuel(table, seat, run, market)
        if fuel is not None and prices.cost(fuel) <= money:
            least = least if found else min(power, len(table.cities[seat]) + 1) - _DARK
            found.append(fuel)
    for bare in found[:]:
        found += _with_stock(table, prices, bare)
    return list(dict.fromkeys(found))


def _with_stock(table: Table, prices: PriceList, bare: Fuels) -> list[Fuels]:
    """With all that fits of each fuel, with half of that, and with all of every fuel."""
    found, full = list[Fuels](), bare
    for kind in (0, 1, 2, 3) if len(prices.coal) >= len(prices.oil) else (1, 0, 2, 3):
        if (most := _most(table, prices, bare, kind)) > bare[kind]:
            some = (bare[kind] + most + 1) // 2
            found += bare.having(kind, most), bare.having(kind, some)
            full = full.having(kind, most if full is bare else _most(table, prices, full, kind))
    return [*found, full]


def _most(table: Table, prices: PriceList, basket: Fuels, kind: int) -> int:
    """The most of one fuel that this basket could hold."""
    seat = table.waiting[0]
    room, held = table.rules.cards.room[table.plants[seat]], table.fuel[seat]
    most = room[kind] - held[kind]
    if kind < 2 and room.hybrid:
        other = 1 - kind
        most += room.hybrid - max(0, held[other] + basket[other] - room[other])
    if most <= basket[kind]:
        return basket[kind]
    totals = prices[kind]
    most, money = min(most, len(totals) - 1), table.money[seat] - prices.cost(basket)
    while totals[most] - totals[basket[kind]] > money:
        most -= 1
    return most
