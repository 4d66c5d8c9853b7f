"""A list that scrolls by whole rows, so that no row is ever shown in part."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeVar

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import hotkey

_T = TypeVar("_T")
_BAR = 14
_NOTCH = 48


class Scroll:
    def __init__(self, name: str, first: float = 0) -> None:
        self._name = name
        #: The top row. Past the end means at the end.
        self.first = first

    def rows(
        self, canvas: Canvas, box: Box, items: Sequence[_T], height: float, arrows: bool = False
    ) -> Iterator[tuple[Box, _T]]:
        """The rows on show. With `arrows` the up and down keys scroll as well as the page keys."""
        page = max(1, int(box.h / height + 0.01))
        last = max(0, len(items) - page)
        first = int(min(self.first, last))
        if last:
            notch = max(1, _NOTCH // height)
            canvas.add(Control(self._name, box, wheel=lambda n: self._go(-n * notch, last)))
            self._bar(canvas, box, first, page, len(items))
            keys = {"pageup": -page, "pagedown": page, "home": -last, "end": last}
            for key, rows in (keys | ({"up": -1, "down": 1} if arrows else {})).items():
                hotkey(canvas, key, partial(self._go, rows, last), repeats=True)
        width = box.w - _BAR * bool(last)
        for i, item in enumerate(items[first : first + page]):
            yield Box(box.x, box.y + i * height, width, height), item

    def _go(self, rows: float, last: int) -> None:
        self.first = max(0, min(last, min(self.first, last) + rows))

    def _bar(self, canvas: Canvas, box: Box, first: int, page: int, count: int) -> None:
        track = Box(box.right - 6, box.y, 6, box.h)
        length = max(18, box.h * page / count)
        thumb = Box(track.x, box.y + (box.h - length) * first / (count - page), 6, length)
        canvas.plate(track, theme.WELL, 3)
        canvas.plate(thumb, theme.RIM, 3)
        above, below = track.inset(-4, 0).cut_top(thumb.cy - box.y)
        for side, part, rows in ("up", above, -page), ("down", below, page):
            go = partial(self._go, rows, count - page)
            canvas.add(Control(f"{self._name}:{side}", part, go, focusable=False))
