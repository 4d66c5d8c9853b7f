"""The numbers that a heuristic player goes by. Most are in Elektro.

The defaults here are only where tuning starts; the bots play by `weights/styles.json`.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from powergrid.rules import Rules

WEIGHTS = Path(__file__).parent.parent / "weights"
STYLES_FILE = WEIGHTS / "styles.json"


class PlantTaste(NamedTuple):
    """What a plant is worth, for each unit of..."""

    base: float = 0
    soon: float = 6  # capacity gained that this round's cities can use
    later: float = 3  # capacity gained that the next few cities can use
    final: float = 2  # capacity gained that the last round can use
    saving: float = 1.2  # fuel money saved in a round
    keeper: float = 4  # size above three cities, less that of the plant scrapped
    giant: float = 0  # size above five cities, likewise
    number: float = 0.3  # its number
    free_slot: float = 0  # having nothing to scrap
    idle_cash: float = 0.1  # money that the present plants give no use for
    stock: float = 0.5  # fuel money that is held for it, or lost with the plant scrapped
    other_offer: float = 0.5  # the bargain that another plant for sale would be (lowers a bid)
    next_offer: float = 0.2  # likewise, the plant that would come up next
    patience: float = 2  # the bargain needed to open an auction
    hope: float = 0.3  # and how much more, for the bargain that waiting may bring
    push: float = 0  # rivals still to buy (raises a bid)
    behind: float = 0.2  # capacity gained, times the capacity that the best rival has more
    shared_fuel: float = 0.2  # tokens burnt, times those of that kind that all burn (lowers it)
    contested: float = 0  # for each rival to buy, the share of other bargains that is lost
    far_offer: float = 0.4  # the share that counts of the bargain two sales away


class CityTaste(NamedTuple):
    """What one more city is worth, for each unit of..."""

    lit: float = 18  # being able to power it now
    income: float = 1.5  # what it then earns
    dark: float = 8  # not being able to
    excess: float = 3  # cities beyond the plants' capacity (lowers it)
    cash: float = 0.1  # money at the next auction, above 80
    overtaking: float = 6  # the share of rivals passed in the turn order (lowers it)
    crowding: float = 5  # the share of this Step's slots that are taken
    headroom: float = 0  # capacity still unused after it
    step2_near: float = 0  # Step 2 being about to open up the cities


class FuelTaste(NamedTuple):
    """What fuel is worth."""

    powering: float = 2  # a city powered, on top of its income
    hoarding: float = -0.5  # a token for next round, on top of its expected price
    scarce: float = 0.3  # and for each token by which demand outruns the refill
    idle_cash: float = 1  # and when no city wants the money
    leading: float = 0.5  # and when first in turn order, and so last to buy
    burning: float = 0.8  # the share of its market price that a held token counts for
    denial: float = 8  # leaving a later buyer short


class Habits(Struct, frozen=True):
    """What holds all through a game."""

    demand: float = 0.5  # the tokens expected to be bought first, as a share of a refill
    own_demand: float = 0.3  # the price rise for each token of a kind already burnt
    coal: float = 0  # added to the expected price of a token
    oil: float = 0
    garbage: float = 0
    uranium: float = 0
    hybrid: float = 0
    city_worth: float = 7  # a city of capacity against running costs, in choosing a scrap
    growth: float = 2  # cities expected to be built in a round
    long_growth: float = 5
    spare_capacity: float = 0.5  # wanted in the last round, above the end count
    fuel_reserve: float = 0.8  # the share of a round's fuel money that is never bid
    end_in_auction: float = 0  # cities by which the end is nearer than it looks
    end_in_fuel: float = 0.5
    end_in_building: float = 0.5
    end_slack: float = 2  # dark cities with which someone is expected to end the game
    last_bid: float = 0.6  # the share of idle cash bid for capacity in the last round
    last_gain: float = 0.2  # and how much more for a second and a third city of it
    last_base: float = 4  # bid on top of that
    last_slack: float = 4  # as `end_slack`, before plants are bought
    last_city: float = 1  # a city's price then, against the typical one
    step2: float = 5  # reluctance to start Step 2
    step2_headroom: float = 2  # less, for each city of unused capacity
    remoteness: float = 0.15  # reluctance to build far from other cities
    contest: float = 0.15  # eagerness to build where a rival is near
    start_near: float = 1  # at the start: the weight of the nearest city; further ones tend to 0.25
    start_taken: float = 10  # a neighbour that is taken
    start_apart: float = 0.5  # the distance to the nearest rival
    thrift: float = 0.5  # the share of its price that fuel must earn to be burnt


#: For each number, a change that makes a noticeably different player.
_PLANT_SPREAD = PlantTaste(
    *(3, 1.5, 1, 1, 0.3, 1.5, 2, 0.12, 3, 0.07, 0.3),
    *(0.2, 0.2, 3, 0.2, 1, 0.3, 0.1, 0.08, 0.3),
)
_CITY_SPREAD = CityTaste(5, 0.5, 5, 1.5, 0.07, 5, 6, 1, 5)
_FUEL_SPREAD = FuelTaste(2, 0.7, 0.2, 0.7, 0.7, 0.25, 7)
_HABIT_SPREAD = Habits(
    *(0.4, 0.15, 0.6, 0.6, 0.6, 1, 0.6, 2, 0.6, 1, 1, 0.3),
    *(0.7, 0.7, 0.7, 0.8, 0.2, 0.12, 5, 1, 0.12, 6, 2, 0.12, 0.15, 0.6, 4, 0.4, 0.15),
)
#: Tastes are given for the opening, the middle and the end, and blended in between.
STAGES = ("opening", "middle", "end")
NAMES = (
    *(f"plant.{name}.{stage}" for stage in STAGES for name in PlantTaste._fields),
    *(f"city.{name}.{stage}" for stage in STAGES for name in CityTaste._fields),
    *(f"fuel.{name}.{stage}" for stage in STAGES for name in FuelTaste._fields),
    *Habits.__struct_fields__,
)
UNTUNED = (*PlantTaste() * 3, *CityTaste() * 3, *FuelTaste() * 3, *astuple(Habits()))
SPREAD = (*_PLANT_SPREAD * 3, *_CITY_SPREAD * 3, *_FUEL_SPREAD * 3, *astuple(_HABIT_SPREAD))

#: `outlook.stage` runs from 0 to twice this.
MIDDLE = 8


class Taste(dict[int, list[float]]):
    """A taste's numbers by stage of the game, each blend being made when it is first needed."""

    def __init__(self, vector: Sequence[float]) -> None:
        self._vector = vector

    def __missing__(self, stage: int) -> list[float]:
        size = len(self._vector) // len(STAGES)
        at, share = (0, stage / MIDDLE) if stage < MIDDLE else (size, stage / MIDDLE - 1)
        pairs = zip(self._vector[at : at + size], self._vector[at + size :], strict=False)
        blend = self[stage] = [a + (b - a) * share for a, b in pairs]
        return blend


