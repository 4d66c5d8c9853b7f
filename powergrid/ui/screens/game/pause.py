"""The menu within a game. Bots wait while it is open, unless the game is hosted."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from powergrid.host.match import Match
from powergrid.ui.dialogs.keys import KeysDialog
from powergrid.ui.dialogs.seats import SeatsDialog
from powergrid.ui.dialogs.settings import SettingsDialog
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Dialog
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import button, main_button, switch
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.language import _

_GAP = 8


class PauseMenu(Dialog, Screen):
    def __init__(
        self,
        app: Shell,
        match: Match,
        lobby: Callable[[], object] | None = None,
        saved: str | None = None,
    ) -> None:
        """A hosted game has a `lobby`. `saved` says how the game is saved, if not here."""
        super().__init__(app)
        self._match, self._lobby, self._saved = match, lobby, saved

    def draw(self, canvas: Canvas) -> None:
        app, match = self.app, self._match
        items: list[tuple[str, str, str, Callable[[], object]]] = [
            ("seats", "users", _("Who plays"), self.closing(self._lobby or self._seats)),
            ("replay", "play", _("Replay the game so far"), self.closing(self._replay)),
            ("settings", "gear", _("Settings"), lambda: app.push(SettingsDialog(app))),
            ("rules", "book-open", _("The rules"), app.go.rules),
            ("keys", "keyboard", _("Keys"), lambda: app.push(KeysDialog(app))),
            ("leave", "sign-out", _("Leave the game"), app.go.home),
        ]
        unsaved = match.file.failure is not None
        if unsaved:
            items.insert(0, ("save", "warning", _("Save elsewhere"), app.go.save_elsewhere))
        count = len(items) + 2
        body = self.frame(canvas, _("Menu"), 360, count * (BUTTON_HEIGHT + _GAP) + 16)
        foot, body = body.cut_bottom(16, _GAP)
        resume, *rows, hide = body.rows(count, _GAP)
        main_button(canvas, Control("main", resume, app.pop), _("Play on"), theme.DARK)
        for row, (name, icon, label, act) in zip(rows, items, strict=True):
            button(canvas, Control(name, row, act), label, icon=icon)
        hidden = match.options.hide_money
        flip = partial(match.set_options, replace(match.options, hide_money=not hidden))
        off = _("With guests, this is settled before the game.") if self._lobby else None
        switch(canvas, Control("hide_money", hide.inset(6), flip, off=off), _("Hide money"), hidden)
        text = self._saved or _("Every move is saved.")
        text = _("The game could not be saved.") if unsaved else text
        canvas.text(
            text,
            foot.center,
            theme.SMALL,
            theme.ALERT if unsaved else theme.MUTED,
            CENTER,
            foot.w,
        )

    def _seats(self) -> None:
        self.app.push(SeatsDialog(self.app, self._match.players, choose=self._match.set_bot))

    def _replay(self) -> None:
        self.app.go.replay(self._match.replay())
