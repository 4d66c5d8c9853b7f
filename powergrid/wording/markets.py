"""What the markets say about the rules that bear on them now."""

from collections.abc import Sequence

from powergrid.rules import Fuel, Kind, Table
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.markets import fuels_in_game, price_list, refill_due, refills
from powergrid.rules.plant_market import cards_above_step3, still_held_back
from powergrid.rules.plants import HIGHEST_LOW_PLANT
from powergrid.rules.special.coal_store import CoalStore
from powergrid.rules.special.dealing import HeldBack, RisingDeal
from powergrid.rules.special.first_pass import FirstPass, is_to_come
from powergrid.rules.special.glut import Glut
from powergrid.rules.special.mines import ExportMarket, Mine, exported, ore_price, sales
from powergrid.rules.special.price_cap import PriceCap
from powergrid.rules.special.rebate import rebates
from powergrid.rules.special.restock import Restock
from powergrid.rules.special.second_market import SecondMarket
from powergrid.rules.special.step2_by_card import is_awaited
from powergrid.rules.special.surcharge import Surcharge
from powergrid.rules.special.uranium_stop import UraniumStop
from powergrid.rules.steps import coming_step
from powergrid.wording.language import _, ngettext, say
from powergrid.wording.phrases import Phrase, Span, phrase, strong
from powergrid.wording.terms import fuel_name, listed


def fuel_notes(table: Table, seat: int) -> list[Phrase]:
    """A few words for each rule, the most pressing first."""
    rules, step, notes = table.rules, table.step, []
    if cap := rules.find(PriceCap):
        notes.append(phrase(_("Price cap: {n}"), n=cap.by_step[step - 1]))
    if rules.find(Mine):
        price = ore_price(exported(table))
        notes.append(phrase(_("Ore earns {n}") if price else _("Ore earns nothing now"), n=price))
    surcharge = rules.find(Surcharge)
    if surcharge and (more := surcharge.by_step[step - 1]):
        notes.append(phrase(_("Fuel +{n} included"), n=more))
    elif surcharge and step == 2 and surcharge.by_step[2]:
        notes.append(phrase(_("Fuel +{n} in Step 3"), n=surcharge.by_step[2]))
    if (glut := rules.find(Glut)) and (moved := glut.spaces_moved(table)):
        text = ngettext("{fuel} glut: {n} space down", "{fuel} glut: {n} spaces down", moved)
        notes.append(phrase(text, fuel=fuel_name(glut.fuel, rules), n=moved))
    for fuel in fuels_in_game(rules):
        if less := rebates(table, seat)[fuel]:
            notes.append(phrase(_("Rebate: {fuel} −{n}"), fuel=fuel_name(fuel, rules), n=less))
    stop = rules.find(UraniumStop)
    if table.uranium_stopped:
        notes.append(phrase(_("Uranium is no longer refilled")))
    elif stop and stop.last not in table.gone:
        notes.append(phrase(_("Uranium ends with plant {n}"), n=stop.last))
    if store := rules.find(CoalStore):
        notes.append(
            phrase(_("Coal store: {n} at {price}"), n=table.supply.coal, price=store.price)
        )
    return notes


def fuel_tip(table: Table, seat: int, fuel: Fuel, market: int) -> list[str | Phrase]:
    rules, left = table.rules, table.stocks[market][fuel]
    prices = price_list(table, seat, market).each(fuel)[:left]
    lines: list[str | Phrase] = [(strong(fuel_name(fuel, rules)),)]
    if prices:
        lines.append(phrase(_("{n} on sale, from {price}."), n=len(prices), price=prices[0]))
    elif not left:
        lines.append(_("Sold out."))
    if len(prices) < left:
        lines.append(phrase(_("Above the price cap: {n}."), n=left - len(prices)))
    lines += sentences(table, PriceCap, Surcharge)
    if less := rebates(table, seat)[fuel]:
        lines.append(phrase(_("With the rebate, a token costs {n} less than its space."), n=less))
    if (glut := rules.find(Glut)) and glut.fuel is fuel and not market:
        lines += sentences(table, Glut)
    if fuel is Fuel.COAL and (store := rules.find(CoalStore)):
        lines.append(phrase(_("Once it is sold out, the supply's coal costs {n}."), n=store.price))
    return lines + _refill_lines(table, fuel, market)


