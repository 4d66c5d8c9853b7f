"""A clock for each person, and a nudge for one who takes long over a decision."""

from functools import partial

from powergrid.history.times import Stopwatch
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.pieces.tokens import piece, short_name
from powergrid.ui.shell import Shell
from powergrid.ui.table.arrangement import Arrangement
from powergrid.ui.table.view import View
from powergrid.wording.durations import on_a_clock, roughly
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, phrase

#: In one decision. Whoever takes longer has left the room.
_MOST_NUDGES = 3
#: The running clock is wider than the others by so much, as it has two times to show.
_RUNNING = 44
_UNNAMED, _NAMED = 76, 120


class Clocks:
    def __init__(self, app: Shell) -> None:
        self._app = app
        self._watch: Stopwatch | None = None
        #: Who is deciding, and for how many whole seconds so far.
        self._turn: tuple[int | None, int] = None, 0

    @property
    def shown(self) -> bool:
        return self._watch is not None and self._app.settings.clock > 0

    def follow(self, watch: Stopwatch, asked_here: bool = False) -> bool:
        """Only a person who is asked at this screen is nudged. Returns whether a clock moved."""
        before, self._turn = self._turn, (watch.seat, int(watch.turn))
        self._watch, allowed = watch, self._app.settings.clock
        if not allowed or before == self._turn:
            return False
        if asked_here and before[1] // allowed < self._turn[1] // allowed <= _MOST_NUDGES:
            about = self._app.input.find(f"clock:{watch.seat}")
            self._app.toast(_("Time to decide."), about)
            self._app.sound("turn")
        return True

    def draw(self, canvas: Canvas, places: Arrangement, view: View) -> None:
        if places.clocks:
            draw = partial(self._draw, canvas, places.clocks, places, view)
            canvas.region("clocks", places.clocks, (view, self._turn), draw)

    def _draw(self, canvas: Canvas, box: Box, places: Arrangement, view: View) -> None:
        assert self._watch is not None
        spent, running, order = self._watch.seats, self._turn[0], view.table.order
        canvas.fill(box, theme.GROUND)
        seats, rest = [s for s in order if spent[s] or not view.players[s].bot], box.inset(0, 2)
        width = (rest.w - _RUNNING * (running in seats) + 2) / max(1, len(seats)) - 2
        for seat in seats:
            cell, rest = rest.cut_left(width + _RUNNING * (seat == running), 2)
            if places.landscape:  # over its player's panel
                panel = places.players[order.index(seat)]
                cell = Box(panel.x, box.y + 4, _UNNAMED + _RUNNING * (seat == running), cell.h)
            tip = partial(self._tip, view, seat, spent[seat])
            canvas.add(Control(f"clock:{seat}", cell, tip=tip))
            self._draw_clock(canvas, cell, view, seat, spent[seat])

    def _draw_clock(self, canvas: Canvas, box: Box, view: View, seat: int, spent: float) -> None:
        player, (running, turn), allowed = view.players[seat], self._turn, self._app.settings.clock
        left, r, ink = allowed - turn, box.h / 2, theme.TEXT if seat == running else theme.MUTED
        if seat == running:
            countdown, box = box.cut_right(_RUNNING, 1)
            fill = theme.PAPER if left > allowed / 4 else theme.MONEY if left > 0 else theme.WARNING
            canvas.plate(countdown, fill, (0, r, r, 0))
            text, on = ("+" * (left < 0)) + on_a_clock(abs(left)), theme.INK if left > 0 else ink
            canvas.text(text, countdown.center, theme.figure(14), on, CENTER, countdown.w - 4)
        canvas.plate(box, theme.PANEL, (r, 0, 0, r) if seat == running else r)
        tight = box.w < 56
        piece(canvas, player.color, (box.x + (7 if tight else 11), box.cy), 9 if tight else 13)
        text, style = on_a_clock(spent), theme.figure(11 if tight else 14)
        if canvas.measure(text, style) > box.w - 14:
            text = f"{int(spent // 60)}’"
        end = canvas.text(text, (box.right - (2 if tight else 8), box.cy), style, ink, RIGHT).x
        if box.w >= _NAMED:
            name = short_name(canvas, player.name, theme.SMALL, end - box.x - 28)
            canvas.text(name, (box.x + 22, box.cy), theme.SMALL, ink, width=end - box.x - 28)

    def _tip(self, view: View, seat: int, spent: float) -> list[str | Phrase]:
        text, allowed = _("{name} has taken {time} so far."), roughly(self._app.settings.clock)
        rule = _("A decision should take no more than {time}. Taking longer costs nothing.")
        return [
            phrase(text, name=view.who[seat], time=on_a_clock(spent)),
            rule.format(time=allowed),
        ]
