"""Every bundled board, with the strongest level beaten on it. A click takes on the next."""

import math
from functools import cached_property, partial

from msgspec.structs import replace

from powergrid.bots import LEVELS
from powergrid.career.games import bundled_boards
from powergrid.career.people import Person
from powergrid.rules import EDITIONS
from powergrid.ui.board.thumbnail import draw_bundled
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.setup_form import against, table_size
from powergrid.ui.shell import Shell
from powergrid.wording.language import _
from powergrid.wording.names import map_title
from powergrid.wording.terms import level_name

_COLUMNS = 6
_PIP = 11


class TourPage:
    def __init__(self, app: Shell, person: Person) -> None:
        self._app, self._person = app, person

    @cached_property
    def _beaten(self) -> dict[str, str]:
        return self._person.tour()

    def draw(self, canvas: Canvas, box: Box) -> None:
        boards = list(bundled_boards())
        foot, box = box.cut_bottom(20, 6)
        count, note = foot.cut_right(170, 10)
        text = _("Win a rated game without house rules to beat the strongest level at the table.")
        canvas.text(text, (note.x, note.cy), theme.SMALL, theme.MUTED, width=note.w)
        won = sum(name in self._beaten for name in boards)
        text = _("Boards won: {n} of {all}").format(n=won, all=len(boards))
        canvas.text(text, (count.right, count.cy), theme.BODY_BOLD, theme.MONEY, RIGHT, count.w)
        rows = box.rows(math.ceil(len(boards) / _COLUMNS), theme.GAP)
        cells = (cell for row in rows for cell in row.columns(_COLUMNS, theme.GAP))
        for cell, name in zip(cells, boards, strict=False):
            self._draw_board(canvas, cell, name)

    def _draw_board(self, canvas: Canvas, box: Box, name: str) -> None:
        beaten = self._beaten.get(name)
        steps = LEVELS.index(beaten) + 1 if beaten else 0
        level = LEVELS[min(steps, len(LEVELS) - 1)]
        tip = _("Play here against {level}").format(level=level_name(level))
        control = Control(f"tour:{name}", box, partial(self._play, name, level), tip)
        control.takes_enter = True
        look = canvas.add(control)
        edge = theme.TEXT if look.hover else theme.BRASS if beaten else theme.LINE
        canvas.plate(box, theme.WELL, theme.CARD_RADIUS, edge)
        words, picture = box.inset(4).cut_bottom(36, 2)
        draw_bundled(canvas, picture, name, 255 if beaten or look.hover else 90)
        title, line = words.inset(3, 0).rows(2)
        text = map_title(bundled_boards()[name].title)
        color = theme.TEXT if beaten else theme.MUTED
        canvas.text(text, (title.x, title.cy), theme.BODY_BOLD, color, width=title.w)
        pips, label = line.cut_left(_PIP * len(LEVELS), 4)
        for i, pip in enumerate(pips.columns(len(LEVELS))):
            canvas.sprite("lightning", pip.center, 13, theme.MONEY if i < steps else theme.LINE)
        if beaten:
            canvas.text(
                level_name(beaten),
                (label.right, label.cy),
                theme.SMALL,
                theme.MONEY,
                RIGHT,
                label.w,
            )

    def _play(self, name: str, level: str) -> None:
        last = self._app.settings
        settings = against(last, self._person.name, [level] * (table_size(last) - 1))
        edition = bundled_boards()[name].made_for or next(iter(EDITIONS))
        self._app.go.setup_over(wish=replace(settings, map=name, rules=edition, house_rules={}))
