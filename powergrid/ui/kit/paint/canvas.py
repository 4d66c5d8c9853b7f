"""What scenes draw on: a brush that keeps its pictures from one frame to the next."""

import math
from collections.abc import Callable, Hashable, Iterator
from time import perf_counter

import pygame
from pygame import Surface

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Attention
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.brush import CENTER, LEFT, RIGHT, Brush, CopiedText, Labels
from powergrid.ui.kit.paint.cache import Store
from powergrid.ui.kit.paint.regions import Region, Regions

__all__ = ["CENTER", "LEFT", "RIGHT", "Canvas"]

#: Seconds of a frame for input, moves and drawing.
_BUDGET = 0.003
_NEGLIGIBLE = _NEW_STAMP = 0.001
#: A region that is so many frames late goes before all others; and so many, is not broken off.
_OVERDUE, _MOST_FRAMES_LATE = 6, 30
#: A region that has no picture yet waits only in a frame that is this many times over budget.
_FIRST_BUDGETS = 10
_NOBODY = Attention()
_stamps: Store[tuple[Surface, Labels]] = Store(megabytes=9)


class _OutOfTime(Exception):
    """Breaks off the drawing of a region, which then shows its last picture."""


class Canvas(Brush):
    def __init__(
        self,
        surface: Surface,
        scale: float,
        larger: bool = False,
        attention: Attention = _NOBODY,
        regions: Regions | None = None,
        began: float = math.inf,
    ) -> None:
        """Given when the frame `began`, it leaves for the next what there is no time for."""
        super().__init__(surface, scale, larger, attention)
        #: How many things it has left.
        self.postponed = 0
        self._began = began
        #: The seconds that new pictures and steps have taken.
        self._worked = 0.0
        #: The region being drawn that can be broken off, as its last picture is still on show.
        self._fallback: Region | None = None
        self._regions = Regions() if regions is None else regions
        self._regions.next_frame()
        self.painted = self._regions.painted

    def stamp(
        self,
        draw: Callable[..., object],
        box: Box,
        *args: Hashable,
        margin: float = 0,
        alpha: int = 255,
        zoom: float = 1,
    ) -> None:
        """`draw(canvas, box, *args)`, done once and then copied to wherever it is wanted.

        The picture may depend on nothing but the box's size and `args`, and has no controls.
        With `zoom`, it is drawn that much larger around the box's centre.
        """
        picture, labels = self.picture(draw, (box[2], box[3]), args, margin, zoom)
        s = self.scale
        corner = (
            math.floor((box[0] + box[2] / 2) * s - picture.width / 2 + 0.5),
            math.floor((box[1] + box[3] / 2) * s - picture.height / 2 + 0.5),
        )
        self.blit(picture, corner, alpha)
        self._labels.append(CopiedText(labels, corner, self.surface.get_clip()))

    def picture(
        self,
        draw: Callable[..., object],
        size: Point,
        args: tuple[Hashable, ...],
        margin: float = 0,
        zoom: float = 1,
    ) -> tuple[Surface, Labels]:
        """What `stamp` copies."""
        s = self.scale * zoom
        w, h, border = round(size[0] * s), round(size[1] * s), round(margin * s)
        key = draw, w, h, border, s, self.larger, args
        found = _stamps.get(key)
        if found is None:
            self._need(_NEW_STAMP)
            began = perf_counter()
            inner = Canvas(
                Surface((w + 2 * border, h + 2 * border), pygame.SRCALPHA), s, self.larger
            )
            draw(inner, Box(border / s, border / s, w / s, h / s), *args)
            found = inner.surface, inner._labels
            _stamps.put(key, found, inner.surface)
            self._worked += perf_counter() - began
        return found

    def region(self, name: str, box: Box, key: Hashable, draw: Callable[[], object]) -> None:
        """`draw()`, which covers the box; as in the last frame while `key` is the same."""
        regions, rect = self._regions, self.px(box).clip(self.surface.get_clip())
        kept, key = regions.get(name), (key, self.scale)
        if kept is None or kept.rect != rect:
            if self._worked and not self._fallback and self._elapsed > _FIRST_BUDGETS * _BUDGET:
                self.postponed += 1  # a new screen arrives over a few frames
                return
            self._need(_NEW_STAMP)
            kept = regions[name] = Region(rect)
        if kept.key == key and kept.attention == self._attention_in(kept.ids):
            self._copy(kept)
            kept.late = 0
        elif self._fallback or kept.shown_in < regions.frame - 1 or kept.late >= _MOST_FRAMES_LATE:
            self._redraw(kept, box, key, draw)
            self._need(0)
        else:
            controls, labels, self._fallback = len(self.controls), self.mark(), kept
            try:
                self._redraw(kept, box, key, draw)
            except _OutOfTime:
                del self.controls[controls:], self._labels[labels:]
                self._copy(kept)
                kept.late += 1
                self.postponed += 1
            self._fallback = None

    def part(self, name: str, box: Box, key: Hashable, draw: Callable[[], object]) -> None:
        """A region on the bare ground."""

        def cleared() -> None:
            self.fill(box, theme.GROUND)
            draw()

        self.region(name, box, key, cleared)

    def work_on(self, steps: Iterator[None]) -> None:
        """Take as many steps as the frame has time for, and at least one."""
        began, before = perf_counter(), self._worked
        for _step in steps:
            self._worked = before + perf_counter() - began
            self._need(0)
            if self._elapsed > _BUDGET:
                self.postponed += 1
                return
        if self._fallback and self._worked > before:
            self._need(self._fallback.cost)

    @property
    def _elapsed(self) -> float:
        return perf_counter() - self._began

    def _need(self, seconds: float) -> None:
        """Break off unless there is so much time, or this is the frame's first piece of work."""
        if self._fallback:
            late, elapsed = self._fallback.late, self._elapsed
            is_first = not self._worked and (late or elapsed < _NEGLIGIBLE)
            gives_way = elapsed > 0 and self._regions.latest > max(late, _OVERDUE)
            if gives_way or (elapsed + seconds > _BUDGET and not is_first):
                raise _OutOfTime

    def _copy(self, kept: Region) -> None:
        self._regions.restore(kept, self.surface)
        self.controls += kept.controls
        self._labels += kept.labels

    def _redraw(self, kept: Region, box: Box, key: Hashable, draw: Callable[[], object]) -> None:
        self._need(kept.cost)
        first_control, first_label, postponed = len(self.controls), self.mark(), self.postponed
        began, before = perf_counter(), self._worked
        with self.clipped(box):
            draw()
        inside = self._worked - before
        if inside and kept.shown_in < self._regions.frame - 1 and self._elapsed > _BUDGET:
            self.postponed += 1  # no time is left even to keep it
            return
        self._regions.keep(kept, self.surface)
        kept.key = key if postponed == self.postponed else None
        kept.controls, kept.labels = self.controls[first_control:], self._labels[first_label:]
        kept.ids = frozenset(control.id for control in kept.controls if control.responds)
        kept.attention = self._attention_in(kept.ids)
        kept.cost, kept.late = perf_counter() - began - inside, 0
        self._worked += kept.cost

    def _attention_in(self, ids: frozenset[str]) -> Attention:
        return Attention(*(name if name in ids else None for name in self.attention))
