"""Why a puzzle's solution works. The figures come from its position."""

from collections.abc import Sequence

from powergrid.learning.motifs import Motif
from powergrid.planning import cheapest_fuel
from powergrid.rules import FUELS, NO_FUEL, Table
from powergrid.rules.markets import fuel_worth
from powergrid.rules.phases.auction import scrappable
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, Span, joined, phrase, strong
from powergrid.wording.terms import fuel_word


def explain_motif(motif: Motif, table: Table, who: Sequence[Span]) -> Phrase:
    if motif.theme == "choice":
        text = _("In trial games that wins about {best} times in 100, and the next best {other}:")
        result = phrase(text, best=motif.chances[0], other=motif.chances[1])
        best, other = (_choice_in_figures(table, plant) for plant in (motif.plant, motif.other))
        return joined(" ", [best, result, other])
    text = {
        "tie": _(
            "{name} can power as many cities as you, so money decides. Build just enough, as "
            "cheaply as you can: one more city would cost you the tie."
        ),
        "corner": _(
            "{name} needs {fuel} to beat you. You buy first, and your plants can store enough of "
            "it to leave too little."
        ),
        "block": _(
            "The cheapest cities are not enough: {name} would then catch you, with "
            "the help of a house in {city}. Take that place first."
        ),
        "plant": _(
            "It takes plant {plant}. With any other choice you lack power or money, "
            "or leave a rival the fuel to beat you."
        ),
        "pass": _(
            "Your plants can already power the {n} cities that win. A new one would take the "
            "money that you need."
        ),
    }[motif.theme]
    fuel = fuel_word(FUELS[motif.fuel], table.rules)
    return phrase(
        text,
        name=who[motif.rival],
        fuel=fuel,
        city=strong(motif.city),
        plant=motif.plant,
        n=motif.cities,
    )


def other_choice(table: Table, plant: int) -> Phrase:
    text = _("Another choice wins far more often in trial games.")
    return joined(" ", [_choice_in_figures(table, plant), phrase(text)])


def _choice_in_figures(table: Table, plant: int) -> Phrase:
    """Plant 0 is a pass."""
    seat, cards = table.seat, table.rules.cards
    power, cities = table.capacity(seat), len(table.cities[seat])
    if not plant:
        text = _("Passing keeps your {money} Elektro. You have {cities} cities, and power for {n}.")
        return phrase(text, money=table.money[seat], n=power, cities=cities)
    lost = min((cards[old].powers for old in scrappable(table, seat, plant)), default=0)
    empty = table.copy()
    empty.fuel[seat] = NO_FUEL
    fuel = cheapest_fuel(empty, seat, (plant,))
    text = _(
        "Plant {plant} takes your power from {n} to {more} and leaves you {money} Elektro. "
        "A run costs {cost} at today’s prices."
    )
    if fuel is None:
        text = _(
            "Plant {plant} takes your power from {n} to {more} and leaves you {money} Elektro. "
            "Its fuel is sold out."
        )
    return phrase(
        text,
        plant=plant,
        n=power,
        more=power + cards[plant].powers - lost,
        money=table.money[seat] - table.minimum_bid(plant),
        cost=fuel_worth(table, seat, fuel or NO_FUEL),
    )
