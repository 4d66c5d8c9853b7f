"""The players, of whom one is chosen."""

from functools import partial

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.pieces.faces import face
from powergrid.ui.pieces.tokens import piece
from powergrid.ui.screens.review.graph import Scale
from powergrid.ui.screens.review.remarks import choice
from powergrid.ui.screens.review.study import Study
from powergrid.wording.language import _
from powergrid.wording.terms import level_name

SEAT_ROW = 30


def draw_seats(canvas: Canvas, box: Box, study: Study, position: int, scale: Scale) -> None:
    """Each with the figure that the graph has for it in that position."""
    for seat, row in enumerate(box.rows(len(study.players), 3)):
        player = study.players[seat]
        control = Control(f"seat:{seat}", row, partial(study.choose, seat), keys=(str(seat + 1),))
        control.tip = level_name(player.bot) if player.bot else _("Person")
        choice(canvas, control, seat == study.seat)
        piece(canvas, player.color, (row.x + 19, row.cy), 18)
        figure, name = row.cut_left(38)[1].cut_right(8)[1].cut_right(52, 4)
        if player.bot:
            portrait, name = name.cut_left(24, 6)
            face(canvas, seat, player.bot, portrait.center, 24)
        canvas.text(player.name, (name.x, row.cy), theme.NAME, width=name.w)
        if study.review:
            said, ink = scale.words(study.forecasts[position][seat]), theme.PLAYER_COLORS
            canvas.text(said, (figure.right, row.cy), theme.AMOUNT, ink[player.color], RIGHT, 48)
