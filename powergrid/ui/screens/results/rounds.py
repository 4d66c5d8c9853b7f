"""How the game went, round by round."""

from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.kit.widgets.frames import titled_panel
from powergrid.ui.pieces.chart import line_chart
from powergrid.ui.pieces.tokens import piece
from powergrid.ui.screens.results.ending import Ending
from powergrid.wording.language import _


def draw_rounds(canvas: Canvas, box: Box, ending: Ending) -> None:
    titles = {
        "cities": _("Cities by round"),
        "capacity": _("Capacity by round"),
        "income": _("Income by round"),
        "money": _("Money at the end of each round"),
    }
    cells = [cell for row in box.rows(2, theme.MARGIN) for cell in row.columns(2, theme.MARGIN)]
    for cell, (name, title) in zip(cells, titles.items(), strict=True):
        seats = reversed(ending.result.ranking)
        series = [(ending.color(seat), getattr(ending.accounts[seat], name)) for seat in seats]
        chart = titled_panel(canvas, cell, title)
        if name == "income" and any(account.last_payout for account in ending.accounts):
            foot, chart = chart.cut_bottom(20, 2)
            _draw_last_payouts(canvas, foot, ending)
        line_chart(canvas, chart, series)


def _draw_last_payouts(canvas: Canvas, box: Box, ending: Ending) -> None:
    """What mines or a blackout paid after the last building phase."""
    seats = [seat for seat in ending.result.ranking if ending.accounts[seat].last_payout]
    amounts, title = box.cut_right(40 * len(seats), 4)
    canvas.text(_("At the end"), (title.right, box.cy), theme.SMALL, theme.MUTED, RIGHT, title.w)
    for cell, seat in zip(amounts.columns(len(seats)), seats, strict=True):
        piece(canvas, ending.color(seat), (cell.x + 9, box.cy), 13)
        canvas.text(ending.accounts[seat].last_payout, (cell.x + 18, box.cy), theme.PRICE)
