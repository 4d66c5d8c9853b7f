"""A map on screen, with the houses, prices and routes of a position."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from powergrid.maps.layout import Map, Side
from powergrid.ui import theme
from powergrid.ui.board import markers
from powergrid.ui.board.camera import LEGIBLE, Camera, Lens
from powergrid.ui.board.ground import Ground
from powergrid.ui.controls import Control
from powergrid.ui.geometry import Box, Point
from powergrid.ui.paint.canvas import CENTER, Canvas
from powergrid.wording.language import _

#: Cities keep their size until the camera has stood still for this many seconds.
_SETTLED = 0.1
_TITLE = theme.Style(14, "Bold", caps=True, fixed=True)
_COMPASS = (104, 62)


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
    routes: frozenset[frozenset[str]] = frozenset()
    pointed: str | None = None


class BoardView:
    def __init__(self, map_: Map, patient: bool = False) -> None:
        self.map = map_
        self.camera = Camera(map_.layout)
        self._patient = patient
        self._ground = Ground(map_)
        self._region = {city.name: city.region for city in map_.board.cities}
        self._marker_aim = self.camera.now
        self._still = 0.0

    def update(self, seconds: float, smooth: bool = True) -> bool:
        moved = self.camera.update(seconds, smooth)
        self._still = 0 if moved else self._still + seconds
        if self._still >= _SETTLED and self._marker_aim.zoom != self.camera.now.zoom:
            self._marker_aim, moved = self.camera.now, True
        return self._ground.update(seconds) or moved

    def state(self) -> object:
        """Changes whenever the same overlay would be drawn differently."""
        return self.camera.now, self._marker_aim, self._ground.version

    def marker(self, frame: Box) -> float:
        return self.camera.marker(self.camera.lens(frame, self._marker_aim))

    def city_at(self, frame: Box, city: str) -> Point:
        return self.camera.lens(frame).to_screen(self.map.layout.sites[city].at)

    def occupied(self, frame: Box, in_play: frozenset[str]) -> tuple[Box, ...]:
        """Where the cities in play, their names and the costs are when the whole map shows."""
        lens = self.camera.lens(frame, self.camera.whole)
        size, layout = max(0.2, self.camera.marker(lens)), self.map.layout
        boxes = []
        for city, site in layout.sites.items():
            x, y = lens.to_screen(site.at)
            live, width = self._region[city] in in_play, 6 * len(city) + 8
            dx, dy = (
                markers.name_offset(site.label, width) if live else _dead_offset(site.label, width)
            )
            boxes.append(Box.around((x, y), *((56 * size, 22 * size) if live else (10, 10))))
            boxes.append(Box.around((x + dx * size, y + dy * size), width * size, 14 * size))
        for link, track in zip(self.map.board.links, layout.tracks, strict=True):
            if self._region[link.a] in in_play and self._region[link.b] in in_play:
                boxes.append(Box.around(lens.to_screen(track.badge), 18 * size, 18 * size))
        if layout.compass:
            x, y = lens.to_screen(layout.compass)
            boxes.append(Box.around((x, y + 10), _COMPASS[0] - 20, _COMPASS[1]))
        return tuple(boxes)

    def draw(
        self,
        canvas: Canvas,
        frame: Box,
        overlay: Overlay,
        control: Callable[[str, Box], Control] | None = None,
    ) -> None:
        """`control` makes the control of a city in play."""
        lens, size = self.camera.lens(frame), self.marker(frame)
        key = id(self.map), overlay.in_play, self.state()
        canvas.region(
            "ground", frame, key, lambda: self._draw_ground(canvas, lens, overlay.in_play, size)
        )
        with canvas.clipped(frame):
            self._draw_routes(canvas, lens, overlay, size)
            near = frame.inset(-120, -30)
            cities = [
                (city, at)
                for city, site in self.map.layout.sites.items()
                if self._region[city] in overlay.in_play
                and near.holds(at := lens.to_screen(site.at))
            ]
            for city, at in cities:
                boxes = list(self._draw_city(canvas, city, at, overlay, size))
                for i, box in enumerate(boxes if control else ()):
                    if control and box.overlaps(frame):
                        made = control(city, box.within(frame))
                        made.focusable = i == 0
                        canvas.add(made)

    def _draw_ground(
        self, canvas: Canvas, lens: Lens, in_play: frozenset[str], size: float
    ) -> None:
        whole = self.camera.lens(lens.frame, self.camera.whole)
        self._ground.draw(canvas, in_play, lens, whole, self._patient)
        near, costs = lens.frame.inset(-12), []
        for link, track in zip(self.map.board.links, self.map.layout.tracks, strict=True):
            live = (self._region[link.a] in in_play) + (self._region[link.b] in in_play)
            line = [lens.to_screen(point) for point in track.points]
            if live == 0:
                canvas.line(line, markers.DEAD_WIRE, 1)
            elif live == 2:
                if size >= LEGIBLE:
                    canvas.line(line, markers.WIRE, 4 * size)
                    costs.append((link.cost, lens.to_screen(track.badge)))
                canvas.line(line, markers.WIRE_CORE, 1.6 * size)
        for cost, at in costs:
            if near.holds(at):
                box = Box.around(at, *markers.widened(markers.BADGE, cost))
                canvas.stamp(markers.badge, box, cost, False, zoom=size)
        self._draw_out_of_play(canvas, lens, in_play, size)
        self._draw_compass(canvas, lens)

    def _draw_out_of_play(
        self, canvas: Canvas, lens: Lens, in_play: frozenset[str], size: float
    ) -> None:
        for city, site in self.map.layout.sites.items():
            if self._region[city] in in_play:
                continue
            x, y = lens.to_screen(site.at)
            canvas.stamp(markers.dead_city, Box.around((x, y), 8, 8))
            if size >= LEGIBLE:
                width = canvas.measure(city, theme.MAP_LABEL) + 8
                dx, dy = _dead_offset(site.label, width)
                box = Box.around((x + dx * size, y + dy * size), width, markers.NAME_HEIGHT + 4)
                canvas.stamp(markers.dead_name, box, city, zoom=size)
        if size < LEGIBLE:
            return
        text, whole = _("Not in play"), self.camera.lens(lens.frame, self.camera.whole)
        width = canvas.measure(text, theme.HEADING._replace(fixed=True)) + 16
        taken = (
            self.occupied(lens.frame, in_play) if len(in_play) < len(self.map.board.regions) else ()
        )
        for region in self.map.board.regions:
            sites = [
                whole.to_screen(self.map.layout.sites[c].at)
                for c, r in self._region.items()
                if r == region
            ]
            if region not in in_play and sites:
                middle = (
                    sum(x for x, _y in sites) / len(sites),
                    sum(y for _x, y in sites) / len(sites),
                )
                if spot := _clear_spot(middle, width * min(1, size) + 4, taken):
                    box = Box.around(lens.to_screen(whole.to_map(spot)), width, 20)
                    canvas.stamp(markers.dead_tag, box, text, zoom=min(1, size))

    def _draw_compass(self, canvas: Canvas, lens: Lens) -> None:
        if self.map.layout.compass:
            x, y = lens.to_screen(self.map.layout.compass)
            canvas.sprite("compass", (x, y), 38, alpha=200)
            for i, line in enumerate(
                canvas.wrap(self.map.board.title, _TITLE, _COMPASS[0] + 10)[:2]
            ):
                canvas.text(line, (x, y + 32 + 16 * i), _TITLE, theme.BRASS, CENTER)

    def _draw_routes(self, canvas: Canvas, lens: Lens, overlay: Overlay, size: float) -> None:
        if not overlay.routes:
            return
        lit = [
            (link.cost, [lens.to_screen(p) for p in track.points], lens.to_screen(track.badge))
            for link, track in zip(self.map.board.links, self.map.layout.tracks, strict=True)
            if frozenset(link[:2]) in overlay.routes
        ]
        for _cost, line, _at in lit:
            for at in _dotted(line, 9 * size):
                if lens.frame.holds(at):
                    canvas.sprite("halo", at, 26 * size, theme.AMBER, 90)
        for color, width in ("#5A3A00", 7.5), (theme.AMBER, 5.5), (theme.GLEAM, 2):
            for _cost, line, _at in lit:
                canvas.line(line, color, width * max(0.5, size))
        for cost, _line, at in lit if size >= LEGIBLE else ():
            box = Box.around(at, *markers.widened(markers.BADGE, cost))
            canvas.stamp(markers.badge, box, cost, True, zoom=size)

    def _draw_city(
        self, canvas: Canvas, city: str, at: Point, overlay: Overlay, size: float
    ) -> Iterator[Box]:
        """Yields the boxes that stand for the city."""
        houses, drafted = overlay.houses.get(city, ()), city in overlay.drafted
        rim = theme.mix(self.map.layout.regions[self._region[city]].color, "#FFF3D6", 0.55)
        marked = drafted or city == overlay.pointed or overlay.viewer in houses
        if marked:
            own = theme.PLAYER_COLORS[overlay.viewer or 0]
            rim = theme.AMBER if drafted else theme.WHITE if city == overlay.pointed else own
        if size < LEGIBLE:
            canvas.stamp(markers.cluster, Box.around(at, *markers.DOT), houses, rim, margin=7)
            yield Box.around(at, 14, 14)
            return
        draft = overlay.viewer if drafted else None
        shape = Box.around(at, *markers.CAPSULE)
        canvas.stamp(
            markers.capsule,
            shape,
            houses,
            overlay.step,
            rim,
            marked,
            draft,
            margin=13 if drafted else 8,
            zoom=size,
        )
        yield Box.around(at, 56 * size, 24 * size)
        width = canvas.measure(city, theme.MAP_LABEL) + 8
        dx, dy = markers.name_offset(self.map.layout.sites[city].label, width)
        name = Box.around((at[0] + dx * size, at[1] + dy * size), width, markers.NAME_HEIGHT)
        canvas.stamp(markers.name_plate, name, city, drafted, margin=2, zoom=size)
        yield Box.around(name.center, width * size, name.h * size)
        if city in overlay.prices:
            price, affordable = overlay.prices[city]
            w, h = markers.widened(markers.CHIP, price)
            x = at[0] + (markers.CHIP_OFFSETS[len(houses)] + (w - h) / 2) * size
            canvas.stamp(
                markers.price_chip, Box.around((x, at[1]), w, h), price, affordable, zoom=size
            )


def _dead_offset(side: Side, width: float) -> Point:
    return markers.name_offset(
        side if len(side) == 1 else "s" if side[0] == "s" else "n", width, (5, 13)
    )


def _dotted(line: list[Point], pitch: float) -> Iterator[Point]:
    for (ax, ay), (bx, by) in pairwise(line):
        count = max(1, round(math.dist((ax, ay), (bx, by)) / max(4, pitch)))
        for i in range(count):
            yield ax + (bx - ax) * i / count, ay + (by - ay) * i / count


@lru_cache(maxsize=64)
def _clear_spot(near: Point, width: float, taken: tuple[Box, ...]) -> Point | None:
    """The nearest place for a tag that covers nothing."""
    around = [box for box in taken if box.overlaps(Box.around(near, 140 + width, 150))]
    offsets = sorted(
        ((x, y) for x in range(-60, 61, 6) for y in range(-60, 61, 6)), key=lambda o: math.hypot(*o)
    )
    spots = ((near[0] + dx, near[1] + dy) for dx, dy in offsets)
    return next((s for s in spots if not any(map(Box.around(s, width, 22).overlaps, around))), None)
