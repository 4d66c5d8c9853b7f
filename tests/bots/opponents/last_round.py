"""Counting the last round, in which style no longer matters."""

from powergrid.planning import cheapest_cities
from powergrid.rules import Build, Table
from powergrid.rules.cards import PRINTED_CARDS as CARDS
from powergrid.rules.sites import add_houses
from tests.bots.opponents.cities import Route, cheapest_route
from tests.bots.opponents.fuel import Basket, baskets

#: The most that the exact search is expected to save on a cheapest-next route.
_SAVING = 12
#: Bounds that search, which otherwise takes most of a game's time.
_WORK = 3000


def end_is_near(table: Table, spare: float, per_dark_city: float) -> bool:
    """Whether a seat can pay for fuel and the last city, and have something to spare.

    A seat that could not power its cities needs more: it must buy a plant, or will not want to.
    """
    end = table.rules.end_cities
    for seat in range(table.players):
        missing = end - len(table.cities[seat])
        money = table.money[seat] - spare - per_dark_city * max(0, end - table.capacity(seat))
        if money >= missing * table.rules.house_prices[0]:
            money -= baskets(table.plants[seat], table.fuel[seat], table.fuel_market)[0].price
            if cheapest_route(table, seat, money).within(money) >= missing:
                return True
    return False


def best_finish(
    options: list[Basket], route: Route, owned: int, money: int, city_worth: float
) -> tuple[float, Basket]:
    """The best split of money between fuel and cities, and its score in Elektro."""
    best, most = options[-1], -1e9
    for basket in options:
        if basket.price <= money:
            built = max(0, min(route.within(float(money - basket.price)), basket.powers - owned))
            powered = min(basket.powers, owned + built)
            score = city_worth * powered + money - basket.price - route.prices[built]
            if score > most:
                best, most = basket, score
    return most, best


def closing_build(table: Table) -> Build | None:
    """The last building turn, if the game ends now or can be ended with a win."""
    seat, end = table.seat, table.rules.end_cities
    if table.most_cities >= end:
        return Build(_most_cities(table, _power(table, seat)))
    if _may_end(table, seat, _SAVING):
        cities = _most_cities(table, max(end, _power(table, seat)))
        if len(table.cities[seat]) + len(cities) >= end and _wins(table, cities):
            return Build(cities)
    for rival in table.waiting[1:]:
        if _may_end(table, rival, 0) and _leads(table, rival):
            return Build(_most_cities(table, _power(table, seat)))
    return None


def _power(table: Table, seat: int) -> int:
    return CARDS.most_power(table.plants[seat], table.fuel[seat])


def _may_end(table: Table, seat: int, saving: int) -> bool:
    missing, money = table.rules.end_cities - len(table.cities[seat]), table.money[seat] + saving
    if money < missing * table.rules.house_prices[0]:
        return False
    return cheapest_route(table, seat, float(money)).within(float(money)) >= missing


def _most_cities(table: Table, goal: int) -> tuple[str, ...]:
    """The cheapest cities that bring the seat to act as near to this count as it can pay."""
    seat = table.seat
    money = table.money[seat]
    route = cheapest_route(table, seat, float(money + _SAVING))
    most = min(goal - len(table.cities[seat]), route.within(float(money + _SAVING)))
    for count in range(most, 0, -1):
        budget = min(money, route.prices[count])
        if cities := cheapest_cities(table, seat, count, budget=budget, work=_WORK):
            return cities
        if route.prices[count] <= money:
            return route.build(table, count).cities
    return ()


def _final_score(table: Table, seat: int, builds: bool) -> tuple[int, int]:
    """Cities powered and money left, if the game ends with this building phase."""
    power, owned, money = _power(table, seat), len(table.cities[seat]), table.money[seat]
    if not builds or power <= owned:
        return min(power, owned), money
    route = cheapest_route(table, seat, float(money))
    built = min(power - owned, route.within(float(money)))
    return owned + built, money - route.prices[built]


def _leads(table: Table, seat: int) -> bool:
    """Whether no seat that has built or is still to build would power more than this one."""
    powered = [_final_score(table, s, s in table.waiting)[0] for s in range(table.players)]
    return powered[seat] == max(powered)


def _wins(table: Table, cities: tuple[str, ...]) -> bool:
    seat, after = table.seat, table.copy()
    add_houses(after, seat, cities)
    scores = [_final_score(after, s, s in table.waiting[1:]) for s in range(table.players)]
    return scores[seat] == max(scores)
