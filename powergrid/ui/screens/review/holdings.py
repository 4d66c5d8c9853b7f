"""Under the board: the player's plants, and the plants or the fuel that the moves are about."""

from collections.abc import Sequence
from functools import partial

from powergrid.host.review.remarks import Topic
from powergrid.rules import FUELS, Ask, Bid, Buy, Offer, Power, Scrap, Table
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.frames import heading, panel
from powergrid.ui.pieces import cards, tokens
from powergrid.ui.screens.review.position import (
    Marked,
    draw_pins,
    marked_moves,
    ring_color,
    table_on_show,
)
from powergrid.ui.screens.review.remarks import drawn
from powergrid.ui.screens.review.study import Study
from powergrid.wording.language import _

_CARD, _GAP = 66, 7


def draw_holdings(canvas: Canvas, box: Box, study: Study) -> None:
    table, marks = table_on_show(study), marked_moves(study)
    seat = table.seat if marks else study.seat
    is_draw = study.remark is not None and study.remark.topic is Topic.LUCK
    if is_draw:
        marks = [Marked(Offer(n, n), "", theme.PAPER, "shuffle") for n in drawn(study, study.at)]
    owned = table.rules.cards.power_plants(table.plants[seat])
    for_sale = table.market if is_draw else table.offer
    shows_market = is_draw or (bool(marks) and table.ask in (Ask.AUCTION, Ask.BID))
    panel(canvas, box)
    inner = box.inset(theme.PADDING, 4)
    share = max(3, len(owned)) / (max(3, len(owned)) + max(4, len(for_sale) * shows_market))
    left, right = inner.cut_left(inner.w * share, 16)
    head, row = left.cut_top(22, 3)
    end = tokens.money(canvas, table.money[seat], (head.right, head.cy)) - 6
    name = study.players[seat].name
    canvas.text(name, (head.x, head.cy), theme.BODY_BOLD, width=end - head.x)
    _draw_cards(canvas, row, table, owned, marks, seat)
    head, row = right.cut_top(22, 3)
    if shows_market:
        heading(canvas, _("Plant market") if is_draw else _("For sale"), head)
        _draw_cards(canvas, row, table, for_sale, marks)
        return
    for line, mark in zip(right.inset(0, 12).rows(2), marks, strict=False):
        _draw_key(canvas, line, mark)


def _draw_cards(
    canvas: Canvas,
    box: Box,
    table: Table,
    plants: Sequence[int],
    marks: Sequence[Marked],
    owner: int | None = None,
) -> None:
    rules = table.rules
    row = box.cut_left(min(box.w, len(plants) * (_CARD + _GAP) - _GAP))[0]
    held = {} if owner is None else cards.stored(rules.cards, tuple(plants), table.fuel[owner])
    for cell, plant in zip(row.columns(len(plants), _GAP), plants, strict=True):
        tray, face = cell.cut_bottom(16, 3)
        own = [mark for mark in marks if plant in _plants_of(mark, table)]
        tip = partial(cards.card_tip, rules, plant)
        canvas.add(Control(f"card:{plant}", face, tip=tip, focusable=False))
        cards.card(canvas, rules.cards[plant], face, ring=ring_color(own) if own else None)
        if plant in held:
            cards.tray(canvas, rules.cards[plant], held[plant], tray, 12)
        draw_pins(canvas, own, (face.right - 5 - 16 * (len(own) - 1), face.y + 5), 18)


def _plants_of(mark: Marked, table: Table) -> tuple[int, ...]:
    match mark.move:
        case Offer(plant) | Scrap(plant):
            return (plant,)
        case Bid() if table.auction:
            return (table.auction.plant,)
        case Power(plants):
            return plants
    return ()


def _draw_key(canvas: Canvas, box: Box, mark: Marked) -> None:
    """What the mark stands for, and the fuel that its move buys."""
    draw_pins(canvas, [mark], (box.x + 12, box.cy))
    name, rest = box.cut_left(30)[1].cut_left(76)
    canvas.text(mark.name, (name.x, name.cy), theme.BODY_BOLD, mark.color, width=name.w - 4)
    if isinstance(mark.move, Buy):
        bought = [fuel for fuel in FUELS for _token in range(mark.move.fuel[fuel])]
        row = rest.cut_left(min(rest.w, 20 * len(bought)))[0]
        for fuel, at in zip(bought, cards.row_places(len(bought), row, 20), strict=True):
            tokens.token(canvas, fuel, at, 18)
