"""Text of any length in a box of a given size."""

from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.wording.phrases import Phrase, Span


def abridged(
    canvas: Canvas,
    words: str | Phrase,
    box: Box,
    style: theme.TextStyle = theme.BODY,
    color: str = theme.TEXT,
) -> bool:
    """As many lines as fit, ending in dots if there are more. Returns whether all are shown."""
    step, lines = canvas.leading(style), canvas.wrap(words, style, box.w)
    room = max(1, int(box.h / step + 0.01))
    for i, line in enumerate(lines[:room]):
        if i == room - 1 and len(lines) > room:
            dots = canvas.measure(" …", style)
            line = (*canvas.wrap(line, style, box.w - dots)[0], Span(" …"))
        canvas.text(line, (box.x, box.y + (i + 0.5) * step), style, color, width=box.w + 1)
    return len(lines) <= room
