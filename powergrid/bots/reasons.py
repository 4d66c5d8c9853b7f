"""What a move is for, as data. A reason tells only what anyone at the table could work out."""

from enum import Enum, auto
from math import inf

from msgspec import Struct

from powergrid.bots.heuristic.ending import cities_to_end
from powergrid.planning import cheapest_fuel, city_prices
from powergrid.rules import (
    FUELS,
    Action,
    Ask,
    Bid,
    Build,
    Buy,
    Offer,
    Place,
    Power,
    Scrap,
    Table,
    must_pass,
)
from powergrid.rules.income import income
from powergrid.rules.phases.auction import scrappable, why_barred
from powergrid.rules.phases.buying import add_fuel, market_number
from powergrid.rules.plant_market import without
from powergrid.rules.scoring import can_power
from powergrid.rules.sites import add_houses
from powergrid.rules.steps import step2_is_due


class Why(Enum):
    """`Reason.n` is a count of cities unless noted."""

    FIRST_PLANT = auto()
    MORE_CAPACITY = auto()
    CHEAPER_TO_RUN = auto()
    NO_MONEY_TO_BID = auto()
    TOO_DEAR = auto()
    NO_GAIN = auto()
    ENOUGH_CAPACITY = auto()
    WAIT_FOR_BETTER = auto()
    LEAST_USEFUL = auto()
    FUEL_TO_POWER = auto()
    TOWARDS_A_RUN = auto()
    STOCK_UP = auto()
    LEAVE_RIVAL_SHORT = auto()
    FUEL_IN_STORE = auto()
    NO_FUEL_WORTH_IT = auto()
    FIRST_CITIES = auto()
    MORE_INCOME = auto()  # n: Elektro a round
    CLAIM_CITIES = auto()
    START_STEP_2 = auto()
    HOLD_OFF_STEP_2 = auto()
    END_GAME = auto()
    HOLD_OFF_END = auto()
    LAST_BUILD = auto()
    KEEP_FOR_TIE = auto()
    NO_CITY_IN_REACH = auto()
    NO_POWER_FOR_MORE = auto()
    SAVE_MONEY = auto()
    POWER_MOST = auto()
    SAVE_FUEL = auto()
    NOTHING_TO_POWER = auto()
    MINE_EARNS = auto()  # n: its yield
    NO_PERMIT = auto()
    CLOSE_CITY = auto()


class Reason(Struct, frozen=True):
    why: Why
    n: int = 0


def reason_for(table: Table, action: Action) -> Reason:
    """What this legal move achieves for the seat to act."""
    if isinstance(action, Offer):
        return _for_plant(table, action.plant)
    if isinstance(action, Bid):
        assert table.auction is not None
        return _for_plant(table, table.auction.plant)
    if isinstance(action, Scrap):
        kept = without(table.plants[table.seat], action.plant)
        return Reason(Why.LEAST_USEFUL, table.rules.cards.needs[kept].powers)
    if isinstance(action, Buy):
        return _for_fuel(table, action)
    if isinstance(action, Build):
        return _for_cities(table, action) if action.cities else _for_no_city(table)
    if isinstance(action, Power):
        powered = min(table.rules.cards.needs[action.plants].powers, len(table.cities[table.seat]))
        if powered < can_power(table, table.seat):
            return Reason(Why.SAVE_FUEL)
        return Reason(Why.POWER_MOST, powered) if powered else Reason(Why.NOTHING_TO_POWER)
    return Reason(Why.CLOSE_CITY) if isinstance(action, Place) else _for_pass(table)


def _capacity_with(table: Table, plant: int) -> int:
    cards = table.rules.cards
    lost = min((cards[old].powers for old in scrappable(table, table.seat, plant)), default=0)
    return table.capacity(table.seat) - lost + cards[plant].powers


