"""The table of the household, with the levels of the bots in their places between the people."""

from collections.abc import Callable
from functools import partial

from powergrid.career.people import Household, Person
from powergrid.career.ratings import LEVEL_RATINGS
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.wording.career import rating_text
from powergrid.wording.language import _
from powergrid.wording.names import shown_name
from powergrid.wording.terms import level_name

_ROW = 42
_FIGURES = 180
#: Rows that show in the smallest window.
_IN_VIEW = 12


class Ladder:
    def __init__(self, household: Household) -> None:
        self._people = household.people
        rated = [person for person in self._people if person.rated_games]
        self._rows: list[Person | str] = [*rated, *LEVEL_RATINGS]
        self._rows.sort(key=lambda r: -(LEVEL_RATINGS[r] if isinstance(r, str) else r.rating))
        self._rows += self._people[len(rated) :]
        self._scroll = Scroll("household")

    def reveal(self, person: Person) -> None:
        row = self._rows.index(person)
        self._scroll.first = max(row - _IN_VIEW + 1, min(self._scroll.first, row))

    def draw(
        self, canvas: Canvas, box: Box, chosen: Person | None, choose: Callable[[Person], object]
    ) -> None:
        head, box = box.cut_top(22, 2)
        rows = list(self._scroll.rows(canvas, box, self._rows, _ROW))
        figures, title = head._replace(w=rows[0][0].w).cut_right(_FIGURES)
        canvas.text(_("Household"), (title.x, head.cy), theme.HEADING, theme.BRASS, width=title.w)
        for cell, text in zip(
            figures.columns(3), (_("Games"), _("Wins"), _("Rating")), strict=True
        ):
            canvas.text(
                text, (cell.right - 8, cell.cy), theme.SMALL, theme.MUTED, RIGHT, cell.w - 8
            )
        for row, who in rows:
            if isinstance(who, str):
                _draw_level(canvas, row, who)
            else:
                number = self._people.index(who)
                control = Control(f"person:{number}", row.inset(0, 2), partial(choose, who))
                _draw_person(canvas, control, who, number + 1, who is chosen)


def _draw_level(canvas: Canvas, row: Box, level: str) -> None:
    canvas.sprite("robot", (row.x + 18, row.cy), 16, theme.RIM)
    name = canvas.text(level_name(level), (row.x + 36, row.cy), theme.BODY, theme.MUTED)
    figure = canvas.text(
        LEVEL_RATINGS[level], (row.right - 8, row.cy), theme.PRICE, theme.MUTED, RIGHT
    )
    canvas.rule(name.right + 8, row.cy, figure.x - name.right - 16, 0, theme.LINE)


def _draw_person(canvas: Canvas, control: Control, person: Person, rank: int, chosen: bool) -> None:
    control.takes_enter = True
    look, row = canvas.add(control), control.box
    face = theme.PAPER if chosen else theme.RAISED if look.hover else theme.WELL
    text, muted = (theme.INK, theme.SOFT_INK) if chosen else (theme.TEXT, theme.MUTED)
    canvas.plate(row, face, theme.CARD_RADIUS, theme.LINE)
    if person.rated_games:
        canvas.text(rank, (row.x + 18, row.cy), theme.AMOUNT, muted, CENTER)
    figures, name = row.cut_left(36)[1].cut_right(_FIGURES)
    canvas.text(shown_name(person.name), (name.x, row.cy), theme.NAME, text, width=name.w + 12)
    rating = rating_text(person.rating, person.skill.provisional) if person.rated_games else "–"
    values = (len(person.outings), muted), (person.wins, muted), (rating, text)
    for cell, (value, color) in zip(figures.columns(3), values, strict=True):
        canvas.text(str(value), (cell.right - 8, row.cy), theme.AMOUNT, color, RIGHT, cell.w - 10)
