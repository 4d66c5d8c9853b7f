"""The terrain for any camera. Painting it is slow, so a thread does it while a rough copy shows."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from powergrid.maps.layout import Map
from powergrid.ui import theme
from powergrid.ui.board.camera import Lens
from powergrid.ui.board.terrain import paint_terrain
from powergrid.ui.geometry import Point
from powergrid.ui.paint.canvas import Canvas

#: A view must have stood for this many seconds before it is painted.
_SETTLED = 0.08


class Shot(NamedTuple):
    """The arguments of `paint_terrain`."""

    in_play: frozenset[str]
    size: tuple[int, int]
    origin: Point
    zoom: float
    scale: float


class Ground:
    def __init__(self, map_: Map) -> None:
        self._map = map_
        #: The whole map, and the last close view of it.
        self._whole: tuple[Shot, Surface] | None = None
        self._close: tuple[Shot, Surface] | None = None
        self._wanted: list[tuple[Shot, bool]] = []
        self._waited = 0.0
        self._job: tuple[Shot, bool, Future[Surface]] | None = None
        #: Rises when a better picture is ready.
        self.version = 0

    def draw(
        self, canvas: Canvas, in_play: frozenset[str], lens: Lens, whole: Lens, patient: bool
    ) -> None:
        rect = canvas.px(lens.frame)
        shot, overview = (
            Shot(in_play, rect.size, view.origin, view.k * canvas.scale, canvas.scale)
            for view in (lens, whole)
        )
        have = [kept[0] for kept in (self._whole, self._close) if kept]
        missing = [(s, s == overview) for s in dict.fromkeys((overview, shot)) if s not in have]
        if patient or self._whole is None:
            for wanted, is_whole in missing:
                self._keep(wanted, is_whole, paint_terrain(self._map, *wanted))
            missing = []
        if missing != self._wanted:
            self._wanted, self._waited = missing, 0
        self._show(canvas.surface, rect, shot)

    def update(self, seconds: float) -> bool:
        """Return whether a better picture has arrived."""
        self._waited += seconds
        if self._job and self._job[2].done():
            (shot, is_whole, future), self._job = self._job, None
            self._keep(shot, is_whole, future.result())
            self._wanted = [wanted for wanted in self._wanted if wanted[0] != shot]
            self.version += 1
            return True
        if self._wanted and not self._job and self._waited >= _SETTLED:
            shot, is_whole = self._wanted[0]
            self._job = shot, is_whole, _painter().submit(paint_terrain, self._map, *shot)
        return False

    def _keep(self, shot: Shot, is_whole: bool, picture: Surface) -> None:
        if is_whole:
            self._whole, self._close = (shot, picture), None
        else:
            self._close = shot, picture

    def _show(self, surface: Surface, rect: Rect, shot: Shot) -> None:
        if self._close and self._close[0] == shot:
            surface.blit(self._close[1], rect)
        elif self._whole:
            _stretch(surface, rect, shot, *self._whole)


def _stretch(surface: Surface, rect: Rect, shot: Shot, taken: Shot, picture: Surface) -> None:
    """Show a picture that was taken with another camera."""
    if shot[1:] == taken[1:]:
        surface.blit(picture, rect)
        return
    factor = shot.zoom / taken.zoom
    left, top = ((a - b) * taken.zoom for a, b in zip(shot.origin, taken.origin, strict=True))
    seen = Rect(left, top, rect.w / factor + 2, rect.h / factor + 2).clip(picture.get_rect())
    x, y = (seen.x - left) * factor, (seen.y - top) * factor
    target = Rect(rect.x + x, rect.y + y, seen.w * factor + 1, seen.h * factor + 1)
    if not target.contains(rect):
        surface.fill(theme.GROUND, rect)
    surface.blit(pygame.transform.scale(picture.subsurface(seen), target.size), target)


@cache
def _painter() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(max_workers=1, thread_name_prefix="terrain")
