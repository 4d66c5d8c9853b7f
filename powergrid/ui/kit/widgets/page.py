"""Strips of any height, one under the other, which scroll if they do not fit."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.wording.phrases import Phrase

#: The room to leave for the scroll bar.
BAR = 14
_NOTCH = 24


class Strip(NamedTuple):
    """It is shown whole or not at all."""

    height: float
    draw: Callable[[Box], object] = lambda _box: None


def lines(
    canvas: Canvas, words: str | Phrase, style: theme.TextStyle, color: str, width: float
) -> list[Strip]:
    def draw(line: Phrase, box: Box) -> None:
        canvas.text(line, (box.x, box.cy), style, color)

    pitch = canvas.leading(style)
    return [Strip(pitch, partial(draw, line)) for line in canvas.wrap(words, style, width)]


def draw_page(canvas: Canvas, box: Box, strips: Sequence[Strip], scroll: Scroll) -> bool:
    """Returns whether the last strip is on show."""
    spare = sum(strip.height for strip in strips) - box.h
    notches = range(int(box.h / _NOTCH + 0.01) + max(0, ceil(spare / _NOTCH)))
    first = next(scroll.rows(canvas, box, notches, _NOTCH, arrows=True))[1]
    y = box.y - first * _NOTCH
    for strip in strips:
        if y >= box.y - 0.5 and y + strip.height <= box.bottom + 0.5:
            strip.draw(Box(box.x, y, box.w - BAR * (spare > 0), strip.height))
        y += strip.height
    return y <= box.bottom + 0.5
