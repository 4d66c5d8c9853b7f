"""Why something is not allowed, in words."""

from typing import assert_never

from powergrid.rules import Rules
from powergrid.rules import refusals as no
from powergrid.rules.declaration import kind_words
from powergrid.wording.language import _, ngettext, say
from powergrid.wording.terms import fuel_list, fuel_word


def explain(refusal: no.Refusal, rules: Rules | None = None) -> str:
    match refusal:
        case no.GameIsOver():
            return _("The game is over.")
        case no.NotYourTurn(acting):
            return _("It is the turn of seat {seat}.").format(seat=acting)
        case no.WrongAction(asked):
            return _("The move due now is “{asked}”.").format(asked=asked)
        case no.MustBuyPlant():
            return _("Everyone must buy a plant in the first round.")
        case no.NotForSale(plant):
            return _("Plant {plant} is not for sale.").format(plant=plant)
        case no.BidTooLow(minimum):
            return _("Bid at least {n} Elektro.").format(n=minimum)
        case no.CannotAfford(short):
            return _("You need {n} more Elektro.").format(n=short)
        case no.NotYourPlant(plant):
            return _("You do not own plant {plant}.").format(plant=plant)
        case no.JustBought(plant):
            return _("Plant {plant} was just bought: scrap an older one.").format(plant=plant)
        case no.WrongReturn(options):
            choices = " / ".join(fuel_list(option, rules) or _("nothing") for option in options)
            return _(
                "Return the fuel that no longer fits ({fuel}), "
                "and no more than the plant could hold."
            ).format(fuel=choices)
        case no.NegativeFuel(fuel):
            return _("The amount of {fuel} cannot be negative.").format(fuel=fuel_word(fuel, rules))
        case no.SoldOut(fuel, 0):
            return _("There is no {fuel} left to buy.").format(fuel=fuel_word(fuel, rules))
        case no.SoldOut(fuel, left):
            return _("The market has only {n} {fuel}.").format(n=left, fuel=fuel_word(fuel, rules))
        case no.NoRoom(fuel):
            return _("Your plants have no room for more {fuel}.").format(
                fuel=fuel_word(fuel, rules)
            )
        case no.UnknownCity(city):
            return _("There is no city called “{city}”.").format(city=city)
        case no.OutOfPlay(city):
            return _("{city} is in a region that is not in play.").format(city=city)
        case no.AlreadyThere(city):
            return _("You already have a house in {city}.").format(city=city)
        case no.CityFull(city, step):
            return _("{city} is full in Step {step}.").format(city=city, step=step)
        case no.FirstCityTaken(city):
            return _("A first city must be empty, and {city} is not.").format(city=city)
        case no.TooManyCities(most):
            return ngettext(
                "A network ends at {n} city.", "A network ends at {n} cities.", most
            ).format(n=most)
        case no.RunTwice(plant):
            return _("Plant {plant} can run only once a round.").format(plant=plant)
        case no.WrongFuel():
            return _("That is not exactly the fuel that these plants burn.")
        case no.FuelNotHeld(fuel, held):
            return _("You hold only {n} {fuel}.").format(n=held, fuel=fuel_word(fuel, rules))
        case no.Malformed():
            return _("A move holds only whole numbers and names.")
        case no.NoPermit(kind):
            return _("Permit needed: none of your cities allows you {kinds}.").format(
                kinds=say(kind_words([kind]))
            )
        case no.IsAMine(plant):
            return _("Card {plant} is a mine, and is never scrapped.").format(plant=plant)
        case no.UnknownMarket(market):
            return _("There is no market called “{market}”.").format(market=market)
        case no.OneTokenATurn():
            return _("Fuel is bought one token at a time.")
        case no.AbovePriceCap(fuel, 0):
            return _("Price cap: all {fuel} is too dear for this Step.").format(
                fuel=fuel_word(fuel, rules)
            )
        case no.AbovePriceCap(fuel, left):
            return _("Price cap: only {n} {fuel} can be bought in this Step.").format(
                n=left, fuel=fuel_word(fuel, rules)
            )
        case no.CityClosed(city, step):
            return _("{city} is closed in Step {step}.").format(city=city, step=step)
        case no.NotAStart(city):
            return _("{city} is not a starting city.").format(city=city)
        case no.NoSecondNetwork():
            return _("A second network can be begun only once, and after the first.")
        case no.OnlyStarts():
            return _("In round 1 only the starts of your two networks can be built.")
        case no.IslandCityTaken(city):
            return _("Your first city on another island must be empty, and {city} is not.").format(
                city=city
            )
        case no.NotBesideTrust(city):
            return _("{city} has no link to a city of the Trust.").format(city=city)
        case no.MustPowerMost(cities):
            return _("Full output: you must power all that you can, which is {n}.").format(n=cities)
        case _:
            assert_never(refusal)


def explain_regions(refusal: no.RegionRefusal) -> str:
    match refusal:
        case no.UnknownRegion(region):
            return _("The map has no region called “{region}”.").format(region=region)
        case no.WrongRegionCount(needed):
            return ngettext(
                "This game is played in {n} region.", "This game is played in {n} regions.", needed
            ).format(n=needed)
        case no.RegionsApart():
            return _("The regions must form one linked block.")
        case no.NoStart():
            return _("These regions have no starting city.")
        case no.TooFewCities(None, needed):
            return _("No choice of regions has enough cities: the game ends at {n}.").format(
                n=needed
            )
        case no.TooFewCities(cities, needed):
            return _("These regions have too few cities: {cities} of {n}.").format(
                cities=cities, n=needed
            )
        case _:
            assert_never(refusal)
