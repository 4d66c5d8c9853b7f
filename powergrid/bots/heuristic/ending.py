"""The last building phase, which can be calculated."""

from powergrid.bots.heuristic.growth import grow
from powergrid.bots.heuristic.outlook import geography, typical_city
from powergrid.planning import cheapest_cities
from powergrid.rules import Build, Table
from powergrid.rules.scoring import can_power, cities_to_end, settled
from powergrid.rules.sites import add_houses, building_price, house_prices

#: The most that exact planning is expected to save on a city.
_SAVING = 6
#: Cities seldom cost less than this share of a typical one.
_BARGAIN = 0.7
#: With less work to spend than this, a player overlooks a win that needs planning.
QUICK = 250
#: With this much work to spend, every count is left to the exact planner.
THOROUGH = 4000


def largest_build(
    table: Table, seat: int, wanted: int, work: int, least: int = 0
) -> tuple[tuple[str, ...], int]:
    """As many of `wanted` cities as the seat can pay for, and their price.

    Fewer than `least` are of no use, and none may be given in their place.
    """
    money = table.money[seat]
    if work >= THOROUGH:
        cities: tuple[str, ...] = ()
        for n in range(max(1, least), wanted + 1):
            if not (more := cheapest_cities(table, seat, n, budget=money, work=work)):
                break
            cities = more
        return cities, building_price(table, seat, cities)
    # The planner seldom saves much, so one in a hurry asks it only for what is nearly in reach.
    additions = grow(table, seat, wanted, credit=money // 3 if work else 0)
    if len(additions) < least:
        return (), 0
    cities = tuple([table.area.names[city] for city, _ in additions])
    while (price := building_price(table, seat, cities)) > money:
        if (
            len(cities) >= least
            and price - money <= (len(cities) - 1) * _SAVING
            and (planned := cheapest_cities(table, seat, len(cities), budget=money, work=work))
        ):
            return planned, building_price(table, seat, planned)
        cities = cities[:-1]
    return cities, price


def last_build(table: Table, seat: int, power: int, work: int) -> tuple[tuple[str, ...], int]:
    """The build that powers the most, and keeps the rest of the money for a tie."""
    return largest_build(table, seat, power - len(table.cities[seat]), work)


def winning_build(table: Table, seat: int, needed: int, power: int, work: int) -> tuple[str, ...]:
    """A build of `needed` cities or more that wins, whatever the others still build; or ()."""
    if needed <= 0 or needed * geography(table.area).cheapest_house > table.money[seat]:
        return ()
    if sum(sorted(house_prices(table, seat, table.step))[:needed]) > table.money[seat]:
        return ()
    if any(len(table.cities[r]) > power and can_power(table, r) > power for r in table.order):
        return ()
    cities, _ = largest_build(
        table, seat, max(needed, power - len(table.cities[seat])), work, needed
    )
    return cities if len(cities) >= needed and wins_with(table, seat, cities, work) else ()


def wins_with(table: Table, seat: int, cities: tuple[str, ...], work: int) -> bool:
    """Whether nobody can beat this seat, if it builds these cities and the game then ends."""
    after = table.copy()
    add_houses(after, seat, cities)
    final_money = settled(after).money
    mine = can_power(after, seat), final_money[seat], len(after.cities[seat])
    for rival in table.order:
        power = after.fuelled(rival)
        if rival == seat or power < mine[0]:
            continue
        more: tuple[str, ...] = ()
        price = 0
        if rival in table.waiting:
            owned = len(after.cities[rival])
            more, price = largest_build(after, rival, power - owned, work, mine[0] - owned)
        size = len(after.cities[rival]) + len(more)
        if (min(power, size), final_money[rival] - price, size) > mine:
            return False
    return True


def loses_after(table: Table, build: Build, work: int) -> bool:
    """Whether a later builder can end the game and win, once the seat to act has built so."""
    after = table.copy()
    add_houses(after, table.waiting[0], build.cities, build.new_network)
    after.waiting = table.waiting[1:]
    return any(
        winning_build(after, rival, max(1, cities_to_end(after, rival)), after.fuelled(rival), work)
        for rival in after.waiting
    )


def conceding_build(table: Table, usual: Build, work: int) -> Build:
    """The build for the best place if a later builder plainly wins, and else the usual one."""
    seat, end = table.waiting[0], table.rules.end_cities
    if len(table.waiting) == 1 or not end / 2 <= table.most_cities < end:
        return usual
    city = _BARGAIN * typical_city(table)
    if all(len(table.cities[r]) + table.money[r] / city < end for r in table.waiting[1:]):
        return usual
    power = table.fuelled(seat)
    unlit = power - len(table.cities[seat]) - len(usual.cities)
    left = table.money[seat] - building_price(table, seat, usual.cities, usual.new_network)
    if unlit > 0 and left >= city and loses_after(table, usual, 0):
        return Build(last_build(table, seat, power, work)[0])
    return usual
