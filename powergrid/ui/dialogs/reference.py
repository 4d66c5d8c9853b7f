"""The rules, opened at the phase in hand."""

from functools import partial

from powergrid.rules import Rules
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Dialog
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import chip, hotkey
from powergrid.ui.shell import Shell
from powergrid.wording.language import _
from powergrid.wording.rulebook import chapters
from powergrid.wording.terms import edition_name

_ROW = 30
_TEXT = theme.TextStyle(17)


class Reference(Dialog):
    def __init__(self, app: Shell, rules: Rules, chapter: str) -> None:
        super().__init__(app)
        self._rules = rules
        self.chapter = chapter

    def draw(self, canvas: Canvas) -> None:
        title = _("The rules: {edition}, {n} players").format(
            edition=edition_name(self._rules.name), n=self._rules.players
        )
        tabs, page = self.frame(canvas, title, 920, 500).cut_left(160, 16)
        book = chapters(self._rules)
        at = [chapter.key for chapter in book].index(self.chapter)
        for i, chapter in enumerate(book):
            turn = partial(setattr, self, "chapter", chapter.key)
            tab = Control(f"chapter:{chapter.key}", Box(tabs.x, tabs.y + 42 * i, tabs.w, 36), turn)
            chip(canvas, tab, chapter.title, chosen=i == at, style=theme.BUTTON)
            if abs(i - at) == 1:
                hotkey(canvas, "pageup" if i < at else "pagedown", turn)
        canvas.plate(page, theme.PAPER, theme.PANEL_RADIUS, to=theme.SHADE)
        text = page.inset(22, 18)
        y = text.y
        for paragraph in book[at].paragraphs:
            y = canvas.paragraph(paragraph, text._replace(y=y), _TEXT, theme.INK) + 11
        _draw_table(canvas, text._replace(y=y + 4), book[at].table)


def _draw_table(canvas: Canvas, box: Box, rows: list[list[str]]) -> None:
    columns = max(map(len, rows), default=0)
    for i, cells in enumerate(rows):
        row = Box(box.x, box.y + i * _ROW, box.w, _ROW)
        first, rest = row.cut_left(max(110, box.w / columns))
        is_head = i == 0 or cells[0] == rows[0][0]
        canvas.plate(row.inset(0, 1), theme.INK if is_head else theme.CARD, theme.CHIP_RADIUS)
        for cell, text in zip([first, *rest.columns(columns - 1)], cells, strict=False):
            canvas.text(
                text,
                cell.center,
                theme.BODY_BOLD,
                theme.PAPER if is_head else theme.INK,
                CENTER,
                cell.w - 6,
            )
