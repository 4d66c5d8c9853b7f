"""The announcement of a new Step."""

from collections.abc import Callable

from powergrid.rules import Phase, Table
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.table.arrangement import Arrangement
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase
from powergrid.wording.steps import step_changes


def draw_banner(
    canvas: Canvas, places: Arrangement, step: int, table: Table, close: Callable[[], object]
) -> None:
    """Over the board, or over the markets while the board is needed for building."""
    if table.phase is Phase.BUILDING:
        middle, top, width = places.plants.cx, places.plants.y, places.plants.w
    else:
        middle, top, width = places.board.cx, places.board.y + 44, 500
    changes = step_changes(table, step)
    lines = tuple(line for text in changes for line in canvas.wrap(text, theme.PROSE, width - 32))
    box = Box(middle - width / 2, top, width, 74 + len(lines) * (canvas.leading(theme.PROSE) + 2))
    look = canvas.add(Control("banner", box, close, keys=("escape",)))
    canvas.stamp(_paint, box, _("Step {n} begins").format(n=step).upper(), lines, margin=20)
    canvas.sprite("x", (box.right - 18, box.y + 18), 14, theme.TEXT if look.hover else theme.MUTED)


def _paint(canvas: Canvas, box: Box, title: str, lines: tuple[Phrase, ...]) -> None:
    canvas.glow(box.moved(0, 4), blur=8, alpha=220)
    canvas.plate(box, theme.PANEL, theme.SHEET_RADIUS, theme.BRASS, 2, theme.WELL)
    canvas.text(title, (box.cx, box.y + 32), theme.BID, theme.BRASS, CENTER, box.w - 70)
    for i, line in enumerate(lines):
        y = box.y + 70 + i * (canvas.leading(theme.PROSE) + 2)
        canvas.text(line, (box.cx, y), theme.PROSE, theme.TEXT, CENTER)
