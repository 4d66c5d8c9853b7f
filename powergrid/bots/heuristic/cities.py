"""Where to build, and how much."""

from powergrid.bots.heuristic import ending, outlook
from powergrid.bots.heuristic.growth import SECOND_NETWORK_WORTH, Addition, grow
from powergrid.bots.heuristic.outlook import INCOME
from powergrid.bots.heuristic.style import MIDDLE, Style
from powergrid.planning import as_build
from powergrid.rules import Build, Place, Table, payout
from powergrid.rules.income import income
from powergrid.rules.phases.placing import places
from powergrid.rules.scoring import cities_to_end

#: From this round on a bot builds all it can, even to lose: a game must end.
PATIENCE = 32


def choose_cities(table: Table, style: Style, work: int) -> Build:
    """`work` is what the exact planner may spend where the game turns on it."""
    seat = table.waiting[0]
    power = table.fuelled(seat)
    if (build := calculated_build(table, power, work)) is not None:
        return build
    additions = next_cities(table, style, power, dark=1 + table.money[seat] // 80)
    return building(table, additions[: how_many(table, style, power, additions)])


def calculated_build(table: Table, power: int, work: int) -> Build | None:
    """The build that needs no judgement: the last, one that wins, or one to end an endless game."""
    seat = table.waiting[0]
    if table.most_cities >= table.rules.end_cities:
        return Build(ending.last_build(table, seat, power, work)[0])
    if win := ending.winning_build(table, seat, cities_to_end(table, seat), power, work):
        return Build(win)
    if table.round >= PATIENCE:
        return building(table, grow(table, seat, table.rules.most_cities))
    return None


def next_cities(table: Table, style: Style, power: int, dark: int) -> list[Addition]:
    """Those that the seat to act can pay for and power, and `dark` more, short of the end."""
    seat = table.waiting[0]
    lit = power - len(table.cities[seat])
    most = min(cities_to_end(table, seat) - 1, lit + dark if lit > 0 else dark)
    return grow(table, seat, most, style.habits)


def building(table: Table, additions: list[Addition]) -> Build:
    cities = [table.area.names[city] for city, _ in additions]
    return as_build(table, table.waiting[0], cities, SECOND_NETWORK_WORTH)


def choose_place(table: Table, seed: int) -> Place:
    """One of the more remote cities for the Trust, which leaves the cheap ones to build in."""
    remoteness, index = outlook.geography(table.area).remoteness, table.area.index
    cities = sorted(places(table), key=lambda city: -remoteness[index[city]])
    return Place(cities[(seed + table.moves) % min(3, len(cities))])


def how_many(table: Table, style: Style, power: int, additions: list[Addition]) -> int:
    """How many of these cities are worth their price to the seat to act."""
    if not additions:
        return 0
    seat = table.waiting[0]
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
        leader = max(sizes)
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
