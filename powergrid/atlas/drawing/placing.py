"""Nudges cities, and picks the side of each name, until names, costs and links stand clear."""

from collections.abc import Sequence

import numpy as np
import shapely

from powergrid.atlas import plane
from powergrid.atlas.drawing.sheet import MapSheet
from powergrid.atlas.world import Floats
from powergrid.maps.labels import BADGE, CAPSULE, plate, plate_width
from powergrid.maps.layout import Side

_SIDES: tuple[Side, ...] = ("s", "n", "e", "w")
_SIDE_PENALTY = np.array([0, 1, 6, 6])
#: How far a city looks for a better spot, sweep by sweep.
_STRIDES = (24, 36, 16, 48, 24, 12, 32, 16, 8, 20, 10, 5, 3)
_DIRECTIONS = 8
#: Half sizes, with some air.
_CAPSULE = np.array(CAPSULE) / 2 + 2
_BADGE = np.full(2, BADGE / 2 + 1.5)
#: The ellipse around a city that other cities' links keep out of.
CLEARING = np.array([40.0, 25.0])
#: The window's buttons at the top right, and its house prices at the bottom right.
_BUTTONS, _PRICES = np.array([100.0, 19.0]), np.array([48.0, 28.0])

# Penalties, where a square pixel covered counts as 1.
_TOUCH = 60
_THROUGH_CITY = 900
_THROUGH_NAME = 70
_CROSSING = 1500
_AT_SEA = 30
#: For each square of the distance that a city is moved.
_STRAYING = 0.045


def place(
    sheet: MapSheet, names: Sequence[str], pairs: Sequence[tuple[int, int]]
) -> tuple[Floats, list[Side]]:
    layout = _Layout(sheet, names, pairs)
    cities = list(range(len(names)))
    for sweep, stride in enumerate(2 * _STRIDES):
        turns = (np.arange(_DIRECTIONS) + sweep * 0.38) * 2 * np.pi / _DIRECTIONS
        ring = np.stack([np.cos(turns), np.sin(turns)], axis=1) * stride
        steps = np.concatenate([np.zeros((1, 2)), ring, ring / 2.5])
        covered = [city for city in cities if layout.improve(city, steps) > _TOUCH]
        if sweep >= len(_STRIDES) - 1:
            # Where something is still covered, the cities and their neighbours go on, and further.
            cities = sorted({city for pair in pairs if set(pair) & set(covered) for city in pair})
            layout.straying *= 0.9
    return layout.spots, [_SIDES[side] for side in layout.sides]


def window_parts(size: Floats) -> Floats:
    """What the game draws over the sheet, as boxes: a centre and a half size each."""
    return np.array([[(size[0] - _BUTTONS[0], _BUTTONS[1]), _BUTTONS], [size - _PRICES, _PRICES]])


