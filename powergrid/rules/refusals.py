"""Why something is not allowed, as data. The `wording` package puts it into words."""

from msgspec import Struct

from powergrid.rules.fuel import Fuel, Fuels
from powergrid.rules.plants import Kind


class Refusal(Struct, frozen=True):
    """Why a move may not be made."""


class GameIsOver(Refusal, frozen=True):
    """Nothing can be done after the last building phase."""


class NotYourTurn(Refusal, frozen=True):
    acting: int


class WrongAction(Refusal, frozen=True):
    """The rules ask for another kind of decision."""

    asked: str


class MustBuyPlant(Refusal, frozen=True):
    """Everyone buys a plant in the first round."""


class NotForSale(Refusal, frozen=True):
    plant: int


class BidTooLow(Refusal, frozen=True):
    minimum: int


class CannotAfford(Refusal, frozen=True):
    short: int


class NotYourPlant(Refusal, frozen=True):
    plant: int


class JustBought(Refusal, frozen=True):
    """The new plant cannot be the one scrapped."""

    plant: int


class WrongReturn(Refusal, frozen=True):
    """What goes back is the fuel that no longer fits, or more of what the plant could hold."""

    options: tuple[Fuels, ...]


class NegativeFuel(Refusal, frozen=True):
    fuel: Fuel


class SoldOut(Refusal, frozen=True):
    fuel: Fuel
    left: int


class NoRoom(Refusal, frozen=True):
    fuel: Fuel


class UnknownCity(Refusal, frozen=True):
    city: str


class OutOfPlay(Refusal, frozen=True):
    city: str


class AlreadyThere(Refusal, frozen=True):
    city: str


class CityFull(Refusal, frozen=True):
    city: str
    step: int


class FirstCityTaken(Refusal, frozen=True):
    """A first city must be empty while there is an empty one."""

    city: str


class TooManyCities(Refusal, frozen=True):
    most: int


class RunTwice(Refusal, frozen=True):
    plant: int


class WrongFuel(Refusal, frozen=True):
    """Plants burn exactly their fuel, no more and no less."""


class FuelNotHeld(Refusal, frozen=True):
    fuel: Fuel
    held: int


class Malformed(Refusal, frozen=True):
    """A move holds something other than whole numbers and names."""


class NoPermit(Refusal, frozen=True):
    """The seat has no city that permits it this kind of plant."""

    kind: Kind


class IsAMine(Refusal, frozen=True):
    plant: int


class UnknownMarket(Refusal, frozen=True):
    market: str


class OneTokenATurn(Refusal, frozen=True):
    """Fuel is bought one token at a time."""


class AbovePriceCap(Refusal, frozen=True):
    fuel: Fuel
    left: int


class CityClosed(Refusal, frozen=True):
    city: str
    step: int


class NotAStart(Refusal, frozen=True):
    """No network may begin here."""

    city: str


class NoSecondNetwork(Refusal, frozen=True):
    """The seat has no second network to begin, or no first one yet."""


class OnlyStarts(Refusal, frozen=True):
    """In this round networks may be begun, but not extended."""


class IslandCityTaken(Refusal, frozen=True):
    """A first city on a further island must be empty while there is an empty one."""

    city: str


class NotBesideTrust(Refusal, frozen=True):
    city: str


class MustPowerMost(Refusal, frozen=True):
    cities: int


class RegionRefusal(Struct, frozen=True):
    """Why no game can be played in some regions."""


class UnknownRegion(RegionRefusal, frozen=True):
    region: str


class WrongRegionCount(RegionRefusal, frozen=True):
    needed: int


class RegionsApart(RegionRefusal, frozen=True):
    """The regions' cities are not all linked without leaving them."""


class TooFewCities(RegionRefusal, frozen=True):
    """`cities` is None when no choice of regions has enough."""

    cities: int | None
    needed: int


class NoStart(RegionRefusal, frozen=True):
    """No network could begin in these regions."""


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
