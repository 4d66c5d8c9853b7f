"""Smooth shapes and artwork, rasterised from SVG once for each size in device pixels."""

import io
from functools import cache

import pygame
from pygame import Surface

from powergrid.folders import ASSETS
from powergrid.ui.kit.paint.cache import cached

Radii = tuple[float, float, float, float]
_SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="{w}" height="{h}">{body}</svg>'


@cached(megabytes=3)
def sprite(name: str, w: int, h: int, color: str) -> Surface:
    """A file of `assets/art` or `assets/icons`, with `color` for its `currentColor`."""
    sized = f'<svg width="{w}" height="{h}" preserveAspectRatio="none" '
    return _rasterise(_source(name).replace("currentColor", color).replace("<svg ", sized, 1))


@cached(megabytes=8)
def plate(
    w: int, h: int, fill: str | None, to: str | None, radii: Radii, edge: str | None, width: float
) -> Surface:
    """A rounded rectangle, shaded from `fill` at the top `to` another colour at the bottom."""
    side = int(max(*radii, width)) + 2
    narrow = min(w, 2 * side + 1)  # only the two ends need rasterising
    inset = width / 2 if edge else 0
    corners = tuple(max(0, min(radius, h / 2, w / 2) - inset) for radius in radii)
    path = _rounded(inset, narrow - inset, h - inset, corners)
    body = f'<path d="{path}" fill="{"url(#g)" if to else fill or "none"}"'
    body += f' stroke="{edge}" stroke-width="{width}"/>' if edge else "/>"
    if to:
        body = (
            f'<linearGradient id="g" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="0" y2="{h}">'
            f'<stop offset="0" stop-color="{fill}"/><stop offset="1" stop-color="{to}"/>'
            f"</linearGradient>{body}"
        )
    return _widened(_rasterise(_SVG.format(w=narrow, h=h, body=body)), w)


@cached(megabytes=12)
def glow(w: int, h: int, color: str, blur: int, radius: int) -> Surface:
    """A blurred rounded rectangle, with a border of twice the blur."""
    most = 2 * (radius + 2 * blur) + 1
    small = _small_glow(min(w, most), min(h, most), color, blur, radius)
    tall = _widened(pygame.transform.rotate(small, 90), h + 4 * blur)
    return _widened(pygame.transform.rotate(tall, -90), w + 4 * blur)


@cached(megabytes=1)
def _small_glow(w: int, h: int, color: str, blur: int, radius: int) -> Surface:
    shrink = max(1, blur // 3)  # a blur costs the cube of its size, and hides a coarse original
    size = w + 4 * blur, h + 4 * blur
    surface = Surface((size[0] // shrink, size[1] // shrink), pygame.SRCALPHA)
    surface.fill((*pygame.Color(color)[:3], 0))
    solid = surface.get_rect().inflate(-4 * blur // shrink, -4 * blur // shrink)
    pygame.draw.rect(surface, color, solid, border_radius=radius // shrink)
    return pygame.transform.smoothscale(
        pygame.transform.gaussian_blur(surface, blur // shrink), size
    )


def _widened(source: Surface, w: int) -> Surface:
    """The source with its middle column repeated."""
    if source.width >= w:
        return source
    half, h = source.width // 2, source.height
    wide = pygame.transform.scale(source.subsurface(half, 0, 1, h), (w, h))
    for x, start in (0, 0), (w - half, source.width - half):
        wide.fill(0, (x, 0, half, h))
        wide.blit(source, (x, 0), (start, 0, half, h), pygame.BLEND_RGBA_MAX)
    return wide


def _rounded(near: float, right: float, bottom: float, corners: tuple[float, ...]) -> str:
    def arc(radius: float, x: float, y: float) -> str:
        return f"A{radius} {radius} 0 0 1 {x} {y}" if radius else ""

    a, b, c, d = corners
    return (
        f"M{near + a} {near}H{right - b}{arc(b, right, near + b)}"
        f"V{bottom - c}{arc(c, right - c, bottom)}H{near + d}{arc(d, near, bottom - d)}"
        f"V{near + a}{arc(a, near + a, near)}Z"
    )


@cache
def _source(name: str) -> str:
    art = ASSETS / "art" / f"{name}.svg"
    return (art if art.exists() else ASSETS / "icons" / f"{name}.svg").read_text("utf-8")


def _rasterise(svg: str) -> Surface:
    loaded = pygame.image.load(io.BytesIO(svg.encode()), "shape.svg")
    surface = Surface(loaded.size, pygame.SRCALPHA)  # the pixel order that blits fastest
    surface.blit(loaded)
    return surface
