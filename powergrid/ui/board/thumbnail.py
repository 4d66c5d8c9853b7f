"""A whole map, very small."""

from functools import cache
from pathlib import Path

import pygame
from pygame import Surface

from powergrid.maps.catalogue import list_maps
from powergrid.maps.layout import Map
from powergrid.maps.overview import thumbnail_path
from powergrid.ui.board.camera import Camera
from powergrid.ui.board.terrain.painter import paint_terrain
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas

THUMBNAIL = Box(0, 0, 136, 112)
#: Device pixels to a design pixel. It is painted once, and scaled to the window.
_SCALE = 2


def paint_thumbnail(map_: Map) -> Surface:
    lens = Camera(map_.layout).lens(THUMBNAIL)
    size = round(THUMBNAIL.w * _SCALE), round(THUMBNAIL.h * _SCALE)
    picture = paint_terrain(map_, map_.board.regions, size, lens.origin, lens.k * _SCALE, 0.6)
    for site in map_.layout.sites.values():
        x, y = lens.to_screen(site.at)
        pygame.draw.aacircle(picture, theme.PAPER, (x * _SCALE, y * _SCALE), 1.2 * _SCALE)
    return picture


def draw_bundled(canvas: Canvas, box: Box, name: str, alpha: int = 255) -> None:
    """As much of the middle of a bundled map's thumbnail as fills the box."""
    canvas.stamp(_draw_middle, box, name, alpha=alpha)


def _draw_middle(canvas: Canvas, box: Box, name: str) -> None:
    picture, rect = pygame.image.load(_paths()[name]), canvas.px(box)
    part = picture.subsurface(rect.fit(picture.get_rect()))
    canvas.blit(pygame.transform.smoothscale(part, rect.size), rect.topleft)


@cache
def _paths() -> dict[str, Path]:
    return {entry.name: thumbnail_path(entry) for entry in list_maps() if entry.bundled}
