"""Handing seats to bots, and taking them back."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from powergrid.history.schema import Player
from powergrid.ui.kit import theme
from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Dialog
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.pieces.faces import portrait
from powergrid.ui.pieces.seats import seat_choice
from powergrid.ui.pieces.tokens import piece
from powergrid.ui.shell import Shell
from powergrid.wording.language import _
from powergrid.wording.names import as_shown

_ROW = 44
_WIDTH = 700


class SeatsDialog(Dialog):
    def __init__(
        self,
        app: Shell,
        players: Sequence[Player],
        note: str = "",
        choose: Callable[[int, str | None], object] = lambda _seat, _bot: None,
        done: Callable[[Sequence[Player]], object] = lambda _players: None,
    ) -> None:
        """`choose` hears of each change at once, and `done` of all of them at the end."""
        super().__init__(app)
        self._players, self._note, self._choose, self._done = list(players), note, choose, done

    def _take(self, seat: int, bot: str | None) -> None:
        self._players[seat] = replace(self._players[seat], bot=bot)
        self._choose(seat, bot)

    def draw(self, canvas: Canvas) -> None:
        players = as_shown(self._players)
        note = self._note or _(
            "A seat can be handed to a bot, and taken back, at any time. "
            "The game is then not rated."
        )
        top = len(canvas.wrap(note, theme.BODY, _WIDTH - 40)) * canvas.leading(theme.BODY) + 8
        body = self.frame(
            canvas, _("Who plays"), _WIDTH, top + len(players) * _ROW + BUTTON_HEIGHT + 12
        )
        canvas.paragraph(note, body, theme.BODY, theme.MUTED)
        foot, rows = body.cut_top(top)[1].cut_bottom(BUTTON_HEIGHT, 12)
        for seat, (row, player) in enumerate(zip(rows.rows(len(players)), players, strict=True)):
            choice, name = row.inset(0, 6).cut_right(420, 8)
            piece(canvas, player.color, (name.x + 11, name.cy), 22)
            who, name = name.cut_left(28)[1].cut_left(name.h, 6)
            if player.bot:
                portrait(canvas, seat, player.bot, who)
            else:
                canvas.sprite("user", who.center, 20, theme.MUTED)
            canvas.text(player.name, (name.x, name.cy), theme.NAME, width=name.w)
            seat_choice(canvas, seat, choice, player.bot, partial(self._take, seat))
        done = self.closing(partial(self._done, self._players))
        self.main_button(canvas, foot.cut_right(200)[0], _("Play on"), done)
