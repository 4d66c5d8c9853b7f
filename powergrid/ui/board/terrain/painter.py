"""Everything under the links and cities: a map at dusk."""

import colorsys
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

import pygame

from powergrid.maps.geometry import Bounds
from powergrid.maps.layout import Caption, Layout, Map, Mosaic, Scenery, SceneryShape
from powergrid.ui.board.terrain.outlines import Figure, Outlines, hatching
from powergrid.ui.board.terrain.pictures import Album, paint_caption, paint_mosaic
from powergrid.ui.board.terrain.relief import emboss
from powergrid.ui.board.terrain.sheet import TerrainSheet, area, blit, fill, mix

_GROUND = "#0B141C"
_SEA = "#123A54"
_SHALLOWS = "#5FA9C9"
_LAND, _LAND_EDGE = "#1D282F", "#31454F"
_RIVER = "#82BEE1"
_PLAIN = "#A0A0A4"
_CREAM = "#FFF3D6"
_SHADOW = "#02070B"
_GLOW = "#372F23"
_HAZE = "#12202B"
_UNUSED, _HATCH, _UNUSED_EDGE = "#353F46", "#2C353C", "#63717A"
#: How far from the coast a ripple is, in design pixels, and how light.
_RIPPLES = ((17, 0.05), (11, 0.085), (5.5, 0.13))
#: On a picture narrower than this, a thumbnail, lines are drawn finer.
_FULL_SIZE = 600

_last: tuple[Outlines, Album] | None = None


def paint_terrain(
    map: Map,
    in_play: Collection[str],
    size: tuple[int, int],
    origin: tuple[float, float],
    zoom: float,
    scale: float,
) -> pygame.Surface:
    """An opaque picture in which a map point p is at pixel (p - origin) * zoom.

    `scale` is device pixels to a design pixel. Needs no display, and may run in a worker thread.
    """
    layout = map.layout
    scale = min(scale, max(scale / 3, max(layout.width, layout.height) * zoom / _FULL_SIZE))
    canvas = TerrainSheet(size, origin, zoom, scale)
    if min(size) > 0:
        _Painter(canvas, *_prepared(layout), in_play).paint()
    return canvas.surface


