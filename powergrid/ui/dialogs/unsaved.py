"""A game that cannot be saved: the sign, the question on leaving, and saving it elsewhere."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import platformdirs

from powergrid.host.match import Match
from powergrid.message import BadInput
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Dialog, Notice
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import button, chip
from powergrid.ui.kit.widgets.entries import TextField
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.faults import explain_fault
from powergrid.wording.language import _, say

_WIDTH = 640
_LONGEST_PATH = 1024


def draw_unsaved_sign(canvas: Canvas, app: Shell, at: Point) -> None:
    """For as long as the latest moves of the game in hand are in no file."""
    if app.match and (failure := app.match.file.failure):
        text = _("Not saved (Ctrl+S)")
        draw_sign(canvas, "unsaved", at, text, app.go.save_elsewhere, say(failure))


def draw_sign(
    canvas: Canvas, name: str, at: Point, text: str, act: Callable[[], object], tip: str
) -> None:
    """A warning that stays."""
    box = Box.around(at, canvas.measure(text, theme.BODY_BOLD) + 48, 28)
    look = canvas.add(Control(name, box, act, tip))
    canvas.plate(box, theme.WARNING, 14, theme.WHITE if look.hover else theme.ALERT, 2)
    canvas.sprite("warning", (box.x + 19, box.cy), 16, theme.WHITE)
    canvas.text(text, (box.x + 34, box.cy), theme.BODY_BOLD, theme.WHITE)


class LeaveUnsaved(Notice, Screen):
    """With a `note` about an error the game is closed already, so there is no way back."""

    match: Match
    width = _WIDTH

    def __init__(
        self,
        app: Shell,
        match: Match,
        leave: Callable[[], object],
        quitting: bool = False,
        note: str = "",
    ) -> None:
        lost = _("The game could not be saved, so its latest moves would be lost.")
        lines = [note, lost, say(match.file.failure) if match.file.failure else ""]
        title = _("Something went wrong") if note else _("Are you sure?")
        super().__init__(app, title, "\n".join(filter(None, lines)))
        self.match, self.quitting, self._leave = match, quitting, leave
        self.closable = not note

    def key(self, name: str) -> bool:
        if name == "ctrl+s":
            self._save()
        return name == "ctrl+s"

    def _save(self) -> None:
        self.app.push(SaveElsewhere(self.app, self.match, self._leave))

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        main, rest = box.cut_right(230, 8)
        if self.closable:
            back, rest = rest.cut_left(130, 8)
            button(canvas, Control("back", back, self.app.pop), _("Go back"))
        discard = Control("discard", rest, self._leave, commits=True)
        button(canvas, discard, _("Leave without saving"))
        self.main_button(canvas, main, _("Save elsewhere"), self._save)


class SaveElsewhere(Dialog):
    first_focus = "place"

    def __init__(self, app: Shell, match: Match, then: Callable[[], object] = lambda: None) -> None:
        super().__init__(app)
        self._match, self._then = match, then
        usual = {
            _("Documents"): platformdirs.user_documents_path(),
            _("Desktop"): platformdirs.user_desktop_path(),
            _("Home folder"): Path("~").expanduser(),
            _("Temporary files"): Path(tempfile.gettempdir()),
        }
        self._places = {name: path for name, path in usual.items() if path.is_dir()}
        self._fault = ""
        self.drop(next(iter(self._places.values())))

    def drop(self, path: Path) -> bool:
        """A file stands for its folder."""
        self._field = TextField(str(path.parent if path.is_file() else path), _LONGEST_PATH)
        return True

    def draw(self, canvas: Canvas) -> None:
        note = self._fault or _(
            "Choose or type a folder, or drop one on this window. "
            "The game is then saved there after every move."
        )
        lines = canvas.wrap(note, theme.PROSE, _WIDTH - 40)[:8]
        pitch = canvas.leading(theme.PROSE)
        top = max(2, len(lines)) * pitch + 10
        body = self.frame(canvas, _("Save elsewhere"), _WIDTH, top + 2 * BUTTON_HEIGHT + 58)
        color = theme.ALERT if self._fault else theme.TEXT
        for i, line in enumerate(lines):
            canvas.text(line, (body.x, body.y + (i + 0.5) * pitch), theme.PROSE, color)
        row, body = body.cut_top(top)[1].cut_top(32, 10)
        cells = row.columns(len(self._places), 6)
        for i, (cell, (name, path)) in enumerate(zip(cells, self._places.items(), strict=True)):
            control = Control(f"place:{i}", cell, partial(self.drop, path))
            chip(canvas, control, name, chosen=self._field.text == str(path))
        field, buttons = body.cut_top(BUTTON_HEIGHT, 16)
        self._field.draw(canvas, "place", field)
        self.back_button(canvas, buttons, _("Go back"))
        off = None if self._field.text.strip() else _("Choose a folder first.")
        self.main_button(canvas, buttons.cut_right(200)[0], _("Save"), self._save, off)

    def _save(self) -> None:
        typed = self._field.text.strip().strip('"')  # Windows quotes a path that it copies
        try:
            path = self._match.file.save_elsewhere(Path(typed))
        except BadInput as fault:
            self._fault = explain_fault(fault)
            return
        self.closing(self._then)()
        text = _("Saved as {file}. To open it later, drop that file on this window.")
        self.app.toast(text.format(file=path))
