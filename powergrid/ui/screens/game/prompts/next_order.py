"""The turn order that a basket of cities leads to."""

from functools import partial

from powergrid.advice.basket import Basket
from powergrid.rules import TRUST, Table
from powergrid.rules.phases.order import next_order
from powergrid.rules.special.order_after_auction import OrderAfterAuction
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.pieces.cards import row_places
from powergrid.ui.pieces.tokens import medallion, piece
from powergrid.ui.table.view import View
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, joined, phrase


def draw_next_order(canvas: Canvas, box: Box, view: View, basket: Basket) -> None:
    after = basket.after
    order = list(next_order(after))
    if after.trust:
        order.insert(1, TRUST)
    text = _("Next round’s order: you are no. {n}")
    if after.rules.find(OrderAfterAuction):
        text = _("After the next auction: no. {n}")
    words = phrase(text, n=order.index(basket.seat) + 1)
    canvas.text(words, (box.cx, box.cy - 10), theme.SMALL, theme.SOFT_INK, CENTER, box.w - 4)
    canvas.add(Control("next-order", box, tip=partial(_tip, view, after)))
    row = Box.around((box.cx, box.cy + 9), box.w, 20)
    for at, seat in zip(row_places(len(order), row, 28), order, strict=True):
        if seat == basket.seat:
            canvas.sprite("dot", at, 27, theme.AMBER)
        if seat in after.waiting[1:]:  # has yet to build, and so may still move up
            canvas.sprite("dot", at, 20, theme.CREASE)
            piece(canvas, view.players[seat].color, at, 13)
        else:
            medallion(canvas, TRUST if seat == TRUST else view.players[seat].color, at, 18)


def _tip(view: View, after: Table) -> list[str | Phrase]:
    lines: list[str | Phrase] = [
        phrase("{name}: {n}", name=view.who[seat], n=len(after.cities[seat]))
        for seat in next_order(after)
    ]
    lines.append(
        _("Most cities first, then the highest plant. The last buys fuel and builds first.")
    )
    if later := [(view.who[seat],) for seat in after.waiting[1:]]:
        lines.append(phrase(_("Yet to build: {names}"), names=joined(", ", later)))
    return lines
