"""What happened, as data, for the log and the animations."""

from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct

from powergrid.rules.fuel import Fuels
from powergrid.rules.scoring import Result
from powergrid.rules.table import Phase


class Exit(Enum):
    """Why a plant left the market. Only `UNDER_PILE` comes back."""

    NO_SALE = auto()
    OBSOLETE = auto()
    STEP_2 = auto()
    STEP_3 = auto()
    UNDER_PILE = auto()
    LOWEST = auto()
    BELOW_DISCOUNT = auto()
    DISCOUNT_UNSOLD = auto()


class PhaseBegan(Struct, frozen=True):
    round: int
    phase: Phase


class OrderSet(Struct, frozen=True):
    order: tuple[int, ...]


class Offered(Struct, frozen=True):
    seat: int
    plant: int
    bid: int


class Raised(Struct, frozen=True):
    seat: int
    bid: int


class DroppedOut(Struct, frozen=True):
    seat: int


class Declined(Struct, frozen=True):
    """The seat buys no plant this round."""

    seat: int


class Sold(Struct, frozen=True):
    seat: int
    plant: int
    price: int


class Scrapped(Struct, frozen=True):
    seat: int
    plant: int
    returned: Fuels


class Drawn(Struct, frozen=True):
    """A hidden card was turned up: a plant or `STEP_3_CARD`."""

    card: int


class PlantLeft(Struct, frozen=True):
    plant: int
    why: Exit


class Discounted(Struct, frozen=True):
    plant: int


class FuelBought(Struct, frozen=True):
    seat: int
    fuel: Fuels
    price: int


class Built(Struct, frozen=True):
    seat: int
    cities: tuple[str, ...]
    price: int


class Powered(Struct, frozen=True):
    seat: int
    plants: tuple[int, ...]
    fuel: Fuels
    cities: int
    income: int


class Refilled(Struct, frozen=True):
    fuel: Fuels


class UraniumStopped(Struct, frozen=True):
    plant: int


class StepBegan(Struct, frozen=True):
    step: int


class GameEnded(Struct, frozen=True):
    result: Result


Event: TypeAlias = (
    PhaseBegan
    | OrderSet
    | Offered
    | Raised
    | DroppedOut
    | Declined
    | Sold
    | Scrapped
    | Drawn
    | PlantLeft
    | Discounted
    | FuelBought
    | Built
    | Powered
    | Refilled
    | UraniumStopped
    | StepBegan
    | GameEnded
)