def region_tint(color: str) -> pygame.Color:
    """A region's colour, subdued enough for links and names to stand out on it."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*pygame.Color(color).normalized[:3])
    channels = colorsys.hls_to_rgb(hue, min(0.46, max(0.2, lightness)), min(0.45, saturation))
    return pygame.Color([round(255 * channel) for channel in channels])


def _prepared(layout: Layout) -> tuple[Outlines, Album]:
    global _last
    prepared = _last
    if prepared is None or prepared[0].layout is not layout:
        prepared = _last = Outlines(layout), Album()
    return prepared


class _Painter:
    def __init__(
        self, canvas: TerrainSheet, outlines: Outlines, album: Album, in_play: Collection[str]
    ) -> None:
        self._canvas, self._outlines, self._album, self._in_play = canvas, outlines, album, in_play
        self._layout = layout = outlines.layout
        self._sea = pygame.Color(layout.background or _SEA)
        self._tints = {name: region_tint(region.color) for name, region in layout.regions.items()}
        self._view = canvas.view.grown(40 * canvas.pixel)
        self._areas = [(name, figure) for name, figure in outlines.areas if self._shows(figure)]
        self._borders = {name: b for name, b in outlines.borders.items() if self._shows(b)}
        self._scanned = any(_is_backdrop(art, layout, album) for art in layout.scenery)

    def paint(self) -> None:
        scenery = self._layout.scenery
        drawn = [art for art in scenery if not isinstance(art, Caption)]
        below = [art for art in drawn if not art.above]
        fill(self._canvas.surface, self._sea)
        if self._scanned:
            self._scenery(below, before=self._ripples())
            self._regions(sheer=True)
        else:
            self._scenery([art for art in below if _is_ground(art)], before=self._ripples())
            self._shadow()
            self._regions(sheer=False)
            # What else lies under the regions shows through them, as it does in Tiled.
            if veiled := [art for art in below if not _is_ground(art)]:
                self._scenery(veiled)
                self._regions(sheer=True)
        self._scenery([art for art in drawn if art.above], after=self._edges())
        self._haze()
        emboss(self._canvas, self._layout.unit)
        for art in scenery:
            if isinstance(art, Caption):
                paint_caption(self._canvas, art, on_dark=not self._scanned)

    def _shows(self, figure: Figure) -> bool:
        return bool(figure.lines) and figure.box.meets(self._view)

    def _path(self, figures: Iterable[Figure], detail: float = 1.0) -> str:
        return "".join(figure.path(detail * self._canvas.pixel) for figure in figures)

    def _ripples(self) -> str:
        """Like the water lines of an engraving: each is a wide stroke with a narrower one on it."""
        coast = self._path(filter(self._shows, self._outlines.coasts), detail=7)
        line = self._canvas.line
        return "".join(
            line(coast, mix(self._sea, _SHALLOWS, light + 0.05), 2 * distance)
            + line(coast, mix(self._sea, _SHALLOWS, light * 0.6), 2 * distance - 2)
            for distance, light in _RIPPLES
        )

    def _scenery(
        self, scenery: Sequence[SceneryShape | Mosaic], before: str = "", after: str = ""
    ) -> None:
        svg = before
        for _, run in groupby(
            scenery, key=lambda art: art.style if isinstance(art, SceneryShape) else None
        ):
            edges = ""
            for art in run:
                if isinstance(art, Mosaic):
                    self._canvas.draw(svg)
                    paint_mosaic(self._canvas, art, self._album)
                    svg = ""
                elif self._shows(figure := self._outlines.scenery[id(art)]):
                    inside, edge = self._shape(art, self._path([figure]))
                    svg, edges = svg + inside, edges + edge
            svg += edges
        self._canvas.draw(svg + after)

    def _shape(self, shape: SceneryShape, path: str) -> tuple[str, str]:
        """Its inside and its edge."""
        line, opacity, color = self._canvas.line, shape.opacity, shape.color
        if shape.style == "plain":
            inside = area(path, color or _PLAIN, opacity / 5) if shape.closed else ""
            return inside, line(path, color or _PLAIN, 1.2, opacity * 0.8)
        if shape.style == "land":
            inside = area(path, color or _LAND, opacity) if shape.closed else ""
            return inside, line(path, mix(color, _CREAM, 0.12) if color else _LAND_EDGE, 1, opacity)
        if shape.closed:
            return area(path, color or mix(self._sea, _SHALLOWS, 0.1), opacity), ""
        return "", line(path, color or _RIVER, 1.3, opacity * (0.6 if color else 0.25))

    def _shadow(self) -> None:
        canvas = self._canvas
        shapes = "".join(area(self._path([figure], 4), "white") for _, figure in self._areas)
        mask = canvas.coarse(f'<g transform="translate(0 {4 * canvas.pixel:.4f})">{shapes}</g>')
        mask.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
        mask.fill((*pygame.Color(_SHADOW)[:3], 200), special_flags=pygame.BLEND_RGBA_MULT)
        canvas.spread(
            pygame.transform.gaussian_blur(mask, 3), canvas.surface, canvas.surface.get_rect()
        )

    def _regions(self, sheer: bool) -> None:
        if not self._areas:
            return
        canvas, svg = self._canvas, ""
        for name, figure in self._areas:
            tint, path = self._tints[name], self._path([figure])
            if name in self._in_play:
                svg += area(path, mix(tint, _GROUND, 0.2), 0.38 if sheer else 1)
            else:
                svg += area(path, mix(tint, _UNUSED, 0.88), 0.85 if sheer else 1)
                hatch = hatching(figure, self._view, 7 * canvas.pixel)
                svg += canvas.line(hatch, mix(tint, _HATCH, 0.9), 1.4, ends="butt")
        glow = self._glow()
        within = Bounds.around(corner for _, figure in self._areas for corner in figure.box.corners)
        for band, layer in canvas.layers(svg, within):
            canvas.spread(glow, layer, band, pygame.BLEND_RGB_ADD)
            blit(canvas.surface, layer, band.topleft)

    def _glow(self) -> pygame.Surface:
        """What a region in play gains towards its edge."""
        canvas = self._canvas
        borders = self._path((b for name, b in self._borders.items() if name in self._in_play), 6)
        backdrop = area(
            Figure([self._view.grown(99 * canvas.pixel).corners], True).path(1e-3), "black"
        )
        glow = pygame.transform.gaussian_blur(
            canvas.coarse(backdrop + canvas.line(borders, _GLOW, 13)), 4
        )
        unused = (figure for name, figure in self._areas if name not in self._in_play)
        if shapes := "".join(area(self._path([figure], 4), "black") for figure in unused):
            glow.blit(canvas.coarse(shapes), (0, 0))
        return glow

    def _edges(self) -> str:
        svg = ""
        for name in sorted(self._borders, key=lambda name: name in self._in_play):
            color = mix(self._tints[name], _CREAM, 0.5) if name in self._in_play else _UNUSED_EDGE
            svg += self._canvas.line(self._path([self._borders[name]]), color, 1.1)
        return svg

    def _haze(self) -> None:
        """Past its edge the map fades into the dusk."""
        canvas, layout = self._canvas, self._layout
        if all(map(Bounds(0, 0, layout.width, layout.height).holds, canvas.view.corners)):
            return
        grid, step = canvas.coarse_grid()

        def clearness(start: int, cells: int, origin: float, span: float) -> bytes:
            places = (origin + (start + (i + 0.5) * step) / canvas.zoom for i in range(cells))
            depths = (min(1, max(0, -at, at - span) / self._outlines.reach) for at in places)
            return b"".join(
                bytes((0, 0, 0, round(255 * (1 - d * d * (3 - 2 * d))))) for d in depths
            )

        across = clearness(grid.left, grid.width, canvas.origin[0], layout.width)
        down = clearness(grid.top, grid.height, canvas.origin[1], layout.height)
        clear = pygame.image.frombytes(across * grid.height, grid.size, "BGRA")
        rows = b"".join(down[4 * i : 4 * i + 4] * grid.width for i in range(grid.height))
        clear.blit(
            pygame.image.frombytes(rows, grid.size, "BGRA"), (0, 0), None, pygame.BLEND_RGBA_MULT
        )
        haze = pygame.Surface(grid.size, pygame.SRCALPHA)
        haze.fill(_HAZE)
        haze.blit(clear, (0, 0), None, pygame.BLEND_RGBA_SUB)
        canvas.spread(haze, canvas.surface, canvas.surface.get_rect())


def _is_ground(art: Scenery) -> bool:
    return isinstance(art, SceneryShape) and art.style != "plain"


def _is_backdrop(art: Scenery, layout: Layout, album: Album) -> bool:
    """Whether this is a picture under the regions that covers a good part of the map."""
    if not isinstance(art, Mosaic) or art.above:
        return False
    sizes = [
        abs(pygame.Vector2(s.across).cross(s.down)) if album.piece(s) else 0 for s in art.stamps
    ]
    if all(art.repeats):
        return any(sizes)
    across = layout.width / art.stamps[0].crop[2] if art.repeats[0] else 1
    down = layout.height / art.stamps[0].crop[3] if art.repeats[1] else 1
    return max(sizes) * len(art.cells) * across * down > layout.width * layout.height / 5