def _for_plant(table: Table, plant: int) -> Reason:
    if yields := table.rules.cards[plant].yields:
        return Reason(Why.MINE_EARNS, yields)
    if not table.plants[table.seat]:
        return Reason(Why.FIRST_PLANT)
    capacity = _capacity_with(table, plant)
    if capacity > table.capacity(table.seat):
        return Reason(Why.MORE_CAPACITY, capacity)
    return Reason(Why.CHEAPER_TO_RUN)


def _for_pass(table: Table) -> Reason:
    capacity = table.capacity(table.seat)
    if table.auction is not None and why_barred(table, table.seat, table.auction.plant):
        return Reason(Why.NO_PERMIT)
    if must_pass(table):
        return Reason(Why.NO_MONEY_TO_BID)
    if table.ask is Ask.BID and table.auction is not None:
        gains = _capacity_with(table, table.auction.plant) > capacity
        return Reason(Why.TOO_DEAR if gains else Why.NO_GAIN)
    if capacity > len(table.cities[table.seat]) + 1:
        return Reason(Why.ENOUGH_CAPACITY, capacity)
    return Reason(Why.WAIT_FOR_BETTER)


def _for_fuel(table: Table, action: Buy) -> Reason:
    plants, held = table.plants[table.seat], table.fuel[table.seat]
    most_power = table.rules.cards.most_power
    power = most_power(plants, held.plus(action.fuel))
    if not any(action.fuel):
        return Reason(Why.FUEL_IN_STORE, power) if power else Reason(Why.NO_FUEL_WORTH_IT)
    tokens = (action.fuel._replace(**{f.key: action.fuel[f] - 1}) for f in FUELS if action.fuel[f])
    if all(most_power(plants, held.plus(less)) < power for less in tokens):
        return Reason(Why.FUEL_TO_POWER, power)
    if table.rules.token_turns and power < table.capacity(table.seat):
        return Reason(Why.TOWARDS_A_RUN)
    after = table.copy()
    add_fuel(after, table.seat, action.fuel, market_number(table, action.market) or 0)
    if any(_can_fuel(table, rival) and not _can_fuel(after, rival) for rival in table.waiting[1:]):
        return Reason(Why.LEAVE_RIVAL_SHORT)
    return Reason(Why.STOCK_UP)


def _can_fuel(table: Table, seat: int) -> bool:
    markets = range(len(table.stocks))
    return any(cheapest_fuel(table, seat, table.plants[seat], n) is not None for n in markets)


def _for_cities(table: Table, action: Build) -> Reason:
    seat, after = table.seat, table.copy()
    add_houses(after, seat, action.cities, action.new_network)
    powered, missing = can_power(after, seat), cities_to_end(after, seat)
    if table.most_cities >= table.rules.end_cities:
        return Reason(Why.LAST_BUILD, powered)
    if missing <= 0:
        return Reason(Why.END_GAME, powered)
    if step2_is_due(after) and not step2_is_due(table):
        return Reason(Why.START_STEP_2)
    if not table.cities[seat]:
        return Reason(Why.FIRST_CITIES)
    gain = income(after, seat, powered) - income(table, seat, can_power(table, seat))
    return Reason(Why.MORE_INCOME, gain) if gain > 0 else Reason(Why.CLAIM_CITIES)


def _for_no_city(table: Table) -> Reason:
    seat, rules = table.seat, table.rules
    owned = len(table.cities[seat])
    if min(city_prices(table, seat).values(), default=inf) > table.money[seat]:
        return Reason(Why.NO_CITY_IN_REACH)
    if table.most_cities >= rules.end_cities:
        return Reason(Why.KEEP_FOR_TIE)
    if cities_to_end(table, seat) == 1:
        return Reason(Why.HOLD_OFF_END)
    waits = table.step == 1 < rules.last_step and rules.step2_by_count and not step2_is_due(table)
    if waits and owned + 1 == rules.step2_cities:
        return Reason(Why.HOLD_OFF_STEP_2)
    if table.fuelled(seat) <= owned:
        return Reason(Why.NO_POWER_FOR_MORE)
    return Reason(Why.SAVE_MONEY)
