"""A map's shapes as SVG paths, worked out once and kept for the next picture of the same map."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeAlias

import pygame

from powergrid.maps.geometry import Bounds, edges, enclosed, signed_area
from powergrid.maps.layout import Layout, Point, RegionShape, SceneryShape
from powergrid.ui.board.terrain.sheet import breathe

Line: TypeAlias = Sequence[Point]

#: How far past its edge a map fades out, as a share of its longer side.
FADE = 0.3
_SURVEY_SIZE = 900
_POINTS_A_BREATH = 400
#: Finding the seams between a region's shapes takes the square of this.
_MOST_MERGED = 60
#: The waves that make a coast wander: their size and pace, by the reach of the fade.
_WANDER = ((0.05, 5.3), (0.022, 17.9), (0.009, 47.0), (0.004, 113.0))


class Figure:
    """Lines with a common bounding box, at any level of detail."""

    def __init__(self, lines: Iterable[Line], closed: bool) -> None:
        self.lines = [line for line in lines if len(line) > 1]
        self.box = Bounds.around([point for line in self.lines for point in line] or [(0, 0)])
        self._end = "Z" if closed else ""
        self._paths: dict[int, str] = {}
        breathe()

    def path(self, detail: float) -> str:
        """Without the points that are within about `detail` of the one before."""
        level = math.floor(math.log2(detail))
        if level not in self._paths:
            self._paths[level] = "".join(_path(line, 2.0**level) + self._end for line in self.lines)
        return self._paths[level]


class Outlines:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.reach = FADE * max(layout.width, layout.height)
        shapes = [art for art in layout.scenery if isinstance(art, SceneryShape)]
        cut = _cut_edges(layout, shapes)
        #: By the `id` of a shape of the layout.
        self.scenery = {
            id(shape): Figure([_continued(shape, cut, 1.2 * self.reach)], shape.closed)
            for shape in shapes
        }
        areas = [
            (name, line) for name, region in layout.regions.items() for line in region.outlines
        ]
        areas.sort(key=lambda entry: -abs(signed_area(entry[1])))
        #: Largest first, so that a region within another shows.
        self.areas = [(name, Figure([line], True)) for name, line in areas]
        self.borders = {
            name: Figure(_border(region), False) for name, region in layout.regions.items()
        }
        dry = [self.scenery[id(s)].lines[0] for s in shapes if s.style == "land" and s.closed]
        frame = Bounds(0, 0, layout.width, layout.height).grown(1.1 * self.reach)
        self.coasts = _coasts(dry + [line for _, line in areas], frame)


def hatching(figure: Figure, view: Bounds, spacing: float) -> str:
    """Rising diagonals, cut to a closed figure."""
    first, last = (view.left + view.top) / spacing, (view.right + view.bottom) / spacing
    crossings: dict[int, list[float]] = {}
    for count, ((ax, ay), (bx, by)) in enumerate(edges(figure.lines[0])):
        start, end = (ax + ay) / spacing, (bx + by) / spacing
        for n in range(
            math.ceil(max(first, min(start, end))), math.ceil(min(last, max(start, end)))
        ):
            crossings.setdefault(n, []).append(ax + (bx - ax) * (n - start) / (end - start))
        if count % _POINTS_A_BREATH == 0:
            breathe()
    return "".join(
        f"M{a:.2f} {n * spacing - a:.2f}L{b:.2f} {n * spacing - b:.2f}"
        for n, xs in crossings.items()
        for a, b in zip(sorted(xs)[::2], sorted(xs)[1::2], strict=False)
    )


def _path(line: Line, detail: float) -> str:
    kept = [line[0]]
    for count, point in enumerate(line[1:-1]):
        if math.dist(point, kept[-1]) >= detail:
            kept.append(point)
        if count % _POINTS_A_BREATH == 0:
            breathe()
    return "M" + " ".join(f"{x:.2f} {y:.2f}" for x, y in (*kept, line[-1]))


def _cut_edges(layout: Layout, shapes: Sequence[SceneryShape]) -> Bounds:
    """Where neighbouring land was cut off at the map's edge; infinite on any other side."""
    land = [point for shape in shapes if shape.style == "land" for point in shape.points]
    frame, slack = Bounds(0, 0, layout.width, layout.height), max(layout.width, layout.height) / 40
    sides = zip(Bounds.around(land) if land else frame, frame, strict=True)
    return Bounds(*(side if abs(side - edge) <= slack else math.inf for side, edge in sides))


