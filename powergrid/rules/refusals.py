"""Why something is not allowed, as data. The `wording` package puts it into words."""

from typing import TypeAlias

from msgspec import Struct

from powergrid.rules.fuel import Fuel, Fuels
from powergrid.rules.plants import Kind


class GameIsOver(Struct, frozen=True):
    """Nothing can be done after the last building phase."""


class NotYourTurn(Struct, frozen=True):
    acting: int


class WrongAction(Struct, frozen=True):
    """The rules ask for another kind of decision."""

    asked: str


class MustBuyPlant(Struct, frozen=True):
    """Everyone buys a plant in the first round."""


class NotForSale(Struct, frozen=True):
    plant: int


class BidTooLow(Struct, frozen=True):
    minimum: int


class CannotAfford(Struct, frozen=True):
    short: int


class NotYourPlant(Struct, frozen=True):
    plant: int


class JustBought(Struct, frozen=True):
    """The new plant cannot be the one scrapped."""

    plant: int


class WrongReturn(Struct, frozen=True):
    """What goes back is the fuel that no longer fits, or more of what the plant could hold."""

    options: tuple[Fuels, ...]


class NegativeFuel(Struct, frozen=True):
    fuel: Fuel


class SoldOut(Struct, frozen=True):
    fuel: Fuel
    left: int


class NoRoom(Struct, frozen=True):
    fuel: Fuel


class UnknownCity(Struct, frozen=True):
    city: str


class OutOfPlay(Struct, frozen=True):
    city: str


class AlreadyThere(Struct, frozen=True):
    city: str


class CityFull(Struct, frozen=True):
    city: str
    step: int


class FirstCityTaken(Struct, frozen=True):
    """A first city must be empty while there is an empty one."""

    city: str


class TooManyCities(Struct, frozen=True):
    most: int


class RunTwice(Struct, frozen=True):
    plant: int


class WrongFuel(Struct, frozen=True):
    """Plants burn exactly their fuel, no more and no less."""


class FuelNotHeld(Struct, frozen=True):
    fuel: Fuel
    held: int


class Malformed(Struct, frozen=True):
    """A move holds something other than whole numbers and names."""


class NoPermit(Struct, frozen=True):
    """The seat has no city that permits it this kind of plant."""

    kind: Kind


class IsAMine(Struct, frozen=True):
    plant: int


class UnknownMarket(Struct, frozen=True):
    market: str


class OneTokenATurn(Struct, frozen=True):
    """Fuel is bought one token at a time."""


class AbovePriceCap(Struct, frozen=True):
    fuel: Fuel
    left: int


class CityClosed(Struct, frozen=True):
    city: str
    step: int


class NotAStart(Struct, frozen=True):
    """No network may begin here."""

    city: str


class NoSecondNetwork(Struct, frozen=True):
    """The seat has no second network to begin, or no first one yet."""


class OnlyStarts(Struct, frozen=True):
    """In this round networks may be begun, but not extended."""


class IslandCityTaken(Struct, frozen=True):
    """A first city on a further island must be empty while there is an empty one."""

    city: str


class NotBesideTrust(Struct, frozen=True):
    city: str


class MustPowerMost(Struct, frozen=True):
    cities: int


class UnknownRegion(Struct, frozen=True):
    region: str


class WrongRegionCount(Struct, frozen=True):
    needed: int


class RegionsApart(Struct, frozen=True):
    """The regions' cities are not all linked without leaving them."""


class TooFewCities(Struct, frozen=True):
    """`cities` is None when no choice of regions has enough."""

    cities: int | None
    needed: int


class NoStart(Struct, frozen=True):
    """No network could begin in these regions."""


Refusal: TypeAlias = (
    GameIsOver
    | NotYourTurn
    | WrongAction
    | MustBuyPlant
    | NotForSale
    | BidTooLow
    | CannotAfford
    | NotYourPlant
    | JustBought
    | WrongReturn
    | NegativeFuel
    | SoldOut
    | NoRoom
    | UnknownCity
    | OutOfPlay
    | AlreadyThere
    | CityFull
    | FirstCityTaken
    | TooManyCities
    | RunTwice
    | WrongFuel
    | FuelNotHeld
    | Malformed
    | NoPermit
    | IsAMine
    | UnknownMarket
    | OneTokenATurn
    | AbovePriceCap
    | CityClosed
    | NotAStart
    | NoSecondNetwork
    | OnlyStarts
    | IslandCityTaken
    | NotBesideTrust
    | MustPowerMost
)
RegionRefusal: TypeAlias = UnknownRegion | WrongRegionCount | RegionsApart | TooFewCities | NoStart


class IllegalAction(ValueError):
    """An action was refused, and the game is as it was."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class IllegalSetup(ValueError):
    """No game can be played in these regions."""

    def __init__(self, refusal: RegionRefusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
