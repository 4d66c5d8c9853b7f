"""Joining a game on another computer: the code, a name, and the wait for the host's answer."""

from functools import partial

from powergrid.message import BadInput
from powergrid.net.client import Client
from powergrid.net.invitation import Invitation
from powergrid.net.match import NetMatch
from powergrid.net.papers import latest_ticket
from powergrid.ui.dialogs.household import person_button
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Dialog
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.entries import Entries
from powergrid.ui.kit.widgets.frames import headed
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.faults import explain_fault
from powergrid.wording.language import _, say
from powergrid.wording.names import LONGEST_NAME, as_shown, default_name

_LONGEST_CODE = 60
_NOTE_LINES = 3


class JoinDialog(Dialog, Screen):
    """It offers the table that was joined last, if its game is unfinished."""

    first_focus = "code"

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        ticket = latest_ticket()
        self._code = ticket.code if ticket else ""
        self._name = ticket.name if ticket else _usual_name(app)
        self._code_entry, self._name_entry = Entries(_LONGEST_CODE), Entries(LONGEST_NAME)
        self._client: Client | None = None
        self._fault = ""

    def update(self, seconds: float) -> bool:
        focus, client = self.app.input.focus, self._client
        changed = self._code_entry.follow(focus) | self._name_entry.follow(focus)
        if client is None:
            return changed
        client.check()
        if client.snapshot:
            self._client = None
            self.app.go.play(partial(NetMatch, client))
        elif client.fault:
            self._fault = say(client.fault)
            self.close()
        return changed or self._client is None

    def close(self) -> None:
        client, self._client = self._client, None
        if client:
            client.close()

    def draw(self, canvas: Canvas) -> None:
        note_height = _NOTE_LINES * canvas.leading(theme.BODY)
        body = self.frame(canvas, _("Join a game"), 520, 3 * BUTTON_HEIGHT + 78 + note_height)
        body = headed(canvas, _("Invitation code"), body, 18, 4)
        field, body = body.cut_top(BUTTON_HEIGHT, 12)
        hint = _("Type or paste the host’s code")
        self._code_entry.draw(canvas, Control("code", field), self._code, self._set_code, hint=hint)
        body = headed(canvas, _("Your name"), body, 18, 4)
        field, body = body.cut_top(BUTTON_HEIGHT, 12)
        who, field = field.cut_right(BUTTON_HEIGHT, 8)
        self._name_entry.draw(canvas, Control("name", field), self._name, self._set_name)
        person_button(canvas, "who", who, self.app, self._set_name)
        note = _("You need to be on the host’s network or VPN. The game counts in your career.")
        note = _("Calling the host…") if self._client else self._fault or note
        canvas.paragraph(note, body, theme.BODY, theme.ALERT if self._fault else theme.MUTED)
        main = self.back_button(canvas, body.cut_bottom(BUTTON_HEIGHT)[0], _("Cancel"))
        off = _("One moment") if self._client else None
        self.main_button(canvas, main, _("Join"), self._join, off)

    def _set_code(self, code: str) -> None:
        self._code, self._fault = code, ""

    def _set_name(self, name: str) -> None:
        self._name = name

    def _join(self) -> None:
        try:
            self._client, self._fault = Client(Invitation.read(self._code), self._name), ""
        except BadInput as fault:
            self._fault = explain_fault(fault)


def _usual_name(app: Shell) -> str:
    """The first that somebody typed for a person in the last set-up."""
    seats = enumerate(as_shown(app.settings.seats))
    own = (
        p
        for n, p in seats
        if p.bot is None and n not in app.settings.guests and p.name != default_name(n, None)
    )
    return next((player.name for player in own), "")
