"""One panel for each player: name, cities, capacity, money, plants and fuel."""

from collections.abc import Callable, Container
from functools import partial

from powergrid.advice.endgame import Threat
from powergrid.rules import TRUST, Ask, Phase, Table, score
from powergrid.rules.income import income
from powergrid.rules.phases.auction import why_barred
from powergrid.rules.scoring import can_power
from powergrid.rules.special import trust
from powergrid.rules.special.mines import ore_income
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.pieces import cards
from powergrid.ui.pieces import tokens as pieces
from powergrid.ui.pieces.faces import face
from powergrid.ui.table.panels import holdings
from powergrid.ui.table.panels.threats import draw_threat, threat_tip
from powergrid.ui.table.view import View
from powergrid.wording.cast import style_of
from powergrid.wording.language import _, ngettext, pgettext
from powergrid.wording.markets import sentences
from powergrid.wording.phrases import Phrase, phrase
from powergrid.wording.terms import fuel_list, level_name

#: Narrower than this, a panel has a two-line head and lists its plants downwards.
_WIDE = 250
_FACE = 25
_COUNT = theme.figure(17)


def state(view: View, seat: int) -> str:
    """What a seat is doing, or has done, in this phase."""
    table = view.table
    if table.over:
        return _("place {n}").format(n=score(table).places[seat])
    if table.phase is not Phase.AUCTION:
        if seat == table.seat:
            doing = {Ask.BUY: _("buying"), Ask.BUILD: _("building"), Ask.PLACE: _("placing")}
            return doing.get(table.ask) or _("powering")
        return (
            _("done")
            if seat not in table.waiting
            else _("next")
            if seat == table.waiting[1]
            else ""
        )
    if seat == table.seat:
        return {Ask.BID: _("to bid"), Ask.SCRAP: _("scrapping")}.get(table.ask) or _("choosing")
    if seat not in table.waiting:
        return _("bought") if seat in table.bought else _("passed")
    if table.ask is not Ask.BID or table.auction is None:
        return ""
    if why_barred(table, seat, table.auction.plant):
        return _("no permit")
    if seat not in table.auction.bidders:
        return pgettext("auction", "out")
    return (
        _("bid {n}").format(n=view.bids[seat]) if seat in view.bids else pgettext("auction", "in")
    )


def draw(
    canvas: Canvas,
    box: Box,
    view: View,
    seat: int,
    moving: Container[object],
    choose: Callable[[int], object] | None,
    threat: Threat | None,
) -> None:
    """`choose` shows the board's prices as a seat sees them."""
    color, acting = theme.PLAYER_COLORS[view.players[seat].color], seat == view.acting
    act = partial(choose, seat) if choose else None
    tip = partial(_tip, view, seat, bool(choose), threat)
    look = canvas.add(Control(f"player:{seat}", box, act, tip))
    head, body = box.cut_top(28 if box.w >= _WIDE else 44)
    edge = color if acting else theme.RIM if look.hover and choose else theme.LINE
    top = theme.mix(theme.PANEL, color, 0.1)
    canvas.plate(box, top, theme.PANEL_RADIUS, edge, 2 if acting else 1, theme.PANEL_LOW)
    if acting:
        band, r = head._replace(h=26), theme.PANEL_RADIUS
        canvas.plate(band, theme.mix(color, theme.WHITE, 0.15), (r, r, 0, 0), to=color)
    _head(canvas, head, view, seat)
    room = draw_threat(canvas, _inside(body), threat) if threat else _inside(body)
    _plants(canvas, room, view, seat, moving, act)


def draw_trust(canvas: Canvas, box: Box, table: Table, moving: Container[object]) -> None:
    """It has no money and no turn of its own: only houses left to place, plants and fuel."""
    assert table.trust is not None
    company, rules, y = table.trust, table.rules, box.y + 14
    canvas.add(Control("trust", box, tip=partial(_trust_tip, table)))
    canvas.plate(box, theme.PANEL_LOW, theme.PANEL_RADIUS, theme.LINE)
    canvas.text(2, (box.x + 7, y), theme.figure(13), theme.MUTED)
    pieces.piece(canvas, TRUST, (box.x + 24, y), 17)
    end = canvas.text(_("The Trust"), (box.x + 35, y), theme.NAME).right
    text = ngettext("{n} house left", "{n} houses left", company.houses)
    words, right = phrase(text, n=company.houses), box.right - 8
    canvas.text(words, (right, y), theme.SMALL, theme.TEXT, RIGHT, right - end - 8)
    held = cards.stored(rules.cards, company.plants, company.fuel)
    holdings.draw_plants(
        canvas, _inside(box.cut_top(28)[1]), rules, held, trust.PLANT_LIMIT, moving
    )


def _inside(body: Box) -> Box:
    return Box(body.x + 4, body.y + 1, body.w - 8, body.h - 6)


