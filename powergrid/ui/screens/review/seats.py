"""The players: the graph's legend, and the choice of whose decisions are listed."""

from functools import partial

from powergrid.host.review.findings import Grade
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.pieces.faces import face
from powergrid.ui.pieces.tokens import piece
from powergrid.ui.screens.review.study import Study
from powergrid.ui.screens.review.verdict import badge, choice, grade_name
from powergrid.wording.language import _, ngettext
from powergrid.wording.names import as_shown
from powergrid.wording.review import percent
from powergrid.wording.terms import level_name

_ROW, _KEY_ROW = 56, 24


def draw_seats(canvas: Canvas, box: Box, study: Study, position: int) -> None:
    """With everyone's chance in that position and, if there is room, what the badges mean."""
    count = len(study.replay.record.players)
    rows, spare = box.cut_top(min(box.h, _ROW * count))
    for seat, row in enumerate(rows.rows(count, 3)):
        control = Control(f"seat:{seat}", row, partial(study.choose, seat), keys=(str(seat + 1),))
        choice(canvas, control, seat == study.seat)
        _draw_seat(canvas, row, study, seat, position)
    if study.review and spare.h > _KEY_ROW * len(Grade):
        key = spare.cut_bottom(_KEY_ROW * len(Grade))[0]
        for row, grade in zip(key.rows(len(Grade)), reversed(Grade), strict=True):
            _draw_grade(canvas, row, grade)


def _draw_seat(canvas: Canvas, row: Box, study: Study, seat: int, position: int) -> None:
    player = as_shown(study.replay.record.players)[seat]
    if player.bot:
        face(canvas, seat, player.bot, (row.x + 20, row.cy - 2), 28)
        piece(canvas, player.color, (row.x + 30, row.cy + 10), 14)
    else:
        piece(canvas, player.color, (row.x + 20, row.cy), 22)
    text = row.cut_left(40)[1].cut_right(8)[1]
    canvas.text(player.name, (text.x, row.cy - 10), theme.NAME, width=text.w)
    level = player.bot
    kind = level_name(level) if level else _("Person")
    figure, rest = text.cut_right(48)
    badges, rest = rest.cut_right(98)
    canvas.text(kind, (rest.x, row.cy + 11), theme.SMALL, theme.MUTED, width=rest.w - 4)
    if study.review:
        for i, mistake in enumerate(study.review.mistakes_of(seat)):
            badge(canvas, mistake.grade, (badges.x + 9 + 19 * i, row.cy + 11), 17)
        chance, color = percent(study.chances[position][seat]), theme.PLAYER_COLORS[player.color]
        canvas.text(chance, (figure.right, row.cy + 10), theme.AMOUNT, color, RIGHT, figure.w)


def _draw_grade(canvas: Canvas, row: Box, grade: Grade) -> None:
    badge(canvas, grade, (row.x + 20, row.cy), 18)
    name, cost = row.cut_left(40)[1].cut_right(8)[1].columns(2)
    canvas.text(grade_name(grade), (name.x, row.cy), theme.BODY, width=name.w - 4)
    least = ngettext("from {n} point", "from {n} points", grade).format(n=grade.value)
    canvas.text(least, (cost.right, row.cy), theme.SMALL, theme.MUTED, RIGHT, cost.w)
