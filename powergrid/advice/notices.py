"""Real mistakes and turning points, and nothing else. No card is ever drawn to find them."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from powergrid.advice.basket import Basket
from powergrid.advice.budget import Purchase, after_buying, fuel_needed, purchases, with_plant
from powergrid.planning import best_firing
from powergrid.rules import Fuels, Power, Table, score
from powergrid.rules.income import income, payout
from powergrid.rules.scoring import can_power, is_last_round, settled
from powergrid.rules.special.blackout import Blackout
from powergrid.rules.special.mines import exported, ore_price
from powergrid.rules.steps import step2_is_due
from powergrid.wording.language import _, ngettext
from powergrid.wording.phrases import Phrase, Span, phrase
from powergrid.wording.terms import listed

_Kind = Literal["mistake", "caution", "news", "hint"]


class TurnNotice(NamedTuple):
    text: Phrase
    #: A mistake is asked about again before it is made.
    kind: _Kind
    #: It is about a choice not yet begun, so it waits until the button is pressed.
    only_if_pressed: bool = False


def _notice(kind: _Kind, text: str, **values: int | str | Span) -> TurnNotice:
    return TurnNotice(phrase(text, **values), kind)


def on_bidding(pencil: Basket, plant: int, bid: int, money: int | None) -> TurnNotice | None:
    """`money` is None if it may not be given away."""
    table = pencil.table
    if money is not None and bid <= money and (notice := _on_overbid(pencil, plant, money - bid)):
        return notice
    if not (ore := table.rules.cards[plant].yields):  # a mine looks like a plant, and is none
        return None
    text = _("A mine powers nothing. It earns up to {most} a round, now {n}.")
    return _notice("news", text, most=ore * ore_price(0), n=ore * ore_price(exported(table)))


def on_buying(
    pencil: Basket, fuel: Fuels, market: int = 0, last: bool = False
) -> TurnNotice | None:
    """Only the cities owned and pencilled in count. `last` is whether the game may end now."""
    table, seat, cards = pencil.table, pencil.seat, pencil.table.rules.cards
    plants, held = table.plants[seat], table.fuel[seat].plus(fuel)
    planned = min(table.capacity(seat), len(table.cities[seat]) + len(pencil))
    powers = after_buying(pencil, fuel, market, purse=0).powers
    if powers >= planned:
        return None
    idle = [p for p in cards.power_plants(plants) if p not in cards.running(plants, held)]
    best, most = (
        after_buying(pencil, *fuel_needed(pencil, last=aim, purse=0), purse=0).powers
        for aim in (last, True)
    )
    if best <= powers < most:
        text = ngettext(
            "Plant {plants} rests: its fuel costs more than it earns.",
            "Plants {plants} rest: their fuel costs more than it earns.",
            len(idle),
        )
        return _notice("news", text, plants=listed(idle))
    text = ngettext(
        "Plant {plants} is left without fuel: you power {n}, not {best}.",
        "Plants {plants} are left without fuel: you power {n}, not {best}.",
        len(idle),
    )
    words = phrase(text, plants=listed(idle), n=powers, best=best if powers < best else planned)
    return TurnNotice(words, "mistake" if powers < best else "caution")


def on_last_fuel(pencil: Basket, buy: Purchase, purse: int) -> TurnNotice | None:
    """Why the default is more than would pay in another round."""
    usual = fuel_needed(pencil, purse=purse)
    if after_buying(pencil, *buy, purse).powers <= after_buying(pencil, *usual, purse).powers:
        return None
    return _notice("news", _("This may be the last round, so this fuel powers the most."))


def on_building(basket: Basket, who: Sequence[Span], money_known: bool) -> TurnNotice | None:
    """`money_known` is whether everyone's money may be used, and so given away."""
    table, seat = basket.table, basket.seat
    after = basket.after
    if is_last_round(table):
        return _on_last_building(basket, can_power(after, seat), money_known)
    if is_last_round(after):
        return _on_ending(after, seat, who, money_known)
    if notice := _on_blackout(basket):
        return notice
    if step2_is_due(after) and not step2_is_due(table) and not table.step3_drawn:
        return _notice("news", _("This starts Step 2."))
    if not after.cities[seat] and _could_start(basket, money_known):
        text = _("With no city you earn {n}; one would earn {more}.")
        words = phrase(text, n=income(table, seat, 0), more=income(table, seat, 1))
        return TurnNotice(words, "mistake", only_if_pressed=True)
    return None


