"""Terrain, links and networks. A thread paints them, which is slow, while a rough copy shows."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from powergrid.maps.layout import Map
from powergrid.maps.legibility import LEGIBLE
from powergrid.ui.board.camera import Camera, Lens
from powergrid.ui.board.terrain.painter import paint_terrain
from powergrid.ui.board.wires import Strands, Wiring, draw_strands, extent, strands_of
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import Canvas

#: A view must have stood for this many seconds before it is painted.
_SETTLED = 0.08
_WIRE, _WIRE_CORE, _DEAD_WIRE = "#22252A", "#C4B184", "#535F68"


class Shot(NamedTuple):
    """The arguments of `paint_terrain`, and the size of the cities."""

    in_play: frozenset[str]
    size: tuple[int, int]
    origin: Point
    zoom: float
    scale: float
    marker: float


class _Picture:
    """Terrain and links, and a copy with the networks, which a moving camera only has to scale."""

    def __init__(self, map_: Map, shot: Shot, networks: tuple[Wiring, ...]) -> None:
        self._map, self.shot = map_, shot
        self._bare = self._wired = _paint(map_, shot)
        self._networks: tuple[Wiring, ...] = ()
        self._strands: Strands = {}
        self.showing(networks)

    def showing(self, networks: tuple[Wiring, ...]) -> Surface:
        if networks != self._networks:
            self._networks, before = networks, self._strands
            self._strands = strands = strands_of(self._map, networks)
            if changed := {pair for pair, _colors in before.items() ^ strands.items()}:
                self._rewire(changed)
        return self._wired

    def _rewire(self, changed: set[frozenset[str]]) -> None:
        """Only around what has changed, as a whole board of networks takes half a frame."""
        if self._wired is self._bare:
            self._wired = self._bare.copy()
        shot, canvas = self.shot, Canvas(self._wired, self.shot.scale)
        lens = Lens(canvas.box, shot.origin, shot.zoom / shot.scale)
        part = extent(self._map, lens, changed).within(canvas.box)
        with canvas.clipped(part):
            self._wired.blit(self._bare)
            draw_strands(canvas, self._map, lens, self._strands, shot.marker, part)


class Ground:
    def __init__(self, map_: Map) -> None:
        self._map = map_
        #: The whole map, and the last close view of it.
        self._whole: _Picture | None = None
        self._close: _Picture | None = None
        self.networks: tuple[Wiring, ...] = ()
        self._wanted: list[tuple[Shot, bool]] = []
        self._waited = 0.0
        self._job: tuple[bool, Future[_Picture]] | None = None
        #: Rises when a better picture is ready.
        self.version = 0

    @property
    def painted(self) -> bool:
        return self._whole is not None

    @property
    def rough(self) -> bool:
        """Whether a stretched copy shows."""
        return self.painted and bool(self._wanted)

    def wire(self, networks: tuple[Wiring, ...]) -> None:
        self.networks = networks
        if picture := self._close or self._whole:
            picture.showing(networks)

    def draw(
        self, canvas: Canvas, in_play: frozenset[str], camera: Camera, frame: Box, patient: bool
    ) -> None:
        rect = canvas.px(frame)
        shot, overview = (
            Shot(
                in_play,
                rect.size,
                view.origin,
                view.k * canvas.scale,
                canvas.scale,
                camera.marker(view),
            )
            for view in (camera.lens(frame), camera.lens(frame, camera.whole))
        )
        have = [kept.shot for kept in (self._whole, self._close) if kept]
        missing = [(s, s == overview) for s in dict.fromkeys((overview, shot)) if s not in have]
        if patient:
            for wanted, is_whole in missing:
                self._keep(is_whole, _Picture(self._map, wanted, self.networks))
            missing = []
        if missing != self._wanted:
            self._wanted, self._waited = missing, 0
        self._show(canvas.surface, rect, shot)
        canvas.painted.append(rect)

    def update(self, seconds: float) -> bool:
        """Return whether a better picture has arrived."""
        self._waited += seconds
        if self._job and self._job[1].done():
            (is_whole, future), self._job = self._job, None
            picture = future.result()
            self._keep(is_whole, picture)
            self._wanted = [wanted for wanted in self._wanted if wanted[0] != picture.shot]
            self.version += 1
            return True
        if self._wanted and not self._job and (self._waited >= _SETTLED or not self._whole):
            shot, is_whole = self._wanted[0]
            self._job = is_whole, painter().submit(_Picture, self._map, shot, self.networks)
        return False

    def _keep(self, is_whole: bool, picture: _Picture) -> None:
        if is_whole:
            self._whole, self._close = picture, None
        else:
            self._close = picture

    def _show(self, surface: Surface, rect: Rect, shot: Shot) -> None:
        whole, close = self._whole, self._close
        if close and close.shot == shot:
            surface.blit(close.showing(self.networks), rect)
            return
        if whole:
            _stretch(surface, rect, shot, whole.shot, whole.showing(self.networks))
        else:
            _sketch(surface.subsurface(rect.clip(surface.get_rect())), self._map, shot)
        if close and close.shot._replace(origin=shot.origin) == shot:  # merely panned
            origins = zip(close.shot.origin, shot.origin, strict=True)
            dx, dy = ((a - b) * shot.zoom for a, b in origins)
            surface.blit(close.showing(self.networks), rect.move(round(dx), round(dy)))


def _sketch(surface: Surface, map_: Map, shot: Shot) -> None:
    """The regions in flat colours, until the first picture is ready."""
    surface.fill(theme.PANEL_LOW)
    left, top = shot.origin
    for name, region in map_.layout.regions.items():
        color = theme.mix(theme.PANEL, region.color, 0.6 if name in shot.in_play else 0.1)
        for outline in (outline for outline in region.outlines if len(outline) > 2):
            points = [((x - left) * shot.zoom, (y - top) * shot.zoom) for x, y in outline]
            pygame.draw.polygon(surface, color, points)


def _paint(map_: Map, shot: Shot) -> Surface:
    in_play, size, (left, top), zoom, scale, marker = shot
    canvas = Canvas(paint_terrain(map_, in_play, size, (left, top), zoom, scale), scale)
    live = {city.name for city in map_.board.cities if city.region in in_play}
    k = zoom / scale
    for link, track in zip(map_.board.links, map_.layout.tracks, strict=True):
        line = [((x - left) * k, (y - top) * k) for x, y in track.points]
        if link.a in live and link.b in live:
            if marker >= LEGIBLE:
                canvas.line(line, _WIRE, 4.4 * marker)
            # Rounded down to one pixel, the core would be lost in its dark edging.
            canvas.line(line, _WIRE_CORE, 1.6 * (max(1, marker) if marker >= LEGIBLE else marker))
        elif link.a not in live and link.b not in live:
            canvas.line(line, _DEAD_WIRE, 1)
    return canvas.surface


def _stretch(surface: Surface, rect: Rect, shot: Shot, taken: Shot, picture: Surface) -> None:
    """Show a picture that was taken with another camera."""
    if shot[1:] == taken[1:]:
        surface.blit(picture, rect)
        return
    factor = shot.zoom / taken.zoom
    left, top = ((a - b) * taken.zoom for a, b in zip(shot.origin, taken.origin, strict=True))
    x, y = round(left), round(top)
    seen = Rect(x, y, round(left + rect.w / factor) - x, round(top + rect.h / factor) - y)
    if not picture.get_rect().contains(seen):  # the window has changed its shape
        part = Surface(seen.size, 0, picture)
        part.fill(theme.GROUND)
        part.blit(picture, (-x, -y))
    else:
        part = picture.subsurface(seen)
    if surface.get_masks() == part.get_masks() and surface.get_rect().contains(rect):
        pygame.transform.scale(part, rect.size, surface.subsurface(rect))  # which saves a copy
    else:
        surface.blit(pygame.transform.scale(part, rect.size), rect)


@cache
def painter() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(max_workers=1, thread_name_prefix="terrain")
