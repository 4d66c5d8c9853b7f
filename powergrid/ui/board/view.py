"""A map on screen, with the houses, prices and routes of a position."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from time import perf_counter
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


class _Pinned(NamedTuple):
    """An overlay, ready to be copied to the map."""

    aim: Aim
    frame: Box
    #: The board, the scale and the language.
    setting: object
    overlay: Overlay
    size: float
    below: Pins
    cities: dict[str, _City]


class BoardView:
    def __init__(self, map_: Map, patient: bool = False) -> None:
        self.map = map_
        self.camera = Camera(map_.layout)
        self.patient = patient
        self._ground = Ground(map_)
        #: Whether the text is larger. Drawing takes it from the canvas.
        self.larger = False
        self._painter: CityPainter | None = None
        self._pinned: _Pinned | None = None
        #: What is to be pinned next, and the steps that remain.
        self._pinning: tuple[object, Iterator[None]] = None, iter(())
        self._marker_aim = self.camera.now
        self._last_aim, self._still = self.camera.now, 0.0
        self._controls: tuple[object, object, list[Control]] = None, None, []

    @property
    def at_rest(self) -> bool:
        """Whether what is drawn is worth keeping."""
        aim = self._pinned.aim if self._pinned else self._marker_aim
        return aim == self.camera.now and not self._ground.rough

    @property
    def painted(self) -> bool:
        """Whether the terrain has taken the place of its sketch."""
        return self._ground.painted

    def update(self, seconds: float, smooth: bool = True) -> bool:
        moved = self.camera.update(seconds, smooth)
        self._still = self._still + seconds if self.camera.now == self._last_aim else 0
        self._last_aim = self.camera.now
        if self._still >= _SETTLED or self.patient:
            self._marker_aim = self.camera.now
        if (old := self._pinned) and old.aim != self._marker_aim:  # in frames that draw nothing
            like, began = old.below, math.inf if self.patient else perf_counter()
            canvas = Canvas(like.surface, like.scale, like.larger, began=began)
            moved |= self._pin(canvas, old.frame, old.overlay, idle=True) is not old
        return self._ground.update(seconds) or moved

    def jump(self, aim: Aim) -> None:
        self.camera.now = self.camera.goal = self._marker_aim = aim
        if self._pinned and self._pinned.aim != aim:
            self._pinned, self._pinning = None, (None, iter(()))

    def state(self) -> object:
        """Changes whenever the same overlay would be drawn differently."""
        return self.camera.now, self._pinned and self._pinned.aim, self._ground.version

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
        self.larger = canvas.larger
        with canvas.clipped(frame):
            settled = replace(overlay, pointed=None, spotlight=None, night=False)
            pinned, lens = self._pin(canvas, frame, settled), self.camera.lens(frame)
            if control:
                canvas.work_on(self._make_controls(frame, pinned, control))
                canvas.controls += self._controls[2]
            self._draw_layer(canvas, lens, pinned, overlay.night)
            if overlay.spotlight:
                self._draw_spotlight(canvas, lens, overlay, overlay.spotlight, pinned.size)
            if overlay.pointed:
                self._draw_pointed(canvas, lens, overlay, overlay.pointed, pinned.size)

    def _make_controls(
        self, frame: Box, pinned: _Pinned, control: Callable[[str, Box], Control]
    ) -> Iterator[None]:
        """While the camera moves they stay where they were, as nobody can aim at them."""
        maker, before, controls = self._controls
        places = [(city, kept.boxes) for city, kept in pinned.cities.items()]
        if (maker, before) != (control, places):
            controls = []
            for city, boxes in places:
                for box in filter(frame.overlaps, boxes):
                    controls.append(
                        control(city, box if frame.contains(box) else box.within(frame))
                    )
                    controls[-1].focusable = box is boxes[0]
            self._controls = control, places, controls
            yield

    def backdrop(self, in_play: frozenset[str]) -> Backdrop:
        return self._painter_for(in_play).backdrop

    def _painter_for(self, in_play: frozenset[str]) -> CityPainter:
        kept = self._painter
        if kept is None or (kept.backdrop.in_play, kept.backdrop.larger) != (in_play, self.larger):
            kept = self._painter = CityPainter(self.map, Backdrop(self.map, in_play, self.larger))
        return kept

    def _pin(self, canvas: Canvas, frame: Box, overlay: Overlay, idle: bool = False) -> _Pinned:
        """Where that takes more than a frame, the last pins stay until it is done."""
        setting = self.backdrop(overlay.in_play), canvas.scale, current_language()
        wanted, old = (self._marker_aim, frame, setting, overlay), self._pinned
        if self._pinning[0] != wanted:
            self._pinning = wanted, self._pin_anew(canvas, *wanted)
        if old and (old.frame, old.setting) == (frame, setting):
            if idle or old.aim == self._marker_aim:
                canvas.work_on(self._pinning[1])
        else:
            deque(self._pinning[1], maxlen=0)
        assert self._pinned
        return self._pinned

    def _pin_anew(
        self, canvas: Canvas, aim: Aim, frame: Box, setting: object, overlay: Overlay
    ) -> Iterator[None]:
        lens, old = self.camera.lens(frame, aim), self._pinned
        painter, size = self._painter_for(overlay.in_play), self.camera.marker(lens)
        reach = 300 if len(self.map.layout.sites) > _FEW_CITIES else 4 * max(lens.frame[2:])
        if old and old[:3] == (aim, frame, setting) and old.overlay.covered == overlay.covered:
            below, cities = old.below, dict(old.cities)
        else:
            below, cities = Pins(canvas, lens, reach), {}
            yield from painter.backdrop.pin(below, lens.frame, size, overlay.covered)
        for city, site in painter.backdrop.sites.items():
            houses, drafted = overlay.houses.get(city, ()), overlay.drafted.get(city)
            own = overlay.viewer if drafted or overlay.viewer in houses else None
            marked = city in overlay.offered, city in overlay.tolled, overlay.prices.get(city)
            looks = houses, drafted, own, overlay.step, overlay.land, marked
            if city not in cities or cities[city].looks != looks:
                pins = Pins(canvas, lens, reach)
                if pins.at(site.at):
                    cities[city] = _City(looks, pins, painter.draw(pins, lens, city, overlay, size))
                    yield
        if self._ground.networks != overlay.networks:
            self._ground.wire(overlay.networks)
            yield
        self._pinned = _Pinned(aim, frame, setting, overlay, size, below, cities)

    def _draw_layer(self, canvas: Canvas, lens: Lens, pinned: _Pinned, night: bool) -> None:
        def draw() -> None:
            if night:
                self._draw_layer(canvas, lens, pinned, False)
                canvas.darken(lens.frame)
            else:
                self._draw_position(canvas, lens, pinned)

        if self.at_rest:
            key = self, self.state(), pinned.setting, pinned.overlay
            canvas.region("night" if night else "position", lens.frame, key, draw)
        else:
            draw()

    def _draw_position(self, canvas: Canvas, lens: Lens, pinned: _Pinned) -> None:
        overlay = pinned.overlay
        self._ground.draw(canvas, overlay.in_play, self.camera, lens.frame, self.patient)
        pinned.below.draw(canvas, lens)
        self._draw_routes(canvas, lens, overlay, overlay.routes, overlay.leaps, pinned.size)
        for city in pinned.cities.values():
            city.pins.draw(canvas, lens)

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
