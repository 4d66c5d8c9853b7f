"""A rating game by game, among the levels, and how its owner fares against the household."""

import math
from functools import cached_property

from powergrid.career.people import Household, Person
from powergrid.career.ratings import LEVEL_RATINGS
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.frames import headed
from powergrid.ui.pieces.chart import round_step
from powergrid.wording.language import _, ngettext
from powergrid.wording.names import shown_name
from powergrid.wording.terms import level_name

#: Points of rating above and below the line, and how far off a level is still shown.
_AIR, _REACH = 50, 300
_MOST_POINTS, _MOST_DOTS = 300, 60
#: Of the grid, and how far they keep from a level's line.
_MOST_LINES, _CLEAR = 8, 18
_LINE = 15
_MOST_RIVALS = 4


class RatingPage:
    def __init__(self, household: Household, person: Person) -> None:
        self._household, self._person = household, person

    @cached_property
    def _rivals(self) -> list[tuple[Person, tuple[int, int]]]:
        """Those met most often."""
        met = ((other, self._person.against(other)) for other in self._household.people)
        scores = sorted(met, key=lambda rival: -sum(rival[1]))
        return [rival for rival in scores if any(rival[1])][:_MOST_RIVALS]

    def draw(self, canvas: Canvas, box: Box) -> None:
        note, box = box.cut_bottom(20, 6)
        text = _("Games with a rewind, a hint or a seat handed over are not rated.")
        canvas.text(text, (note.x, note.cy), theme.SMALL, theme.MUTED, width=note.w)
        if self._rivals:
            strip, box = box.cut_bottom(66, 8)
            self._draw_rivals(canvas, strip)
        canvas.plate(box, theme.WELL, theme.CARD_RADIUS)
        _draw_graph(canvas, box.inset(14, 10), self._person.ratings)

    def _draw_rivals(self, canvas: Canvas, box: Box) -> None:
        box = headed(canvas, _("Finished ahead : behind"), box, 22, 4)
        cells = box.columns(_MOST_RIVALS, theme.GAP)
        for cell, (rival, (ahead, behind)) in zip(cells, self._rivals, strict=False):
            canvas.plate(cell, theme.WELL, theme.CARD_RADIUS)
            color = theme.MONEY if ahead > behind else theme.TEXT
            score = canvas.text(
                f"{ahead} : {behind}", (cell.right - 10, cell.cy), theme.AMOUNT, color, RIGHT
            )
            name = _("against {name}").format(name=shown_name(rival.name))
            canvas.text(name, (cell.x + 10, cell.cy), theme.BODY, width=score.x - cell.x - 16)


def _draw_graph(canvas: Canvas, box: Box, ratings: list[float]) -> None:
    least, most, levels = min(ratings), max(ratings), LEVEL_RATINGS.values()
    low = max((level for level in levels if 0 <= least - level <= _REACH), default=least) - _AIR
    high = min((level for level in levels if 0 <= level - most <= _REACH), default=most) + _AIR
    plot, games = Box(box.x + 124, box.y + 14, box.w - 140, box.h - 56), len(ratings) - 1

    def at(game: int, rating: float) -> Point:
        return plot.x + plot.w * game / max(1, games), plot.bottom - plot.h * (rating - low) / (
            high - low
        )

    step = round_step((high - low) / _MOST_LINES)
    for rating in range(math.ceil(low / step) * step, int(high), step):
        y = at(0, rating)[1]
        if all(abs(y - at(0, level)[1]) > _CLEAR for level in levels):
            canvas.rule(plot.x - 6, y, plot.w + 12, 0, theme.PANEL)
            canvas.text(rating, (plot.x - 14, y), theme.SMALL, theme.RIM, RIGHT)
    y = math.inf
    for level, rating in LEVEL_RATINGS.items():
        if low <= rating <= high:
            canvas.rule(plot.x - 6, at(0, rating)[1], plot.w + 12, 0, theme.FAINT)
            y = min(at(0, rating)[1], y - _LINE)  # the names of two close levels stand apart
            canvas.text(level_name(level), (box.x, y), theme.BODY, theme.MUTED, width=70)
            canvas.text(rating, (plot.x - 14, y), theme.PRICE, theme.MUTED, RIGHT)
    for game in range(0, games + 1, round_step(games / 10)):
        canvas.text(game, (at(game, 0)[0], plot.bottom + 14), theme.SMALL, theme.MUTED, CENTER)
    text = ngettext("{n} rated game", "{n} rated games", games).format(n=games)
    canvas.text(text, (plot.cx, box.bottom - 8), theme.SMALL, theme.MUTED, CENTER)
    shown = {*range(0, games, math.ceil((games + 1) / _MOST_POINTS)), games}
    points = [at(game, ratings[game]) for game in sorted(shown)]
    canvas.line(points, theme.MONEY, 2)
    for point in points if games <= _MOST_DOTS else ():
        canvas.sprite("dot", point, 7, theme.MONEY)
    canvas.sprite("dot", points[-1], 13, theme.PAPER)
