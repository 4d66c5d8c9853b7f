"""The board on show, in the coordinates of its file, which stay the same from save to save."""

from collections.abc import Mapping
from functools import lru_cache, partial

from powergrid.maps.layout import Map
from powergrid.maps.legibility import LEGIBLE
from powergrid.ui.board.camera import Aim
from powergrid.ui.board.markers import BADGE, CAPSULE
from powergrid.ui.board.view import BoardView, Overlay
from powergrid.ui.kit.geometry import Box, Point

#: How large cities are, at least, when the camera has gone to a place.
_CLOSE = 1.3
#: Longer than a board takes to settle.
_AT_ONCE = 1.0
_RING_ROOM = 4


class Picture:
    def __init__(
        self, map_: Map, corner: Point, moved: Mapping[Point, Point], patient: bool
    ) -> None:
        self.map = map_
        self.board = BoardView(map_, patient)
        self.camera = self.board.camera
        self.overlay = Overlay(frozenset(map_.board.regions))
        #: Where the cities and costs are in a frame that shows the whole map.
        self.occupied = lru_cache(1)(partial(self.board.occupied, in_play=self.overlay.in_play))
        self._corner, self._moved = corner, moved
        self._cities = {_rounded(site.at) for site in map_.layout.sites.values()}

    def to_screen(self, frame: Box, at: Point) -> Point:
        """A place beyond what the camera can show is put at the nearest edge."""
        whole = self.camera.lens(frame, self.camera.whole)
        x, y = whole.to_screen(self._on_map(at))
        nearest = Box(x, y, 0, 0).kept_in(frame.inset(2)).center
        return self.camera.lens(frame).to_screen(whole.to_map(nearest))

    def ring(self, frame: Box, at: Point) -> Box:
        """Around a city or a cost, leaving it and its name to be read."""
        size = self.board.marker(frame)
        w, h = CAPSULE if size >= LEGIBLE and _rounded(self._on_map(at)) in self._cities else BADGE
        size = max(LEGIBLE, size)
        return Box.around(self.to_screen(frame, at), w * size + _RING_ROOM, h * size + _RING_ROOM)

    def go_to(self, frame: Box, at: Point) -> None:
        close = _CLOSE / (self._whole_k(frame) * self.map.layout.unit)
        self._aim(frame, max(close, self.camera.goal.zoom), at)

    def take_view(self, frame: Box, other: "Picture", other_frame: Box) -> None:
        """Show the same place at the same size as another picture; or all, if that shows all."""
        if other.camera.goal.zoom == 1:
            return
        lens = other.camera.lens(other_frame, other.camera.goal)
        x, y = lens.to_map(other_frame.center)
        at = x + other._corner[0], y + other._corner[1]
        self._aim(frame, lens.k / self._whole_k(frame), at)
        self.camera.now = self.camera.goal
        self.board.update(_AT_ONCE)

    def _aim(self, frame: Box, zoom: float, at: Point) -> None:
        zoom = max(1, min(self.camera.most_zoom(frame), zoom))
        lens = self.camera.lens(frame, Aim(zoom, self._on_map(at)))
        self.camera.goal = Aim(zoom, lens.to_map(frame.center))

    def _on_map(self, at: Point) -> Point:
        x, y = self._moved.get(at, at)
        return x - self._corner[0], y - self._corner[1]

    def _whole_k(self, frame: Box) -> float:
        return self.camera.lens(frame, self.camera.whole).k


def _rounded(point: Point) -> Point:
    return round(point[0], 1), round(point[1], 1)
