"""A rubber sheet. It swells where cities are crowded, at the expense of the sea and empty land.

The swelling is a flow, as in a cartogram, so that nothing tears or folds over.
"""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from powergrid.atlas.world import Floats

#: The area that a city needs for itself, its name and its links.
_ROOM = 5800
#: How far, across and down, a city's need is felt.
_REACH = np.array([44.0, 38.0])
#: The flow stops after the first number of steps, unless some cities still have far too
#: little room; and after the second in any case, as it would go on to round off every shape.
_STEPS = 32, 80
_LONGEST_STEP = 4.0
#: So near the edge nothing shrinks, or coasts would be pressed flat against it.
_RIM = 36
_CELL = 8
_DRAG_REACH = 38.0


class Mesh:
    """Its edges stay on the edges of the sheet."""

    def __init__(self, size: Floats) -> None:
        self._size = size
        self._grid = _grid(size, _CELL)
        self._nodes = _grid(size, _CELL * 0.75)

    def carry(self, points: Floats) -> Floats:
        return self._read(self._nodes, points)

    def make_room(self, spots: Floats, land: BaseGeometry | None) -> Floats:
        """Stretch the sheet, and say where the cities end up."""
        grid = self._grid
        inland = np.minimum(grid, self._size - grid).min(axis=-1)
        gives = np.clip(inland / _RIM - 0.5, 0.02, 1)
        if land:
            gives *= np.where(shapely.contains_xy(land, grid[..., 0], grid[..., 1]), 0.6, 1)
        for step in range(_STEPS[1]):
            crowding = self._bells(grid, spots, _REACH, np.ones((len(spots), 1)))[..., 0]
            crowding *= _ROOM / (2 * np.pi * _REACH.prod())
            if step >= _STEPS[0] and crowding.max() < 1.4:
                break
            swelling = np.clip(crowding - 1, 0, 2)
            shrinking = gives * np.clip(0.9 - crowding, 1e-3, None)
            flow = self._flow(swelling - shrinking * swelling.sum() / shrinking.sum())
            flow *= min(0.3, _LONGEST_STEP / (np.abs(flow).max() + 1e-9))
            spots = spots + self._read(flow, spots)
            self._nodes += self._read(flow, self._nodes)
        return spots

    def drag(self, spots: Floats, goals: Floats) -> None:
        """Take the sheet under each spot part of the way to its goal."""
        grid, reach = self._grid, np.full(2, _DRAG_REACH)
        free = np.clip(np.minimum(grid, self._size - grid) / _RIM, 0, 1)
        for _ in range(4):
            pulls = np.column_stack([goals - spots, np.ones(len(spots))])
            felt = self._bells(grid, spots, reach, pulls)
            flow = 0.22 * free * felt[..., :2] / (felt[..., 2:] + 0.25)
            spots = spots + self._read(flow, spots)
            self._nodes += self._read(flow, self._nodes)

    @staticmethod
    def _bells(grid: Floats, spots: Floats, reach: Floats, heights: Floats) -> Floats:
        """At each node, the sum of a bell curve around every spot."""
        across = np.exp(-0.5 * ((grid[:, 0, :1] - spots[:, 0]) / reach[0]) ** 2)
        down = np.exp(-0.5 * ((grid[0, :, 1:] - spots[:, 1]) / reach[1]) ** 2)
        # Not a matrix product, whose last digits may depend on the number of cores.
        return np.asarray(np.einsum("xs,yks->xyk", across, down[:, None] * heights.T))

    def _flow(self, growth: Floats) -> Floats:
        """The flow that makes each area grow at this rate. Mirroring keeps it inside the edges."""
        width, height = growth.shape
        mirrored = np.pad(growth, ((0, width - 2), (0, height - 2)), "reflect")
        cell = self._size / (width - 1, height - 1)
        across = 2 * np.pi * np.fft.fftfreq(mirrored.shape[0], cell[0])[:, None]
        down = 2 * np.pi * np.fft.rfftfreq(mirrored.shape[1], cell[1])
        potential = np.fft.rfft2(mirrored) / np.maximum(across**2 + down**2, 1e-12)
        slopes = (np.fft.irfft2(-1j * k * potential)[:width, :height] for k in (across, down))
        return np.stack(list(slopes), axis=-1)

    def _read(self, field: Floats, points: Floats) -> Floats:
        """Between the nodes of a field that covers the sheet."""
        last = np.array(field.shape[:2]) - 1
        exact = np.clip(points / self._size, 0, 1) * last
        cell = np.minimum(exact.astype(int), last - 1)
        right, down = (exact - cell)[..., :1], (exact - cell)[..., 1:]
        nodes, row = field.reshape(-1, 2), field.shape[1]
        first = cell[..., 0] * row + cell[..., 1]
        a, b, c, d = (nodes.take(first + step, axis=0) for step in (0, row, 1, row + 1))
        top, bottom = a + (b - a) * right, c + (d - c) * right
        return np.asarray(top + (bottom - top) * down)


def _grid(size: Floats, cell: float) -> Floats:
    axes = (np.linspace(0, side, round(side / cell) + 1) for side in size)
    return np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)
