"""The goal above the board, and the verdict on the sheet."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button, main_button
from powergrid.ui.kit.widgets.page import BAR, Strip, draw_page, lines
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.screens.game.bubble import BLUE
from powergrid.ui.table.sheet import draw_sheet
from powergrid.wording.phrases import Phrase

GOAL_HEIGHT = 70
#: The first of these in which a text fits is used, or else the last.
_SIZES = (16, 15, 14, 13)


class SheetButton(NamedTuple):
    name: str
    label: str
    act: Callable[[], object]
    keys: tuple[str, ...] = ()


class Debriefing(NamedTuple):
    """How an attempt ended, and what can be done now."""

    title: str
    icon: str
    color: str
    paragraphs: Sequence[Phrase]
    main: SheetButton
    others: Sequence[SheetButton]


def draw_goal(canvas: Canvas, strip: Box, title: str, count: str, goal: Phrase) -> None:
    canvas.fill(strip, theme.GROUND)
    box = Box(strip.x + 2, strip.y + 6, strip.w - 4, strip.h - 10)
    canvas.plate(box, theme.PANEL, theme.PANEL_RADIUS, BLUE, to=theme.PANEL_LOW)
    canvas.sprite("flag-checkered", (box.x + 22, box.cy), 22, BLUE)
    head, body = Box(box.x + 44, box.y + 4, box.w - 54, box.h - 6).cut_top(16)
    end = canvas.text(count, (head.right, head.cy), theme.SMALL, theme.MUTED, RIGHT).x
    canvas.text(title, (head.x, head.cy), theme.HEADING, BLUE, width=end - head.x - 8)
    for size in (*_SIZES[1:], 12, 11):
        style = theme.TextStyle(size)
        rows = canvas.wrap(goal, style, body.w)
        if len(rows) <= 2:
            break
    for row, line in zip(body.rows(len(rows)), rows, strict=True):
        canvas.text(line, (row.x, row.cy), style, theme.TEXT)


def draw_debriefing(canvas: Canvas, box: Box, debriefing: Debriefing, scroll: Scroll) -> None:
    sheet = draw_sheet(canvas, box, None, debriefing.title, "")
    canvas.sprite(debriefing.icon, (box.right - 26, box.y + 20), 24, debriefing.color)
    others, page = sheet.body._replace(h=sheet.line.bottom - sheet.body.y).cut_bottom(30, 4)
    for size in _SIZES:
        strips = [
            strip
            for words in debriefing.paragraphs
            for strip in (
                Strip(6),
                *lines(canvas, words, theme.TextStyle(size), theme.INK, page.w - BAR),
            )
        ][1:]
        if sum(strip.height for strip in strips) <= page.h:
            break
    draw_page(canvas, page, strips, scroll)
    for cell, choice in zip(
        others.columns(len(debriefing.others), 8), debriefing.others, strict=True
    ):
        control = Control(choice.name, cell.moved(0, -2), choice.act, keys=choice.keys)
        control.commits = True
        button(canvas, control, choice.label, theme.LIGHT)
    whole = sheet.quiet._replace(w=sheet.line.w)
    main_button(canvas, Control("main", whole, debriefing.main.act), debriefing.main.label)