class _Layout:
    def __init__(self, sheet: MapSheet, names: Sequence[str], pairs: Sequence[tuple[int, int]]):
        self._size, self._origins = sheet.size, sheet.spots
        self._land = sheet.home() or shapely.union_all(sheet.areas("countries"))
        shapely.prepare(self._land)
        self._pairs = np.array(pairs, int).reshape(-1, 2)
        self.spots = sheet.spots.copy()
        self.straying = _STRAYING
        self.sides = np.zeros(len(names), int)
        plates = [[plate((0, 0), side, plate_width(n[:40])) for side in _SIDES] for n in names]
        self._offsets = np.array([[box.centre for box in boxes] for boxes in plates])
        self._halves = np.array([(boxes[0].width, boxes[0].height) for boxes in plates]) / 2 + 1
        self._reach = np.abs(self._offsets).max(axis=1) + self._halves

    def improve(self, city: int, steps: Floats) -> float:
        """Take the best of these spots and sides, while all else stays. Says what it covers."""
        tries = self.spots[city] + steps
        own = (self._pairs == city).any(axis=1)
        ends = self.spots[self._pairs[own].sum(axis=1) - city]
        links = self.spots[self._pairs[~own]]
        # Only what is near the city or its links can be in their way.
        reached = np.concatenate([tries - self._reach[city], tries + self._reach[city], ends])
        low, high = reached.min(axis=0) - CLEARING, reached.max(axis=0) + CLEARING
        links = links[((links.max(axis=1) > low) & (links.min(axis=1) < high)).all(axis=1)]
        near = ((self.spots + self._reach > low) & (self.spots - self._reach < high)).all(axis=1)
        others = np.flatnonzero(near & (np.arange(len(near)) != city))
        names = self.spots[others] + self._offsets[others, self.sides[others]]
        boxes = np.concatenate(
            [
                _boxes(self.spots[others], _CAPSULE),
                _boxes(names, self._halves[others]),
                _boxes(links.mean(axis=1), _BADGE),
                window_parts(self._size),
            ]
        )
        capsules, badges = _boxes(tries, _CAPSULE), _boxes((tries[:, None] + ends) / 2, _BADGE)
        plates = _boxes(tries[:, None] + self._offsets[city], self._halves[city])

        spot = self.straying * ((tries - self._origins[city]) ** 2).sum(axis=1)
        spot += _AT_SEA * ~shapely.contains_xy(self._land, tries)
        spot += _covered(capsules[:, None], boxes).sum(axis=1) + self._outside(capsules)
        spot += _covered(badges[:, :, None], boxes).sum(axis=(1, 2))
        spot += _covered(badges, capsules[:, None]).sum(axis=1)
        spot += _covered(badges[:, :, None], badges[:, None]).sum(axis=(1, 2)) / 2
        spot += _THROUGH_CITY * _cut(tries[:, None], links[:, 0], links[:, 1], CLEARING).sum(axis=1)
        start, end = tries[:, None, None], ends[:, None]
        beyond = (self.spots[others] != end).any(axis=-1)
        spot += _THROUGH_CITY * (_cut(self.spots[others], start, end, CLEARING) * beyond).sum(
            (1, 2)
        )
        spot += _THROUGH_NAME * _cut(names, start, end, self._halves[others] + 2).sum(axis=(1, 2))
        spot += _CROSSING * plane.cross(start, end, links[:, 0], links[:, 1]).sum(axis=(1, 2))

        side = _covered(plates[:, :, None], boxes).sum(axis=2) + self._outside(plates)
        side += _covered(plates[:, :, None], badges[:, None]).sum(axis=2) + _SIDE_PENALTY
        middles, radii = plates[:, :, None, 0], self._halves[city] + 2
        side += _THROUGH_NAME * _cut(middles, links[:, 0], links[:, 1], radii).sum(axis=2) * 2
        side += _THROUGH_NAME * _cut(middles, start, ends, radii).sum(axis=2) / 2

        best, self.sides[city] = divmod(int((spot[:, None] + side).argmin()), len(_SIDES))
        self.spots[city] = tries[best]
        own_boxes = [capsules[best], plates[best, self.sides[city]], *badges[best]]
        return float(_covered(np.array(own_boxes)[:, None], boxes).max())

    def _outside(self, boxes: Floats) -> Floats:
        over = np.abs(boxes[..., 0, :] - self._size / 2) + boxes[..., 1, :] - self._size / 2 + 3
        return np.asarray(100 * np.maximum(over, 0).sum(axis=-1))


def _boxes(centres: Floats, halves: Floats) -> Floats:
    boxes = np.empty((*centres.shape[:-1], 2, 2))
    boxes[..., 0, :], boxes[..., 1, :] = centres, halves
    return boxes


def _covered(a: Floats, b: Floats) -> Floats:
    across, down = (
        np.maximum(a[..., 1, k] + b[..., 1, k] - np.abs(a[..., 0, k] - b[..., 0, k]), 0)
        for k in (0, 1)
    )
    return np.asarray(across * down + _TOUCH * np.minimum(np.minimum(across, down) / 3, 1))


def _cut(point: Floats, a: Floats, b: Floats, radii: Floats) -> Floats:
    """From 0 for a segment that misses an ellipse, to 1 for one through its centre."""
    return np.maximum(1 - plane.to_segment(point, a, b, radii), 0)
