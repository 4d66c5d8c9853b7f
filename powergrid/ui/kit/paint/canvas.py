"""What scenes draw on: a brush that keeps its pictures from one frame to the next."""

import math
from collections.abc import Callable, Hashable
from time import perf_counter
from typing import NamedTuple

import pygame
from pygame import Surface

from powergrid.ui.kit.controls import Attention, Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.brush import CENTER, LEFT, RIGHT, Brush, CopiedText, Labels, opaque
from powergrid.ui.kit.paint.cache import Store

__all__ = ["CENTER", "LEFT", "RIGHT", "Canvas", "KeptRegion"]

_MOST_FRAMES_LATE = 5
_NEGLIGIBLE = 0.0007
#: A region that has no picture yet waits only in a frame that is this many times over budget.
_FIRST_BUDGETS = 10
_NOBODY = Attention()


class KeptRegion(NamedTuple):
    key: Hashable
    attention: Attention
    picture: Surface
    controls: list[Control]
    ids: frozenset[str]
    labels: Labels
    #: The seconds that drawing it took, without the regions inside it.
    cost: float
    #: For how many frames it has been shown although out of date.
    late: int = 0


_stamps: Store[tuple[Surface, Labels]] = Store(megabytes=9)


class Canvas(Brush):
    def __init__(
        self,
        surface: Surface,
        scale: float,
        larger: bool = False,
        attention: Attention = _NOBODY,
        regions: dict[str, KeptRegion] | None = None,
    ) -> None:
        super().__init__(surface, scale, larger, attention)
        #: Seconds of work allowed in this frame, and done. A region that would take the work
        #: past the budget waits for the next frame, unless it is the first.
        self.budget, self.spent = math.inf, 0.0
        #: How many did.
        self.postponed = 0
        self._drew_anew = False
        self._regions = {} if regions is None else regions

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
            inner = Canvas(
                Surface((w + 2 * border, h + 2 * border), pygame.SRCALPHA), s, self.larger
            )
            draw(inner, Box(border / s, border / s, w / s, h / s), *args)
            found = inner.surface, inner._labels
            _stamps.put(key, found, inner.surface)
        return found

    def region(self, name: str, box: Box, key: Hashable, draw: Callable[[], object]) -> None:
        """`draw()`, which covers the box; copied from the last frame while `key` is the same."""
        rect = self.px(box).clip(self.surface.get_rect())
        key = key, tuple(rect), self.scale
        kept = self._regions.get(name)
        if kept and kept.picture.size != rect.size:
            kept = None
        if kept is None:
            if self._drew_anew and self.spent > _FIRST_BUDGETS * self.budget:
                self.postponed += 1  # a new screen arrives over a few frames
                return
            self._drew_anew = True
        if kept and self._may_copy(name, kept, key):
            self.surface.blit(kept.picture, rect)
            self.controls += kept.controls
            self._labels += kept.labels
            return
        first_control, first_label, postponed = len(self.controls), self.mark(), self.postponed
        began, before = perf_counter(), self.spent
        with self.clipped(box):
            draw()
        cost = perf_counter() - began - (self.spent - before)
        self.spent += cost
        if kept and self.spent - cost - before > self.budget:  # no time left even to keep it
            self._regions[name] = kept._replace(key=None, late=_MOST_FRAMES_LATE)
            return
        picture = kept.picture if kept else opaque(rect.size)
        picture.blit(self.surface, (0, 0), rect)
        controls, labels = self.controls[first_control:], self._labels[first_label:]
        ids = frozenset(control.id for control in controls)
        key = key if postponed == self.postponed else None  # a part of it is out of date
        self._regions[name] = KeptRegion(
            key, self._attention_in(ids), picture, controls, ids, labels, cost
        )

    def _may_copy(self, name: str, kept: KeptRegion, key: Hashable) -> bool:
        if kept.key == key and kept.attention == self._attention_in(kept.ids):
            return True
        affordable = self.spent < _NEGLIGIBLE or self.spent + kept.cost <= self.budget
        # Regions that fell behind together take turns, or they would make one long frame.
        patience = _MOST_FRAMES_LATE * (1 if self.spent <= self.budget else 3)
        if affordable or kept.late >= patience:
            return False
        self._regions[name] = kept._replace(late=kept.late + 1)
        self.postponed += 1
        return True

    def _attention_in(self, ids: frozenset[str]) -> Attention:
        return Attention(*(name if name in ids else None for name in self.attention))
