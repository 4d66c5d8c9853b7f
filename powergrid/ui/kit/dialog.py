"""The frame of every dialog, and the two plainest ones."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.scene import Scene
from powergrid.ui.kit.widgets.buttons import button, icon_button, main_button
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase

if TYPE_CHECKING:
    from powergrid.ui.kit.app import App

BUTTON_HEIGHT = 42
#: What the frame adds to the height of a dialog's body.
FRAME_HEIGHT = 80
_MOST_LINES = 20


class Dialog(Scene):
    overlay = True
    #: It can be dismissed without an answer.
    closable = True

    def frame(self, canvas: Canvas, title: str, width: float, height: float) -> Box:
        """Draw the panel, its title and the button that closes it, and return its body."""
        box = Box.around(canvas.box.center, width, height + FRAME_HEIGHT)
        canvas.glow(box.moved(0, 6), blur=10, alpha=200)
        canvas.plate(box, theme.PANEL, 12, theme.FAINT, to=theme.PANEL_LOW)
        canvas.text(
            title.upper(), (box.x + 20, box.y + 30), theme.TITLE, theme.BRASS, width=width - 76
        )
        close = Control(
            "close", Box(box.right - 46, box.y + 15, 30, 30), self.app.pop, keys=("escape",)
        )
        close.focusable = False
        if self.closable:
            icon_button(canvas, close, "x")
        return Box(box.x + 20, box.y + 60, width - 40, height)

    def main_button(
        self,
        canvas: Canvas,
        box: Box,
        label: str,
        act: Callable[[], object],
        off: str | None = None,
    ) -> None:
        main_button(canvas, Control("main", box, act, off=off), label, theme.DARK)

    def back_button(self, canvas: Canvas, foot: Box, label: str, width: float = 150) -> Box:
        """At the left of the dialog's foot. Returns the room beside it."""
        back, rest = foot.cut_left(width, 10)
        button(canvas, Control("back", back, self.app.pop), label)
        return rest

    def closing(self, act: Callable[[], object]) -> Callable[[], None]:
        """Close this dialog, and then act."""

        def both() -> None:
            self.app.pop()
            act()

        return both


class Notice(Dialog):
    """Something to read. Each line of `text` is a paragraph, and a long one scrolls."""

    width = 520

    def __init__(self, app: "App", title: str, text: str | Phrase) -> None:
        super().__init__(app)
        self._title = title
        self._paragraphs: Sequence[str | Phrase] = (
            text.splitlines() if isinstance(text, str) else [text]
        )
        self._scroll = Scroll("text")

    def draw(self, canvas: Canvas) -> None:
        lines = [
            line
            for text in self._paragraphs
            for line in canvas.wrap(text, theme.PROSE, self.width - 56)
        ]
        pitch = canvas.leading(theme.PROSE)
        height = min(len(lines), _MOST_LINES) * pitch
        body = self.frame(canvas, self._title, self.width, height + BUTTON_HEIGHT + 20)
        for row, line in self._scroll.rows(
            canvas, body._replace(h=height), lines, pitch, arrows=True
        ):
            canvas.text(line, (row.x, row.cy), theme.PROSE)
        self._draw_buttons(canvas, body.cut_bottom(BUTTON_HEIGHT)[0])

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        self.main_button(canvas, box.cut_right(160)[0], _("Close"), self.app.pop)


class Question(Notice):
    """Something to agree to. `label` names what `agree` does."""

    width = 480  # which leaves the game's sheet in view

    def __init__(
        self, app: "App", title: str, text: str | Phrase, label: str, agree: Callable[[], object]
    ) -> None:
        super().__init__(app, title, text)
        self._label, self._agree = label, agree

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        main = self.back_button(canvas, box, _("Cancel"))
        self.main_button(canvas, main, self._label, self.closing(self._agree))


class SecondThought(Question):
    """A question about a mistake, to which Enter says no."""

    first_focus = "back"
