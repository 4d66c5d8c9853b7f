"""What a new Step changes."""

from powergrid.rules import Table
from powergrid.rules.declaration import kind_words
from powergrid.rules.markets import refill_due
from powergrid.rules.special.price_cap import PriceCap
from powergrid.rules.special.restock import Restock
from powergrid.rules.special.surcharge import Surcharge
from powergrid.rules.special.withheld import Withheld
from powergrid.wording.cities import ordinary_site
from powergrid.wording.language import _, say
from powergrid.wording.phrases import Phrase, phrase
from powergrid.wording.terms import city_count, fuel_list, listed, market_name

_MOST_NAMED = 6


def step_changes(table: Table, step: int) -> list[Phrase]:
    """What is different from this Step on."""
    return [*_cities(table, step), *_plants(table, step), *_fuel(table, step)]


def _cities(table: Table, step: int) -> list[Phrase]:
    area = table.area
    site, lines = ordinary_site(area.board, area.land), []
    slots = site.open_slots(step)
    if len(slots) > len(site.open_slots(step - 1)):
        alike = all(other.open_slots(step) == slots for other in area.sites)
        text = _("Most cities gain a place, and its house costs {n}.")
        if alike and len(slots) == 2:
            text = _("A city holds two players; the second house costs {n}.")
        elif alike and len(slots) == 3:
            text = _("A city holds three players; the third house costs {n}.")
        lines.append(phrase(text, n=slots[-1]))
    rooms = zip(area.names, area.room[step - 2], area.room[step - 1], strict=True)
    if opened := [name for name, before, now in rooms if now and not before]:
        names = listed(opened) if len(opened) <= _MOST_NAMED else city_count(len(opened))
        lines.append(phrase(_("Now open: {cities}."), cities=names))
    return lines


def _plants(table: Table, step: int) -> list[Phrase]:
    rules = table.rules
    if step == 3:
        lines = [phrase(_("Every plant on show is for sale; the lowest leaves each round."))]
        if rules.find(Restock):
            lines.append(phrase(_("A plant that is sold is now replaced at once.")))
        return lines
    lines = [
        phrase(_("The lowest plant leaves the market, once."))
        if rules.step2_by_count
        else phrase(_("The two lowest plants leave the market, once."))
    ]
    if withheld := rules.find(Withheld):
        lines.append(phrase(_("Now {kinds} are sold too."), kinds=say(kind_words(withheld.kinds))))
    if rules.deck.held_back and not table.step3_drawn:
        lines.append(phrase(_("New in the game: {plants}."), plants=listed(rules.deck.held_back)))
    if rules.going_under[0] != rules.going_under[1]:
        text = _("Plants that go under the pile each round: {n}.")
        lines.append(phrase(text, n=rules.going_under[1]))
    return lines


def _fuel(table: Table, step: int) -> list[Phrase]:
    rules, lines = table.rules, []
    for number, market in enumerate(rules.markets):
        due = refill_due(table, step, number)
        fuel = fuel_list(due, rules) or _("nothing")
        text = _("Refill ({market}): {fuel}") if market.name else _("The refill is now {fuel}.")
        lines.append(phrase(text, market=market_name(market.name), fuel=fuel))
    for rule, text in (
        (rules.find(PriceCap), _("Fuel priced up to {n} can be bought.")),
        (rules.find(Surcharge), _("Every token costs {n} more than its space.")),
    ):
        if rule and rule.by_step[step - 1] != rule.by_step[step - 2]:
            lines.append(phrase(text, n=rule.by_step[step - 1]))
    return lines
