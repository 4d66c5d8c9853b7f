"""The coach of a first game: it explains each decision when it first comes, then keeps quiet."""

from powergrid.host.match import Match
from powergrid.rules import Table, must_pass
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.screens.game.bubble import draw_bubble
from powergrid.ui.table.arrangement import Arrangement
from powergrid.wording.coach import Page, lesson, topics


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
        draw_bubble(canvas, places, page, mine, len(self.queue) - 1, lambda: self.queue.pop(0))

    def _due(self, table: Table) -> list[str]:
        names = ["welcome"]
        if not table.over and self._match.players[table.seat].bot is None and not must_pass(table):
            names += topics(table)
        due = [name for name in names if name not in self._taught]
        self._taught.update(due)
        return due
