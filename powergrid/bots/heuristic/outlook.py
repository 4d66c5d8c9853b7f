"""Quick estimates of what is to come: how near the end is, and what fuel and cities will cost."""

from collections.abc import Callable
from functools import lru_cache
from operator import add
from statistics import fmean
from typing import TypeAlias

from powergrid.bots.heuristic.style import MIDDLE
from powergrid.rules import CLOSED, Area, Fuels, Rules, Table, payout
from powergrid.rules.cards import Cards
from powergrid.rules.markets import PRINTED_TRACKS, Track, price_list, refill_due
from powergrid.rules.sites import house_prices
from powergrid.rules.special import mines

#: From a fuel and the tokens of it on sale, which may be below none: the next one's price.
PriceCurve: TypeAlias = Callable[[int, float], float]
#: `payout` as a table, up to more than any plants can power.
INCOME = tuple(map(payout, range(64)))

_NEIGHBOURS = 8
_PRINTED = list(PRINTED_TRACKS)
#: A game of the usual length has about so many rounds.
_ROUNDS = 10
#: What the links to a typical city cost on the published boards: usually, and in no area more.
_USUAL_LINKS, _DEAR_LINKS = 8.0, 11.5
#: The houses of a city by the rules, and the most for all three that is near enough to that.
_USUAL_HOUSES, _DEAR_HOUSES = (10, 15, 20), 60


class Geography:
    """What is worth knowing about an area before any house stands on it."""

    def __init__(self, area: Area) -> None:
        #: By city, the nearest others, each after its distance.
        self.near = _Neighbours(area)
        #: By city, the mean of its three cheapest links.
        self.remoteness = [sum((costs * 3)[:3]) / 3 for costs in area.link_costs]
        #: What the way to a new city tends to cost.
        self.link = sum(self.remoteness) / len(self.remoteness) * 0.8
        self.tolls = [site.toll for site in area.sites]
        self.link += fmean(self.tolls)
        #: By Step from 0, what the last slot to open tends to cost.
        self.house = [fmean(site.slots[:step][-1] for site in area.sites) for step in (1, 2, 3)]
        self.cheapest_house = min(min(site.slots) for site in area.sites)


class _Neighbours(dict[int, list[tuple[int, int]]]):
    def __init__(self, area: Area) -> None:
        self._distance = area.distance

    def __missing__(self, city: int) -> list[tuple[int, int]]:
        others = [(d, c) for c, d in enumerate(self._distance[city]) if c != city and d < CLOSED]
        nearest = self[city] = sorted(others)[:_NEIGHBOURS]
        return nearest


geography = lru_cache(maxsize=64)(Geography)


def typical_city(table: Table) -> float:
    """What a house and its links tend to cost in this Step."""
    land = geography(table.area)
    return land.house[table.step - 1] + land.link + 1


@lru_cache(maxsize=64)
def is_dear(area: Area) -> bool:
    """Whether cities cost far more than on the boards that the network has learned on."""
    land = geography(area)
    return land.link > _DEAR_LINKS or sum(land.house) > _DEAR_HOUSES


@lru_cache(maxsize=192)
def usual_rate(area: Area, step: int) -> float:
    """What an Elektro for cities on a dear board would be on a usual one."""
    land = geography(area)
    house = land.house[step - 1]
    usual = _USUAL_LINKS if land.link > _DEAR_LINKS else land.link
    usual += _USUAL_HOUSES[step - 1] if sum(land.house) > _DEAR_HOUSES else house
    return (usual + 1) / (house + land.link + 1)


def rough_prices(table: Table, seat: int, step: int) -> list[int]:
    """The price of every city, ascending, as if each were the only one built."""
    houses, reach = house_prices(table, seat, step), table.reach[seat]
    if reach:
        return sorted(map(add, houses, reach))
    first, *rest = sorted(houses)
    link = int(geography(table.area).link / 2)
    return [first] + [house + link for house in rest]


def stage(table: Table) -> int:
    """How far the game has come, from 0 to twice `MIDDLE`."""
    most = total = 0
    for cities in table.cities:
        size = len(cities)
        total += size
        if size > most:
            most = size
    players = len(table.order)
    reached = (most * players + total) * (MIDDLE + 2) // (players * table.rules.end_cities)
    return reached if reached < 2 * MIDDLE else 2 * MIDDLE


