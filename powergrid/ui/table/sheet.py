"""The paper on which every decision is made. Its main button never moves."""

from typing import NamedTuple

from powergrid.advice.notices import TurnNotice
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.pieces.tokens import medallion
from powergrid.wording.phrases import Phrase

LINE_STYLE = theme.TextStyle(15)
_NOTICES = {
    "mistake": (theme.WARNING, "warning"),
    "caution": ("#8A5A00", "warning"),
    "news": (theme.GOOD, "info"),
    "hint": ("#1F5488", "lightbulb"),
}


class Sheet(NamedTuple):
    body: Box
    #: For the budget bar, or a notice in its place.
    bar: Box
    line: Box
    quiet: Box
    main: Box


def parts(box: Box) -> Sheet:
    inner = Box(box.x + 12, box.y + 48, box.w - 24, box.h - 59)
    buttons, rest = inner.cut_bottom(42, 4)
    line, rest = rest.cut_bottom(30, 1)
    bar, body = rest.cut_bottom(20, 4)
    return Sheet(body, bar, line, *buttons.cut_left(84 + (box.w - 384) / 3, 8))


def draw_sheet(
    canvas: Canvas, box: Box, player: int | None, title: str, task: str, lit: bool = True
) -> Sheet:
    """The paper and its header: filled with the player's colour if `lit`, else dark."""
    canvas.add(Control("sheet", box, focusable=False, kept_clear=True))
    r, head = theme.SHEET_RADIUS, box.cut_top(40)[0]
    color = theme.RAISED if player is None or not lit else theme.PLAYER_COLORS[player]
    if lit and player is not None:
        above, rest = box.inset(-8).cut_top(8 + r)
        below, rest = rest.cut_bottom(8 + r)
        for edge in above, below, rest.cut_left(8)[0], rest.cut_right(8)[0]:  # the rest is covered
            with canvas.clipped(edge):
                canvas.glow(box, color, 4, 210, r)
    canvas.plate(box.inset(0, 20).moved(0, 20), theme.PAPER, (0, 0, r, r), to=theme.SHADE)
    canvas.plate(head, theme.mix(color, theme.WHITE, 0.16), (r, r, 0, 0), to=color)
    canvas.rule(head.x, head.bottom - 1, head.w, 0, theme.mix(color, theme.BLACK, 0.3))
    ink, left = theme.TEXT if color == theme.RAISED else theme.INK, head.x + 14
    if player is not None:
        medallion(canvas, player, (head.x + 22, head.cy), 28)
        left += 30
    room, title = head.right - 12 - left, title.upper()
    share = max(
        room - 10 - canvas.measure(title, theme.TITLE), canvas.measure(task, theme.BUTTON) * 0.8
    )
    if canvas.fits(task, theme.BUTTON, share) and canvas.fits(
        title, theme.TITLE, room - share - 10
    ):
        room -= (
            canvas.text(task, (head.right - 12, head.cy), theme.BUTTON, ink, RIGHT, share).w + 10
        )
    canvas.text(title, (left, head.cy), theme.TITLE, ink, width=room)
    return parts(box)


def draw_notice(canvas: Canvas, box: Box, notice: TurnNotice) -> None:
    color, icon = _NOTICES[notice.kind]
    canvas.plate(box, color, theme.CHIP_RADIUS)
    canvas.sprite(icon, (box.x + 12, box.cy), 14, theme.WHITE)
    words = tuple(span._replace(player=None) for span in notice.text)
    canvas.text(words, (box.x + 24, box.cy), theme.BODY, theme.WHITE, width=box.w - 29)


def draw_line(canvas: Canvas, box: Box, words: Phrase, color: str = theme.INK) -> None:
    canvas.text(words, box.center, LINE_STYLE, color, CENTER, box.w)
