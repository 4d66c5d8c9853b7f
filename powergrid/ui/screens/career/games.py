"""A person's games, latest first, each with what it did to the rating."""

from functools import partial
from pathlib import PurePath

from powergrid import folders
from powergrid.career.games import GUEST, PastSeat
from powergrid.career.people import Outing, Person
from powergrid.text import plain
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.prose import abridged
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.shell import Shell
from powergrid.wording.career import change_text, opponents, why_unrated
from powergrid.wording.language import _
from powergrid.wording.names import map_title, shown_name
from powergrid.wording.terms import level_name

_ROW = 50


class GamesPage:
    def __init__(self, app: Shell, person: Person) -> None:
        self._app, self._outings = app, person.outings
        self._scroll = Scroll("outings")

    def draw(self, canvas: Canvas, box: Box) -> None:
        latest_first = range(len(self._outings))[::-1]
        for row, n in self._scroll.rows(canvas, box, latest_first, _ROW):
            outing = self._outings[n]
            control = Control(f"outing:{n}", row.inset(0, 2), partial(self._replay, outing))
            control.tip, control.takes_enter = _("Replay"), True
            face = theme.RAISED if canvas.add(control).hover else theme.WELL
            canvas.plate(control.box, face, theme.CARD_RADIUS)
            _draw_outing(canvas, control.box, outing)

    def _replay(self, outing: Outing) -> None:
        path = folders.saves() / PurePath(outing.game.file).name
        if path.is_file():
            self._app.go.open_game(path, replay=True)
        else:
            self._app.toast(_("This game is no longer among the saved games."))


def _draw_outing(canvas: Canvas, row: Box, outing: Outing) -> None:
    game = outing.game
    place, rest = row.cut_left(52, 4)
    if outing.won:
        canvas.sprite("trophy", place.center, 24, theme.MONEY)
    else:
        text = f"{outing.seat.place} / {len(game.seats)}"
        canvas.text(text, place.center, theme.AMOUNT, theme.MUTED, CENTER)
    rating, words = rest.cut_right(12)[1].cut_right(110, 12)
    upper, lower = words.inset(0, 4).rows(2)
    date, title = upper.cut_right(130, 8)
    board = " · ".join([map_title(plain(game.board)), *[_("House rules")] * game.house_rules])
    canvas.text(board, (title.x, title.cy), theme.NAME, width=title.w)
    text = f"{game.date.astimezone():%Y-%m-%d %H:%M}"
    canvas.text(text, (date.right, date.cy), theme.BODY, theme.MUTED, RIGHT, date.w)
    if outing.change is None or outing.seat.rating is None:
        canvas.text(
            _("Not rated"), (rating.right, upper.cy), theme.BODY_BOLD, theme.MUTED, RIGHT, rating.w
        )
        why = why_unrated(game.marks)
        end = canvas.text(why, (rating.right, lower.cy), theme.BODY, theme.BRASS, RIGHT, 330).x
        lower = lower._replace(w=min(lower.w, end - lower.x - 10))
    else:
        canvas.text(
            round(outing.seat.rating), (rating.right, row.cy), theme.AMOUNT, theme.TEXT, RIGHT
        )
        color = theme.ALERT if outing.change < 0 else theme.MONEY
        canvas.text(
            change_text(outing.change), (rating.right - 52, row.cy), theme.PRICE, color, RIGHT
        )
    rivals = [seat for seat in game.seats if seat is not outing.seat]
    abridged(canvas, opponents(_called(seat) for seat in rivals), lower, theme.BODY, theme.MUTED)


def _called(seat: PastSeat) -> str:
    if seat.name:
        return shown_name(plain(seat.name))
    return level_name(seat.bot) if seat.bot and seat.bot != GUEST else _("Guest")