def end_chance(table: Table, seats: tuple[int, ...], nearer: float, slack: float) -> float:
    """How likely it is, from 0 to 1, that one of these seats ends the game this round."""
    city, lead, needs = typical_city(table), 0.0, table.rules.cards.needs
    for seat in seats:
        size = len(table.cities[seat]) + table.money[seat] / city
        if size > lead:
            most = needs[table.plants[seat]].powers + slack
            if most > lead:
                lead = size if size < most else most
    chance = 0.5 + (lead + nearer - table.rules.end_cities) / 2
    return 0 if chance < 0 else chance if chance < 1 else 1


def demand(table: Table) -> tuple[float, float, float, float, float]:
    """By fuel, what all plants burn in a round, a hybrid counting half for each of its two.

    Last comes the greatest capacity of a seat.
    """
    trust = () if table.trust is None else table.trust.plants
    return _demand(table.rules.cards, trust, *table.plants)


@lru_cache(maxsize=256)
def _demand(
    cards: Cards, trust: tuple[int, ...], *owned: tuple[int, ...]
) -> tuple[float, float, float, float, float]:
    coal, oil, garbage, uranium, hybrid, _ = cards.needs[trust]
    most = 0
    for a, b, c, d, e, powers in map(cards.needs.__getitem__, owned):
        coal += a
        oil += b
        garbage += c
        uranium += d
        hybrid += e
        if powers > most:
            most = powers
    return coal + hybrid / 2, oil + hybrid / 2, garbage, uranium, most


def stock(table: Table) -> Fuels:
    """The tokens on all markets together."""
    return sum(table.other_markets, table.fuel_market) if table.other_markets else table.fuel_market


def refill(table: Table, step: int = 0) -> Fuels:
    """What all markets gain in a round of this Step or of that one, if the supply lasts."""
    due = refill_due(table, step := step or table.step)
    return due.plus(refill_due(table, step, 1)) if table.other_markets else due


def price_curve(table: Table, seat: int) -> PriceCurve:
    """The markets' tracks, smoothed, and moved by whatever a rule now adds or takes off."""
    rules = table.rules
    if rules.whole_market.tracks == _PRINTED and not rules.hooks.prices:
        return _on_printed_track
    shifts = price_shifts(table, seat)
    return lambda fuel, left: max(1, track_price(rules, fuel, left) + shifts[fuel])


def track_price(rules: Rules, fuel: int, left: float) -> float:
    track = rules.whole_market.tracks[fuel]
    if track == _PRINTED[fuel] or not track:
        return _on_printed_track(fuel, left)
    return _on_track(track, left)


def price_shifts(table: Table, seat: int) -> list[int]:
    """By fuel, what this seat pays above the printed price."""
    shifts = [0, 0, 0, 0]
    for fuel, totals in enumerate(price_list(table, seat) if table.rules.hooks.prices else ()):
        if len(totals) > 1 and (left := table.fuel_market[fuel]):
            shifts[fuel] = totals[1] - table.rules.markets[0].tracks[fuel][left - 1]
    return shifts


def mine_earnings(table: Table, yields: int, more_mines: int = 0) -> float:
    """What so much yield is likely to earn in the rest of the game."""
    export = table.rules.find(mines.ExportMarket)
    if export is None:
        return 0
    cards = table.rules.cards
    selling = more_mines + sum(len(own) - len(cards.power_plants(own)) for own in table.plants)
    rounds = max(1.0, _ROUNDS * (1 - stage(table) / (2 * MIDDLE + 2)))
    # Halfway there, with one more rival's mine at work by then.
    tokens = (
        mines.exported(table) + (selling + 1 - export.demand[max(1, table.step - 1)]) * rounds / 2
    )
    return yields * rounds * mines.ore_price(max(0, min(round(tokens), mines.EXPORT_SPACES - 1)))


def _on_printed_track(fuel: int, left: float) -> float:
    """The line through the printed prices that the styles were tuned on."""
    if fuel == 3:
        return 17 - 2 * left if left < 4 else 13 - left if left < 12 else 1
    return 8.7 - left if left < 0 else 8.7 - left / 3 if left < 23 else 1


def _on_track(track: Track, left: float) -> float:
    if left < 1:
        return track[0] + 1 - left
    below = min(int(left), len(track))
    dearer, cheaper = track[below - 1], track[min(below, len(track) - 1)]
    return dearer + (cheaper - dearer) * min(1, left - below)
