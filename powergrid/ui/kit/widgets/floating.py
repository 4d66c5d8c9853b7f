"""What floats over every scene: the focus ring, the tooltip and the toast."""

from collections.abc import Sequence

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.input import Input
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.wording.phrases import Phrase, as_phrase

_TIP_WIDTH = 290
_TOAST_WIDTH = 520


def draw(canvas: Canvas, state: Input, toast: str | None, about: Box | None) -> None:
    focused = state.find(state.focus)
    if focused:  # two tones, to show on paper and on slate
        canvas.plate(focused.box.inset(-4), None, 9, theme.INK, 4)
        canvas.plate(focused.box.inset(-3), None, 8, theme.WHITE, 2)
    clear = [control.box for control in state.controls if control.kept_clear]
    if not about and (owner := state.tip_owner()):
        _tooltip(canvas, owner, clear)
    if toast:
        lines = canvas.wrap(toast, theme.PROSE, _TOAST_WIDTH)
        width = max(canvas.measure(line, theme.PROSE) for line in lines) + 32
        box = Box(
            canvas.box.cx - width / 2, 56, width, len(lines) * canvas.leading(theme.PROSE) + 18
        )
        if about:
            y = about.y - box.h - 8 if about.y > box.h + 12 else about.bottom + 8
            box = Box(about.cx - width / 2, y, width, box.h).kept_in(canvas.box.inset(6))
        if about and (under := next(filter(about.overlaps, clear), None)):
            box = _left_of(under, Box.around(about.center, width, box.h), canvas)
        elif under := next(filter(box.overlaps, clear), None):
            box = _left_of(under, box, canvas)
        canvas.glow(box.moved(0, 3), blur=6, alpha=190)
        canvas.plate(box, theme.PAPER, theme.PANEL_RADIUS, theme.AMBER, 2)
        inner = Box(box.cx - _TOAST_WIDTH / 2, box.y + 9, _TOAST_WIDTH, 0)
        canvas.paragraph(toast, inner, theme.PROSE, theme.INK, CENTER)


def tip_lines(control: Control) -> list[str | Phrase]:
    tip = control.tip
    lines: Sequence[str | Phrase] = [tip] if isinstance(tip, str) else tip() if tip else []
    return [*lines, control.off] if control.off else list(lines)


def _left_of(clear: Box, box: Box, canvas: Canvas) -> Box:
    return box._replace(x=clear.x - box.w - 14).kept_in(canvas.box.inset(6))


def _tooltip(canvas: Canvas, owner: Control, clear: Sequence[Box]) -> None:
    texts = tip_lines(owner)
    rows = tuple(
        (line, theme.ALERT if text is owner.off else theme.TEXT)
        for text in texts
        for line in canvas.wrap(as_phrase(text), theme.BODY, _TIP_WIDTH)
    )
    if not rows:
        return
    w = max(canvas.measure(line, theme.BODY) for line, _ in rows) + 20
    h = len(rows) * canvas.leading(theme.BODY) + 14
    target = owner.box
    reach = (target.w + w) / 2 + 12, (target.h + h) / 2 + 12
    sides = [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1)]
    centers = ((target.cx + x * reach[0], target.cy + y * reach[1]) for x, y in sides)
    places = [Box.around(center, w, h).kept_in(canvas.box.inset(4)) for center in centers]
    avoided = owner.tip_avoids() if owner.tip_avoids else ()
    if under := next(filter(target.overlaps, clear), None):
        places = [_left_of(under, Box.around(target.center, w, h), canvas)]

    def harm(place: Box) -> tuple[bool, bool, int]:
        hidden = sum(map(place.inset(-10).holds, avoided))
        return place.overlaps(target), any(map(place.overlaps, clear)), hidden

    box = min(places, key=harm)
    canvas.stamp(_bubble, box, rows, margin=8)


def _bubble(canvas: Canvas, box: Box, rows: tuple[tuple[Phrase, str], ...]) -> None:
    canvas.glow(box.moved(0, 2), blur=3, alpha=170)
    canvas.plate(box, theme.WELL, theme.CARD_RADIUS, theme.RIM)
    for row, (line, color) in zip(box.inset(10, 7).rows(len(rows)), rows, strict=True):
        canvas.text(line, (row.x, row.cy), theme.BODY, color)
