"""Text fields. `Entries` show values kept elsewhere, and hand over each change as it is made."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import LEFT, Canvas
from powergrid.ui.kit.widgets.buttons import hotkey


def copy_text(text: str) -> bool:
    """Returns whether the clipboard took it."""
    with suppress(pygame.error):
        pygame.scrap.put_text(text)
        return True
    return False


def pasted_text() -> str:
    with suppress(pygame.error, UnicodeError):
        return pygame.scrap.get_text()
    return ""


class Entries:
    """The fields of one screen. A field's text is selected until it is edited."""

    def __init__(self, longest: int) -> None:
        self._longest = longest
        #: The field that is being edited, and what stands in it, which may be no value yet.
        self._name: str | None = None
        self._text = ""

    def follow(self, focus: str | None) -> bool:
        """Call it in every frame. Returns whether the focus has left a field that was edited."""
        left = self._name not in (None, focus)
        if left:
            self.end()
        return left

    def end(self) -> None:
        """Show the value again, selected."""
        self._name = None

    def draw(
        self,
        canvas: Canvas,
        control: Control,
        value: str,
        change: Callable[[str], object],
        *,
        color: str = theme.TEXT,
        align: float = LEFT,
        hint: str = "",
    ) -> None:
        name, box, style = control.id, control.box, theme.NAME
        text = self._text if name == self._name else value
        control.write = control.write or partial(self.write, name, change)
        look = canvas.add(control)
        edge = theme.MUTED if look.hover or look.focus else theme.LINE
        canvas.plate(box, theme.WELL, theme.CARD_RADIUS, edge)
        room = box.inset(10 if align == LEFT else 2, 0)
        shown = text[-int(room.w) :]
        while shown and not canvas.fits(shown, style, room.w):
            shown = "…" + shown[2 + len(shown) // 10 :] if len(shown) > 2 else ""
        width = min(room.w, canvas.measure(shown, style))
        at = room.x + room.w * align, box.cy
        left = at[0] - width * align
        if look.focus and text and name != self._name:
            canvas.plate(Box(left - 2, box.cy - 10, width + 4, 20), theme.FAINT, 2)
        canvas.text(shown, at, style, color, align, room.w)
        if not text:
            canvas.text(hint, (room.x + 4, box.cy), theme.BODY, theme.MUTED, width=room.w - 4)
        if look.focus:
            canvas.rule(left + width + 1, box.cy - 9, 1.5, 18, theme.TEXT)
            hotkey(canvas, "ctrl+a", self.end)
            hotkey(canvas, "ctrl+c", partial(copy_text, text))
            hotkey(canvas, "ctrl+v", lambda: self.write(name, change, pasted_text()))

    def write(self, name: str, change: Callable[[str], object], typed: str) -> None:
        if not typed:
            return
        kept = self._text if name == self._name else ""
        added = "".join(filter(str.isprintable, typed[: self._longest]))
        self._name, self._text = (
            name,
            kept[:-1] if typed == "\b" else (kept + added)[: self._longest],
        )
        change(self._text)


class TextField:
    """One that keeps its own text. Until that is first edited, typing replaces it."""

    def __init__(self, text: str, longest: int) -> None:
        self.text, self._entries = text, Entries(longest)

    def set(self, text: str) -> None:
        self.text = text
        self._entries.end()

    def draw(self, canvas: Canvas, name: str, box: Box) -> None:
        self._entries.draw(canvas, Control(name, box), self.text, partial(setattr, self, "text"))
