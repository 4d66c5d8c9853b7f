"""Bends a link where a straight one would run through a city or across another link."""

from collections.abc import Iterator, Sequence

import numpy as np

from powergrid.atlas import plane
from powergrid.atlas.drawing.placing import CLEARING
from powergrid.atlas.world import Floats

#: How far an arc swings out in its middle.
_SWINGS = (14, -14, 26, -26, 40, -40, 58, -58, 80, -80, 110, -110)
_ARC_POINTS = 9
_THROUGH_CITY = 900
_CROSSING = 120


def tracks(spots: Floats, pairs: Sequence[tuple[int, int]], size: Floats) -> list[Floats]:
    """Each link's line, from the centre of one city to that of the other."""
    lines = [spots[list(pair)] for pair in pairs]
    for n in 2 * list(range(len(pairs))):
        rest = [line for other, line in enumerate(lines) if other != n] or [np.zeros((2, 2))]
        around = (
            np.delete(spots, pairs[n], axis=0),
            np.concatenate([line[:-1] for line in rest]),
            np.concatenate([line[1:] for line in rest]),
        )
        straight = spots[list(pairs[n])]
        if _trouble(straight, *around):
            arcs = ((s, arc) for s, arc in _arcs(straight) if ((arc > 8) & (arc < size - 8)).all())
            options = [(0, straight), *arcs]
            lines[n] = min(options, key=lambda o: _trouble(o[1], *around) + abs(o[0]))[1]
    return lines


def _arcs(straight: Floats) -> Iterator[tuple[int, Floats]]:
    a, b = straight
    share = np.linspace(0, 1, _ARC_POINTS)[:, None]
    aside = (b - a)[::-1] * (1, -1) / (np.hypot(*(b - a)) + 1e-9)
    for swing in _SWINGS:
        yield swing, a * (1 - share) + b * share + aside * swing * 4 * share * (1 - share)


def _trouble(line: Floats, cities: Floats, starts: Floats, ends: Floats) -> float:
    a, b = line[:-1, None], line[1:, None]
    depth = np.maximum(0.85 - plane.to_segment(cities, a, b, CLEARING).min(axis=0), 0)
    return float(_THROUGH_CITY * depth.sum() + _CROSSING * plane.cross(a, b, starts, ends).sum())
