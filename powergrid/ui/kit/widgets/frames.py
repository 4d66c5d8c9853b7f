"""Panels and their headings."""

from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas


def panel(canvas: Canvas, box: Box) -> None:
    canvas.plate(box, theme.PANEL, theme.PANEL_RADIUS, theme.LINE, to=theme.PANEL_LOW)


def heading(canvas: Canvas, text: str, box: Box, color: str = theme.BRASS) -> None:
    """Spaced capitals, with a rule to the end of the box."""
    end = canvas.text(text, (box.x, box.cy), theme.HEADING, color, width=box.w).right + 6
    if end < box.right:
        canvas.rule(end, box.cy, box.right - end, 0, theme.LINE)


def headed(canvas: Canvas, text: str, box: Box, height: float, gap: float) -> Box:
    """A heading at the top of a box. Returns the room under it."""
    head, rest = box.cut_top(height, gap)
    heading(canvas, text, head)
    return rest


def dusk(canvas: Canvas) -> None:
    """The sky and skyline behind the screens that have no board."""

    def draw() -> None:
        whole = canvas.box
        night, evening = whole.cut_top(whole.h * 0.55)
        strip = canvas.px(Box(0, 0, 160, 1)).w / canvas.scale
        for x in range(int(whole.w / strip) + 1):  # in strips, to keep the cached picture small
            canvas.plate(night._replace(x=x * strip, w=strip), theme.GROUND, to="#173A52")
            canvas.plate(evening._replace(x=x * strip, w=strip), "#173A52", to="#B9773F")
        canvas.artwork("skyline", whole.cut_bottom(whole.w * 200 / 1280)[0])

    canvas.region("dusk", canvas.box, None, draw)


def titled_panel(canvas: Canvas, box: Box, title: str) -> Box:
    """Returns the room under the title."""
    panel(canvas, box)
    return headed(canvas, title, box.inset(theme.PADDING, 6), 22, 2)
