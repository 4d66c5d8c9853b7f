"""Wins and games, by board and by the number of players."""

from collections.abc import Sequence
from functools import cached_property

from powergrid.career.people import Outing, Person, WinCount
from powergrid.history.schema import COLORS
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.wording.language import _, ngettext
from powergrid.wording.names import map_title

_COUNTS = range(2, COLORS + 1)
_ROW = 36
_TITLE = 220


class RecordPage:
    def __init__(self, person: Person) -> None:
        self._person = person
        self._scroll = Scroll("record")

    @cached_property
    def _rows(self) -> list[tuple[str, list[WinCount]]]:
        """The first, for all boards, has no title."""
        boards = [("", self._person.outings), *self._person.by_board().items()]
        return [(title, _tallies(outings)) for title, outings in boards]

    def draw(self, canvas: Canvas, box: Box) -> None:
        head, box = box.cut_top(22, 2)
        rows = list(self._scroll.rows(canvas, box, self._rows, _ROW))
        title, cells = head._replace(w=rows[0][0].w).cut_left(_TITLE)
        canvas.text(
            _("Wins / games"), (title.x, head.cy), theme.HEADING, theme.BRASS, width=title.w
        )
        labels = [ngettext("{n} player", "{n} players", n).format(n=n) for n in _COUNTS]
        for cell, label in zip(cells.columns(len(labels) + 1), [*labels, _("In all")], strict=True):
            canvas.text(label, cell.center, theme.SMALL, theme.MUTED, CENTER, cell.w - 6)
        for row, (board, tallies) in rows:
            _draw_row(canvas, row.inset(0, 2), board, tallies)


def _tallies(outings: Sequence[Outing]) -> list[WinCount]:
    tables = ([outing for outing in outings if len(outing.game.seats) == n] for n in _COUNTS)
    return [*map(WinCount.of, tables), WinCount.of(outings)]


def _draw_row(canvas: Canvas, row: Box, board: str, tallies: list[WinCount]) -> None:
    canvas.plate(row, theme.WELL if board else theme.RAISED, theme.CARD_RADIUS)
    title, cells = row.cut_left(_TITLE)
    text = map_title(board) or _("All boards")
    canvas.text(text, (title.x + 10, row.cy), theme.NAME, width=title.w - 14)
    for cell, (wins, games) in zip(cells.columns(len(tallies)), tallies, strict=True):
        if not games:
            canvas.text("–", cell.center, theme.BODY, theme.FAINT, CENTER)
            continue
        canvas.text(f"{wins} / {games}", (cell.cx, cell.cy - 3), theme.PRICE, theme.TEXT, CENTER)
        bar = Box(cell.cx - 30, cell.bottom - 8, 60, 3)
        canvas.plate(bar, theme.LINE)
        canvas.plate(bar._replace(w=bar.w * wins / games), theme.MONEY)
