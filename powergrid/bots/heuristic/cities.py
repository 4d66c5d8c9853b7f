"""Where to build, and how much."""

from powergrid.bots.heuristic import ending, outlook
from powergrid.bots.heuristic.growth import SECOND_NETWORK_WORTH, Addition, grow
from powergrid.bots.heuristic.outlook import INCOME
from powergrid.bots.heuristic.style import MIDDLE, Style
from powergrid.planning import as_build
from powergrid.rules import Build, Place, Table, payout
from powergrid.rules.income import income
from powergrid.rules.phases.placing import places
from powergrid.rules.scoring import can_power

#: From this round on a bot builds all it can, even to lose: a game must end.
PATIENCE = 32


def choose_cities(table: Table, style: Style, work: int) -> Build:
    """`work` is what the exact planner may spend where the game turns on it."""
    seat = table.waiting[0]
    power = table.fuelled(seat)
    leader = table.most_cities
    if leader >= table.rules.end_cities:
        hopeless = any(can_power(table, rival) > power for rival in table.order)
        return Build(ending.last_build(table, seat, power, 0 if hopeless else work)[0])
    to_end = ending.cities_to_end(table, seat)
    if win := ending.winning_build(table, seat, to_end, power, work):
        return Build(win)

    owned, habits = len(table.cities[seat]), style.habits
    if table.round >= PATIENCE:
        additions = grow(table, seat, table.rules.most_cities)
    else:
        dark = 1 + table.money[seat] // 80
        most = min(to_end - 1, power - owned + dark if power > owned else dark)
        additions = grow(table, seat, most, habits)
        additions = (
            additions[: _how_many(table, seat, style, power, leader, additions)]
            if additions
            else additions
        )
    names = table.area.names
    return as_build(table, seat, [names[city] for city, _ in additions], SECOND_NETWORK_WORTH)


def choose_place(table: Table, seed: int) -> Place:
    """One of the more remote cities for the Trust, which leaves the cheap ones to build in."""
    remoteness, index = outlook.geography(table.area).remoteness, table.area.index
    cities = sorted(places(table), key=lambda city: -remoteness[index[city]])
    return Place(cities[(seed + table.moves) % min(3, len(cities))])


def _how_many(
    table: Table, seat: int, style: Style, power: int, leader: int, additions: list[Addition]
) -> int:
    habits, stage, rules = style.habits, outlook.stage(table), table.rules
    lit, earning, dark, excess, cash, overtaking, crowding, headroom, step2_near = style.city[stage]
    if stage > MIDDLE + 2:
        lit += 60 * outlook.end_chance(
            table, table.waiting[1:], habits.end_in_building, habits.end_slack
        )
    sizes = [*map(len, table.cities)]
    crowded = crowding * sum(sizes) / (len(table.houses) * table.step)
    starts_step2 = False
    if table.step == 1 < rules.last_step and rules.step2_by_count:
        starts_step2 = leader < rules.step2_cities
        if leader >= rules.step2_cities - 1:
            crowded += step2_near
    count, money, plants = sizes[seat], table.money[seat], table.plants[seat]
    needs = rules.cards.needs
    capacity = needs[plants].powers

    # The counts at which this seat would move ahead of each rival in the turn order.
    passed = []
    for rival, size in enumerate(sizes):
        if rival != seat:
            theirs = table.plants[rival]
            if rival in table.waiting:
                powers, paid = needs[theirs].powers, size + table.money[rival] // 24
                size = size if powers < size else powers if powers < paid else paid
            passed.append(size if plants[-1:] > theirs[-1:] else size + 1)

    best, best_worth, worth = 0, 0.0, 0.0
    for built, (_, price) in enumerate(additions, 1):
        count, money = count + 1, money - price
        earned = INCOME[count if count < power else power]
        worth += lit + earning * (earned - INCOME[count - 1]) if count <= power else dark
        worth += headroom * (capacity - count) if count < capacity else excess * (capacity - count)
        worth += crowded - price + cash * (money + earned - 80)
        if count in passed:
            worth -= overtaking * passed.count(count) / len(passed)
        if money > 150:  # more than any auction will take
            worth += (money - 150) / 2
        if starts_step2 and count == rules.step2_cities:
            worth -= habits.step2 - habits.step2_headroom * (capacity - count)
        if rules.hooks.income:
            worth -= _fined(table, seat, built) - _fined(table, seat, built - 1)
        if worth > best_worth:
            best, best_worth = built, worth
    return best


def _fined(table: Table, seat: int, built: int) -> float:
    """By how much more than its rivals' a seat's income is cut, if it builds so many houses."""
    after = table.copy()
    after.built += built
    after.cities[seat] += ("",) * built
    cuts = [payout(len(own)) - income(after, s, len(own)) for s, own in enumerate(after.cities)]
    return cuts.pop(seat) - sum(cuts) / len(cuts) / 2
