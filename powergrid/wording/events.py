"""What happened, as lines of the log."""

from collections.abc import Sequence

from powergrid.rules import STEP_3_CARD, Kind, Rules
from powergrid.rules import events as e
from powergrid.rules.special.trust import Trust
from powergrid.wording.language import _, ngettext, translated
from powergrid.wording.phrases import Phrase, Span, joined, phrase, strong
from powergrid.wording.terms import fuel_list, listed, market_name, phase_name


def describe(event: e.Event, who: Sequence[Span], rules: Rules | None = None) -> Phrase:
    """One line; `who` names the seats, and `rules` may rename a fuel."""
    match event:
        case e.PhaseBegan(number, phase):
            return phrase(_("Round {n} · {phase}"), n=str(number), phase=phase_name(phase))
        case e.OrderSet(order):
            names: list[Phrase] = [(who[seat],) for seat in order]
            if rules and rules.find(Trust):
                names.insert(1, (strong(_("The Trust")),))
            return phrase(_("Order: {names}"), names=joined(", ", names))
        case e.Offered(seat, plant, bid):
            text = _("{name} offers plant {plant} at {bid}")
            if rules and rules.cards[plant].kind is Kind.MINE:
                text = _("{name} offers mine {plant} at {bid}")
            return phrase(text, name=who[seat], plant=plant, bid=bid)
        case e.Raised(seat, bid):
            return phrase(_("{name} bids {bid}"), name=who[seat], bid=bid)
        case e.DroppedOut(seat):
            return phrase(_("{name} drops out"), name=who[seat])
        case e.Declined(seat):
            return phrase(_("{name} buys no plant"), name=who[seat])
        case e.Sold(seat, plant, price):
            text = _("{name} wins plant {plant} for {price}")
            if rules and rules.cards[plant].kind is Kind.MINE:
                text = _("{name} wins mine {plant} for {price}")
            return phrase(text, name=who[seat], plant=plant, price=price)
        case e.Scrapped(seat, plant, returned):
            text = _("{name} scraps plant {plant}")
            if any(returned):
                text = _("{name} scraps plant {plant} and returns {fuel}")
            return phrase(text, name=who[seat], plant=plant, fuel=fuel_list(returned, rules))
        case e.Drawn(card) if card == STEP_3_CARD:
            return (strong(_("The Step 3 card is drawn")),)
        case e.Drawn(card):
            return phrase(_("Plant {plant} is drawn"), plant=card)
        case e.PlantLeft(plant, why):
            return phrase(translated(why.value.template), plant=plant)
        case e.Discounted(plant):
            return phrase(_("Plant {plant} is discounted: bids start at 1"), plant=plant)
        case e.FuelBought(seat, fuel, price, market):
            text = _("{name} buys {fuel} for {price}") if any(fuel) else _("{name} buys no fuel")
            if market and any(fuel):
                text = _("{name} buys {fuel} for {price} ({market})")
            bought, where = fuel_list(fuel, rules), market_name(market)
            return phrase(text, name=who[seat], fuel=bought, price=price, market=where)
        case e.Built(seat, cities, price, str(second)):
            text = _("{name} builds in {cities} for {price}, with a second network from {city}")
            return phrase(text, name=who[seat], cities=listed(cities), price=price, city=second)
        case e.Built(seat, cities, price):
            text = _("{name} builds in {cities} for {price}")
            if not cities:
                return phrase(_("{name} builds nothing"), name=who[seat])
            return phrase(text, name=who[seat], cities=listed(cities), price=price)
        case e.Powered(seat, _plants, _fuel, cities, income):
            text = ngettext(
                "{name} powers {n} city and earns {income}",
                "{name} powers {n} cities and earns {income}",
                cities,
            )
            return phrase(text, name=who[seat], n=cities, income=income)
        case e.Refilled(fuel, market):
            text = _("Refill: {fuel}") if any(fuel) else _("No fuel is left for the refill")
            if market:
                text = _("Refill ({market}): {fuel}")
            added = fuel_list(fuel, rules) or _("nothing")
            return phrase(text, market=market_name(market), fuel=added)
        case e.UraniumStopped(plant):
            return phrase(_("Plant {plant} is sold: no more uranium is refilled"), plant=plant)
        case e.BlackoutStruck(houses, fine):
            text = _("Blackout after {n} new houses: each city owned costs {fine}")
            return (strong(text.format(n=houses, fine=fine)),)
        case e.LastPayout(seat, income):
            return phrase(_("{name} is paid {income} once more"), name=who[seat], income=income)
        case e.OreSold(seat, amount, income):
            return phrase(
                _("{name} exports {n} and earns {income}"), name=who[seat], n=amount, income=income
            )
        case e.TrustPlaced(seat, city):
            return phrase(_("{name} puts a Trust house in {city}"), name=who[seat], city=city)
        case e.TrustTookPlant(plant, None):
            return phrase(_("The Trust takes plant {plant}"), plant=plant)
        case e.TrustTookPlant(plant, scrapped):
            return phrase(
                _("The Trust takes plant {plant} and scraps {old}"), plant=plant, old=scrapped or 0
            )
        case e.TrustTookFuel(fuel):
            text = _("The Trust takes {fuel}") if any(fuel) else _("The Trust takes no fuel")
            return phrase(text, fuel=fuel_list(fuel, rules))
        case e.TrustBuilt(cities):
            return phrase(_("The Trust follows into {cities}"), cities=listed(cities))
        case e.TrustReturnedFuel(fuel):
            return phrase(_("The Trust returns {fuel}"), fuel=fuel_list(fuel, rules))
        case e.StepBegan(step):
            return (strong(_("Step {n} begins").format(n=step)),)
        case e.GameEnded(result):
            text = ngettext("{names} wins the game", "{names} share the win", len(result.winners))
            return phrase(text, names=joined(", ", [(who[s],) for s in result.winners]))
    raise TypeError(event)


def describe_auction(events: Sequence[e.Event], who: Sequence[Span], rules: Rules) -> Phrase:
    """In one line, from its offer on: how it ended, or how it stands."""
    offer, *_others = events
    assert isinstance(offer, e.Offered)
    last = [event for event in events if isinstance(event, e.Offered | e.Raised | e.Sold)][-1]
    if not isinstance(last, e.Raised):
        return describe(last, who, rules)
    text = _("{name} bids {bid} for plant {plant}")
    if rules.cards[offer.plant].kind is Kind.MINE:
        text = _("{name} bids {bid} for mine {plant}")
    return phrase(text, name=who[last.seat], bid=last.bid, plant=offer.plant)
