"""A game with people at other computers. It goes on, whatever lies over it."""

from functools import partial

from powergrid.bots import Decision
from powergrid.history.timeline import Entry
from powergrid.net.match import NetMatch
from powergrid.net.protocol import Attendance, Roster
from powergrid.net.server import Server
from powergrid.rules import Table
from powergrid.ui.dialogs.unsaved import draw_sign
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Notice, SecondThought
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import chip
from powergrid.ui.screens.game.network.lobby import Lobby
from powergrid.ui.screens.game.network.rewind import RewindVote, SharedUndoButtons
from powergrid.ui.screens.game.pause import PauseMenu
from powergrid.ui.screens.game.scene import GameScene
from powergrid.ui.shell import Shell
from powergrid.ui.table.sheet import Sheet
from powergrid.ui.table.view import View
from powergrid.wording.language import _, say
from powergrid.wording.names import as_shown


class NetGameScene(GameScene):
    match: NetMatch

    def __init__(self, app: Shell, match: NetMatch) -> None:
        super().__init__(app, match)
        self._undo = SharedUndoButtons(app, match, self._jumped)
        self._server = match.channel if isinstance(match.channel, Server) else None
        self._roster, self._line = match.roster, (True, False)

    def begin(self, hint: Decision | None = None) -> None:
        if not self.match.roster.started:
            self.app.push(Lobby(self.app, self.match, super().begin))
        elif self._server and self.match.roster.missing and not self.match.table.over:
            self._show_lobby()
        else:
            super().begin()

    def update(self, seconds: float) -> bool:
        match, asked = self.match, self.prompter.prompt
        if taken_back := match.listen():
            self._jumped(taken_back.action if taken_back.seat in match.people else None)
            if taken_back.seat not in match.people:
                name = as_shown(match.players)[taken_back.seat].name
                self.app.toast(_("The game goes back to {name}’s turn.").format(name=name))
        changed = self._follow_roster() | self._follow_line() | super().update(seconds)
        if self.prompter.prompt is not asked:
            while any(isinstance(scene, SecondThought) for scene in self.app.scenes):
                self.app.pop()  # it is about a move that can no longer be made
            if self.prompter.prompt and self.app.scene is not self:
                self.app.toast(_("It is your turn."))
        proposal = None if match.behind else match.open_proposal
        if proposal and not any(isinstance(scene, RewindVote) for scene in self.app.scenes):
            self.app.push(RewindVote(self.app, match, proposal))
            self.app.sound("turn")
        is_wanted = self.prompter.prompt or match.to_vote_on
        self.app.call = _("Your turn") if is_wanted else ""
        return changed or taken_back is not None

    def update_below(self, seconds: float) -> None:
        before = self.match.revision, self.display.board.painted
        self.display.motion.skip()
        self.update(seconds)
        if self.app.scene.overlay and before != (self.match.revision, self.display.board.painted):
            self.app.repaint()

    def close(self) -> None:
        self.app.call = ""
        super().close()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        channel, log = self.match.channel, self.display.places.log
        if not self._line[0]:
            text = _("Not connected") if channel.fault else _("Calling the host…")
            tip = _("The game goes on as soon as the host answers. No move is lost.")
            tip = say(channel.fault) if channel.fault else tip
            draw_sign(canvas, "offline", (log.cx, log.y + 9), text, self._show_lobby, tip)

    def _follow_roster(self) -> bool:
        old, self._roster = self._roster, self.match.roster
        if old == self._roster:
            return False
        if old.started and not self.match.is_decided:
            self._tell_who_came_and_went(old)
        self._drafts += 1
        return True

    def _tell_who_came_and_went(self, old: Roster) -> None:
        for seat, player in enumerate(as_shown(self._roster.players)):
            now = self._roster.attendance[seat]
            if now is not old.attendance[seat] and now is Attendance.IN:
                self.app.toast(_("{name} is in.").format(name=player.name))
            elif now is not old.attendance[seat] and now is Attendance.AWAY:
                self.app.toast(_("{name} is away.").format(name=player.name))

    def _follow_line(self) -> bool:
        channel, fault = self.match.channel, self.match.channel.fault
        old, self._line = self._line, (channel.online or self.match.is_decided, fault is not None)
        if old == self._line:
            return False
        if fault and not old[1]:
            self.app.push(Notice(self.app, _("Not connected"), say(fault)))
        self._drafts += 1
        return True

    def _play_automatically(self) -> bool:
        """A move of one's own would say no to a rewind."""
        is_held = self.match.roster.proposal and not self.match.behind
        return not is_held and super()._play_automatically()

    def _show(self, entry: Entry, before: Table, speed: float) -> None:
        super()._show(entry, before, speed if self.app.scene is self else 0)

    def _show_lobby(self) -> None:
        self.app.push(Lobby(self.app, self.match))

    def _pause(self) -> None:
        saved = None if self._server else _("The host saves every move.")
        self.app.push(PauseMenu(self.app, self.match, self._show_lobby, saved))

    def _is_unasked(self) -> bool:
        return super()._is_unasked() and self.match.may_move

    def _draw_wait(self, canvas: Canvas, view: View, sheet: Sheet) -> None:
        """Nobody can be skipped who has yet to decide."""
        match, seat = self.match, view.table.seat
        name, line = view.players[seat].name, sheet.line.inset(0, -1)
        if not match.roster.started:
            return
        if match.behind or view.players[seat].bot:
            super()._draw_wait(canvas, view, sheet)
        elif match.sending and not (match.channel.online or match.channel.fault):
            _say(canvas, line, _("Your move is sent as soon as the host answers."), theme.WARNING)
        elif seat in match.roster.missing and self._server:
            right, line = line.cut_right(line.w * 0.45, 6)
            _say(canvas, line, _("{name} is away.").format(name=name), theme.WARNING)
            stand_in = Control("stand_in", right, partial(self._server.stand_in, seat))
            chip(canvas, stand_in, _("Let a bot stand in"), theme.LIGHT)
        elif seat in match.roster.missing:
            _say(canvas, line, _("{name} is away.").format(name=name), theme.WARNING)
        elif not self._draw_stop(canvas, line.inset(60, 0)) and seat not in match.people:
            _say(canvas, line, _("Waiting for {names}.").format(names=name), theme.SOFT_INK)


def _say(canvas: Canvas, box: Box, text: str, color: str) -> None:
    canvas.text(text, box.center, theme.BODY_BOLD, color, CENTER, box.w)
