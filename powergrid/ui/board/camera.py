"""Which part of the map is on screen."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from powergrid.maps.layout import Layout
from powergrid.maps.legibility import LARGEST
from powergrid.ui.kit.geometry import Box, Point

#: The sizes that cities take on zooming in: few, as each has to be drawn afresh.
_MARKERS = (0.8, 1.0, 1.12, LARGEST)
_EASING = 22
#: Room for a city's capsule and name, either side of its centre.
_CITY_ROOM = (100, 44)


class Lens(NamedTuple):
    """A camera at one moment, on one frame."""

    frame: Box
    #: The map point at the frame's top left.
    origin: Point
    #: Design pixels to a map unit.
    k: float

    def to_screen(self, point: Point) -> Point:
        frame, (left, top), k = self
        return frame[0] + (point[0] - left) * k, frame[1] + (point[1] - top) * k

    def to_map(self, point: Point) -> Point:
        frame, (left, top), k = self
        return left + (point[0] - frame[0]) / k, top + (point[1] - frame[1]) / k


class Aim(NamedTuple):
    #: 1 shows the whole map.
    zoom: float
    center: Point


class Camera:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.whole = Aim(1, (layout.width / 2, layout.height / 2))
        self.now = self.goal = self.whole

    def lens(self, frame: Box, aim: Aim | None = None) -> Lens:
        zoom, (x, y) = self._clamped(frame, aim or self.now)
        k = self._fit(frame) * zoom
        return Lens(frame, (x - frame.w / 2 / k, y - frame.h / 2 / k), k)

    def marker(self, lens: Lens) -> float:
        """How large cities, names and costs are drawn: 1 is their design size."""
        size = lens.k * self._layout.unit
        whole = min(_MARKERS[-1], self._fit(lens.frame) * self._layout.unit)
        return max(
            [math.floor(whole * 50 + 0.05) / 50, *(step for step in _MARKERS if step <= size)]
        )

    def most_zoom(self, frame: Box) -> float:
        return max(3, 2 / (self._fit(frame) * self._layout.unit))

    def zoom_by(self, frame: Box, factor: float, around: Point | None = None) -> None:
        """Zoom, keeping the map still under a point of the screen."""
        zoom = max(1, min(self.most_zoom(frame), self.goal.zoom * factor))
        x, y = around or frame.center
        still, k = self.lens(frame, self.goal).to_map((x, y)), self._fit(frame) * zoom
        center = still[0] + (frame.cx - x) / k, still[1] + (frame.cy - y) / k
        self.goal = self._clamped(frame, Aim(zoom, center))

    def zoom_to_read(self, frame: Box, around: Point | None) -> None:
        """Zoom until cities have their design size."""
        self.zoom_by(frame, 1.01 / (self.lens(frame, self.goal).k * self._layout.unit), around)

    def pan(self, frame: Box, by: Point) -> None:
        """Move the map by so many design pixels."""
        (zoom, (x, y)), k = self._clamped(frame, self.now), self.lens(frame).k
        self.now = self.goal = self._clamped(frame, Aim(zoom, (x - by[0] / k, y - by[1] / k)))

    def drag(self, frame: Box, start: Point, by: Point) -> bool:
        """Follow a drag that began on the map, unless all of that is on show."""
        if moves := frame.holds(start) and self.now.zoom > 1:
            self.pan(frame, by)
        return moves

    def aim_at(self, frame: Box, cities: Iterable[str], room: Point = _CITY_ROOM) -> Aim:
        """As close as will show all of these cities."""
        xs, ys = zip(*(self._layout.sites[city].at for city in cities), strict=True)
        across = (frame.w - 2 * room[0]) / max(1e-6, max(xs) - min(xs))
        down = (frame.h - 2 * room[1]) / max(1e-6, max(ys) - min(ys))
        zoom = max(1, min(self.most_zoom(frame), min(across, down) / self._fit(frame)))
        return self._clamped(frame, Aim(zoom, ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)))

    def update(self, seconds: float, smooth: bool) -> bool:
        """Glide towards the goal; return whether the camera moved."""
        if self.now == self.goal:
            return False
        (zoom, (x, y)), (to, (gx, gy)) = self.now, self.goal
        share = 1 - math.exp(-_EASING * seconds)
        near = math.dist((x, y), (gx, gy)) < self._layout.unit and abs(to / zoom - 1) < 0.005
        between = Aim(
            1 / (1 / zoom + (1 / to - 1 / zoom) * share),
            (x + (gx - x) * share, y + (gy - y) * share),
        )
        self.now = between if smooth and not near else self.goal
        return True

    def _fit(self, frame: Box) -> float:
        return min(frame.w / self._layout.width, frame.h / self._layout.height)

    def _clamped(self, frame: Box, aim: Aim) -> Aim:
        """The view never leaves what the whole map's view shows."""
        slack = (1 - 1 / aim.zoom) / (2 * self._fit(frame))
        (x, y), (cx, cy), dx, dy = aim.center, self.whole.center, frame.w * slack, frame.h * slack
        return Aim(aim.zoom, (max(cx - dx, min(cx + dx, x)), max(cy - dy, min(cy + dy, y))))
