"""The rules, opened at the phase in hand."""

from collections.abc import Sequence
from functools import partial

from powergrid.rules import Rules
from powergrid.ui.dialogs.figures import figure
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Dialog
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import chip, hotkey
from powergrid.ui.kit.widgets.page import BAR, Strip, draw_page, lines
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.shell import Shell
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase
from powergrid.wording.rulebook import Chapter, chapters
from powergrid.wording.rulebook.tables import Grid
from powergrid.wording.terms import edition_name

_ROW = 28
#: The first of these in which a chapter fits is used, or else the last.
_SIZES = (17, 16, 15)
#: Tables of up to so many columns stand side by side.
_NARROW = 5


class Reference(Dialog):
    def __init__(self, app: Shell, rules: Rules, chapter: str) -> None:
        super().__init__(app)
        self._rules = rules
        self._turn_to(chapter)

    def _turn_to(self, chapter: str) -> None:
        self.chapter, self._scroll = chapter, Scroll("page")

    def draw(self, canvas: Canvas) -> None:
        title = _("The rules: {edition}, {n} players").format(
            edition=edition_name(self._rules.name), n=self._rules.players
        )
        tabs, page = self.frame(canvas, title, 980, 570).cut_left(160, 16)
        book = chapters(self._rules)
        at = next((i for i, chapter in enumerate(book) if chapter.key == self.chapter), 0)
        for i, chapter in enumerate(book):
            place = Box(tabs.x, tabs.y + 42 * i, tabs.w, 36)
            tab = Control(f"chapter:{chapter.key}", place, partial(self._turn_to, chapter.key))
            chip(canvas, tab, chapter.title, chosen=i == at, style=theme.BUTTON)
        canvas.plate(page, theme.PAPER, theme.PANEL_RADIUS, to=theme.SHADE)
        text = page.inset(22, 18)
        for size in _SIZES:
            strips = _strips(canvas, self._rules, book[at], theme.TextStyle(size), text.w - BAR)
            if sum(strip.height for strip in strips) <= text.h:
                break
        if draw_page(canvas, text, strips, self._scroll) and at + 1 < len(book):
            hotkey(canvas, "pagedown", partial(self._turn_to, book[at + 1].key))
        if at and not self._scroll.first:
            hotkey(canvas, "pageup", partial(self._turn_to, book[at - 1].key))


def _strips(
    canvas: Canvas, rules: Rules, chapter: Chapter, style: theme.TextStyle, width: float
) -> list[Strip]:
    """What is different comes first, as that is what a practised player looks for."""
    strips: list[Strip] = []

    def add(title: str, paragraphs: list[Phrase], gap: float) -> None:
        if title and paragraphs:
            strips.append(Strip(10 * bool(strips)))
            strips.append(Strip(22, partial(_draw_heading, canvas, title)))
        for paragraph in paragraphs:
            strips.extend([*lines(canvas, paragraph, style, theme.INK, width), Strip(gap)])

    add(_("Different here"), chapter.differences, 4)
    if chapter.differences:
        add(_("The rules in full"), chapter.paragraphs, 9)
    strips += figure(canvas, rules, chapter.key)
    if not chapter.differences:
        add("", chapter.paragraphs, 9)
    tables = chapter.tables
    abreast = all(len(table[0]) <= _NARROW for table in tables)
    for group in filter(None, [tables] if abreast else [[table] for table in tables]):
        strips.append(Strip(5))
        strips += [Strip(_ROW, partial(_draw_rows, canvas, group, n)) for n in range(len(group[0]))]
    add(_("Smaller changes"), chapter.details, 2)
    return strips


def _draw_heading(canvas: Canvas, title: str, box: Box) -> None:
    end = canvas.text(title, (box.x, box.y + 8), theme.HEADING, theme.WARNING).right + 8
    canvas.rule(end, box.y + 8, box.right - end, 0, theme.CREASE)


def _draw_rows(canvas: Canvas, tables: Sequence[Grid], number: int, box: Box) -> None:
    for row, table in zip(box.columns(len(tables), 12), tables, strict=True):
        cells, columns = table[number], len(table[0])
        first, rest = row.cut_left(max(110, row.w / columns) if columns > 1 else row.w)
        fill, ink = (theme.CARD, theme.INK) if number else (theme.INK, theme.PAPER)
        canvas.plate(row.inset(0, 1), fill, theme.CHIP_RADIUS)
        for cell, text in zip([first, *rest.columns(columns - 1)], cells, strict=True):
            canvas.text(text, cell.center, theme.BODY_BOLD, ink, CENTER, cell.w - 6)
