"""The last few moves, on the sheet."""

from powergrid.rules import events as e
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.pieces.tokens import medallion
from powergrid.ui.table.panels.log import TRUST_MOVES, is_worth_explaining
from powergrid.ui.table.view import View
from powergrid.wording.events import describe
from powergrid.wording.reasons import explain_reason


def draw_moves(canvas: Canvas, box: Box, view: View, most: int = 6) -> None:
    """The last moves that fit, the latest at the bottom, each with its reason."""
    width, blocks, used = box.w - 32, [], 0.0
    for entry in reversed(view.story[-most:]):
        sale = next((event for event in entry.events if isinstance(event, e.Sold)), None)
        event = sale or entry.events[0]
        seat = sale.seat if sale else entry.seat
        lines = [
            (line, theme.PROSE, theme.INK)
            for line in canvas.wrap(describe(event, view.who, view.table.rules), theme.PROSE, width)
        ]
        if view.reasons and seat == entry.seat and is_worth_explaining(entry):
            reason = canvas.wrap(explain_reason(entry.reason, view.table.rules), theme.SMALL, width)
            lines += [(line, theme.SMALL, theme.SOFT_INK) for line in reason]
        for answer in entry.events if most > 1 else ():
            if isinstance(answer, TRUST_MOVES):
                words = canvas.wrap(describe(answer, view.who, view.table.rules), theme.BODY, width)
                lines += [(line, theme.BODY, theme.INK) for line in words]
        used += sum(canvas.leading(style) for _line, style, _color in lines) + 8
        if used - 8 > box.h:
            break
        blocks.append((seat, lines))
    y = box.y
    for seat, lines in reversed(blocks):
        medallion(canvas, view.players[seat].color, (box.x + 11, y + 11), 20)
        for line, style, color in lines:
            canvas.text(line, (box.x + 30, y + canvas.leading(style) / 2), style, color)
            y += canvas.leading(style)
        y += 8
