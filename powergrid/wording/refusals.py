"""Why something is not allowed, in words."""

from msgspec.structs import asdict

from powergrid.rules import Rules
from powergrid.rules import refusals as no
from powergrid.rules.declaration import kind_words
from powergrid.wording.language import _, ngettext, say
from powergrid.wording.terms import fuel_list, fuel_word


def explain(refusal: no.Refusal | no.RegionRefusal, rules: Rules | None = None) -> str:
    """A blank takes the refusal's field of that name, and `{n}` its last field."""
    blanks = asdict(refusal)
    blanks["n"] = next(reversed(blanks.values()), None)
    if "fuel" in blanks:
        blanks["fuel"] = fuel_word(blanks["fuel"], rules)
    match refusal:
        case no.WrongReturn(options):
            blanks["fuel"] = " / ".join(fuel_list(each, rules) or _("nothing") for each in options)
        case no.NoPermit(kind):
            blanks["kinds"] = say(kind_words([kind]))
    return _sentence(refusal).format(**blanks)


def _sentence(refusal: no.Refusal | no.RegionRefusal) -> str:
    match refusal:
        case no.SoldOut(left=0):
            return _("There is no {fuel} left to buy.")
        case no.AbovePriceCap(left=0):
            return _("Price cap: all {fuel} is too dear for this Step.")
        case no.TooFewCities(cities=None):
            return _("No choice of regions has enough cities: the game ends at {n}.")
        case no.TooManyCities(most):
            return ngettext("A network ends at {n} city.", "A network ends at {n} cities.", most)
        case no.WrongRegionCount(needed):
            return ngettext(
                "This game is played in {n} region.", "This game is played in {n} regions.", needed
            )
    return {
        no.GameIsOver: _("The game is over."),
        no.NotYourTurn: _("It is the turn of seat {n}."),
        no.WrongAction: _("The move due now is “{asked}”."),
        no.MustBuyPlant: _("Everyone must buy a plant in the first round."),
        no.NotForSale: _("Plant {plant} is not for sale."),
        no.BidTooLow: _("Bid at least {n} Elektro."),
        no.CannotAfford: _("You need {n} more Elektro."),
        no.NotYourPlant: _("You do not own plant {plant}."),
        no.JustBought: _("Plant {plant} was just bought: scrap an older one."),
        no.WrongReturn: _(
            "Return the fuel that no longer fits ({fuel}), and no more than the plant could hold."
        ),
        no.NegativeFuel: _("The amount of {fuel} cannot be negative."),
        no.SoldOut: _("The market has only {n} {fuel}."),
        no.NoRoom: _("Your plants have no room for more {fuel}."),
        no.UnknownCity: _("There is no city called “{city}”."),
        no.OutOfPlay: _("{city} is in a region that is not in play."),
        no.AlreadyThere: _("You already have a house in {city}."),
        no.CityFull: _("{city} is full in Step {step}."),
        no.FirstCityTaken: _("A first city must be empty, and {city} is not."),
        no.RunTwice: _("Plant {plant} can run only once a round."),
        no.WrongFuel: _("That is not exactly the fuel that these plants burn."),
        no.FuelNotHeld: _("You hold only {n} {fuel}."),
        no.Malformed: _("A move holds only whole numbers and names."),
        no.NoPermit: _("Permit needed: none of your cities allows you {kinds}."),
        no.IsAMine: _("Card {plant} is a mine, and is never scrapped."),
        no.UnknownMarket: _("There is no market called “{market}”."),
        no.OneTokenATurn: _("Fuel is bought one token at a time."),
        no.AbovePriceCap: _("Price cap: only {n} {fuel} can be bought in this Step."),
        no.CityClosed: _("{city} is closed in Step {step}."),
        no.NotAStart: _("{city} is not a starting city."),
        no.NoSecondNetwork: _("A second network can be begun only once, and after the first."),
        no.OnlyStarts: _("In round 1 only the starts of your two networks can be built."),
        no.IslandCityTaken: _(
            "Your first city on another island must be empty, and {city} is not."
        ),
        no.NotBesideTrust: _("{city} has no link to a city of the Trust."),
        no.MustPowerMost: _("Full output: you must power all that you can, which is {n}."),
        no.UnknownRegion: _("The map has no region called “{region}”."),
        no.RegionsApart: _("The regions must form one linked block."),
        no.NoStart: _("These regions have no starting city."),
        no.TooFewCities: _("These regions have too few cities: {cities} of {n}."),
    }[type(refusal)]
