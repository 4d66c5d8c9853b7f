"""What the results screen tells about a game."""

from collections import Counter
from enum import StrEnum
from itertools import pairwise

from msgspec import Struct

from powergrid.history.timeline import Timeline
from powergrid.rules import Result
from powergrid.rules.events import Built, FuelBought, LastPayout, OreSold, PhaseBegan, Powered, Sold
from powergrid.rules.sites import itemised_price


class Criterion(StrEnum):
    """What puts one seat before another."""

    POWERED = "powered"
    MONEY = "money"
    CITIES = "cities"
    TIE = "tie"


class Margin(Struct, frozen=True):
    """Why `ahead` ranks before `behind`, with what each of them has of it (on a tie, powered)."""

    ahead: int
    behind: int
    criterion: Criterion
    values: tuple[int, int]


class PlantBought(Struct, frozen=True):
    round: int
    plant: int
    price: int


class CityBuilt(Struct, frozen=True):
    round: int
    city: str
    house: int
    links: int

    @property
    def price(self) -> int:
        return self.house + self.links


class Account(Struct, frozen=True):
    """One seat's game. The series hold a value for the end of each round played, from round 1.

    `income` has what mines earn too. The last round of a finished game has no bureaucracy, so it is
    then one shorter.
    """

    cities: tuple[int, ...]
    capacity: tuple[int, ...]
    income: tuple[int, ...]
    money: tuple[int, ...]
    plants: tuple[PlantBought, ...]
    built: tuple[CityBuilt, ...]
    #: What all of its fuel cost.
    fuel: int
    #: What mines or a blackout paid as the game ended.
    last_payout: int = 0

    @property
    def spent(self) -> Counter[str]:
        """On `plants`, `fuel`, `houses`, and `links` with their tolls and fees."""
        houses, links = sum(c.house for c in self.built), sum(c.links for c in self.built)
        plants = sum(bought.price for bought in self.plants)
        return Counter(plants=plants, fuel=self.fuel, houses=houses, links=links)


def accounts(timeline: Timeline) -> tuple[Account, ...]:
    """By seat, up to the present position."""
    ends = [timeline.table_at(facts["after_moves"]) for facts in timeline.checkpoints]
    if timeline.table.over:
        ends.append(timeline.table)
    seats, paid = range(timeline.table.players), len(timeline.checkpoints)
    plants, built = [list[PlantBought]() for _ in seats], [list[CityBuilt]() for _ in seats]
    fuel, earnings, number = Counter[int](), Counter[tuple[int, int]](), 1
    for move, entry in enumerate(timeline.entries):
        for event in entry.events:
            match event:
                case PhaseBegan():
                    number = event.round
                case Sold(seat, plant, price):
                    plants[seat].append(PlantBought(number, plant, price))
                case FuelBought(seat, _fuel, price):
                    fuel[seat] += price
                case Built(seat, cities, _price, new_network):
                    prices = itemised_price(timeline.table_at(move), seat, cities, new_network)
                    for city, (house, links) in zip(cities, prices, strict=True):
                        built[seat].append(CityBuilt(number, city, house, links))
                case Powered() | OreSold() | LastPayout():
                    earnings[event.seat, number] += event.income
    return tuple(
        Account(
            cities=tuple(len(table.cities[seat]) for table in ends),
            capacity=tuple(table.capacity(seat) for table in ends),
            income=tuple(earnings[seat, number] for number in range(1, paid + 1)),
            money=tuple(table.money[seat] for table in ends),
            plants=tuple(plants[seat]),
            built=tuple(built[seat]),
            fuel=fuel[seat],
            last_payout=earnings[seat, paid + 1] if timeline.table.over else 0,
        )
        for seat in seats
    )


def margins(result: Result) -> tuple[Margin, ...]:
    """What parts each seat in the ranking from the next. The first decided the game."""
    return tuple(_margin(result, ahead, behind) for ahead, behind in pairwise(result.ranking))


def _margin(result: Result, ahead: int, behind: int) -> Margin:
    for criterion in Criterion.POWERED, Criterion.MONEY, Criterion.CITIES:
        values = getattr(result, criterion)
        if values[ahead] != values[behind]:
            return Margin(ahead, behind, criterion, (values[ahead], values[behind]))
    return Margin(ahead, behind, Criterion.TIE, (result.powered[ahead], result.powered[behind]))