def _head(canvas: Canvas, box: Box, view: View, seat: int) -> None:
    table, player, acting = view.table, view.players[seat], seat == view.acting
    top, lower = box.y + 14, box.y + 36
    text, muted = (theme.INK, theme.INK) if acting else (theme.TEXT, theme.MUTED)
    place = table.order.index(seat)
    place += place > 0 and table.trust is not None  # the Trust is always second
    canvas.text(place + 1, (box.x + 7, top), theme.figure(13), muted)
    left, right, money, doing = box.x + 35, box.right - 7, view.money[seat], state(view, seat)
    coins = theme.INK if acting else theme.MONEY
    if box.w >= _WIDE:
        pieces.money(canvas, money, (right, top), coins)
        right = box.right - 121
        _counts(canvas, (right + 3, top), table, seat, text, muted)
    elif canvas.measure(player.name, theme.NAME) * 0.8 <= box.w - 90:
        right = pieces.money(canvas, money, (right, top), coins) - 2
        _counts(canvas, (box.x + 7, lower), table, seat, theme.TEXT, theme.MUTED)
        color = theme.PLAYER_COLORS[player.color] if acting else theme.MUTED
        canvas.text(doing, (box.right - 7, lower), theme.SMALL, color, RIGHT, box.w - 82)
    else:  # a long name gets the whole first line
        pieces.money(canvas, money, (right, lower))
        _counts(canvas, (box.x + 7, lower), table, seat, theme.TEXT, theme.MUTED)
    room = right - left if box.w >= _WIDE else box.w - 100  # the same whatever the money
    spare = room - canvas.measure(player.name, theme.NAME)
    left += _emblem(canvas, (box.x + 24, top), view, seat, spare)
    left = canvas.text(player.name, (left, top), theme.NAME, text, width=right - left).right + 6
    if box.w >= _WIDE and canvas.fits(doing, theme.SMALL, right - left):
        canvas.text(doing, (left, top + 1), theme.SMALL, muted, width=right - left)


def _emblem(canvas: Canvas, at: Point, view: View, seat: int, spare: float) -> float:
    """The piece, and a bot's face: beside it if there is room. Returns how much of that it took."""
    player, (x, y) = view.players[seat], at
    beside = _FACE if player.bot and spare >= _FACE else 0
    size = 17
    if player.bot:
        face(canvas, seat, player.bot, (x + 22 if beside else x + 1, y - 1), _FACE - 1)
        if not beside:
            at, size = (x - 9, y + 9), 11
    if seat == view.acting:
        pieces.silhouette(canvas, player.color, at, size - 1, theme.INK)
    else:
        pieces.piece(canvas, player.color, at, size)
    return beside or 3 * bool(player.bot)


def _counts(canvas: Canvas, at: Point, table: Table, seat: int, text: str, muted: str) -> None:
    counts = ("house", len(table.cities[seat])), ("lightning", table.capacity(seat))
    for i, (icon, count) in enumerate(counts):
        canvas.sprite(icon, (at[0] + 35 * i + 6, at[1]), 13, muted)
        canvas.text(count, (at[0] + 35 * i + 14, at[1]), _COUNT, text)


def _plants(
    canvas: Canvas,
    box: Box,
    view: View,
    seat: int,
    moving: Container[object],
    act: Callable[[], object] | None,
) -> None:
    table, rules = view.table, view.table.rules
    held = cards.stored(rules.cards, table.plants[seat], table.fuel[seat])
    if len(held) > rules.plant_limit and table.auction:  # the new one waits in the decision
        del held[table.auction.plant]
    rest = holdings.draw_mines(canvas, box, table, seat, act)
    holdings.draw_plants(canvas, rest, rules, held, rules.plant_limit, moving, act)


def _trust_tip(table: Table) -> list[str | Phrase]:
    lines: list[str | Phrase] = [*sentences(table, trust.Trust)]
    if len(table.waiting) > 1 and table.phase is Phase.AUCTION:
        if plant := trust.plant_wanted(table):
            lines.append(phrase(_("As things stand it takes plant {n}."), n=plant))
    elif len(table.waiting) > 1 and table.phase is Phase.FUEL:
        fuel = fuel_list(trust.fuel_wanted(table), table.rules) or _("nothing")
        lines.append(phrase(_("Before the second buyer it takes {fuel}."), fuel=fuel))
    return lines


def _tip(view: View, seat: int, choosable: bool, threat: Threat | None) -> list[str | Phrase]:
    table, player, name = view.table, view.players[seat], view.who[seat]
    title = (
        phrase(_("{name}, a bot: {level}"), name=name, level=level_name(player.bot))
        if player.bot
        else (name,)
    )
    lines: list[str | Phrase] = [
        title,
        *([style_of(seat, player.bot)] if player.bot else []),
        phrase(
            _("Cities: {n}. The plants can power {capacity}."),
            n=len(table.cities[seat]),
            capacity=table.capacity(seat),
        ),
    ]
    if threat:
        lines += threat_tip(threat)
    elif view.helps:
        lit = can_power(table, seat)
        earns = income(table, seat, lit) + ore_income(table, seat)
        text = _("With the fuel held: powers {n}, earns {income}.")
        lines.append(phrase(text, n=lit, income=earns))
    if choosable:
        lines.append(_("Click to see city prices as this player does."))
    return lines
