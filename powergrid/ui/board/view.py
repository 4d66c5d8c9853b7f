"""A map on screen, with the houses, prices and routes of a position."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from powergrid.maps.layout import Map
from powergrid.maps.legibility import LEGIBLE
from powergrid.planning import Leg
from powergrid.rules import rules_for
from powergrid.rules.area import Land, Site
from powergrid.ui.board import markers, signs
from powergrid.ui.board.backdrop import Backdrop, has_costs
from powergrid.ui.board.camera import Aim, Camera, Lens
from powergrid.ui.board.ground import Ground
from powergrid.ui.board.pins import Pins
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.wording.cities import ordinary_site
from powergrid.wording.language import current_language

#: Cities keep their size until the camera has stood still for this many seconds.
_SETTLED = 0.1
#: Up to so many cities, those off screen are drawn too, to be at hand when the camera moves.
_FEW_CITIES = 80
#: Outside a game, cities are drawn as they are for so many players.
_USUAL_PLAYERS = 4

Links = frozenset[frozenset[str]]


@dataclass(frozen=True)
class Pointed:
    """The city under the pointer or the focus, with its price and the links that it would take."""

    city: str
    price: tuple[int, bool | None] | None = None
    routes: Links = frozenset()
    leaps: frozenset[Leg] = frozenset()
    tolled: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Overlay:
    """What a position adds to the map. Players are given by their colours."""

    in_play: frozenset[str]
    step: int = 1
    #: The cities' slots and rules, if they are not just those that the map sets.
    land: Land | None = None
    houses: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    #: Whose cities are rimmed.
    viewer: int | None = None
    #: By city, the colours of the houses that it is about to get.
    drafted: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    #: The cities in which a house of the Trust may be put.
    offered: frozenset[str] = frozenset()
    #: By city, its price and whether that is affordable.
    prices: Mapping[str, tuple[int, bool | None]] = field(default_factory=dict)
    #: The links that glow, as pairs of cities.
    routes: Links = frozenset()
    #: The ways that are paid for at a flat rate, along no link.
    leaps: frozenset[Leg] = frozenset()
    #: The cities whose toll is paid.
    tolled: frozenset[str] = frozenset()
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
        settled = replace(overlay, pointed=None)
        if self._below and self._pinned == (settled, frame, canvas.scale) and not self.at_rest:
            with canvas.clipped(frame):
                self._ground.draw(canvas, overlay.in_play, self.camera, frame, self.patient)
                self._below.draw(canvas, lens)
                self._draw_routes(canvas, lens, overlay.routes, overlay.leaps, size)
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
        self._draw_routes(canvas, lens, overlay.routes, overlay.leaps, size)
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
                    boxes = list(self._draw_city(canvas, lens, city, overlay, size))
                    self._cities[city] = _City(looks, pins, boxes)
        self._drawn = [(city, kept.boxes) for city, kept in self._cities.items()]
        self._pinned = overlay, lens.frame, canvas.scale

    def _draw_pointed(
        self, canvas: Canvas, lens: Lens, overlay: Overlay, pointed: Pointed, size: float
    ) -> None:
        """Over the kept picture, so that moving the pointer redraws only a few cities."""
        routes, leaps = pointed.routes - overlay.routes, pointed.leaps - overlay.leaps
        self._draw_routes(canvas, lens, routes, leaps, size)
        overlay = replace(overlay, tolled=overlay.tolled | pointed.tolled)
        sources = [leap.source for leap in leaps if leap.source]
        if pointed.price:
            overlay = replace(overlay, prices={**overlay.prices, pointed.city: pointed.price})
        for city in sorted({pointed.city}.union(*routes, sources)):
            list(self._draw_city(canvas, lens, city, overlay, size))

    def _draw_routes(
        self, canvas: Canvas, lens: Lens, routes: Links, leaps: frozenset[Leg], size: float
    ) -> None:
        for leap in sorted(leaps):
            self._draw_leap(canvas, lens, leap, size)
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
        for cost, _line, at in lit if size >= LEGIBLE and has_costs(self.map.board) else ():
            markers.draw_cost(canvas, at, cost, True, size)

    def _draw_leap(self, canvas: Canvas, lens: Lens, leap: Leg, size: float) -> None:
        sites = self.map.layout.sites
        (ax, ay), (bx, by) = (lens.to_screen(sites[c].at) for c in (leap.source or "", leap.city))
        for at in filter(lens.frame.holds, _dotted([(ax, ay), (bx, by)], 10 * size)):
            canvas.sprite("dot", at, 9 * size, "#5A3A00")
            canvas.sprite("dot", at, 6 * size, theme.AMBER)
        if size >= LEGIBLE:
            markers.draw_cost(canvas, ((ax + bx) / 2, (ay + by) / 2), leap.links, True, size)

    def _rim(self, city: str, overlay: Overlay) -> str:
        if city in overlay.drafted:
            return theme.AMBER
        if overlay.pointed and overlay.pointed.city == city:
            return theme.WHITE
        if city in overlay.offered:
            return theme.AMBER_LIGHT
        if overlay.viewer is not None and overlay.viewer in overlay.houses.get(city, ()):
            return theme.PLAYER_COLORS[overlay.viewer]
        return self._rims[city]

    def _draw_city(
        self, canvas: Canvas, lens: Lens, city: str, overlay: Overlay, size: float
    ) -> Iterator[Box]:
        """Yields the boxes that stand for the city."""
        houses, drafts = overlay.houses.get(city, ()), overlay.drafted.get(city, ())
        at = lens.to_screen(self.map.layout.sites[city].at)
        rim, label = self._rim(city, overlay), self.map.layout.sites[city].label
        if size < LEGIBLE:
            canvas.stamp(markers.cluster, Box.around(at, *markers.DOT), houses, rim, margin=7)
            yield Box.around(at, 14, 14)
            return
        land = overlay.land or rules_for(self.map.board, _USUAL_PLAYERS).land
        site, ordinary = _special(land).get(city, land.usual), ordinary_site(self.map.board, land)
        slots = markers.slots_of(site, ordinary, overlay.step)
        if city in overlay.prices:  # its chip takes the place of the figures
            slots = tuple(slot._replace(price=None) for slot in slots)
        half = markers.capsule_width(len(slots)) / 2
        box = Box.around(at, 2 * half, markers.CAPSULE[1])
        looks = houses, slots, rim, rim != self._rims[city], drafts
        canvas.stamp(markers.capsule, box, *looks, margin=13 if drafts else 8, zoom=size)
        yield Box.around(at, (2 * half + 4) * size, 24 * size)
        width = canvas.measure(city, theme.MAP_LABEL) + 8
        dx, dy = markers.name_offset(label, width, (half, 17))
        name = at[0] + dx * size, at[1] + dy * size
        plate = Box.around(name, width, markers.NAME_HEIGHT)
        canvas.stamp(markers.name_plate, plate, city, bool(drafts), margin=2, zoom=size)
        yield Box.around(name, width * size, markers.NAME_HEIGHT * size)
        if site.toll:
            x = at[0] + (half + 9) * size * (-1 if label == "e" else 1)
            markers.draw_cost(canvas, (x, at[1]), site.toll, city in overlay.tolled, size)
        if shown := signs.signs_of(site, ordinary):
            corners = signs.corners(half, shown)
            place = self.backdrop(overlay.in_play).clearest(lens.frame, city, corners)
            signs.draw_signs(canvas, at, place, shown, size)
        if city in overlay.offered and not drafts:
            x = at[0] + markers.slot_offset(0, len(slots)) * size
            canvas.stamp(markers.vacancy, Box.around((x, at[1]), 18, 18), zoom=size)
        if city in overlay.prices:
            markers.draw_price(canvas, at, len(houses), len(slots), *overlay.prices[city], size)


@lru_cache(maxsize=8)
def _special(land: Land) -> dict[str, Site]:
    return dict(land.special)


def _dotted(line: Iterable[Point], pitch: float) -> Iterator[Point]:
    for (ax, ay), (bx, by) in pairwise(line):
        count = max(1, round(math.dist((ax, ay), (bx, by)) / max(4, pitch)))
        for i in range(count):
            yield ax + (bx - ax) * i / count, ay + (by - ay) * i / count
