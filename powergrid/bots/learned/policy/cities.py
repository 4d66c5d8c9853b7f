"""How many cities to build."""

from collections.abc import Sequence

import numpy as np

from powergrid.bots.heuristic.cities import building, next_cities
from powergrid.bots.heuristic.style import table_kind, tuned_style
from powergrid.bots.learned.evaluation import judge
from powergrid.bots.learned.evaluation.expansion import Ground
from powergrid.bots.learned.evaluation.positions import Positions, place_of
from powergrid.bots.learned.network import Network
from powergrid.bots.learned.policy.options import Options
from powergrid.rules import Action, Table


def city_options(network: Network, tables: Sequence[Table]) -> Options:
    """Building none of the next cities, the first, the first two, and so on."""
    style, plans, rows = tuned_style(table_kind(tables[0].rules)), [], []
    for at, table in enumerate(tables):
        seat = table.waiting[0]
        plans.append(next_cities(table, style, table.fuelled(seat), 2 + table.money[seat] // 60))
        place, spent = place_of(table, seat), 0
        for count, (city, price) in enumerate([(0, 0), *plans[-1]]):
            spent += price
            rows.append((at, place, count, spent, city))
    table_of, places, counts, prices, last_city = np.array(rows).T

    before, each = Positions.of(tables), np.arange(len(rows))
    after, ground = before.take(table_of), Ground.of(tables, before).take(table_of)
    for nth in range(1, counts.max() + 1):
        some = np.flatnonzero(counts >= nth)
        is_first = after.cities[places[some], some] + nth == 1
        ground.build(some, places[some], last_city[some - counts[some] + nth], is_first)
    after.money[places, each] -= prices
    after.cities[places, each] += counts
    after.to_build[places, each] = 0
    after.free_slots[:] -= counts
    ground.survey(after)

    def move(option: int) -> Action:
        at, _, count, _, _ = rows[option]
        return building(tables[at], plans[at][:count])

    return Options(table_of, places, counts, judge(network, after), move, before, after, each)
