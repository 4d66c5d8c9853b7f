"""The coach's speech bubble, which points at a part of the table."""

from collections.abc import Callable

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button, chip
from powergrid.ui.table.arrangement import Arrangement
from powergrid.wording.coach import Page
from powergrid.wording.language import _

_WIDTH = 340
BLUE = "#7CC4FF"


def draw_bubble(
    canvas: Canvas,
    places: Arrangement,
    page: Page,
    mine: Box,
    more: int,
    turn: Callable[[], object],
    dismiss: Callable[[], object] | None = None,
) -> None:
    """`mine` is the learner's panel, `more` the number of pages that follow."""
    target = _part(places, page.part, mine)
    ring = target.inset({"board": 3, "status": -7}.get(page.part, -3)).within(canvas.box)
    canvas.plate(ring, None, theme.SHEET_RADIUS, BLUE, 3)
    lines = canvas.wrap(page.text, theme.PROSE, _WIDTH - 32)
    height = 104 + len(lines) * canvas.leading(theme.PROSE)
    if page.part == "board":  # over the plants, which leaves every city free to be clicked
        box = Box.around(places.plants.center, _WIDTH, height).kept_in(places.column.inset(8))
    else:
        box = Box.around(target.center, _WIDTH, height).kept_in(places.board.inset(28))
    tip = _nearest(ring, box.center)
    canvas.line([_nearest(box, tip), tip], BLUE, 3)
    canvas.sprite("dot", tip, 13, BLUE)
    canvas.add(Control("coach", box))
    canvas.glow(box.moved(0, 4), blur=8, alpha=220)
    canvas.plate(box, theme.CARD, theme.SHEET_RADIUS, BLUE, 3, theme.PAPER)
    canvas.sprite("graduation-cap", (box.x + 28, box.y + 27), 24, "#1F5488")
    canvas.text(
        page.title.upper(), (box.x + 48, box.y + 27), theme.TITLE, theme.INK, width=box.w - 64
    )
    canvas.paragraph(page.text, box.inset(16, 46), theme.PROSE, theme.INK)
    place, rest = box.inset(16, 12).cut_bottom(34)[0].cut_right(130, 10)
    control = Control("coach:next", place, turn, keys=("enter", "escape"), commits=True)
    button(canvas, control, _("Next") if more else _("Got it"), theme.LIGHT)
    if dismiss:  # in words, as a cross would be taken to close only this page
        place, rest = rest.cut_left(110, 4)
        away = Control("coach:dismiss", place.inset(0, 5), dismiss, _("Play on without the coach"))
        chip(canvas, away, _("No more coach"), theme.LIGHT, style=theme.SMALL)
    if more:
        left = _("{n} more").format(n=more)
        canvas.text(left, (rest.right, rest.cy), theme.SMALL, theme.SOFT_INK, RIGHT, rest.w)


def _part(places: Arrangement, part: str, mine: Box) -> Box:
    if part == "players":
        first, last = places.players[0], places.players[-1]
        return first._replace(w=last.right - first.x, h=last.bottom - first.y)
    return mine if part == "player" else getattr(places, part)


def _nearest(box: Box, point: Point) -> Point:
    return max(box.x, min(box.right, point[0])), max(box.y, min(box.bottom, point[1]))
