"""Looks through saved games for the faults that a club player would see in a bot.

python -m tests.bots.audit FOLDER...
"""

import sys
from collections import Counter
from pathlib import Path

from powergrid.history.record import read_record
from powergrid.history.timeline import Timeline
from powergrid.planning import cheapest_cities, cheapest_fuel
from powergrid.rules import Bid, Build, Buy, Kind, Offer, Scrap, score
from powergrid.rules.sites import building_price


def outclasses(plant, other):
    """It powers as many on no more of a fuel that the other could burn, and is not its equal."""
    fuels = {Kind.HYBRID: {Kind.HYBRID, Kind.COAL, Kind.OIL}}.get(plant.kind, {plant.kind})
    return (
        (other.kind in fuels or not plant.burns)
        and plant.powers >= other.powers
        and plant.burns <= other.burns
        and (plant.powers, plant.burns) != (other.powers, other.burns)
    )


def kept_worse(table, scrap):
    cards, new = table.rules.cards, table.auction.plant
    kept = set(cards.power_plants(table.plants[table.seat])) - {scrap.plant, new}
    return any(outclasses(cards[scrap.plant], cards[plant]) for plant in kept)


def left_a_place(table, build, result):
    """More cities, which it could pay for and power, would have passed a rival's final score."""
    seat, owned = table.seat, len(table.cities[table.seat])
    others = [*zip(result.powered, result.money, result.cities, strict=True)]
    del others[seat]
    for count in range(len(build.cities) + 1, table.fuelled(seat) - owned + 1):
        if cities := cheapest_cities(table, seat, count, budget=table.money[seat]):
            left = table.money[seat] - building_price(table, seat, cities)
            mine = owned + count, left, owned + count
            if 1 + sum(other > mine for other in others) < result.places[seat]:
                return True
    return False


def audit(tables, actions):
    """Counts for one game; `tables` has the position before each move, and the last."""
    found, result, raises = Counter(games=1, seats=tables[0].players), score(tables[-1]), [0]
    for table, action in zip(tables, actions, strict=False):
        last = table.round == tables[-1].round and table.seat not in result.winners
        if isinstance(action, Offer):
            raises.append(0)
        raises[-1] += isinstance(action, Bid)
        if isinstance(action, Scrap):
            found["scraps"] += 1
            found["worse plant kept"] += kept_worse(table, action)
        elif isinstance(action, Build) and last:
            found["better place unbuilt"] += left_a_place(table, action, result)
        elif isinstance(action, Buy) and last:
            plants = table.plants[table.seat]
            found["losers short of fuel"] += cheapest_fuel(table, table.seat, plants) is None
    found["auctions"] = len(raises) - 1
    found["auctions with raises"] = sum(map(bool, raises))
    found["raises"] = sum(raises)
    return found, max(raises)


if __name__ == "__main__":
    total, longest = Counter(), 0
    for path in (path for folder in sys.argv[1:] for path in sorted(Path(folder).glob("*.json"))):
        record = read_record(path)
        timeline = Timeline(record.setup, record.moves)
        actions = [entry.action for entry in timeline.entries]
        found, raises = audit([*map(timeline.table_at, range(len(actions) + 1))], actions)
        if found["worse plant kept"] or found["better place unbuilt"] or raises > 20:
            print(path, dict(found))
        total.update(found)
        longest = max(longest, raises)
    print(dict(total), "most raises:", longest)
