"""What was drawn on the map, pinned to it, so that a moving camera only has to copy it."""

from collections.abc import Iterator
from contextlib import contextmanager

from pygame import Surface

from powergrid.ui.board.camera import Lens
from powergrid.ui.kit.geometry import Point
from powergrid.ui.kit.paint.canvas import Canvas


class Pins:
    def __init__(self, lens: Lens, reach: float) -> None:
        """Things further than `reach` design pixels outside the frame are left out."""
        self._lens = lens
        self._near = lens.frame.inset(-reach)
        self._point = self._place = (0.0, 0.0)
        #: A picture, its point on the map, and how many pixels from that its corner lies.
        self._pins: list[tuple[Surface, float, float, float, float]] = []

    def at(self, point: Point) -> Point | None:
        """Pin what is drawn next to this map point. Returns its place, or None if it is far off."""
        self._point, self._place = point, self._lens.to_screen(point)
        return self._place if self._near.holds(self._place) else None

    @contextmanager
    def noting(self, canvas: Canvas) -> Iterator["Pins"]:
        def note(picture: Surface, corner: tuple[int, int]) -> None:
            (x, y), s = self._place, canvas.scale
            self._pins.append((picture, *self._point, corner[0] - x * s, corner[1] - y * s))

        canvas.on_blit = note
        try:
            yield self
        finally:
            canvas.on_blit = None

    def draw(self, canvas: Canvas, lens: Lens) -> None:
        k = lens.k * canvas.scale
        left, top = (part * canvas.scale + 0.5 for part in lens.to_screen((0, 0)))
        canvas.surface.fblits(
            [(p, (left + x * k + dx, top + y * k + dy)) for p, x, y, dx, dy in self._pins]
        )
