"""Looking through a game on the real game screen."""

from collections.abc import Sequence
from functools import partial

from powergrid.history.schema import Player
from powergrid.history.timeline import Stride
from powergrid.host.match import Match
from powergrid.host.replay import Replay
from powergrid.rules import Phase, Rules
from powergrid.ui.dialogs.briefing import Briefing
from powergrid.ui.dialogs.seats import SeatsDialog
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import button, hotkey, icon_button, main_button
from powergrid.ui.kit.widgets.slider import slider
from powergrid.ui.shell import Screen, Shell
from powergrid.ui.table.display import TableDisplay
from powergrid.ui.table.panels.moves import draw_moves
from powergrid.ui.table.sheet import draw_sheet
from powergrid.ui.table.view import Marks, View
from powergrid.wording.differences import badges
from powergrid.wording.language import _, say

_SECONDS_A_MOVE = 0.9


class ReplayScene(Screen):
    def __init__(self, app: Shell, replay: Replay) -> None:
        """`replay` is this scene's own."""
        super().__init__(app)
        self.replay, self.timeline, record = replay, replay.timeline, replay.record
        self.display = TableDisplay(app, record.map, record.setup.regions, len(record.players))
        words = partial(badges, self.timeline.table.rules, record.options.serious)
        self.display.pane.show_badges(self.display.places, words, self._brief)
        self.playing = False
        self._wait = 0.0

    def topic(self) -> tuple[Rules, Phase]:
        return self.timeline.table.rules, self.timeline.table.phase

    def view(self) -> View:
        return self.display.view(self.timeline.at, self.replay.view)

    def drag(self, start: Point, by: Point) -> bool:
        return self.display.pane.drag(start, by)

    def update(self, seconds: float) -> bool:
        self._wait -= seconds
        due = self.playing and self._wait <= 0
        if due:
            self._step("move", 1)
            self.playing, self._wait = self.timeline.at < self.timeline.length, _SECONDS_A_MOVE
        return self.display.update(seconds) or due

    def draw(self, canvas: Canvas) -> None:
        view = self.view()
        controls = partial(self._draw_controls, canvas, view)
        self.display.draw(canvas, view, Marks(), controls, self.playing, self.app.pop)

    def _draw_controls(self, canvas: Canvas, view: View, box: Box) -> None:
        timeline, at = self.timeline, self.timeline.at
        sheet = draw_sheet(
            canvas,
            box,
            None,
            _("Replay"),
            _("Move {n} of {count}").format(n=at, count=timeline.length),
        )
        steps, moves = sheet.body._replace(h=sheet.line.y - sheet.body.y).cut_bottom(54, 4)
        draw_moves(canvas, moves, view)
        self._draw_steps(canvas, steps)
        track, length = sheet.line.inset(10, 0), max(1, timeline.length)
        for stop in timeline.stops("round"):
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
        hotkey(canvas, "end", partial(self._seek, timeline.length))
        button(canvas, Control("back", sheet.quiet, self.app.pop), _("Back"), theme.LIGHT)
        off = _("The game is over here.") if timeline.table.over else None
        if self.replay.binding:
            off = say(self.replay.binding)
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
        ways = (
            (-1, "left", 0, _("This is the first position.")),
            (1, "right", self.timeline.length, _("This is the last position.")),
        )
        faces, captions = (row.columns(7, 4) for row in box.cut_top(36))
        for i, (stride, label, icons, held) in enumerate(strides):
            for n, icon, (way, key, end, at_end) in zip((i, -1 - i), icons, ways, strict=True):
                face, jump = Box.around(faces[n].center, 36, 36), partial(self._jump, stride, way)
                control = Control(f"{stride}:{way:+}", face, jump, keys=(held + key,), repeats=True)
                control.off = at_end if self.timeline.at == end else None
                icon_button(canvas, control, icon, theme.LIGHT)
                caption = captions[n]
                canvas.text(label, caption.center, theme.SMALL, theme.SOFT_INK, CENTER, caption.w)
        play = Control("play", Box.around(faces[3].center, 40, 40), self._toggle, keys=("space",))
        icon_button(canvas, play, "pause" if self.playing else "play", theme.LIGHT, chosen=True)

    def _brief(self) -> None:
        self.app.push(Briefing(self.app, self.view().table, self.replay.record.options.serious))

    def _toggle(self) -> None:
        if self.timeline.at == self.timeline.length:
            self._seek(0)
        self.playing, self._wait = not self.playing, 0

    def _jump(self, stride: Stride, way: int) -> None:
        self.playing = False
        self._step(stride, way)

    def _step(self, stride: Stride, way: int) -> None:
        before, timeline = self.view().table, self.timeline
        timeline.seek((timeline.next_stop if way > 0 else timeline.previous_stop)(stride))
        self.display.reset()
        if timeline.at == before.moves + 1:
            self.display.act_out(self.view(), before)

    def _seek(self, moves: int) -> None:
        self.playing = False
        if moves != self.timeline.at:
            self.timeline.seek(moves)
            self.display.reset()

    def _play_on(self) -> None:
        self.playing = False
        note = _("This starts a new game; the old one stays as it is.")
        self.app.push(SeatsDialog(self.app, self.replay.seating.players, note, done=self._start))

    def _start(self, players: Sequence[Player]) -> None:
        self.app.go.play(partial(Match.branch, self.replay, players))
