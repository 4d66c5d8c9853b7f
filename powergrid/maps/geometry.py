"""Plane geometry, with y running down as on the screen."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from powergrid.maps.layout import Point


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(points: Iterable[Point]) -> "Bounds":
        xs, ys = zip(*points, strict=True)
        return Bounds(min(xs), min(ys), max(xs), max(ys))

    @staticmethod
    def centred(at: Point, width: float, height: float) -> "Bounds":
        x, y = at
        return Bounds(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def grown(self, by: float) -> "Bounds":
        return Bounds(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def meets(self, other: "Bounds") -> bool:
        left, top, right, bottom = other
        return (
            left <= self.right and self.left <= right and top <= self.bottom and self.top <= bottom
        )

    def overlap(self, other: "Bounds") -> float:
        """The area that both cover."""
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return across * down if across > 0 and down > 0 else 0.0


def moved(point: Point, by: Point) -> Point:
    """To a hundredth of a unit, which is all that a save keeps."""
    return round(point[0] + by[0], 2) + 0.0, round(point[1] + by[1], 2) + 0.0


def turned(vector: Point, degrees: float) -> Point:
    """Clockwise about the origin."""
    if not degrees:
        return vector
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return vector[0] * cos - vector[1] * sin, vector[0] * sin + vector[1] * cos


def length(line: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(line))


def along(line: Sequence[Point], share: float) -> Point:
    """The point at this share of a line's length."""
    left = length(line) * share
    for a, b in pairwise(line):
        step = math.dist(a, b)
        if 0 < step >= left:
            return a[0] + (b[0] - a[0]) * left / step, a[1] + (b[1] - a[1]) * left / step
        left -= step
    return line[-1]


def nearest_on(a: Point, b: Point, point: Point) -> Point:
    """The point of the stretch from `a` to `b` that is nearest another."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    ahead = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    share = min(1, max(0, ahead))
    return a[0] + dx * share, a[1] + dy * share


def crosses(one: tuple[Point, Point], other: tuple[Point, Point]) -> bool:
    """Whether each of two stretches has an end on either side of the other."""
    (a, b), (c, d) = one, other
    return _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0


def _side(a: Point, b: Point, point: Point) -> float:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def edges(outline: Sequence[Point]) -> Iterable[tuple[Point, Point]]:
    return pairwise((*outline, outline[0]))


def signed_area(outline: Sequence[Point]) -> float:
    """Positive if the outline runs clockwise."""
    return sum(ax * by - bx * ay for (ax, ay), (bx, by) in edges(outline)) / 2


def enclosed(points: Sequence[Point], outline: Sequence[Point]) -> set[Point]:
    """Those of the points, which are sorted by y, that the outline encloses.

    By the even-odd rule, as Tiled fills a polygon.
    """
    found: set[Point] = set()
    ys = [y for _, y in points]
    for (ax, ay), (bx, by) in edges(outline):
        for x, y in points[bisect_left(ys, min(ay, by)) : bisect_left(ys, max(ay, by))]:
            if x < ax + (y - ay) * (bx - ax) / (by - ay):
                found ^= {(x, y)}
    return found


def rounded(box: Bounds, across: float, down: float) -> tuple[Point, ...]:
    """A box whose corners are arcs of these radii: an ellipse, if they are half its size."""
    core = Bounds(box.left + across, box.top + down, box.right - across, box.bottom - down)
    points = (
        (x + across * math.cos(angle), y + down * math.sin(angle))
        for quarter, (x, y) in enumerate(core.corners, 2)
        for angle in (math.pi / 2 * (quarter + step / 24) for step in range(25))
    )
    return tuple(dict.fromkeys((round(x, 6), round(y, 6)) for x, y in points))
