"""What stands in for the verdicts while there are none."""

from powergrid.host.review.procedure import Progress, Stage
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.wording.language import _
from powergrid.wording.review import percent

_WIDTH = 560


def draw_progress(canvas: Canvas, box: Box, progress: Progress) -> None:
    doing = {
        Stage.CHANCES: _("Estimating the winning chances…"),
        Stage.SEARCH: _("Looking for better moves…"),
        Stage.CONFIRMATION: _("Checking them on fresh deals…"),
        Stage.LUCK: _("Weighing the luck of the draw…"),
    }[progress.stage]
    canvas.text(doing, (box.cx, box.cy - 40), theme.TITLE, theme.TEXT, CENTER, box.w - 40)
    track = Box.around(box.center, min(_WIDTH, box.w - 40), 14)
    canvas.plate(track, theme.WELL, 7, theme.FAINT)
    canvas.plate(track._replace(w=14 + (track.w - 14) * progress.share), theme.BRASS, 7)
    canvas.text(percent(progress.share), (box.cx, box.cy + 32), theme.AMOUNT, theme.MUTED, CENTER)


def draw_notice(canvas: Canvas, box: Box, icon: str, color: str, title: str, text: str) -> None:
    width = min(_WIDTH, box.w - 40)
    top = (
        box.cy - (80 + len(canvas.wrap(text, theme.PROSE, width)) * canvas.leading(theme.PROSE)) / 2
    )
    canvas.sprite(icon, (box.cx, top + 20), 40, color)
    canvas.text(title, (box.cx, top + 60), theme.TITLE, theme.TEXT, CENTER, width)
    below = Box(box.cx - width / 2, top + 80, width, 0)
    canvas.paragraph(text, below, theme.PROSE, theme.MUTED, CENTER)
