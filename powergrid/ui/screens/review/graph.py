"""Everyone's chance to win, or expected place, move by move."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from powergrid.history.schema import Player
from powergrid.host.review.findings import Comparison, Forecast, Forecasts, Transcript
from powergrid.rules import Ask
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.pieces.tokens import piece
from powergrid.wording.language import _
from powergrid.wording.review import decimal, percent

_AXIS = theme.TextStyle(12, "SemiBold", condensed=True)
_BAND = theme.mix(theme.WELL, theme.PANEL, 0.45)
#: Half of all moves are bids, so each gets less room than another move.
_BID_WIDTH = 0.4
#: From one shape on a line to the next, and the least from one round's number to the next.
_SHAPE_SPACING, _NUMBER_SPACING = 96, 26


class Scale(NamedTuple):
    """What the graph's height stands for."""

    players: int
    by_place: bool = False

    def height(self, forecast: Forecast) -> float:
        """From 0 to 1."""
        if not self.by_place:
            return forecast.chance
        return max(0, min(1, (self.players - forecast.place) / (self.players - 1)))

    def words(self, forecast: Forecast) -> str:
        return decimal(forecast.place) if self.by_place else percent(forecast.chance)

    def ticks(self) -> list[str]:
        """From the bottom up."""
        if self.by_place:
            return [str(place) for place in range(self.players, 0, -1)]
        return [percent(half / 2) for half in range(3)]


def plot_in(box: Box) -> Box:
    """The part that is not taken up by the axes."""
    return Box(box.x + 50, box.y + 16, box.w - 62, box.h - 38)


class Graph:
    def __init__(self, game: Transcript, players: Sequence[Player]) -> None:
        self._colors = [player.color for player in players]
        self.scale = Scale(len(players))
        tables = game.tables
        ends = [0, *accumulate(_BID_WIDTH if t.ask is Ask.BID else 1 for t in tables[:-1])]
        #: By position, how far across it lies.
        self._across = [end / ends[-1] for end in ends]
        changes = list(enumerate(pairwise(tables), 1))
        #: The positions at which a round begins, and the last one.
        self.rounds = [0, *(at for at, (a, b) in changes if a.round != b.round), len(changes)]
        self._steps = {b.step: at for at, (a, b) in changes if a.step != b.step}

    def move_at(self, share: float) -> int:
        """The move whose outcome lies nearest to this share of the way across."""
        after = max(1, min(bisect_left(self._across, share), len(self._across) - 1))
        nearer_before = share - self._across[after - 1] < self._across[after] - share
        return max(0, after - 1 - nearer_before)

    def point(self, plot: Box, position: int, forecast: Forecast | None = None) -> Point:
        height = 0 if forecast is None else self.scale.height(forecast)
        return plot.x + plot.w * self._across[position], plot.bottom - plot.h * height

    def draw(self, canvas: Canvas, plot: Box, forecasts: Sequence[Forecasts], chosen: int) -> None:
        """`forecasts` may stop short of the end. The chosen seat's line stands out."""
        self._draw_rounds(canvas, plot)
        ticks = self.scale.ticks()
        for i, tick in enumerate(ticks):
            y = plot.bottom - plot.h * i / (len(ticks) - 1)
            canvas.rule(plot.x, y, plot.w, 0, theme.LINE)
            canvas.text(tick, (plot.x - 10, y), _AXIS, theme.MUTED, RIGHT)
        self._draw_steps(canvas, plot)
        for seat in sorted(range(len(self._colors)), key=lambda seat: seat == chosen):
            points = [self.point(plot, at, now[seat]) for at, now in enumerate(forecasts)]
            ink = theme.PLAYER_COLORS[self._colors[seat]]
            if seat == chosen:
                canvas.line(points, ink, 3)
            else:
                canvas.line(points, theme.mix(ink, theme.WELL, 0.3), 1.6)
            # Staggered, so that lines which run together still show all their shapes.
            due = plot.x + _SHAPE_SPACING * (seat + 0.5) / len(self._colors)
            for point in points:
                if point[0] >= due:
                    piece(canvas, self._colors[seat], point, 14 if seat == chosen else 11)
                    due += _SHAPE_SPACING

    def draw_cursor(
        self, canvas: Canvas, plot: Box, position: int, forecasts: Forecasts, color: str
    ) -> None:
        canvas.rule(self.point(plot, position)[0], plot.y, 0, plot.h, color)
        for own, forecast in zip(self._colors, forecasts, strict=True):
            at = self.point(plot, position, forecast)
            canvas.sprite("dot", at, 19, theme.WELL)
            piece(canvas, own, at, 14)

    def draw_missed(self, canvas: Canvas, plot: Box, mistake: Comparison) -> None:
        """Where the better move would have led."""
        at = self.point(plot, mistake.at + 1, mistake.after_other[mistake.seat])
        at = Box.around(at, 20, 20).kept_in(plot).center
        canvas.sprite("dot", at, 20, theme.PAPER)
        canvas.sprite("check", at, 12, theme.GOOD)

    def _draw_rounds(self, canvas: Canvas, plot: Box) -> None:
        canvas.fill(plot, theme.WELL)
        numbered = -math.inf
        for number, (first, last) in enumerate(pairwise(self.rounds), 1):
            left, right = self.point(plot, first)[0], self.point(plot, last)[0]
            if number % 2 == 0:
                canvas.fill(Box(left, plot.y, right - left, plot.h), _BAND)
            middle = (left + right) / 2
            if middle - numbered >= _NUMBER_SPACING:
                numbered = middle
                canvas.text(number, (middle, plot.bottom + 15), _AXIS, theme.MUTED, CENTER)
        canvas.text(_("Round"), (plot.x - 10, plot.bottom + 15), _AXIS, theme.MUTED, RIGHT, 46)

    def _draw_steps(self, canvas: Canvas, plot: Box) -> None:
        end = plot.right
        for step, position in reversed(self._steps.items()):
            x = self.point(plot, position)[0]
            for y in range(0, int(plot.h) - 3, 8):
                canvas.rule(x, plot.y + y, 0, 4, theme.FAINT)
            label = _("Step {n}").format(n=step)
            at = min(end, x + canvas.measure(label, _AXIS) / 2), plot.y - 9
            end = canvas.text(label, at, _AXIS, theme.MUTED, RIGHT).x - 10
