"""Rectangles in design pixels: those of a 1280x720 window."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @staticmethod
    def around(center: Point, w: float, h: float) -> "Box":
        return Box(center[0] - w / 2, center[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    @property
    def center(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def cut_top(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A strip off the top, and the rest. The other cuts return the same two."""
        x, y, w, whole = self
        return Box(x, y, w, h), Box(x, y + h + gap, w, whole - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest, strip = self.cut_top(self.h - h - gap, gap)
        return strip, rest

    def cut_left(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, whole, h = self
        return Box(x, y, w, h), Box(x + w + gap, y, whole - w - gap, h)

    def cut_right(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest, strip = self.cut_left(self.w - w - gap, gap)
        return strip, rest

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        w = (self.w - gap * (count - 1)) / max(1, count)
        return [Box(self.x + i * (w + gap), self.y, w, self.h) for i in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        h = (self.h - gap * (count - 1)) / max(1, count)
        return [Box(self.x, self.y + i * (h + gap), self.w, h) for i in range(count)]

    def tiles(self, boxes: Sequence["Box"]) -> list["Box"]:
        """Cut up between boxes that lie within it, in a row or a column."""
        if boxes[0].y == boxes[-1].y:
            cuts = self.x, *((a.right + b.x) / 2 for a, b in pairwise(boxes)), self.right
            return [self._replace(x=a, w=b - a) for a, b in pairwise(cuts)]
        cuts = self.y, *((a.bottom + b.y) / 2 for a, b in pairwise(boxes)), self.bottom
        return [self._replace(y=a, h=b - a) for a, b in pairwise(cuts)]

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.x + self.w and self.y <= point[1] < self.y + self.h

    def contains(self, other: "Box") -> bool:
        across = self.x <= other.x and other.right <= self.right
        return across and self.y <= other.y and other.bottom <= self.bottom

    def overlaps(self, other: "Box") -> bool:
        x, y, w, h = other
        return self.x < x + w and x < self.x + self.w and self.y < y + h and y < self.y + self.h

    def kept_in(self, frame: "Box") -> "Box":
        """Moved as little as possible to lie within the frame."""
        x = max(frame.x, min(self.x, frame.right - self.w))
        return Box(x, max(frame.y, min(self.y, frame.bottom - self.h)), self.w, self.h)

    def within(self, frame: "Box") -> "Box":
        """The part that lies in the frame."""
        x, y = max(self.x, frame.x), max(self.y, frame.y)
        w, h = min(self.right, frame.right) - x, min(self.bottom, frame.bottom) - y
        return Box(x, y, max(0, w), max(0, h))

    def towards(self, other: "Box", share: float) -> "Box":
        return Box(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))
