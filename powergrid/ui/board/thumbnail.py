"""A whole map, very small."""

import pygame
from pygame import Surface

from powergrid.maps.layout import Map
from powergrid.ui.board.camera import Camera
from powergrid.ui.board.terrain.painter import paint_terrain
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box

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
