"""Handing seats to bots, and taking them back."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from powergrid.host.match import Match
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Dialog
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import main_button
from powergrid.ui.pieces.seats import seat_choice
from powergrid.ui.pieces.tokens import piece
from powergrid.wording.language import _
from powergrid.wording.names import as_shown

if TYPE_CHECKING:
    from powergrid.ui.kit.app import App

_ROW = 44
_WIDTH = 600


class SeatsDialog(Dialog):
    def __init__(
        self, app: "App", match: Match, note: str = "", done: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__(app)
        self._match, self._note, self._done = match, note, done

    def draw(self, canvas: Canvas) -> None:
        players = as_shown(self._match.players)
        note = self._note or _("A seat can be handed to a bot, and taken back, at any time.")
        top = len(canvas.wrap(note, theme.BODY, _WIDTH - 40)) * canvas.leading(theme.BODY) + 8
        body = self.frame(
            canvas, _("Who plays"), _WIDTH, top + len(players) * _ROW + BUTTON_HEIGHT + 12
        )
        canvas.paragraph(note, body, theme.BODY, theme.MUTED)
        foot, rows = body.cut_top(top)[1].cut_bottom(BUTTON_HEIGHT, 12)
        for seat, (row, player) in enumerate(zip(rows.rows(len(players)), players, strict=True)):
            choice, name = row.inset(0, 6).cut_right(350, 8)
            piece(canvas, player.color, (name.x + 11, name.cy), 22)
            canvas.text(player.name, (name.x + 30, name.cy), theme.NAME, width=name.w - 30)
            seat_choice(canvas, seat, choice, player.bot, partial(self._match.set_bot, seat))
        main_button(
            canvas,
            Control("main", foot.cut_right(200)[0], self.closing(self._done)),
            _("Play on"),
            theme.DARK,
        )
