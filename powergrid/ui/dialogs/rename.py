"""Asking for another name."""

from collections.abc import Callable

from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Dialog
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.entries import TextField
from powergrid.ui.shell import Shell
from powergrid.wording.language import _


class Rename(Dialog):
    first_focus = "title"

    def __init__(
        self, app: Shell, name: str, longest: int, rename: Callable[[str], object]
    ) -> None:
        super().__init__(app)
        self._field = TextField(name, longest)
        self._rename = rename

    def draw(self, canvas: Canvas) -> None:
        body = self.frame(canvas, _("Rename"), 520, 2 * BUTTON_HEIGHT + 16)
        field, rest = body.cut_top(BUTTON_HEIGHT, 16)
        self._field.draw(canvas, "title", field)
        done = self.closing(lambda: self._rename(self._field.text.strip()))
        self.main_button(canvas, rest.cut_right(200)[0], _("Rename"), done)
