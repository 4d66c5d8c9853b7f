"""Sliders."""

from collections.abc import Callable

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas


def slider(
    canvas: Canvas,
    name: str,
    box: Box,
    share: float,
    change: Callable[[float], object],
    step: float,
    tone: theme.Tone = theme.DARK,
) -> None:
    """A value from 0 to 1. The wheel and the arrow keys move it by `step`."""

    def nudge(turn: float) -> None:
        change(max(0, min(1, share + step * turn)))

    look = canvas.add(Control(name, box, lambda: None, slide=change, wheel=nudge))
    track = Box(box.x, box.cy - 3, box.w, 6)
    canvas.plate(track, tone.off, 3, tone.edge)
    canvas.plate(track._replace(w=box.w * share), theme.BRASS, 3)
    canvas.sprite("dot", (box.x + box.w * share, box.cy), 20 if look.hover else 18, tone.chosen)
