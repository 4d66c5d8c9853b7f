"""The lines that the players add to a map: their networks, and the ways that they plan."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from powergrid.maps.layout import Map
from powergrid.rules import Board
from powergrid.ui.board.camera import Lens
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import Canvas

_STRAND, _CASING = 3.6, 2.2
#: Of six strands on the largest map, with room to spare.
_WIDEST = 32

#: Cities, each linked to the next. A city alone was reached at a flat rate, along no link.
Way = tuple[str, ...]
#: By pair of cities, the colours of the networks that run between them.
Strands = dict[frozenset[str], tuple[str, ...]]


class Wiring(NamedTuple):
    """One player's."""

    color: int
    #: In the order of building, each with the way that was paid for it, or with none.
    ways: tuple[tuple[str, Way], ...]

    def pairs(self, map_: Map) -> list[frozenset[str]]:
        """The cities between which it has a line. One along no link is drawn as short as can be."""
        sites, found = map_.layout.sites, list[tuple[str, str]]()
        for i, (city, way) in enumerate(self.ways):
            found += pairwise(way)
            if len(way) == 1:
                far = [(math.dist(sites[c].at, sites[city].at), c) for c, _way in self.ways[:i]]
                found.append((min(far)[1], city))
        return list(dict.fromkeys(map(frozenset, found)))


@lru_cache(maxsize=8)
def link_numbers(board: Board) -> dict[frozenset[str], int]:
    return {frozenset(link[:2]): i for i, link in enumerate(board.links)}


def line_of(map_: Map, lens: Lens, pair: frozenset[str]) -> tuple[list[Point], bool]:
    """On screen, the line between two cities, and whether it is a link's."""
    link, layout = link_numbers(map_.board).get(pair), map_.layout
    points = (
        [layout.sites[c].at for c in sorted(pair)] if link is None else layout.tracks[link].points
    )
    return [*map(lens.to_screen, points)], link is not None


def strands_of(map_: Map, networks: Sequence[Wiring]) -> Strands:
    strands: Strands = {}
    for network in networks:
        for pair in network.pairs(map_):
            strands[pair] = (*strands.get(pair, ()), theme.PLAYER_COLORS[network.color])
    return strands


def extent(map_: Map, lens: Lens, pairs: Iterable[frozenset[str]]) -> Box:
    """All that the strands between these pairs may cover."""
    xs, ys = zip(*(at for pair in pairs for at in line_of(map_, lens, pair)[0]), strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-_WIDEST / 2)


def draw_strands(
    canvas: Canvas, map_: Map, lens: Lens, strands: Strands, size: float, within: Box
) -> None:
    """A link that several have paid for has a strand for each, side by side."""
    size = max(0.5, size)
    for pair, colors in strands.items():
        if not within.overlaps(extent(map_, lens, [pair])):
            continue
        line, linked = line_of(map_, lens, pair)
        pitch = _STRAND * size * (1 if len(colors) < 3 else 0.8)
        if linked:
            canvas.line(line, theme.WELL, pitch * len(colors) + _CASING * size)
        for i, color in enumerate(colors):
            strand = _beside(line, (i - (len(colors) - 1) / 2) * pitch)
            if linked:
                canvas.line(strand, color, pitch - 0.4 * (len(colors) > 1))
            else:  # with `line`, as a sprite's cache is not for the painting thread
                for dash in list(pairwise(_dotted(strand, 5 * size)))[::2]:
                    canvas.line(dash, color, pitch * 0.7)


def draw_glowing(
    canvas: Canvas, lens: Lens, lines: Sequence[Sequence[Point]], size: float, color: str
) -> None:
    size = max(0.5, size)
    casing = theme.mix(color, theme.BLACK, 0.65)
    for line in lines:
        for at in filter(lens.frame.holds, _dotted(line, 11 * size)):
            canvas.sprite("halo", at, 28 * size, color, 100)
    for ink, width in (casing, 7.5), (color, 5.5), (theme.GLEAM, 2):
        for line in lines:
            canvas.line(line, ink, width * size)


def draw_dotted(canvas: Canvas, lens: Lens, line: Sequence[Point], size: float, color: str) -> None:
    for at in filter(lens.frame.holds, _dotted(line, 10 * size)):
        canvas.sprite("dot", at, 9 * size, theme.mix(color, theme.BLACK, 0.65))
        canvas.sprite("dot", at, 6 * size, color)


def draw_lit(
    canvas: Canvas, map_: Map, lens: Lens, pairs: Sequence[frozenset[str]], size: float, color: str
) -> None:
    """The ways between these pairs of cities: glowing along a link, and dotted along none."""
    lines = [line_of(map_, lens, pair) for pair in pairs]
    for line in (line for line, linked in lines if not linked):
        draw_dotted(canvas, lens, line, size, color)
    draw_glowing(canvas, lens, [line for line, linked in lines if linked], size, color)


def _beside(line: Sequence[Point], gap: float) -> list[Point]:
    """The line moved sideways."""
    moved = []
    for i, (x, y) in enumerate(line):
        (ax, ay), (bx, by) = line[max(0, i - 1)], line[min(len(line) - 1, i + 1)]
        share = gap / (math.hypot(bx - ax, by - ay) or 1)
        moved.append((x - (by - ay) * share, y + (bx - ax) * share))
    return moved


def _dotted(line: Sequence[Point], pitch: float) -> Iterator[Point]:
    for (ax, ay), (bx, by) in pairwise(line):
        count = max(1, round(math.dist((ax, ay), (bx, by)) / max(4, pitch)))
        for i in range(count):
            yield ax + (bx - ax) * i / count, ay + (by - ay) * i / count
