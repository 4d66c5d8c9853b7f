"""The invitation code and who is in, before the start and at any time after. The host seats."""

from collections.abc import Callable
from functools import partial

from powergrid.history.schema import Player
from powergrid.message import BadInput
from powergrid.net.addresses import address_choices
from powergrid.net.match import NetMatch
from powergrid.net.protocol import GUEST, Attendance
from powergrid.net.server import Server
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Dialog, Question
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button, chip, main_button
from powergrid.ui.kit.widgets.entries import copy_text
from powergrid.ui.kit.widgets.frames import headed
from powergrid.ui.pieces.seats import seat_choice
from powergrid.ui.pieces.tokens import piece
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.faults import explain_fault
from powergrid.wording.language import _
from powergrid.wording.names import as_shown
from powergrid.wording.terms import level_name, listed

_CODE = theme.TextStyle(32, "Bold", caps=True, fixed=True)
_ROW, _ADDRESS_ROW = 40, 34
_MOST_ADDRESSES = 4


class Lobby(Dialog, Screen):
    """Before the start it closes by itself, and then calls `started`."""

    def __init__(
        self, app: Shell, match: NetMatch, started: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__(app)
        self._match, self._started = match, started
        self.closable = match.roster.started
        self._server = match.channel if isinstance(match.channel, Server) else None
        self._addresses = address_choices()[:_MOST_ADDRESSES] if self._server else []
        self._drawn: object = None

    def update(self, seconds: float) -> bool:
        if self._match.roster.started and not self.closable:
            self.closing(self._started)()
        before, self._drawn = self._drawn, (self._match.roster, self._match.channel.online)
        return before != self._drawn

    def draw(self, canvas: Canvas) -> None:
        players, width = as_shown(self._match.players), 800 if self._server else 600
        note = (
            _("Guests on your network or VPN choose “Join a game” and type this code.")
            if self._server
            else _("With the same code you can come back to your seat at any time.")
        )
        choice = _ADDRESS_ROW * (len(self._addresses) > 1)
        height = 136 + choice + len(players) * _ROW + BUTTON_HEIGHT + 14
        body = self.frame(canvas, _("Who plays") if self.closable else _("Lobby"), width, height)
        body = headed(canvas, _("Invitation code"), body, 18, 4)
        code, body = body.cut_top(54, 4)
        self._draw_code(canvas, code)
        line, body = body.cut_top(24)
        canvas.text(note, (line.x, line.cy), theme.BODY, theme.MUTED, width=line.w)
        line, body = body.cut_top(choice, 8)
        if choice:
            self._draw_addresses(canvas, line.inset(0, 3))
        body = headed(canvas, _("Players, clockwise"), body, 20, 4)
        foot, body = body.cut_bottom(BUTTON_HEIGHT, 14)
        for seat, row in enumerate(body.rows(len(players))):
            self._draw_seat(canvas, row.inset(0, 4), seat, players[seat])
        self._draw_buttons(canvas, foot)

    def _draw_code(self, canvas: Canvas, box: Box) -> None:
        side, well = box.cut_right(140, 10)
        canvas.plate(well, theme.WELL, theme.CARD_RADIUS, theme.LINE)
        code = str(self._match.channel.invitation)
        canvas.text(code, well.center, _CODE, theme.MONEY, CENTER, well.w - 16)
        copy = Control("copy", side.inset(0, 6), partial(self._copy, code), keys=("ctrl+c",))
        button(canvas, copy, _("Copy"), icon="copy")

    def _draw_addresses(self, canvas: Canvas, box: Box) -> None:
        label, rest = box.cut_left(170, 8)
        canvas.text(_("This computer’s address"), (label.x, label.cy), width=label.w)
        tip = _("A guest needs the code for the network that you share.")
        for cell, address in zip(rest.columns(_MOST_ADDRESSES, 6), self._addresses, strict=False):
            control = Control(f"address:{address}", cell, partial(self._invite_at, address), tip)
            chip(canvas, control, address, chosen=address == self._match.channel.invitation.address)

    def _draw_seat(self, canvas: Canvas, box: Box, seat: int, player: Player) -> None:
        attendance, server = self._match.roster.attendance[seat], self._server
        name, rest = box.cut_left(190, 8)
        piece(canvas, player.color, (name.x + 11, name.cy), 22)
        canvas.text(player.name, (name.x + 30, name.cy), theme.NAME, width=name.w - 30)
        controls, status = rest.cut_right(390 if server else 0, 8)
        icon, color, text = self._status(seat, player)
        canvas.sprite(icon, (status.x + 9, status.cy), 17, color)
        canvas.text(text, (status.x + 24, status.cy), theme.BODY, color, width=status.w - 24)
        if server is None or self._match.table.over:
            return
        if attendance in (Attendance.HOST, Attendance.OPEN):
            who = GUEST if attendance is Attendance.OPEN else player.bot
            seat_choice(canvas, seat, controls, who, partial(server.assign, seat), guests=True)
            return
        left, right = controls.columns(2, 6)
        if attendance is Attendance.AWAY:
            flip = Control(f"stand_in:{seat}", left, partial(server.stand_in, seat, not player.bot))
            chip(canvas, flip, _("Let a bot stand in"), chosen=bool(player.bot))
        ask = partial(self._ask_to_free, player.name, partial(server.free, seat))
        chip(canvas, Control(f"free:{seat}", right, ask), _("Free the seat"))

    def _status(self, seat: int, player: Player) -> tuple[str, str, str]:
        attendance = self._match.roster.attendance[seat]
        if player.bot:
            text = level_name(player.bot) if attendance is Attendance.HOST else _("A bot stands in")
            return "robot", theme.MUTED, text
        if seat in self._match.people:
            return "user", theme.TEXT, _("At this computer")
        return {
            Attendance.HOST: ("user", theme.TEXT, _("At the host’s")),
            Attendance.IN: ("check-circle", theme.PLAYER_COLORS[3], _("Connected")),
            Attendance.OPEN: ("question-mark", theme.BRASS, _("Waiting for a guest")),
            Attendance.AWAY: ("warning", theme.ALERT, _("Not connected")),
        }[attendance]

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        main = box.cut_right(240)[0]
        if self.closable:
            main_button(canvas, Control("main", main, self.app.pop), _("Play on"), theme.DARK)
            return
        back, rest = box.cut_left(190, 10)
        button(
            canvas, Control("leave", back, self.app.go.home), _("Leave the game"), icon="sign-out"
        )
        if self._server is None:
            online, fault = self._match.channel.online, self._match.channel.fault
            text = _("Not connected") if fault else _("Calling the host…")
            text = _("The host starts the game.") if online else text
            color = theme.MUTED if online else theme.ALERT
            canvas.text(text, (rest.right, rest.cy), theme.PROSE, color, RIGHT, rest.w)
            return
        start, players = Control("main", main, self._server.start), as_shown(self._match.players)
        if missing := [players[seat].name for seat in self._match.roster.missing]:
            start.off = _("Waiting for {names}.").format(names=listed(missing))
        main_button(canvas, start, _("Start the game"), theme.DARK)

    def _copy(self, code: str) -> None:
        if copy_text(code):
            self.app.toast(_("The code is copied."), self.app.input.find("copy"))

    def _invite_at(self, address: str) -> None:
        assert self._server is not None
        try:
            self._server.invite_at(address)
        except BadInput as fault:
            self.app.toast(explain_fault(fault))

    def _ask_to_free(self, name: str, free: Callable[[], object]) -> None:
        text = _("{name} loses the seat. Whoever joins next with the code can take it.")
        label = _("Free the seat")
        self.app.push(Question(self.app, _("Are you sure?"), text.format(name=name), label, free))