class Style:
    """One player's numbers, made from a vector in the order of `NAMES`."""

    __slots__ = ("city", "flourish", "fuel", "habits", "plant")

    def __init__(self, vector: Sequence[float], flourish: int = 2) -> None:
        #: The most that it adds to a raise for no reason.
        self.flourish = flourish
        city = len(STAGES) * len(_PLANT_SPREAD)
        fuel = city + len(STAGES) * len(_CITY_SPREAD)
        habits = fuel + len(STAGES) * len(_FUEL_SPREAD)
        self.plant = Taste(vector[:city])
        self.city = Taste(vector[city:fuel])
        self.fuel = Taste(vector[fuel:habits])
        self.habits = Habits(*map(float, vector[habits:]))


def varied(vector: Sequence[float], rng: Random, amount: float) -> list[float]:
    """Each number moved by up to `amount` times its spread."""
    random, width = rng.random, 2 * amount
    return [x + (random() - 0.5) * width * s for x, s in zip(vector, SPREAD, strict=True)]


def table_kind(rules: Rules) -> str:
    """Which of the tuned styles suits these rules."""
    if rules.last_step == 1:
        return "short"
    return "duel" if rules.players == 2 else "crowd" if rules.players > 4 else "standard"


@cache
def tuned(kind: str) -> tuple[float, ...]:
    numbers = json.loads(STYLES_FILE.read_text(encoding="utf-8"))[kind]
    return tuple(numbers[name] for name in NAMES)


@cache
def tuned_style(kind: str) -> Style:
    return Style(tuned(kind))
