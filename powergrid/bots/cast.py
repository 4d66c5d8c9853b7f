"""The bots' characters. Each seat has its own, which it keeps at every level."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from powergrid.bots.heuristic.style import NAMES
from powergrid.rules import Action, Build, Buy, Kind, Plant


class Trait(StrEnum):
    STOCKS_FUEL = "stocks fuel"
    BUILDS_EARLY = "builds early"
    LIKES_NUCLEAR = "likes nuclear"
    HANGS_BACK = "hangs back"
    BIDS_BOLDLY = "bids boldly"
    LIKES_CLEAN = "likes clean"


class Character(NamedTuple):
    name: str
    trait: Trait
    #: By the start of a name in `style.NAMES`, what is added to that number.
    shifts: Mapping[str, float]
    #: The most that it adds to a raise for no reason.
    flourish: int = 2
    #: What it likes for its own sake, in Elektro: a token, a city, and a plant of these kinds.
    token: float = 0
    city: float = 0
    plant: float = 0
    kinds: tuple[Kind, ...] = ()

    def shifted(self, vector: Sequence[float]) -> list[float]:
        return [
            number + sum(by for start, by in self.shifts.items() if name.startswith(start))
            for name, number in zip(NAMES, vector, strict=True)
        ]

    def liking(self, move: Action) -> float:
        if isinstance(move, Buy):
            return self.token * sum(move.fuel)
        return self.city * len(move.cities) if isinstance(move, Build) else 0

    def liking_for(self, plant: Plant) -> float:
        return self.plant if plant.kind in self.kinds else 0


_FUELS = "coal", "oil", "garbage", "uranium"

#: By seat. They are named after units.
CAST = (
    Character("Joule", Trait.STOCKS_FUEL, {"fuel.hoarding.": 0.9}, token=0.6),
    Character("Volt", Trait.BIDS_BOLDLY, {"plant.base.": 1.5}, flourish=6),
    Character("Ampere", Trait.BUILDS_EARLY, {"city.dark.": 5, "city.overtaking.": -4}, city=2),
    Character("Ohm", Trait.HANGS_BACK, {"city.overtaking.": 14, "city.dark.": -5}, city=-2),
    Character("Watt", Trait.LIKES_NUCLEAR, {"uranium": -3}, plant=4, kinds=(Kind.URANIUM,)),
    Character(
        "Hertz",
        Trait.LIKES_CLEAN,
        {"plant.base.": 3} | dict.fromkeys(_FUELS, 1.5),
        plant=4,
        kinds=(Kind.ECO, Kind.FUSION),
    ),
)