def on_powering(table: Table, seat: int, firing: Power) -> TurnNotice | None:
    cities = len(table.cities[seat])
    lit, best = (
        min(cities, table.rules.cards.needs[p.plants].powers)
        for p in (firing, best_firing(table, seat))
    )
    more = income(table, seat, best) - income(table, seat, lit)
    if more <= 0:
        return None
    text = ngettext(
        "{n} city stays dark that you could light, for {more} more.",
        "{n} cities stay dark that you could light, for {more} more.",
        best - lit,
    )
    return _notice("mistake", text, n=best - lit, more=more)


def _on_overbid(pencil: Basket, plant: int, left: int) -> TurnNotice | None:
    seat = pencil.seat
    table, owned = with_plant(pencil.table, seat, plant), len(pencil.table.cities[seat])
    first = None if owned else pencil.cheapest(1)
    city = first.total if first else 0
    if left < city:
        text = _("This leaves {n}, and a first city costs {price}.")
        return _notice("mistake", text, n=left, price=city)
    cards, plants, held = table.rules.cards, table.plants[seat], table.fuel[seat]
    ways = [
        (min(owned + bool(first), cards.most_power(plants, held.plus(buy.fuel))), price)
        for buy, price in purchases(table, seat).items()
    ]
    unfuelled, lit, most = (
        max(lit for lit, price in ways if price <= purse) for purse in (0, left - city, math.inf)
    )
    if lit == most:
        return None
    if first:
        text = _("This leaves {n}: too little for a first city and its fuel.")
    else:
        text = _("This leaves {n} for fuel: you power {lit}, not {best}.")
    return _notice("mistake" if lit == unfuelled else "caution", text, n=left, lit=lit, best=most)


def _on_blackout(basket: Basket) -> TurnNotice | None:
    table, after, seat = basket.table, basket.after, basket.seat
    rule = table.rules.find(Blackout)
    if rule is None or not basket:
        return None
    spare, lit = rule.houses_to_spare(after), can_power(after, seat)
    if spare >= 0:
        text = _("One more house this round means a blackout.")
        return _notice("caution", text) if spare == 0 and table.waiting[1:] else None
    text = _("This causes a blackout, which costs you {n}.")
    if rule.houses_to_spare(table) < 0:
        text = _("There is a blackout, which costs you {n}.")
    return _notice("caution", text, n=payout(lit) - income(after, seat, lit))


def _could_start(basket: Basket, money_known: bool) -> bool:
    table, seat = basket.table, basket.seat
    price = min(basket.prices.values(), default=None)
    affordable = price is not None and (not money_known or price <= table.money[seat])
    return affordable and table.fuelled(seat) > 0


def _most_lit(table: Table, seat: int, money: int) -> int:
    """The most that a seat can power after building with this money."""
    owned, power = len(table.cities[seat]), table.fuelled(seat)
    return min(power, owned + len(Basket(table, seat).most_within(money, power - owned)))


def _on_last_building(basket: Basket, lit: int, money_known: bool) -> TurnNotice:
    table, seat = basket.table, basket.seat
    best = _most_lit(table, seat, table.money[seat]) if money_known else lit
    if best > lit:
        text = _("Last round: you power {n}, but could power {best}.")
        return _notice("mistake", text, n=lit, best=best)
    return _notice("news", _("This is the last round, and you power {n}."), n=lit)


def _on_ending(after: Table, seat: int, who: Sequence[Span], money_known: bool) -> TurnNotice:
    result, rivals = score(settled(after)), [other for other in after.order if other != seat]
    mine, best = result.powered[seat], max(result.powered[rival] for rival in rivals)
    if best > mine:
        text = _("This ends the game, and you would lose {n} to {best}.")
        return _notice("mistake", text, n=mine, best=best)
    if best == mine and money_known and result.places[seat] > 1:
        text = _("This ends the game, and you would lose the tie at {n}.")
        return _notice("mistake", text, n=mine)
    reach = {rival: result.powered[rival] for rival in rivals if not money_known}
    for rival in after.waiting[1:]:
        fuelled = after.fuelled(rival)
        reach[rival] = _most_lit(after, rival, after.money[rival]) if money_known else fuelled
    threat = max(reach, key=reach.__getitem__, default=None)
    if threat is not None and reach[threat] >= mine:
        text = _("This ends the game: you power {n}, {name} can reach {best}.")
        return _notice("caution", text, n=mine, name=who[threat], best=reach[threat])
    if len(result.winners) > 1:
        return _notice("news", _("This ends the game in a shared win."))
    return _notice("news", _("This ends the game, and you win with {n}."), n=mine)
