"""A surface that is drawn on in design pixels, and remembers its controls and its text."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import pygame
from pygame import Rect, Surface

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Attention, Control, Look
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint import shapes
from powergrid.ui.kit.paint import type as type_
from powergrid.ui.kit.theme import TextStyle
from powergrid.wording.phrases import Phrase, Span, as_phrase, plain

LEFT, CENTER, RIGHT = 0.0, 0.5, 1.0
_ANY_WIDTH = 1 << 20


class Label(NamedTuple):
    """A piece of text as it was drawn, in device pixels."""

    words: Phrase
    rect: Rect
    cut: bool

    @property
    def text(self) -> str:
        return plain(self.words)


class CopiedText(NamedTuple):
    """The text of a picture that was copied to a place."""

    labels: "Labels"
    at: tuple[int, int]
    clip: Rect


Labels: TypeAlias = list[Label | CopiedText]


def opaque(size: tuple[int, int]) -> Surface:
    """A surface without alpha. The window's own format will not do: on macOS it has alpha."""
    return Surface(size, 0, 32)


class Brush:
    def __init__(self, surface: Surface, scale: float, larger: bool, attention: Attention) -> None:
        self.surface = surface
        self.scale = scale
        self.larger = larger
        self.attention = attention
        self.box = Box(0, 0, surface.width / scale, surface.height / scale)
        self.controls: list[Control] = []
        #: Where it has painted. Whoever paints on the surface itself must add to this.
        self.painted: list[Rect] = []
        self._labels: Labels = []

    def px(self, box: Box) -> Rect:
        s = self.scale
        x, y = round(box[0] * s), round(box[1] * s)
        return Rect(x, y, round((box[0] + box[2]) * s) - x, round((box[1] + box[3]) * s) - y)

    def add(self, control: Control) -> Look:
        """Register a control; a later one lies over an earlier one."""
        self.controls.append(control)
        hover, pressed, focus = self.attention
        on = control.id == hover and control.off is None and control.responds
        return Look(on, on and control.id == pressed, control.id == focus)

    def fill(self, box: Box, color: str) -> None:
        self.painted.append(self.surface.fill(color, self.px(box)))

    def darken(self, box: Box, shade: str = "#686E80") -> None:
        self.painted.append(self.surface.fill(shade, self.px(box), pygame.BLEND_RGB_MULT))

    def rule(self, x: float, y: float, w: float, h: float, color: str) -> None:
        """A hairline: give it a width or a height of 0."""
        rect, thin = self.px(Box(x, y, w, h)), max(1, int(self.scale))
        rect.size = max(thin, rect.w), max(thin, rect.h)
        self.painted.append(self.surface.fill(color, rect))

    def plate(
        self,
        box: Box,
        fill: str | None,
        radius: float | shapes.Radii = 0,
        edge: str | None = None,
        edge_width: float = 1,
        to: str | None = None,
        alpha: int = 255,
    ) -> None:
        """A rounded rectangle. Four radii go clockwise from the top left."""
        rect, s = self.px(box), self.scale
        if rect.w > 0 and rect.h > 0:
            a, b, c, d = radius if isinstance(radius, tuple) else (radius,) * 4
            width = max(1, int(edge_width * s * 2) / 2 if edge_width != 1 else int(s))
            radii = a * s, b * s, c * s, d * s
            self.blit(
                shapes.plate(rect.w, rect.h, fill, to, radii, edge, width), rect.topleft, alpha
            )

    def glow(
        self,
        box: Box,
        color: str = theme.BLACK,
        blur: float = 4,
        alpha: int = 150,
        radius: float = 6,
    ) -> None:
        rect, b = self.px(box), max(1, round(blur * self.scale))
        picture = shapes.glow(rect.w, rect.h, color, b, round(radius * self.scale))
        self.blit(picture, (rect.x - 2 * b, rect.y - 2 * b), alpha)

    def sprite(
        self, name: str, at: Point, size: float, color: str = theme.TEXT, alpha: int = 255
    ) -> None:
        """Square artwork or an icon, by its centre."""
        s = self.scale
        n = max(1, round(size * s))
        corner = math.floor(at[0] * s - n / 2 + 0.5), math.floor(at[1] * s - n / 2 + 0.5)
        self.blit(shapes.sprite(name, n, n, color), corner, alpha)

    def artwork(self, name: str, box: Box) -> None:
        rect = self.px(box)
        self.blit(shapes.sprite(name, rect.w, rect.h, theme.TEXT), rect.topleft)

    def line(self, points: Sequence[Point], color: str, width: float) -> None:
        s, pixels = self.scale, max(1, round(width * self.scale))
        for (ax, ay), (bx, by) in pairwise(points):
            ends = (ax * s, ay * s), (bx * s, by * s)
            self.painted.append(pygame.draw.aaline(self.surface, color, *ends, pixels))

    def blit(self, picture: Surface, corner: tuple[int, int], alpha: int = 255) -> None:
        if alpha != 255:
            picture.set_alpha(alpha)
        self.painted.append(self.surface.blit(picture, corner))
        if alpha != 255:
            picture.set_alpha(255)

    def blits(self, pictures: Sequence[tuple[Surface, Point]]) -> None:
        self.painted += self.surface.blits(pictures) or ()

    def measure(self, words: str | Phrase, style: TextStyle) -> float:
        face = type_.face_of(style, self.scale, self.larger)
        return type_.measure_phrase(as_phrase(words), face) / self.scale

    def fits(self, words: str | Phrase, style: TextStyle, width: float) -> bool:
        """Whether `text` can show all of this in so little room."""
        return not type_.fit(
            as_phrase(words), style, self.scale, self.larger, int(width * self.scale)
        )[2]

    def text(
        self,
        words: str | int | Phrase,
        at: Point,
        style: TextStyle = theme.BODY,
        color: str = theme.TEXT,
        align: float = LEFT,
        width: float | None = None,
    ) -> Box:
        """One line, with the middle of its capitals at `at`. It shrinks to fit `width`."""
        s = self.scale
        words = words if isinstance(words, tuple) else (Span(str(words)),)
        room = _ANY_WIDTH if width is None else int(width * s)
        spans, face, cut = type_.fit(words, style, s, self.larger, room)
        whole, cap = type_.measure_phrase(spans, face), round(face.px * type_.CAP_HEIGHT)
        x = left = math.floor(at[0] * s - whole * align + 0.5)
        baseline = math.floor(at[1] * s + cap / 2 + 0.5)
        for text, bold, player in spans:
            own = face.bold(bold)
            ink = color if player is None else _player_ink(player, color)
            self.blit(type_.render(text, own, ink), (x, baseline - type_.ascent(face)))
            x += type_.measure(text, own)
        rect = Rect(left, baseline - cap, whole, cap)
        if whole or cut:
            self._labels.append(
                Label(words, rect, cut or not self.surface.get_clip().contains(rect))
            )
        return Box(left / s, (baseline - cap) / s, whole / s, cap / s)

    def wrap(self, words: str | Phrase, style: TextStyle, width: float) -> tuple[Phrase, ...]:
        face = type_.face_of(style, self.scale, self.larger)
        return type_.wrap(as_phrase(words), face, int(width * self.scale))

    def leading(self, style: TextStyle) -> float:
        """From one line to the next."""
        return round(type_.face_of(style, self.scale, self.larger).px * 1.3) / self.scale

    def paragraph(
        self,
        words: str | Phrase,
        box: Box,
        style: TextStyle = theme.BODY,
        color: str = theme.TEXT,
        align: float = LEFT,
    ) -> float:
        """Wrapped text from the top of the box down. Returns where it ends."""
        y, step = box.y, self.leading(style)
        for line in self.wrap(words, style, box.w):
            self.text(line, (box.x + box.w * align, y + step / 2), style, color, align)
            y += step
        return y

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.px(box).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def mark(self) -> int:
        """The present point in the drawing, for `labels`."""
        return len(self._labels)

    def labels(self, until: int | None = None) -> list[Label]:
        """The text drawn so far, or up to a mark."""
        return list(_flattened(self._labels[:until]))


def _player_ink(player: int, around: str) -> str:
    """A name takes its player's colour on dark ground only: on paper it would not be legible."""
    return around if around in (theme.INK, theme.SOFT_INK) else theme.PLAYER_COLORS[player]


def _flattened(labels: Labels) -> Iterator[Label]:
    for item in labels:
        if isinstance(item, Label):
            yield item
            continue
        for words, rect, cut in _flattened(item.labels):
            placed = rect.move(item.at)
            yield Label(words, placed, cut or not item.clip.contains(placed))