def _continued(shape: SceneryShape, cut: Bounds, reach: float) -> Line:
    """Land and water that end at the map's edge are led on past it, with a coast made up."""
    if not shape.closed or shape.style not in ("land", "water"):
        return shape.points
    near = reach / 400

    def outward(point: Point) -> Point:
        left, top, right, bottom = (
            abs(v - side) <= near for v, side in zip(point * 2, cut, strict=True)
        )
        return right - left, bottom - top

    def share_a_side(a: Point, b: Point) -> bool:
        return any(m == n != 0 for m, n in zip(outward(a), outward(b), strict=True))

    points, result = shape.points, []
    for i, point in enumerate(points):
        if outward(point) == (0, 0):
            result.append(point)
            continue
        arrives, leaves = (share_a_side(point, points[j % len(points)]) for j in (i - 1, i + 1))
        coast = _made_up_coast(point, outward(point), reach) if arrives or leaves else [point]
        result += coast[-1:] if arrives and leaves else coast[::-1] if arrives else coast
    breathe()
    return result


def _made_up_coast(start: Point, heading: Point, reach: float) -> list[Point]:
    """It depends on the place alone, so that two countries agree on their border."""
    points = []
    for step in range(61):
        x, y = start[0] + heading[0] * reach * step / 60, start[1] + heading[1] * reach * step / 60
        u, v = (x + y) / reach, (start[0] + start[1]) / reach
        drift = (
            sum(size * (math.sin(pace * u) - math.sin(pace * v)) for size, pace in _WANDER) * reach
        )
        points.append((x + drift * abs(heading[1]), y + drift * abs(heading[0])))
    return points


class _Piece(NamedTuple):
    """A short stretch of an outline, with a point on either side of its middle."""

    start: Point
    end: Point
    sides: tuple[Point, Point]


def _pieces(outline: Line, step: float, aside: float) -> Iterator[_Piece]:
    for count, (a, b) in enumerate(edges(outline)):
        if size := math.dist(a, b):
            dx, dy, parts = b[0] - a[0], b[1] - a[1], min(200, math.ceil(size / step))
            nx, ny = dy / size * aside, -dx / size * aside
            marks = [(a[0] + dx * i / parts, a[1] + dy * i / parts) for i in range(parts + 1)]
            for p, q in pairwise(marks):
                x, y = (p[0] + q[0]) / 2, (p[1] + q[1]) / 2
                yield _Piece(p, q, ((x + nx, y + ny), (x - nx, y - ny)))
        if count % 40 == 0:
            breathe()


def _runs(
    pieces: Iterable[_Piece], wanted: Callable[[tuple[Point, Point]], bool]
) -> Iterator[Line]:
    for keep, group in groupby(pieces, key=lambda piece: wanted(piece.sides)):
        if keep:
            run = list(group)
            yield [run[0].start, *(piece.end for piece in run)]


def _border(region: RegionShape) -> Iterator[Line]:
    """Its outlines, less the seams where its own shapes meet or overlap."""
    boxed = [(Bounds.around(line).grown(1), line) for line in region.outlines]
    for box, line in boxed:
        others = [other for b, other in boxed[:_MOST_MERGED] if other is not line and b.meets(box)]
        pieces = list(_pieces(line, max(box.width, box.height) / 80, 0.3)) if others else []
        probes = sorted({side for piece in pieces for side in piece.sides}, key=lambda p: p[1])
        covered: set[Point] = set()
        for other in others:
            covered |= enclosed(probes, other)
            breathe()
        yield from _runs(pieces, covered.isdisjoint) if covered else [(*line, line[0])]


def _coasts(dry: Sequence[Line], frame: Bounds) -> list[Figure]:
    """Where land meets the sea. Ripples along every border would be hidden, and slow."""
    cell = max(frame.width, frame.height) / _SURVEY_SIZE
    survey = pygame.Surface((_SURVEY_SIZE + 1, _SURVEY_SIZE + 1), depth=8)

    def spot(x: float, y: float) -> tuple[int, int]:
        x, y = (x - frame.left) / cell, (y - frame.top) / cell
        return int(min(9999, max(-9999, x))), int(min(9999, max(-9999, y)))

    for line in dry:
        if len(line) > 2:
            pygame.draw.polygon(
                survey, 1, [spot(*point) for point in line[:: len(line) // 3000 + 1]]
            )
            breathe()

    def is_coast(sides: tuple[Point, Point]) -> bool:
        return any(frame.holds(side) and not survey.get_at_mapped(spot(*side)) for side in sides)

    return [Figure(_runs(_pieces(line, 6 * cell, 2 * cell), is_coast), False) for line in dry]
