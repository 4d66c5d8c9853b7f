"""The power plant cards."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import force_setattr


class Kind(StrEnum):
    """What a plant runs on. A hybrid burns any mix of coal and oil."""

    COAL = "coal"
    OIL = "oil"
    GARBAGE = "garbage"
    URANIUM = "uranium"
    HYBRID = "hybrid"
    ECO = "eco"
    FUSION = "fusion"
    #: Auctioned like a plant, but it earns on a market of its own.
    MINE = "mine"


class Plant(Struct, frozen=True):
    """A card: one run burns `burns` tokens and powers `powers` cities."""

    number: int
    kind: Kind
    burns: int
    powers: int
    #: The tokens that it holds: twice what it burns, unless given.
    stores: int = 0
    #: What a mine sells in a round.
    yields: int = 0

    def __post_init__(self) -> None:
        if not self.stores:
            force_setattr(self, "stores", 2 * self.burns)


#: Stands for the Step 3 card in a pile of plant numbers.
STEP_3_CARD = 99
#: Plants up to this number have their own card back, in editions that show it.
HIGHEST_LOW_PLANT = 15

#: Every printed card by its number, which is how a plant is named everywhere else.
PLANTS = {
    plant.number: plant
    for plant in (
        Plant(3, Kind.OIL, 2, 1),
        Plant(4, Kind.COAL, 2, 1),
        Plant(5, Kind.HYBRID, 2, 1),
        Plant(6, Kind.GARBAGE, 1, 1),
        Plant(7, Kind.OIL, 3, 2),
        Plant(8, Kind.COAL, 3, 2),
        Plant(9, Kind.OIL, 1, 1),
        Plant(10, Kind.COAL, 2, 2),
        Plant(11, Kind.URANIUM, 1, 2),
        Plant(12, Kind.HYBRID, 2, 2),
        Plant(13, Kind.ECO, 0, 1),
        Plant(14, Kind.GARBAGE, 2, 2),
        Plant(15, Kind.COAL, 2, 3),
        Plant(16, Kind.OIL, 2, 3),
        Plant(17, Kind.URANIUM, 1, 2),
        Plant(18, Kind.ECO, 0, 2),
        Plant(19, Kind.GARBAGE, 2, 3),
        Plant(20, Kind.COAL, 3, 5),
        Plant(21, Kind.HYBRID, 2, 4),
        Plant(22, Kind.ECO, 0, 2),
        Plant(23, Kind.URANIUM, 1, 3),
        Plant(24, Kind.GARBAGE, 2, 4),
        Plant(25, Kind.COAL, 2, 5),
        Plant(26, Kind.OIL, 2, 5),
        Plant(27, Kind.ECO, 0, 3),
        Plant(28, Kind.URANIUM, 1, 4),
        Plant(29, Kind.HYBRID, 1, 4),
        Plant(30, Kind.GARBAGE, 3, 6),
        Plant(31, Kind.COAL, 3, 6),
        Plant(32, Kind.OIL, 3, 6),
        Plant(33, Kind.ECO, 0, 4),
        Plant(34, Kind.URANIUM, 1, 5),
        Plant(35, Kind.OIL, 1, 5),
        Plant(36, Kind.COAL, 3, 7),
        Plant(37, Kind.ECO, 0, 4),
        Plant(38, Kind.GARBAGE, 3, 7),
        Plant(39, Kind.URANIUM, 1, 6),
        Plant(40, Kind.OIL, 2, 6),
        Plant(42, Kind.COAL, 2, 6),
        Plant(44, Kind.ECO, 0, 5),
        Plant(46, Kind.HYBRID, 3, 7),
        Plant(50, Kind.FUSION, 0, 6),
    )
}
