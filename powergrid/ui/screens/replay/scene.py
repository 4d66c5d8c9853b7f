"""Looking through a game on the real game screen."""

from functools import partial
from typing import TYPE_CHECKING

from powergrid.history.timeline import Stride
from powergrid.host.match import Match
from powergrid.rules import Table
from powergrid.ui.dialogs.seats import SeatsDialog
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.scene import Scene
from powergrid.ui.kit.widgets.buttons import button, hotkey, icon_button, main_button
from powergrid.ui.kit.widgets.fields import slider
from powergrid.ui.screens.game.prompts.sheet import draw_sheet
from powergrid.ui.screens.game.prompts.waiting import draw_moves
from powergrid.ui.screens.game.screen import TableScreen
from powergrid.ui.screens.game.view import Marks, View
from powergrid.wording.language import _

if TYPE_CHECKING:
    from powergrid.ui.kit.app import App

_SECONDS_A_MOVE = 0.9


class ReplayScene(Scene):
    def __init__(self, app: "App", match: Match) -> None:
        """`match` is one that can seek, and is this scene's own."""
        super().__init__(app)
        self.match = match
        self.screen = TableScreen(app, match)
        self.playing = False
        self._wait = 0.0
        self._secret = match.options.hide_money and not match.table_at(match.length).over

    def table(self) -> Table:
        return self.match.table

    def drag(self, start: Point, by: Point) -> bool:
        return self.screen.pane.drag(start, by)

    def update(self, seconds: float) -> bool:
        self._wait -= seconds
        due = self.playing and self._wait <= 0
        if due:
            self._step("move", 1)
            self.playing, self._wait = self.match.table.moves < self.match.length, _SECONDS_A_MOVE
        return self.screen.update(seconds) or due

    def close(self) -> None:
        self.match.close()

    def draw(self, canvas: Canvas) -> None:
        view = self.screen.view([None] * len(self.match.players) if self._secret else None)
        controls = partial(self._draw_controls, canvas, view)
        self.screen.draw(canvas, view, Marks(), controls, self.playing, self.app.pop)

    def _draw_controls(self, canvas: Canvas, view: View, box: Box) -> None:
        match, at = self.match, self.match.table.moves
        sheet = draw_sheet(
            canvas,
            box,
            None,
            _("Replay"),
            _("Move {n} of {count}").format(n=at, count=match.length),
        )
        steps, moves = sheet.body._replace(h=sheet.line.y - sheet.body.y).cut_bottom(54, 4)
        draw_moves(canvas, moves, view)
        self._draw_steps(canvas, steps)
        track, length = sheet.line.inset(10, 0), max(1, match.length)
        for stop in match.stops("round"):
            canvas.rule(track.x + track.w * stop / length, track.y + 3, 0, track.h - 6, theme.TAN)
        slider(
            canvas,
            "scrub",
            track,
            at / length,
            lambda share: self._seek(round(share * length)),
            1 / length,
            theme.LIGHT,
        )
        hotkey(canvas, "home", partial(self._seek, 0))
        hotkey(canvas, "end", partial(self._seek, match.length))
        button(canvas, Control("back", sheet.quiet, self.app.pop), _("Back"), theme.LIGHT)
        off = _("The game is over here.") if match.table.over else None
        tip = _("Starts a new game at this position, with the same cards to come.")
        main_button(
            canvas, Control("main", sheet.main, self._play_on, tip, off), _("Play on from here")
        )

    def _draw_steps(self, canvas: Canvas, box: Box) -> None:
        strides: list[tuple[Stride, str, tuple[str, str], str]] = [
            ("round", _("Round"), ("skip-back", "skip-forward"), "ctrl+"),
            ("phase", _("Phase"), ("rewind", "fast-forward"), "alt+"),
            ("move", _("Move"), ("caret-left", "caret-right"), ""),
        ]
        cells, at = box.columns(7, 4), self.match.table.moves
        for i, (stride, label, icons, held) in enumerate(strides):
            for cell, way in (cells[i], -1), (cells[-1 - i], 1):
                face, caption = cell.cut_top(36)
                control = Control(
                    f"{stride}:{way:+}",
                    Box.around(face.center, 36, 36),
                    partial(self._jump, stride, way),
                )
                control.keys, control.repeats = (held + ("left" if way < 0 else "right"),), True
                if at == (0 if way < 0 else self.match.length):
                    control.off = (
                        _("This is the first position.")
                        if way < 0
                        else _("This is the last position.")
                    )
                icon_button(canvas, control, icons[way > 0], theme.LIGHT)
                canvas.text(label, caption.center, theme.SMALL, theme.SOFT_INK, CENTER, caption.w)
        play = Control(
            "play",
            Box.around(cells[3].cut_top(36)[0].center, 40, 40),
            self._toggle,
            keys=("space",),
        )
        icon_button(canvas, play, "pause" if self.playing else "play", theme.LIGHT, chosen=True)

    def _toggle(self) -> None:
        if self.match.table.moves == self.match.length:
            self._seek(0)
        self.playing, self._wait = not self.playing, 0

    def _jump(self, stride: Stride, way: int) -> None:
        self.playing = False
        self._step(stride, way)

    def _step(self, stride: Stride, way: int) -> None:
        before = self.match.table
        (self.match.forward if way > 0 else self.match.back)(stride)
        self.screen.reset()
        if self.match.table.moves == before.moves + 1:
            self.screen.act_out(self.match.entries[-1], before)

    def _seek(self, moves: int) -> None:
        self.playing = False
        if moves != self.match.table.moves:
            self.match.seek(moves)
            self.screen.reset()

    def _play_on(self) -> None:
        self.playing = False
        note = _("This starts a new game; the old one stays as it is.")
        self.app.push(SeatsDialog(self.app, self.match, note, self._start))

    def _start(self) -> None:
        from powergrid.ui.opening import play  # which leads here in turn

        play(self.app, self.match.play_on(self.match.players))
