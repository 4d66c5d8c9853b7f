"""What happened, as data, for the log and the animations."""

from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct

from powergrid.rules.fuel import Fuels
from powergrid.rules.result import Result
from powergrid.rules.table import Phase


class Exit(Enum):
    """Why a plant left the market. Only `UNDER_PILE` and `WITHHELD` come back."""

    NO_SALE = auto()
    OBSOLETE = auto()
    STEP_2 = auto()
    STEP_3 = auto()
    UNDER_PILE = auto()
    LOWEST = auto()
    BELOW_DISCOUNT = auto()
    DISCOUNT_UNSOLD = auto()
    FIRST_PASS = auto()
    WITHHELD = auto()
    WITHHELD_FOR_GOOD = auto()
    SURPLUS = auto()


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
    #: Its name, where there are several.
    market: str = ""


class Built(Struct, frozen=True):
    seat: int
    cities: tuple[str, ...]
    price: int
    new_network: str | None = None


class Powered(Struct, frozen=True):
    seat: int
    plants: tuple[int, ...]
    fuel: Fuels
    cities: int
    income: int


class Refilled(Struct, frozen=True):
    fuel: Fuels
    market: str = ""


class UraniumStopped(Struct, frozen=True):
    plant: int


class BlackoutStruck(Struct, frozen=True):
    """So many houses were built that each city owned costs a fine."""

    houses: int
    fine: int


class LastPayout(Struct, frozen=True):
    seat: int
    income: int


class OreSold(Struct, frozen=True):
    seat: int
    amount: int
    income: int


class TrustPlaced(Struct, frozen=True):
    seat: int
    city: str


class TrustTookPlant(Struct, frozen=True):
    plant: int
    scrapped: int | None


class TrustTookFuel(Struct, frozen=True):
    fuel: Fuels


class TrustBuilt(Struct, frozen=True):
    cities: tuple[str, ...]


class TrustReturnedFuel(Struct, frozen=True):
    fuel: Fuels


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
    | BlackoutStruck
    | LastPayout
    | OreSold
    | TrustPlaced
    | TrustTookPlant
    | TrustTookFuel
    | TrustBuilt
    | TrustReturnedFuel
    | StepBegan
    | GameEnded
)
