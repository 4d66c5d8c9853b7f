"""A line for each player, marked with that player's shape."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.pieces.tokens import piece

_AXIS = theme.TextStyle(12, "SemiBold", condensed=True)
_GRID_LINES = 4


class Plot(NamedTuple):
    """Where values lie on screen. The first is at the left edge and the last at the right."""

    box: Box
    rounds: int
    top: float

    def at(self, index: float, value: float) -> Point:
        across = index / (self.rounds - 1) if self.rounds > 1 else 0.5
        return self.box.x + self.box.w * across, self.box.bottom - self.box.h * value / self.top


def line_chart(canvas: Canvas, box: Box, series: Sequence[tuple[int, Sequence[float]]]) -> None:
    """`series` holds a player's colour and a value for each round; later ones are drawn on top."""
    count = max(len(values) for _color, values in series)
    highest = max((value for _color, values in series for value in values), default=0)
    step = round_step(highest / _GRID_LINES)
    plot = Plot(
        Box(box.x + 40, box.y + 8, box.w - 50, box.h - 30),
        count,
        step * max(1, math.ceil(highest / step)),
    )
    for value in range(0, int(plot.top) + 1, step):
        y = plot.at(0, value)[1]
        canvas.rule(plot.box.x - 6, y, plot.box.w + 12, 0, theme.LINE)
        canvas.text(value, (plot.box.x - 11, y), _AXIS, theme.MUTED, RIGHT)
    for index in range(0, count, math.ceil(max(1, count) * 20 / plot.box.w)):
        canvas.text(index + 1, (plot.at(index, 0)[0], box.bottom - 7), _AXIS, theme.MUTED, CENTER)
    for color, values in series:
        points = [plot.at(index, value) for index, value in enumerate(values)]
        canvas.line(points, theme.PLAYER_COLORS[color], 2)
        for point in points:
            piece(canvas, color, point, 11)


def round_step(least: float) -> int:
    """1, 2, 5, 10, 20 and so on."""
    return next((step for step in (1, 2, 5) if step >= least), 0) or 10 * round_step(least / 10)
