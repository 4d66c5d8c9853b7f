"""Text fields and sliders."""

from collections.abc import Callable

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas


class TextField:
    """One line of text. Until it is first edited all of it is selected, so typing replaces it."""

    def __init__(self, text: str, longest: int) -> None:
        self.text = text
        self._longest = longest
        self._selected = True

    def write(self, typed: str) -> None:
        kept = "" if self._selected else self.text
        self._selected = False
        if typed == "\b":
            self.text = kept[:-1]
        else:
            self.text = (kept + "".join(filter(str.isprintable, typed)))[: self._longest]

    def draw(self, canvas: Canvas, name: str, box: Box) -> None:
        look = canvas.add(Control(name, box, write=self.write))
        edge = theme.MUTED if look.hover or look.focus else theme.LINE
        canvas.plate(box, theme.WELL, theme.CARD_RADIUS, edge)
        end = box.x + 10 + min(box.w - 20, canvas.measure(self.text, theme.NAME))
        if look.focus and self._selected:
            canvas.plate(Box(box.x + 8, box.cy - 10, end - box.x - 6, 20), theme.FAINT, 2)
        canvas.text(self.text, (box.x + 10, box.cy), theme.NAME, width=box.w - 20)
        if look.focus:
            canvas.rule(end + 1, box.cy - 9, 1.5, 18, theme.TEXT)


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
