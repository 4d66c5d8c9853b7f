"""Faint hills and grain that stay where they are on the map."""

import math
from functools import cache
from random import Random

import pygame

from powergrid.ui.board.terrain.sheet import TerrainSheet, blit, fill, stretch, strips

_SIZE = 480
#: The size of a hill in texels, and its height in levels of grey.
_OCTAVES = ((16, 9), (6, 8), (3, 6), (1, 3))
_LEVEL = sum(height for _, height in _OCTAVES)
#: Design pixels to a texel on a board at its normal size.
_TEXEL = 1.4
_FINER = 5


def emboss(canvas: TerrainSheet, unit: float) -> None:
    step = _TEXEL * unit * canvas.zoom
    while step < 1.2:
        step *= 2
    while step > 64 * canvas.scale:
        step /= _FINER
    _emboss(canvas, step)
    if step > 1.2 * _FINER * max(1, canvas.scale):  # close up, the hills have grain of their own
        _emboss(canvas, step / _FINER)


def _emboss(canvas: TerrainSheet, step: float) -> None:
    x, y = (v * canvas.zoom / step for v in canvas.origin)
    left = math.floor(x)
    for band in strips(canvas.surface.get_rect(), 1_200_000):
        top = math.floor(y + band.top / step)
        size = math.ceil(band.width / step) + 3, math.ceil(band.height / step) + 3
        target = canvas.surface.subsurface(band)
        at = (left - x) * step, (top - y) * step - band.top
        stretch(_repeated(_texture(), left, top, size), at, step, target, pygame.BLEND_RGB_ADD)
        fill(target, (_LEVEL,) * 3, pygame.BLEND_RGB_SUB)


def _repeated(tile: pygame.Surface, left: int, top: int, size: tuple[int, int]) -> pygame.Surface:
    sheet = pygame.Surface(size, 0, tile)
    for y in range(-(top % tile.height), size[1], tile.height):
        for x in range(-(left % tile.width), size[0], tile.width):
            blit(sheet, tile, (x, y))
    return sheet


@cache
def _texture() -> pygame.Surface:
    """Seamless noise around `_LEVEL`, lit from the top left."""
    luck = Random(4)
    texture = pygame.Surface((_SIZE, _SIZE), depth=32)
    texture.fill((_LEVEL,) * 3)
    for hill, height in _OCTAVES:
        count = _SIZE // hill
        grey = luck.randbytes(count * count).translate(
            bytes(v * (height + 1) // 256 for v in range(256))
        )
        pixels = bytearray(4 * len(grey))
        pixels[0::4] = pixels[1::4] = pixels[2::4] = grey
        noise = pygame.Surface((count, count), 0, texture)
        blit(noise, pygame.image.frombuffer(pixels, noise.size, "RGBX"), (0, 0))
        if hill > 1:
            noise = pygame.transform.smoothscale(
                _repeated(noise, 0, 0, (count + 1, count + 1)), texture.size
            )
        blit(texture, noise, (0, 0), pygame.BLEND_RGB_ADD)
        slope = max(1, hill // 2)
        shade = _repeated(noise, slope, slope, texture.size)
        blit(texture, shade, (0, 0), pygame.BLEND_RGB_SUB)
    return texture
