"""A review's moves and verdicts in words."""

from typing import assert_never

from powergrid.bots.reasons.differences import Measure
from powergrid.rules import Action, Ask, Bid, Build, Buy, Offer, Pass, Place, Power, Scrap, Table
from powergrid.rules.income import income
from powergrid.rules.markets import fuel_worth
from powergrid.rules.phases.buying import market_number
from powergrid.rules.sites import building_price
from powergrid.wording.language import _, ngettext
from powergrid.wording.phrases import Phrase, phrase
from powergrid.wording.terms import city_count, fuel_list, listed, market_name, phase_name

#: A longer list of cities is given as their number.
_MOST_NAMED = 6


def move_words(table: Table, action: Action) -> Phrase:
    """A legal move of the seat to act, put so that it suits one that was not made too."""
    plant = table.auction.plant if table.auction else 0
    match action:
        case Offer(offered, bid):
            text = _("Offer plant {plant} at {bid}")
            if len(table.waiting) == 1:
                text = _("Buy plant {plant} for {bid}")
            return phrase(text, plant=offered, bid=bid)
        case Bid(bid):
            return phrase(_("Bid {bid} for plant {plant}"), plant=plant, bid=bid)
        case Pass() if table.ask is Ask.BID and table.auction:
            return phrase(_("Let plant {plant} go at {bid}"), plant=plant, bid=table.auction.bid)
        case Pass():
            return phrase(_("Buy no plant"))
        case Scrap(scrapped, returned):
            text = _("Scrap plant {plant}")
            if any(returned):
                text = _("Scrap plant {plant} and return {fuel}")
            return phrase(text, plant=scrapped, fuel=fuel_list(returned, table.rules))
        case Buy():
            return _buying(table, action)
        case Build():
            return _building(table, action)
        case Place(city):
            return phrase(_("Put a Trust house in {city}"), city=city)
        case Power():
            return _firing(table, action)
        case _:
            assert_never(action)


def _buying(table: Table, buy: Buy) -> Phrase:
    if not any(buy.fuel):
        return phrase(_("Buy no fuel"))
    market = market_number(table, buy.market) or 0
    fuel, price = fuel_list(buy.fuel, table.rules), fuel_worth(table, table.seat, buy.fuel, market)
    name = market_name(table.rules.markets[market].name)
    text = _("Buy {fuel} for {price} ({market})") if name else _("Buy {fuel} for {price}")
    return phrase(text, fuel=fuel, price=price, market=name)


def _building(table: Table, build: Build) -> Phrase:
    cities = build.cities
    if not cities:
        return phrase(_("Build nothing"))
    text = _("Build in {cities} for {price}")
    if build.new_network:
        text = _("Build in {cities} for {price}, with a second network")
    if table.most_cities < table.rules.end_cities <= len(table.cities[table.seat] + cities):
        text = _("Build in {cities} for {price}, which ends the game")
    named = listed(cities) if len(cities) <= _MOST_NAMED else city_count(len(cities))
    return phrase(
        text, cities=named, price=building_price(table, table.seat, cities, build.new_network)
    )


def _firing(table: Table, firing: Power) -> Phrase:
    if not firing.plants:
        return phrase(_("Run no plant"))
    text = _("Run {plants} to earn {income}")
    if any(firing.fuel):
        text = _("Run {plants} on {fuel} to earn {income}")
    numbers = listed(sorted(firing.plants))
    plants = ngettext("plant {numbers}", "plants {numbers}", len(firing.plants))
    powered = min(table.rules.cards.needs[firing.plants].powers, len(table.cities[table.seat]))
    return phrase(
        text,
        plants=plants.format(numbers=numbers),
        fuel=fuel_list(firing.fuel, table.rules),
        income=income(table, table.seat, powered),
    )


def moment(table: Table) -> str:
    return _("Round {n} · {phase}").format(n=table.round, phase=phase_name(table.phase))


def measure_name(measure: Measure) -> str:
    """One about a rival has a blank for the name."""
    return {
        Measure.MONEY: _("Money left"),
        Measure.CAPACITY: _("Capacity"),
        Measure.RUNNING_COST: _("Price of a round’s fuel"),
        Measure.EXPORTS: _("Exports a round"),
        Measure.FUELLED: _("Cities that the fuel is enough for"),
        Measure.TOKENS: _("Fuel in store"),
        Measure.WITHIN_REACH: _("Most cities to power this round"),
        Measure.FUEL_SPENT: _("Worth of the fuel used up"),
        Measure.CITIES: _("Cities"),
        Measure.POWERED: _("Cities powered"),
        Measure.INCOME: _("Income"),
        Measure.TURN: _("Turn to build next round, so far"),
        Measure.ROOM: _("Price of the next 3 cities"),
        Measure.RIVAL_FUELLED: _("{name}: fuel for cities"),
        Measure.RIVAL_BILL: _("{name}: price of fuel"),
        Measure.RIVAL_ROOM: _("{name}: next 3 cities"),
    }[measure]


def decimal(number: float, digits: int = 1, signed: bool = False) -> str:
    whole, fraction = f"{abs(number):.{digits}f}".split(".")
    sign = "" if not round(number, digits) else "−" if number < 0 else "+" * signed
    # Translators: a number such as 2.5, with your decimal sign.
    return sign + _("{whole}.{fraction}").format(whole=whole, fraction=fraction)


def percent(chance: float) -> str:
    return _("{n}%").format(n=round(100 * chance))
