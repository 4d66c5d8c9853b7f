"""The coach of a first game: it explains each decision when it first comes, then keeps quiet."""

from powergrid.host.match import Match
from powergrid.rules import Table, must_pass
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button
from powergrid.ui.table.arrangement import Arrangement
from powergrid.wording.language import _
from powergrid.wording.lessons import Page, lesson, topics

_WIDTH = 340
_BLUE = "#7CC4FF"


class Coach:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._taught: set[str] = set()
        #: Lessons and page numbers still to be shown.
        self.queue: list[tuple[str, int]] = []
        past = match.replay().timeline
        for n in range(past.length):  # a resumed game has had these lessons
            self._due(past.table_at(n))

    @property
    def page(self) -> Page | None:
        if not self.queue:
            return None
        name, number = self.queue[0]
        return lesson(name, self._match.table)[number]

    def consider(self) -> None:
        """The position has changed, so what was said about the last one no longer applies."""
        table = self._match.table
        self.queue = [
            (name, i) for name in self._due(table) for i in range(len(lesson(name, table)))
        ]

    def draw(self, canvas: Canvas, places: Arrangement) -> None:
        page, table = self.page, self._match.table
        if page is None:
            return
        people = [seat for seat in table.order if self._match.players[seat].bot is None]
        mine = places.players[table.order.index(people[0] if people else table.seat)]
        target: Box = mine if page.part == "player" else getattr(places, page.part)
        ring = target.inset(3 if page.part == "board" else -3).within(canvas.box)
        canvas.plate(ring, None, theme.SHEET_RADIUS, _BLUE, 3)
        lines = canvas.wrap(page.text, theme.PROSE, _WIDTH - 32)
        height = 104 + len(lines) * canvas.leading(theme.PROSE)
        if page.part == "board":  # over the plants, which leaves every city free to be clicked
            box = Box.around(places.plants.center, _WIDTH, height).kept_in(places.column.inset(8))
        else:
            box = Box.around(target.center, _WIDTH, height).kept_in(places.board.inset(28))
        self._draw_bubble(canvas, box, page, ring)

    def _draw_bubble(self, canvas: Canvas, box: Box, page: Page, ring: Box) -> None:
        tip = _nearest(ring, box.center)
        canvas.line([_nearest(box, tip), tip], _BLUE, 3)
        canvas.sprite("dot", tip, 13, _BLUE)
        canvas.add(Control("coach", box))
        canvas.glow(box.moved(0, 4), blur=8, alpha=220)
        canvas.plate(box, theme.CARD, theme.SHEET_RADIUS, _BLUE, 3, theme.PAPER)
        canvas.sprite("graduation-cap", (box.x + 28, box.y + 27), 24, "#1F5488")
        canvas.text(
            page.title.upper(), (box.x + 48, box.y + 27), theme.TITLE, theme.INK, width=box.w - 64
        )
        canvas.paragraph(page.text, box.inset(16, 46), theme.PROSE, theme.INK)
        place, rest = box.inset(16, 12).cut_bottom(34)[0].cut_right(130, 10)
        more = len(self.queue) - 1
        control = Control(
            "coach:next", place, lambda: self.queue.pop(0), keys=("enter", "escape"), commits=True
        )
        button(canvas, control, _("Next") if more else _("Got it"), theme.LIGHT)
        if more:
            canvas.text(
                _("{n} more").format(n=more),
                (rest.right, rest.cy),
                theme.SMALL,
                theme.SOFT_INK,
                RIGHT,
            )

    def _due(self, table: Table) -> list[str]:
        names = ["welcome"]
        if not table.over and self._match.players[table.seat].bot is None and not must_pass(table):
            names += topics(table)
        due = [name for name in names if name not in self._taught]
        self._taught.update(due)
        return due


def _nearest(box: Box, point: Point) -> Point:
    return max(box.x, min(box.right, point[0])), max(box.y, min(box.bottom, point[1]))
