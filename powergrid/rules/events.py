"""What happened, as data, for the log and the animations."""

from enum import Enum

from msgspec import Struct

from powergrid.message import Message
from powergrid.rules.fuel import Fuels
from powergrid.rules.result import Result
from powergrid.rules.table import Phase


class Exit(Enum):
    """Why a plant left the market. Only `UNDER_PILE` and `WITHHELD` come back."""

    NO_SALE = Message("Plant {plant} leaves: nothing was sold")
    OBSOLETE = Message("Plant {plant} leaves: the leader has as many cities")
    STEP_2 = Message("Plant {plant} leaves: the lowest goes for Step 2")
    STEP_3 = Message("Plant {plant} leaves with the Step 3 card")
    UNDER_PILE = Message("Plant {plant}, the highest, goes under the pile")
    LOWEST = Message("Plant {plant} leaves: the lowest goes each round")
    BELOW_DISCOUNT = Message("Plant {plant} leaves, and ends the discount: it is lower")
    DISCOUNT_UNSOLD = Message("Plant {plant} leaves: unsold at a discount")
    FIRST_PASS = Message("Plant {plant} leaves: the first pass of the round")
    WITHHELD = Message("Plant {plant} goes under the pile: not sold in Step 1")
    WITHHELD_FOR_GOOD = Message("Plant {plant} leaves: not sold in Step 1")
    SURPLUS = Message("Plant {plant} leaves: the market is full")


class Event(Struct, frozen=True):
    """`wording.events` has a line for each kind."""


class PhaseBegan(Event, frozen=True):
    round: int
    phase: Phase


class OrderSet(Event, frozen=True):
    order: tuple[int, ...]


class Offered(Event, frozen=True):
    seat: int
    plant: int
    bid: int


class Raised(Event, frozen=True):
    seat: int
    bid: int


class DroppedOut(Event, frozen=True):
    seat: int


class Declined(Event, frozen=True):
    """The seat buys no plant this round."""

    seat: int


class Sold(Event, frozen=True):
    seat: int
    plant: int
    price: int


class Scrapped(Event, frozen=True):
    seat: int
    plant: int
    returned: Fuels


class Drawn(Event, frozen=True):
    """A hidden card was turned up: a plant or `STEP_3_CARD`."""

    card: int


class PlantLeft(Event, frozen=True):
    plant: int
    why: Exit


class Discounted(Event, frozen=True):
    plant: int


class FuelBought(Event, frozen=True):
    seat: int
    fuel: Fuels
    price: int
    #: Its name, where there are several.
    market: str = ""


class Built(Event, frozen=True):
    seat: int
    cities: tuple[str, ...]
    price: int
    new_network: str | None = None


class Powered(Event, frozen=True):
    seat: int
    plants: tuple[int, ...]
    fuel: Fuels
    cities: int
    income: int


class Refilled(Event, frozen=True):
    fuel: Fuels
    market: str = ""


class UraniumStopped(Event, frozen=True):
    plant: int


class BlackoutStruck(Event, frozen=True):
    """So many houses were built that each city owned costs a fine."""

    houses: int
    fine: int


class LastPayout(Event, frozen=True):
    seat: int
    income: int


class OreSold(Event, frozen=True):
    seat: int
    amount: int
    income: int


class TrustPlaced(Event, frozen=True):
    seat: int
    city: str


class TrustTookPlant(Event, frozen=True):
    plant: int
    scrapped: int | None


class TrustTookFuel(Event, frozen=True):
    fuel: Fuels


class TrustBuilt(Event, frozen=True):
    cities: tuple[str, ...]


class TrustReturnedFuel(Event, frozen=True):
    fuel: Fuels


class StepBegan(Event, frozen=True):
    step: int


class GameEnded(Event, frozen=True):
    result: Result
