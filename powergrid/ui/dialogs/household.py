"""Reading the career without holding up the window."""

from collections.abc import Callable
from functools import partial

from powergrid.career.people import Household, Person
from powergrid.ui.kit import theme
from powergrid.ui.kit.background import in_background
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Dialog, Notice
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button, icon_button
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.shell import Shell
from powergrid.wording.career import rating_text
from powergrid.wording.language import _, say
from powergrid.wording.names import shown_name

_ROW, _MOST_ROWS = 46, 10


def with_household(app: Shell, then: Callable[[Household], object]) -> None:
    def done(household: Household) -> None:
        then(household)
        show_warnings(app, household)

    in_background(app, _("Reading the career…"), Household.load, done)


def show_warnings(app: Shell, household: Household) -> None:
    if household.warnings:
        app.push(Notice(app, _("Career"), "\n".join(map(say, household.warnings))))


def person_button(
    canvas: Canvas, name: str, box: Box, app: Shell, pick: Callable[[str], object]
) -> None:
    """Offer the names that have a career, so that nobody starts a second by a slip of the keys."""

    def ask(household: Household) -> None:
        if household.people:
            app.push(_People(app, household.people, pick))
        else:
            app.toast(_("Type your name. Once you have finished a game, it can be picked here."))

    tip = _("Pick a name from the career")
    icon_button(canvas, Control(name, box, partial(with_household, app, ask), tip), "user")


class _People(Dialog):
    def __init__(self, app: Shell, people: list[Person], pick: Callable[[str], object]) -> None:
        super().__init__(app)
        self._people = sorted(people, key=lambda person: person.outings[-1].game.date, reverse=True)
        self._pick = pick
        self._scroll = Scroll("people")

    def draw(self, canvas: Canvas) -> None:
        body = self.frame(canvas, _("Who plays"), 380, _ROW * min(len(self._people), _MOST_ROWS))
        for row, (i, person) in self._scroll.rows(canvas, body, [*enumerate(self._people)], _ROW):
            name = shown_name(person.name)
            control = Control(
                f"person:{i}", row.inset(0, 3), self.closing(partial(self._pick, name))
            )
            button(canvas, control, "")
            rating, rest = row.inset(14, 0).cut_right(60)
            canvas.text(name, (rest.x, row.cy), theme.NAME, width=rest.w)
            text = rating_text(person.rating, person.skill.provisional)
            canvas.text(text, (rating.right, row.cy), theme.AMOUNT, theme.MUTED, RIGHT)