def two_markets_tip(table: Table, seat: int) -> list[str | Phrase]:
    return [*sentences(table, SecondMarket), *fuel_notes(table, seat)]


def export_tip(table: Table, who: Sequence[Span]) -> list[str | Phrase]:
    price = ore_price(exported(table))
    now = _("Each unit of ore earns {n} now.") if price else _("It is full, so ore earns nothing.")
    text = _("{name} will sell {n} for {income}.")
    return [
        (strong(_("Export market")),),
        phrase(now, n=price),
        *(phrase(text, name=who[s.seat], n=s.amount, income=s.income) for s in sales(table)),
        *sentences(table, ExportMarket),
    ]


def mine_tip(table: Table, plant: int) -> list[str | Phrase]:
    """What a card would earn at today's price, if it is a mine."""
    card, price = table.rules.cards[plant], ore_price(exported(table))
    if card.kind is not Kind.MINE:
        return []
    if not price:
        return [_("The export market is full: it earns nothing this round.")]
    return [phrase(_("At today’s {price} it earns {n}."), price=price, n=price * card.yields)]


def plant_note(table: Table) -> Phrase | None:
    """What is about to happen to the plant market."""
    rules = table.rules
    if (restock := rules.find(Restock)) and not table.step3_drawn:
        text = _(
            "A plant that is sold is not replaced. In bureaucracy the market is filled to {size}, "
            "with at least {least} new."
        )
        return phrase(text, size=restock.size, least=restock.least)
    if rules.find(FirstPass) and is_to_come(table) and table.market:
        return phrase(_("The first pass removes plant {n}"), n=table.market[0])
    if plants := still_held_back(table):
        return phrase(_("Step 2 brings {plants}"), plants=listed(plants))
    return None


def pile_tip(table: Table) -> list[str | Phrase]:
    lines: list[str | Phrase] = [*sentences(table, RisingDeal)]
    if table.step3_card_in_pile and not lines:
        above = max(0, cards_above_step3(table) - 1)
        text = ngettext(
            "{n} plant lies above the Step 3 card.", "{n} plants lie above the Step 3 card.", above
        )
        lines.append(phrase(text, n=above))
    if (rising := table.rules.find(RisingDeal)) and (plants := rising.next_in_order(table)):
        lines.append(phrase(_("Next from the pile: {plants}."), plants=listed(plants[:6])))
    if is_awaited(table):
        lines.append(_("The first time that it is drawn, it starts Step 2."))
    if still_held_back(table):
        lines += sentences(table, HeldBack)
    if table.top:
        low = _("The back of the top card shows a plant up to {n}.")
        high = _("The back of the top card shows that it is no plant up to {n}.")
        lines.append(phrase(low if table.top == "low" else high, n=HIGHEST_LOW_PLANT))
    return lines or [_("Each plant that leaves the market is replaced from here.")]


def sentences(table: Table, *kinds: type[SpecialRule]) -> list[str]:
    """Those of these rules that are in force, each in its own words."""
    return [say(rule.describe()) for kind in kinds if (rule := table.rules.find(kind))]


def _refill_lines(table: Table, fuel: Fuel, market: int) -> list[str | Phrase]:
    if fuel is Fuel.URANIUM and table.uranium_stopped:
        return [_("Uranium is no longer refilled")]
    step = coming_step(table)
    added, due = refills(table, step)[market][fuel], refill_due(table, step, market)[fuel]
    lines: list[str | Phrase] = [phrase(_("The refill is {n} a round."), n=due)]
    if added < min(due, table.supply[fuel]) and added + table.stocks[market][fuel] == len(
        table.rules.markets[market].tracks[fuel]
    ):
        lines.append(phrase(_("The track has room for only {n} now."), n=added))
    elif added < due:
        text = _("The supply holds only {n} now; fuel that is burnt returns to it first.")
        lines.append(phrase(text, n=added))
    return lines
