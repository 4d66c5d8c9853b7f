"""Pictures pinned to the map, so that a moving camera only has to copy them."""

from pygame import Surface

from powergrid.ui.board.camera import Lens
from powergrid.ui.kit.geometry import Point
from powergrid.ui.kit.paint.canvas import Canvas


class Pins(Canvas):
    """A canvas for stamps, sprites and text, which it only notes until `draw` is called."""

    def __init__(self, like: Canvas, lens: Lens, reach: float) -> None:
        """Things further than `reach` design pixels outside the frame are left out."""
        super().__init__(like.surface, like.scale, like.larger)
        self._lens = lens
        self._near = lens.frame.inset(-reach)
        self._point = self._place = (0.0, 0.0)
        #: A picture, its point on the map, and how many pixels from that its corner lies.
        self._pins: list[tuple[Surface, float, float, float, float]] = []

    def at(self, point: Point) -> Point | None:
        """Pin what is drawn next to this map point. Returns its place, or None if it is far off."""
        self._point, self._place = point, self._lens.to_screen(point)
        return self._place if self._near.holds(self._place) else None

    def blit(self, picture: Surface, corner: tuple[int, int], alpha: int = 255) -> None:
        (x, y), s = self._place, self.scale
        self._pins.append((picture, *self._point, corner[0] - x * s, corner[1] - y * s))

    def draw(self, canvas: Canvas, lens: Lens) -> None:
        k = lens.k * canvas.scale
        left, top = (part * canvas.scale + 0.5 for part in lens.to_screen((0, 0)))
        canvas.blits([(p, (left + x * k + dx, top + y * k + dy)) for p, x, y, dx, dy in self._pins])
        if lens == self._lens:
            canvas._labels += self._labels
