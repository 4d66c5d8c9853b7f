"""One panel for each player: name, cities, capacity, money, plants and fuel."""

from collections.abc import Callable, Container
from functools import partial

from powergrid.rules import FUELS, PLANTS, Ask, Fuel, Phase, Table, payout, score
from powergrid.rules.scoring import can_power
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.pieces import cards
from powergrid.ui.pieces import tokens as pieces
from powergrid.ui.table.view import View
from powergrid.wording.language import _, pgettext
from powergrid.wording.phrases import Phrase, phrase
from powergrid.wording.terms import fuel_list, level_name

#: Narrower than this, a panel has a two-line head and lists its plants downwards.
_WIDE = 250
_COUNT = theme.figure(17)


def state(view: View, seat: int) -> str:
    """What a seat is doing, or has done, in this phase."""
    table = view.table
    if table.over:
        return _("place {n}").format(n=score(table).places[seat])
    if table.phase is not Phase.AUCTION:
        if seat == table.seat:
            return {Ask.BUY: _("buying"), Ask.BUILD: _("building")}.get(table.ask) or _("powering")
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
) -> None:
    """`choose` shows the board's prices as a seat sees them."""
    color, acting = theme.PLAYER_COLORS[view.players[seat].color], seat == view.acting
    act = partial(choose, seat) if choose else None
    look = canvas.add(Control(f"player:{seat}", box, act, partial(_tip, view, seat, bool(choose))))
    head, body = box.cut_top(28 if box.w >= _WIDE else 44)
    edge = color if acting else theme.RIM if look.hover and choose else theme.LINE
    top = theme.mix(theme.PANEL, color, 0.1)
    canvas.plate(box, top, theme.PANEL_RADIUS, edge, 2 if acting else 1, theme.PANEL_LOW)
    if acting:
        band, r = head._replace(h=26), theme.PANEL_RADIUS
        canvas.plate(band, theme.mix(color, theme.WHITE, 0.15), (r, r, 0, 0), to=color)
    _head(canvas, head, view, seat)
    _plants(canvas, Box(body.x + 4, body.y + 1, body.w - 8, body.h - 6), view, seat, moving, act)


def _head(canvas: Canvas, box: Box, view: View, seat: int) -> None:
    table, player, acting = view.table, view.players[seat], seat == view.acting
    top, lower = box.y + 14, box.y + 36
    text, muted = (theme.INK, theme.INK) if acting else (theme.TEXT, theme.MUTED)
    canvas.text(table.order.index(seat) + 1, (box.x + 7, top), theme.figure(13), muted)
    if acting:
        pieces.silhouette(canvas, player.color, (box.x + 24, top), 16, theme.INK)
    else:
        pieces.piece(canvas, player.color, (box.x + 24, top), 17)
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
    left = canvas.text(player.name, (left, top), theme.NAME, text, width=right - left).right + 6
    if player.bot and right - left >= 14:
        canvas.sprite("robot", (left + 5, top), 13, theme.INK if acting else theme.RIM)
        left += 16
    if box.w >= _WIDE and canvas.fits(doing, theme.SMALL, right - left):
        canvas.text(doing, (left, top + 1), theme.SMALL, muted, width=right - left)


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
    table, limit = view.table, view.table.rules.plant_limit
    held = cards.stored(table.plants[seat], table.fuel[seat])
    if len(held) > limit and table.auction:  # the new one waits in the decision
        del held[table.auction.plant]
    if box.w < 200:
        slots, paint = box.rows(limit, 1), _listed
    elif limit > 3 and box.w < 400 and box.h > 120:
        slots = [slot for row in box.rows(2, 3) for slot in row.columns(-(-limit // 2), 3)]
        paint = _boxed
    else:
        slots, paint = box.columns(limit, 2), _boxed
    for slot in slots:
        canvas.plate(slot, theme.WELL, theme.CHIP_RADIUS, theme.RAISED)
    for slot, (plant, tokens) in zip(slots, held.items(), strict=False):
        if ("plant", plant) not in moving:
            canvas.stamp(paint, slot, plant, tokens)
        tip = partial(_plant_tip, plant, tokens)
        canvas.add(Control(f"owned:{plant}", slot, act, tip, focusable=False))


def _boxed(canvas: Canvas, box: Box, plant: int, tokens: tuple[Fuel, ...]) -> None:
    """The card, or its foot, over a tray of fuel."""
    store, face = box.cut_bottom(16)
    canvas.plate(box, theme.WELL, theme.CHIP_RADIUS)
    if face.h >= 42:
        cards.card(canvas, plant, face)
    else:
        cards.card_foot(canvas, plant, face)
    cards.tray(canvas, plant, tokens, store.inset(2, 0))


def _listed(canvas: Canvas, box: Box, plant: int, tokens: tuple[Fuel, ...]) -> None:
    """The foot, with a count of its fuel beside it."""
    store, face = box.cut_right(50)
    canvas.plate(box, theme.WELL, theme.CHIP_RADIUS)
    cards.card_foot(canvas, plant, face)
    kinds, facts, style = (
        [kind for kind in FUELS if kind in tokens],
        PLANTS[plant],
        theme.figure(14),
    )
    if len(kinds) > 1:
        for cell, kind in zip(store.inset(2, 0).columns(2), kinds, strict=True):
            pieces.token(canvas, kind, (cell.x + 7, cell.cy), 13)
            canvas.text(tokens.count(kind), (cell.x + 14, cell.cy), style)
    elif facts.burns:
        at: Point = store.x + 12, store.cy
        if kinds:
            pieces.token(canvas, kinds[0], at)
        else:
            canvas.sprite(f"shape-{facts.kind}", at, 11, theme.FAINT)
        count = f"{len(tokens)}/{facts.stores}"
        canvas.text(count, (store.x + 22, store.cy), style, theme.TEXT if kinds else theme.MUTED)


def _plant_tip(plant: int, tokens: tuple[Fuel, ...]) -> list[str | Phrase]:
    holds = _("Holds {fuel}.").format(fuel=fuel_list(cards.count_fuel(tokens)))
    return cards.card_tip(plant) + ([holds] if tokens else [])


def _tip(view: View, seat: int, choosable: bool) -> list[str | Phrase]:
    table, player, name = view.table, view.players[seat], view.who[seat]
    title = (
        phrase(_("{name}, a bot: {level}"), name=name, level=level_name(player.bot))
        if player.bot
        else (name,)
    )
    lines: list[str | Phrase] = [
        title,
        phrase(
            _("Cities: {n}. The plants can power {capacity}."),
            n=len(table.cities[seat]),
            capacity=table.capacity(seat),
        ),
    ]
    if view.helps:
        lit = can_power(table, seat)
        lines.append(
            phrase(_("With the fuel held: powers {n}, earns {income}."), n=lit, income=payout(lit))
        )
    if choosable:
        lines.append(_("Click to see city prices as this player does."))
    return lines
