"""A surface to paint terrain on from a worker thread, without holding up the window's.

Rasterising and scaling release the interpreter's lock; blitting does not, so it is done in strips.
"""

import io
import math
import time
from collections.abc import Iterator
from typing import Any, TypeAlias

import pygame

from powergrid.maps.geometry import Bounds
from powergrid.maps.layout import Point

ColorLike: TypeAlias = str | pygame.Color

#: Pixels in a temporary surface, and in one call that keeps the lock.
_BAND = 1_500_000
_STRIP = 200_000


def breathe() -> None:
    """Let the window's thread run now, not at the end of this one's five milliseconds."""
    time.sleep(0)


def mix(a: ColorLike, b: ColorLike, share: float) -> pygame.Color:
    return pygame.Color(a).lerp(b, share)


def strips(area: pygame.Rect, pixels: int = _STRIP) -> Iterator[pygame.Rect]:
    rows = max(1, pixels // max(1, area.width))
    for top in range(area.top, area.bottom, rows):
        yield pygame.Rect(area.left, top, area.width, min(rows, area.bottom - top))
        breathe()


def fill(surface: pygame.Surface, color: pygame.typing.ColorLike, flags: int = 0) -> None:
    for strip in strips(surface.get_rect()):
        surface.fill(color, strip, flags)


def blit(
    target: pygame.Surface,
    source: pygame.Surface,
    at: tuple[int, int],
    flags: int = 0,
    pixels: int = _STRIP,
) -> None:
    for strip in strips(source.get_rect(topleft=at).clip(target.get_clip()), pixels):
        target.blit(source, strip, strip.move(-at[0], -at[1]), flags)


def _ink(color: ColorLike) -> str:
    """Red and blue change places, as the rasteriser's own byte order is very slow to blit."""
    red, green, blue, _ = pygame.Color(color)
    return f"#{blue:02x}{green:02x}{red:02x}"


def area(path: str, color: ColorLike, opacity: float = 1.0) -> str:
    return f'<path d="{path}" fill="{_ink(color)}" fill-rule="evenodd" opacity="{opacity:.3f}"/>'


class TerrainSheet:
    """Takes SVG in map units. A map point p is at pixel (p - origin) * zoom."""

    def __init__(self, size: tuple[int, int], origin: Point, zoom: float, scale: float) -> None:
        self.surface = pygame.Surface(size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))
        self.origin, self.zoom, self.scale = origin, zoom, scale
        #: One design pixel, in map units.
        self.pixel = scale / zoom
        x, y = origin
        self.view = Bounds(x, y, x + size[0] / zoom, y + size[1] / zoom)

    def to_pixels(self, point: Point) -> Point:
        return (point[0] - self.origin[0]) * self.zoom, (point[1] - self.origin[1]) * self.zoom

    def line(
        self, path: str, color: ColorLike, width: float, opacity: float = 1.0, ends: str = "round"
    ) -> str:
        """`width` is in design pixels."""
        if not path:
            return ""
        return (
            f'<path d="{path}" fill="none" stroke="{_ink(color)}" opacity="{opacity:.3f}" '
            f'stroke-width="{width * self.pixel:.6f}" stroke-linejoin="round" '
            f'stroke-linecap="{ends}"/>'
        )

    def layers(
        self, svg: str, within: Bounds | None = None
    ) -> Iterator[tuple[pygame.Rect, pygame.Surface]]:
        """The drawing, a band of the surface at a time."""
        for band in strips(self.pixels_of(within or self.view), _BAND) if svg else ():
            yield band, self._rasterise(svg, band, 1)

    def draw(self, svg: str, within: Bounds | None = None) -> None:
        for band, layer in self.layers(svg, within):
            blit(self.surface, layer, band.topleft)

    def pixels_of(self, box: Bounds) -> pygame.Rect:
        """As much of a box as is on the surface."""
        width, height = self.surface.size
        left, top = (max(0, math.floor(v)) for v in self.to_pixels(box[:2]))
        right, bottom = self.to_pixels(box[2:])
        right, bottom = min(width, math.ceil(right)), min(height, math.ceil(bottom))
        if left >= right or top >= bottom:
            return pygame.Rect()
        return pygame.Rect(left, top, right - left, bottom - top)

    def coarse_grid(self) -> tuple[pygame.Rect, int]:
        """Where soft things are drawn small, with a margin to blur in, and pixels to a cell.

        Its cells keep their place on the map as the view is panned.
        """
        step = max(2, round(5 * self.scale))
        left, top = (-(round(v * self.zoom) % step) - 6 * step for v in self.origin)
        width, height = (side // step + 15 for side in self.surface.size)
        return pygame.Rect(left, top, width, height), step

    def coarse(self, svg: str) -> pygame.Surface:
        grid, step = self.coarse_grid()
        return self._rasterise(svg, grid, step)

    def spread(
        self, small: pygame.Surface, target: pygame.Surface, part: pygame.Rect, flags: int = 0
    ) -> None:
        """Enlarge a coarse layer onto `target`, which stands for this `part` of the surface."""
        grid, step = self.coarse_grid()
        stretch(
            small,
            (grid.left + step / 2 - part.left, grid.top + step / 2 - part.top),
            step,
            target,
            flags,
        )

    def _rasterise(self, svg: str, part: pygame.Rect, step: int) -> pygame.Surface:
        x, y = self.to_pixels((0, 0))
        zoom, x, y = self.zoom / step, (x - part.left) / step, (y - part.top) / step
        document = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{part.width}" height="{part.height}">'
            f'<g transform="matrix({zoom:.9f} 0 0 {zoom:.9f} {x:.3f} {y:.3f})">{svg}</g></svg>'
        )
        image = pygame.image.load(io.BytesIO(document.encode()), "terrain.svg")
        pixels: Any = image.get_buffer()
        return pygame.image.frombuffer(pixels, image.size, "BGRA")


def stretch(
    source: pygame.Surface, at: Point, step: float, target: pygame.Surface, flags: int
) -> None:
    """Blit an enlargement in which the source's pixel (i, j) lands on `at` + (i, j) * `step`."""
    for band in strips(target.get_rect(), _BAND):
        left, top = (
            max(0, math.floor((edge - v) / step)) for edge, v in zip(band.topleft, at, strict=True)
        )
        right = min(source.width - 1, math.ceil((band.right - at[0]) / step))
        bottom = min(source.height - 1, math.ceil((band.bottom - at[1]) / step))
        if left >= right or top >= bottom:
            continue
        x, y = round(at[0] + left * step), round(at[1] + top * step)
        size = round(at[0] + right * step) - x, round(at[1] + bottom * step) - y
        # smoothscale puts its last source pixel just past the far edge.
        piece = source.subsurface(left, top, right - left + 1, bottom - top + 1)
        target.set_clip(band)
        blit(target, pygame.transform.smoothscale(piece, size), (x, y), flags)
        target.set_clip(None)
