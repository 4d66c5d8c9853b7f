"""A map on screen, with the houses, prices and routes of a position."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from powergrid.maps.layout import Map
from powergrid.maps.legibility import LEGIBLE
from powergrid.planning import Leg
from powergrid.ui.board import markers, wires
from powergrid.ui.board.backdrop import Backdrop
from powergrid.ui.board.camera import Aim, Camera, Lens
from powergrid.ui.board.cities import CityPainter
from powergrid.ui.board.ground import Ground
from powergrid.ui.board.overlay import Links, Overlay, Pointed, Spotlight
from powergrid.ui.board.pins import Pins
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.wording.language import current_language

__all__ = ["BoardView", "Overlay"]

#: Cities keep their size until the camera has stood still for this many seconds.
_SETTLED = 0.1
#: Up to so many cities, those off screen are drawn too, to be at hand when the camera moves.
_FEW_CITIES = 80
_LAMPLIGHT = "#FFC85C"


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
        #: Whether the text is larger. Drawing takes it from the canvas.
        self.larger = False
        self._painter: CityPainter | None = None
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

    @property
    def painted(self) -> bool:
        """Whether the terrain has taken the place of its sketch."""
        return self._ground.painted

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

    def slot_at(self, frame: Box, city: str, slot: int, slots: int) -> Point:
        x, y = self.city_at(frame, city)
        return x + markers.slot_offset(slot, slots) * self.marker(frame), y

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
        settled = replace(overlay, pointed=None, spotlight=None)
        self.larger, self._ground.networks = canvas.larger, overlay.networks
        if self._below and self._pinned == (settled, frame, canvas.scale) and not self.at_rest:
            with canvas.clipped(frame):
                self._ground.draw(canvas, overlay.in_play, self.camera, frame, self.patient)
                self._below.draw(canvas, lens)
                self._draw_routes(canvas, lens, overlay, overlay.routes, overlay.leaps, size)
                for city in self._cities.values():
                    city.pins.draw(canvas, lens)
        else:
            draw = partial(self._draw_position, canvas, lens, settled, size)
            canvas.region("position", frame, (self, self.state(), settled), draw)
        if overlay.spotlight:
            self.draw_spotlight(canvas, frame, overlay, overlay.spotlight)
        if overlay.pointed:
            with canvas.clipped(frame):
                self._draw_pointed(canvas, lens, overlay, overlay.pointed, size)
        if control:
            canvas.controls += self._controls_of(frame, control)

    def draw_spotlight(
        self, canvas: Canvas, frame: Box, overlay: Overlay, spotlight: Spotlight
    ) -> None:
        """Over the board as `draw` has left it."""
        with canvas.clipped(frame):
            lens = self.camera.lens(frame)
            self._draw_spotlight(canvas, lens, overlay, spotlight, self.marker(frame))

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
        return self._painter_for(in_play).backdrop

    def _painter_for(self, in_play: frozenset[str]) -> CityPainter:
        kept = self._painter
        if kept is None or (kept.backdrop.in_play, kept.backdrop.larger) != (in_play, self.larger):
            kept = self._painter = CityPainter(self.map, Backdrop(self.map, in_play, self.larger))
        return kept

    def _draw_position(self, canvas: Canvas, lens: Lens, overlay: Overlay, size: float) -> None:
        painter = self._painter_for(overlay.in_play)
        backdrop = painter.backdrop
        reach = 300 if len(self.map.layout.sites) > _FEW_CITIES else 4 * max(lens.frame[2:])
        self._ground.draw(canvas, overlay.in_play, self.camera, lens.frame, self.patient)
        key = backdrop, lens, size, canvas.scale, overlay.covered, current_language()
        if key != self._view_key or self.patient:  # patient drawing also notes all of the text
            self._view_key, self._cities = key, {}
            with Pins(lens, reach).noting(canvas) as self._below:
                backdrop.draw(canvas, self._below, lens.frame, size, overlay.covered)
        elif self._below:
            self._below.draw(canvas, lens)
        self._draw_routes(canvas, lens, overlay, overlay.routes, overlay.leaps, size)
        for city, site in backdrop.sites.items():
            houses, drafted = overlay.houses.get(city, ()), overlay.drafted.get(city)
            own = overlay.viewer if drafted or overlay.viewer in houses else None
            marked = city in overlay.offered, city in overlay.tolled, overlay.prices.get(city)
            looks = houses, drafted, own, overlay.step, overlay.land, marked
            if city in self._cities and self._cities[city].looks == looks:
                self._cities[city].pins.draw(canvas, lens)
                continue
            with Pins(lens, reach).noting(canvas) as pins:
                if pins.at(site.at):
                    boxes = painter.draw(canvas, lens, city, overlay, size)
                    self._cities[city] = _City(looks, pins, boxes)
        self._drawn = [(city, kept.boxes) for city, kept in self._cities.items()]
        self._pinned = overlay, lens.frame, canvas.scale

    def _draw_pointed(
        self, canvas: Canvas, lens: Lens, overlay: Overlay, pointed: Pointed, size: float
    ) -> None:
        """Over the kept picture, so that moving the pointer redraws only a few cities."""
        routes, leaps = pointed.routes - overlay.routes, pointed.leaps - overlay.leaps
        self._draw_routes(canvas, lens, overlay, routes, leaps, size)
        overlay = replace(overlay, tolled=overlay.tolled | pointed.tolled)
        sources = [leap.source for leap in leaps if leap.source]
        if pointed.price:
            overlay = replace(overlay, prices={**overlay.prices, pointed.city: pointed.price})
        for city in sorted({pointed.city}.union(*routes, sources)):
            self._painter_for(overlay.in_play).draw(canvas, lens, city, overlay, size)

    def _draw_spotlight(
        self, canvas: Canvas, lens: Lens, overlay: Overlay, spotlight: Spotlight, size: float
    ) -> None:
        network, sites = spotlight.network, self.map.layout.sites
        cities = [city for city, _way in network.ways]
        if spotlight.darkens:
            canvas.darken(lens.frame)
        for city in cities[: spotlight.shining]:
            canvas.sprite("halo", lens.to_screen(sites[city].at), 110 * size, _LAMPLIGHT, 235)
        color, pairs = theme.PLAYER_COLORS[network.color], network.pairs(self.map)
        wires.draw_lit(canvas, self.map, lens, pairs, size, color)
        self._draw_costs(canvas, lens, overlay, pairs, False, size)
        overlay = replace(overlay, viewer=network.color)
        for city in cities:
            self._painter_for(overlay.in_play).draw(canvas, lens, city, overlay, size)

    def _draw_routes(
        self,
        canvas: Canvas,
        lens: Lens,
        overlay: Overlay,
        routes: Links,
        leaps: frozenset[Leg],
        size: float,
    ) -> None:
        for leap in sorted(leaps):
            ends = [self.map.layout.sites[city].at for city in (leap.source or "", leap.city)]
            (ax, ay), (bx, by) = line = [*map(lens.to_screen, ends)]
            wires.draw_dotted(canvas, lens, line, size, theme.AMBER)
            if size >= LEGIBLE:
                markers.draw_cost(canvas, ((ax + bx) / 2, (ay + by) / 2), leap.links, True, size)
        pairs = sorted(routes, key=sorted)
        wires.draw_lit(canvas, self.map, lens, pairs, size, theme.AMBER)
        self._draw_costs(canvas, lens, overlay, pairs, True, size)

    def _draw_costs(
        self,
        canvas: Canvas,
        lens: Lens,
        overlay: Overlay,
        pairs: Iterable[frozenset[str]],
        lit: bool,
        size: float,
    ) -> None:
        board, costs = self.map.board, self.backdrop(overlay.in_play).lettering.costs
        for link in map(wires.link_numbers(board).get, pairs if size >= LEGIBLE else ()):
            if link is not None and link in costs:
                at, growth = costs[link]
                cost = board.links[link].cost
                markers.draw_cost(canvas, lens.to_screen(at), cost, lit, size * growth)
