"""A map on screen, with the houses, prices and routes of a position."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from powergrid.maps.layout import Map
from powergrid.maps.legibility import LEGIBLE
from powergrid.ui.board import markers
from powergrid.ui.board.backdrop import Backdrop
from powergrid.ui.board.camera import Aim, Camera, Lens
from powergrid.ui.board.ground import Ground
from powergrid.ui.board.pins import Pins
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.wording.language import current_language

#: Cities keep their size until the camera has stood still for this many seconds.
_SETTLED = 0.1
#: Up to so many cities, those off screen are drawn too, to be at hand when the camera moves.
_FEW_CITIES = 80

Links = frozenset[frozenset[str]]


@dataclass(frozen=True)
class Pointed:
    """The city under the pointer or the focus, with its price and the links that it would take."""

    city: str
    price: tuple[int, bool | None] | None = None
    routes: Links = frozenset()


@dataclass(frozen=True)
class Overlay:
    """What a position adds to the map. Players are given by their colours."""

    in_play: frozenset[str]
    step: int = 1
    houses: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    #: Whose cities are rimmed, and whose houses are drafted.
    viewer: int | None = None
    drafted: frozenset[str] = frozenset()
    #: By city, its price and whether that is affordable.
    prices: Mapping[str, tuple[int, bool | None]] = field(default_factory=dict)
    #: The links that glow, as pairs of cities.
    routes: Links = frozenset()
    pointed: Pointed | None = None
    #: What lies over the board; nothing unimportant is written there.
    covered: tuple[Box, ...] = ()


class _City(NamedTuple):
    looks: object
    pins: Pins
    boxes: list[Box]


class BoardView:
    def __init__(self, map_: Map, patient: bool = False) -> None:
        self.map = map_
        self.camera = Camera(map_.layout)
        self.patient = patient
        self._ground = Ground(map_)
        self._backdrop: Backdrop | None = None
        self._rims = {
            city.name: theme.mix(map_.layout.regions[city.region].color, "#FFF3D6", 0.55)
            for city in map_.board.cities
        }
        #: Each city on screen with its capsule and name, as they were last drawn.
        self._drawn: list[tuple[str, list[Box]]] = []
        #: What was last drawn at rest, for which view of the map and which overlay.
        self._below: Pins | None = None
        self._cities: dict[str, _City] = {}
        self._view_key: object = None
        self._pinned: object = None
        self._marker_aim = self.camera.now
        self._last_aim, self._still = self.camera.now, 0.0
        self._controls: tuple[object, object, list[Control]] = None, None, []

    @property
    def at_rest(self) -> bool:
        return self._marker_aim == self.camera.now

    def update(self, seconds: float, smooth: bool = True) -> bool:
        moved = self.camera.update(seconds, smooth)
        self._still = self._still + seconds if self.camera.now == self._last_aim else 0
        self._last_aim = self.camera.now
        if not self.at_rest and (self._still >= _SETTLED or self.patient):
            self._marker_aim, moved = self.camera.now, True
        return self._ground.update(seconds) or moved

    def jump(self, aim: Aim) -> None:
        self.camera.now = self.camera.goal = self._marker_aim = aim

    def state(self) -> object:
        """Changes whenever the same overlay would be drawn differently."""
        return self.camera.now, self._marker_aim, self._ground.version

    def marker(self, frame: Box) -> float:
        return self.camera.marker(self.camera.lens(frame, self._marker_aim))

    def city_at(self, frame: Box, city: str) -> Point:
        return self.camera.lens(frame).to_screen(self.map.layout.sites[city].at)

    def occupied(self, frame: Box, in_play: frozenset[str]) -> tuple[Box, ...]:
        """Where the cities, their names and the costs are when the whole map shows."""
        return self.backdrop(in_play).occupied(frame)

    def draw(
        self,
        canvas: Canvas,
        frame: Box,
        overlay: Overlay,
        control: Callable[[str, Box], Control] | None = None,
    ) -> None:
        """`control` makes the control of a city in play."""
        lens, size = self.camera.lens(frame), self.marker(frame)
        settled = replace(overlay, pointed=None)
        if self._below and self._pinned == (settled, frame, canvas.scale) and not self.at_rest:
            with canvas.clipped(frame):
                self._ground.draw(canvas, overlay.in_play, self.camera, frame, self.patient)
                self._below.draw(canvas, lens)
                self._draw_routes(canvas, lens, overlay.routes, size)
                for city in self._cities.values():
                    city.pins.draw(canvas, lens)
        else:
            draw = partial(self._draw_position, canvas, lens, settled, size)
            canvas.region("position", frame, (self, self.state(), settled), draw)
        if overlay.pointed:
            with canvas.clipped(frame):
                self._draw_pointed(canvas, lens, overlay, overlay.pointed, size)
        if control:
            canvas.controls += self._controls_of(frame, control)

    def _controls_of(self, frame: Box, control: Callable[[str, Box], Control]) -> list[Control]:
        """While the camera moves they stay where they were, as nobody can aim at them."""
        maker, drawn, controls = self._controls
        if maker != control or (drawn is not self._drawn and self.at_rest):
            controls = []
            for city, boxes in self._drawn:
                for box in filter(frame.overlaps, boxes):
                    controls.append(
                        control(city, box if frame.contains(box) else box.within(frame))
                    )
                    controls[-1].focusable = box is boxes[0]
            self._controls = control, self._drawn, controls
        return controls

    def backdrop(self, in_play: frozenset[str]) -> Backdrop:
        if self._backdrop is None or self._backdrop.in_play != in_play:
            self._backdrop = Backdrop(self.map, in_play)
        return self._backdrop

    def _draw_position(self, canvas: Canvas, lens: Lens, overlay: Overlay, size: float) -> None:
        backdrop = self.backdrop(overlay.in_play)
        reach = 300 if len(self.map.layout.sites) > _FEW_CITIES else 4 * max(lens.frame[2:])
        self._ground.draw(canvas, overlay.in_play, self.camera, lens.frame, self.patient)
        key = backdrop, lens, size, canvas.scale, overlay.covered, current_language()
        if key != self._view_key or self.patient:  # patient drawing also notes all of the text
            self._view_key, self._cities = key, {}
            with Pins(lens, reach).noting(canvas) as self._below:
                backdrop.draw(canvas, self._below, lens.frame, size, overlay.covered)
        elif self._below:
            self._below.draw(canvas, lens)
        self._draw_routes(canvas, lens, overlay.routes, size)
        for city, site in backdrop.sites.items():
            houses, drafted = overlay.houses.get(city, ()), city in overlay.drafted
            own = overlay.viewer if drafted or overlay.viewer in houses else None
            looks = houses, drafted, own, overlay.step, overlay.prices.get(city)
            if city in self._cities and self._cities[city].looks == looks:
                self._cities[city].pins.draw(canvas, lens)
                continue
            with Pins(lens, reach).noting(canvas) as pins:
                if at := pins.at(site.at):
                    boxes = list(self._draw_city(canvas, city, at, overlay, size))
                    self._cities[city] = _City(looks, pins, boxes)
        self._drawn = [(city, kept.boxes) for city, kept in self._cities.items()]
        self._pinned = overlay, lens.frame, canvas.scale

    def _draw_pointed(
        self, canvas: Canvas, lens: Lens, overlay: Overlay, pointed: Pointed, size: float
    ) -> None:
        """Over the kept picture, so that moving the pointer redraws only a few cities."""
        routes = pointed.routes - overlay.routes
        self._draw_routes(canvas, lens, routes, size)
        if pointed.price:
            overlay = replace(overlay, prices={**overlay.prices, pointed.city: pointed.price})
        for city in sorted({pointed.city}.union(*routes)):
            list(
                self._draw_city(
                    canvas, city, lens.to_screen(self.map.layout.sites[city].at), overlay, size
                )
            )

    def _draw_routes(self, canvas: Canvas, lens: Lens, routes: Links, size: float) -> None:
        if not routes:
            return
        lit = [
            (link.cost, [lens.to_screen(p) for p in track.points], lens.to_screen(track.badge))
            for link, track in zip(self.map.board.links, self.map.layout.tracks, strict=True)
            if frozenset(link[:2]) in routes
        ]
        for _cost, line, _at in lit:
            for at in filter(lens.frame.holds, _dotted(line, 11 * size)):
                canvas.sprite("halo", at, 28 * size, theme.AMBER, 100)
        for color, width in ("#5A3A00", 7.5), (theme.AMBER, 5.5), (theme.GLEAM, 2):
            for _cost, line, _at in lit:
                canvas.line(line, color, width * max(0.5, size))
        for cost, _line, at in lit if size >= LEGIBLE else ():
            markers.draw_cost(canvas, at, cost, True, size)

    def _draw_city(
        self, canvas: Canvas, city: str, at: Point, overlay: Overlay, size: float
    ) -> Iterator[Box]:
        """Yields the boxes that stand for the city."""
        houses, drafted = overlay.houses.get(city, ()), city in overlay.drafted
        rim = self._rims[city]
        if drafted:
            rim = theme.AMBER
        elif overlay.pointed and overlay.pointed.city == city:
            rim = theme.WHITE
        elif overlay.viewer is not None and overlay.viewer in houses:
            rim = theme.PLAYER_COLORS[overlay.viewer]
        if size < LEGIBLE:
            canvas.stamp(markers.cluster, Box.around(at, *markers.DOT), houses, rim, margin=7)
            yield Box.around(at, 14, 14)
            return
        looks = (
            houses,
            overlay.step,
            rim,
            rim != self._rims[city],
            overlay.viewer if drafted else None,
        )
        canvas.stamp(
            markers.capsule,
            Box.around(at, *markers.CAPSULE),
            *looks,
            margin=13 if drafted else 8,
            zoom=size,
        )
        yield Box.around(at, 56 * size, 24 * size)
        width = canvas.measure(city, theme.MAP_LABEL) + 8
        dx, dy = markers.name_offset(self.map.layout.sites[city].label, width)
        name = at[0] + dx * size, at[1] + dy * size
        canvas.stamp(
            markers.name_plate,
            Box.around(name, width, markers.NAME_HEIGHT),
            city,
            drafted,
            margin=2,
            zoom=size,
        )
        yield Box.around(name, width * size, markers.NAME_HEIGHT * size)
        if city in overlay.prices:
            markers.draw_price(canvas, at, len(houses), *overlay.prices[city], size)


def _dotted(line: Iterable[Point], pitch: float) -> Iterator[Point]:
    for (ax, ay), (bx, by) in pairwise(line):
        count = max(1, round(math.dist((ax, ay), (bx, by)) / max(4, pitch)))
        for i in range(count):
            yield ax + (bx - ax) * i / count, ay + (by - ay) * i / count
