"""What came of a wish: the board and how far it is, or why there is none, and what else to try."""

from collections.abc import Callable, Sequence
from functools import partial

from powergrid.host.wishes import Made, Suggestion
from powergrid.maps.catalogue import MapEntry
from powergrid.ui.dialogs.working import progress_bar
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import chip
from powergrid.ui.kit.widgets.frames import headed
from powergrid.ui.screens.maker.making import Making
from powergrid.wording.language import _, say

_CHIP = 28


def draw_news(
    canvas: Canvas,
    box: Box,
    making: Making,
    kept: MapEntry | None,
    pick: Callable[[str], object],
    live: bool,
) -> None:
    """Behind a dialog it is not `live`, and has no progress bar, which would stand still."""
    answer, made = making.answer, making.made
    if answer is None:
        text = _(
            "Type a place, in English or by its own name. Join several with a plus. "
            "The board is saved only when you play, edit, share or keep it."
        )
        text = _("Drawing the board…") if making.drawing else text
        canvas.paragraph(text, box, theme.PROSE, theme.MUTED)
        return
    if made:
        box = _draw_summary(canvas, box, making, made)
        foot, box = box.cut_bottom(30, 4)
        if not making.tuning:
            _draw_state(canvas, foot, made, kept)
        elif live:
            progress_bar(canvas, foot, _("Evening out the starts…"), making.percent)
    style, color = (theme.BODY, theme.MUTED) if made else (theme.PROSE, theme.ALERT)
    lines = canvas.wrap(" ".join(map(say, answer.notes)), style, box.w) if answer.notes else ()
    pitch = canvas.leading(style)
    for line in lines[: int(box.h / pitch)]:
        row, box = box.cut_top(pitch)
        canvas.text(line, (row.x, row.cy), style, color)
    if answer.offers and box.h > 26 + _CHIP:
        box = headed(
            canvas,
            _("Others of that name") if made else _("Did you mean"),
            box.cut_top(4)[1],
            18,
            4,
        )
        _draw_offers(canvas, box, answer.offers, pick)


def _draw_summary(canvas: Canvas, box: Box, making: Making, made: Made) -> Box:
    """Returns the room that is left."""
    assert making.wish is not None
    head, box = box.cut_top(24, 4)
    board, draw = made.map.board, making.wish.seed + 1
    size = _("Draw {draw} · {n} cities").format(draw=draw, n=len(board.cities))
    end = canvas.text(size, (head.right, head.cy), theme.BODY, theme.MUTED, RIGHT).x - 10
    canvas.text(board.title.upper(), (head.x, head.cy), theme.TITLE, width=end - head.x)
    return box


def _draw_state(canvas: Canvas, foot: Box, made: Made, kept: MapEntry | None) -> None:
    text = _("The starts are evened out.") if made.tuned else _("The starts are as drawn.")
    if kept:
        text += " " + _("Kept as {file}.").format(file=kept.path.name)
    canvas.sprite("check-circle" if made.tuned else "info", (foot.x + 9, foot.cy), 18, theme.BRASS)
    canvas.text(text, (foot.x + 26, foot.cy), width=foot.w - 26)


def _draw_offers(
    canvas: Canvas, box: Box, offers: Sequence[Suggestion], pick: Callable[[str], object]
) -> None:
    x, y = box.x, box.y
    for n, (label, place) in enumerate(offers):
        width = min(box.w, canvas.measure(label, theme.BODY) + 24)
        if x + width > box.right:
            x, y = box.x, y + _CHIP + 4
        if y + _CHIP <= box.bottom:
            control = Control(f"offer:{n}", Box(x, y, width, _CHIP), partial(pick, place))
            control.takes_enter = True
            chip(canvas, control, label)
        x += width + 4
