"""The announcement of a new Step."""

from collections.abc import Callable

from powergrid.rules import Phase, Table
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.table.arrangement import Arrangement
from powergrid.wording.language import _
from powergrid.wording.steps import step_changes


def draw_banner(
    canvas: Canvas, places: Arrangement, step: int, table: Table, close: Callable[[], object]
) -> None:
    """Over the board, or over the markets while the board is needed for building."""
    if table.phase is Phase.BUILDING:
        middle, top, width = places.plants.cx, places.plants.y, places.plants.w
    else:
        middle, top, width = places.board.cx, places.board.y + 44, 500
    lines = [
        line
        for change in step_changes(table, step)
        for line in canvas.wrap(change, theme.PROSE, width - 32)
    ]
    pitch = canvas.leading(theme.PROSE) + 2
    box = Box(middle - width / 2, top, width, 74 + len(lines) * pitch)
    look = canvas.add(Control("banner", box, close, keys=("escape",)))
    canvas.glow(box.moved(0, 4), blur=8, alpha=220)
    canvas.plate(box, theme.PANEL, theme.SHEET_RADIUS, theme.BRASS, 2, theme.WELL)
    title = _("Step {n} begins").format(n=step).upper()
    canvas.text(title, (box.cx, box.y + 32), theme.BID, theme.BRASS, CENTER, width - 70)
    canvas.sprite("x", (box.right - 18, box.y + 18), 14, theme.TEXT if look.hover else theme.MUTED)
    for i, line in enumerate(lines):
        canvas.text(line, (box.cx, box.y + 70 + i * pitch), theme.PROSE, theme.TEXT, CENTER)
