"""Pieces that several prompts share."""

from collections.abc import Callable, Sequence
from functools import partial

from powergrid.rules import Fuels
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import step_button
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase


def card_places(canvas: Canvas, box: Box, plants: Sequence[int]) -> list[Box]:
    """Side by side and centred, and never wider than a card should be. With none, it says so."""
    count = len(plants)
    if not count:
        text = _("You have no power plant.")
        canvas.text(text, box.center, theme.PROSE, theme.SOFT_INK, CENTER, box.w)
    width = min(box.w, count * 138 - 6)
    return Box.around(box.center, width, box.h).columns(count, 6 if count < 6 else 4)


def changes(canvas: Canvas, box: Box, figures: Sequence[tuple[str, int, int]]) -> None:
    """Named figures, each as it is and as it will be."""
    for i, (cell, (name, old, new)) in enumerate(
        zip(box.columns(len(figures)), figures, strict=True)
    ):
        if i:
            canvas.rule(cell.x, cell.y + 2, 0, cell.h - 4, theme.CREASE)
        canvas.text(name, (cell.cx, cell.cy - 10), theme.SMALL, theme.SOFT_INK, CENTER, cell.w - 8)
        y = cell.cy + 8
        if old == new:
            canvas.text(new, (cell.cx, y), theme.AMOUNT, theme.INK, CENTER)
            continue
        canvas.text(old, (cell.cx - 12, y), theme.AMOUNT, theme.SOFT_INK, 1)
        canvas.sprite("arrow", (cell.cx, y), 11, theme.SOFT_INK)
        canvas.text(new, (cell.cx + 12, y), theme.AMOUNT, theme.INK)


def verdict(canvas: Canvas, box: Box, text: str, color: str, icon: str | None = None) -> None:
    """A few words under a card, or just the icon where they do not fit."""
    shift = 7 if icon else 0
    style = theme.TextStyle(12, "SemiBold")
    if not canvas.fits(text, style, box.w - 2 - 2 * shift):
        canvas.sprite(icon or "minus", box.center, 13, color)
        return
    words = canvas.text(text, (box.cx + shift, box.cy), style, color, CENTER, box.w - 2 - 2 * shift)
    if icon:
        canvas.sprite(icon, (words.x - 8, box.cy), 12, color)


def fuel_mix(
    canvas: Canvas,
    box: Box,
    words: Phrase,
    options: Sequence[Fuels],
    chosen: Fuels,
    choose: Callable[[Fuels], object],
) -> None:
    """The fuel concerned and, where coal and oil can be traded for each other, buttons for that."""
    options = sorted({*options, chosen})  # a move taken back may be one that is never proposed
    if len(options) > 1:
        canvas.plate(box, theme.CARD, theme.CARD_RADIUS, theme.CREASE)
        at = options.index(chosen)
        for step, side, key, tip in (
            (1, box.cut_left(50)[0], "+", _("More coal, less oil (+)")),
            (-1, box.cut_right(50)[0], "-", _("More oil, less coal (-)")),
        ):
            possible = 0 <= at + step < len(options)
            act = partial(choose, options[at + step]) if possible else None
            off = None if possible else _("No further mix is possible.")
            fuel = "coal" if step > 0 else "oil"
            step_button(
                canvas,
                Control(f"mix:{fuel}", side.inset(2), act, tip, off, (key,)),
                "plus",
                f"token-{fuel}",
            )
        box = box.inset(54, 0)
    canvas.text(words, box.center, theme.BODY_BOLD, theme.INK, CENTER, box.w)
