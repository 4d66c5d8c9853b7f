"""The list of keys."""

from powergrid.ui.kit import theme
from powergrid.ui.kit.dialog import Dialog
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.frames import heading
from powergrid.wording.language import _

_ROW = 27


def _groups() -> list[list[tuple[str, str]]]:
    """Two columns of keys with what they do; a row with no key is a heading."""
    decide = [
        ("", _("Everywhere")),
        (_("Enter"), _("Press the main button")),
        (_("Tab, arrows"), _("Move the focus")),
        (_("Space"), _("Press what has the focus; skip ahead")),
        (_("Backspace"), _("Clear the choice")),
        ("", _("Auction")),
        ("N", _("Choose the next plant")),
        ("0–9  +  -", _("Type or change the bid")),
        ("A", _("Bid for me up to that amount")),
        ("P", _("Pass, or drop out")),
        ("", _("Fuel, cities and plants")),
        ("1–4", _("One more of a fuel; with Shift, one fewer")),
        ("R  F", _("Enough to run once; fill every store")),
        ("M  A", _("The other market; ask again after the basket")),
        ("1–9", _("The cheapest so many cities")),
        ("N", _("Add the cheapest next city")),
        ("S", _("Begin a second network")),
        ("1–7", _("Run, rest or scrap a plant")),
        ("G", _("Give up fuel with a scrapped plant")),
        ("+  -", _("More coal or more oil for a hybrid")),
    ]
    look = [
        ("", _("The table")),
        ("H", _("Ask for a hint")),
        (_("Ctrl+Z, Ctrl+Y"), _("Undo, redo")),
        ("K", _("Hold to see hidden money")),
        ("I", _("Income, next order and plants to come")),
        ("L", _("The whole log")),
        ("D", _("What is different in this game")),
        ("", _("The board")),
        (_("Page Up, Down"), _("Zoom in and out")),
        (_("Shift+arrows"), _("Move the map")),
        ("Z", _("Fit the regions in play, or the whole map")),
        ("", _("The program")),
        ("Esc", _("Menu, or back")),
        ("F1", _("The rules")),
        ("F2  ?", _("This list")),
        (_("Ctrl+S"), _("Save elsewhere, if saving fails")),
        ("F11", _("Full screen")),
        (_("Ctrl+M"), _("Mute")),
    ]
    return [decide, look]


class KeysDialog(Dialog):
    def draw(self, canvas: Canvas) -> None:
        groups = _groups()
        body = self.frame(canvas, _("Keys"), 900, _ROW * max(map(len, groups)))
        for column, rows in zip(body.columns(2, 24), groups, strict=True):
            for i, (key, meaning) in enumerate(rows):
                row = Box(column.x, column.y + i * _ROW, column.w, _ROW)
                if not key:
                    heading(canvas, meaning, row.moved(0, 2))
                    continue
                cap, text = row.inset(0, 2).cut_left(116, 10)
                canvas.plate(cap, theme.WELL, theme.CHIP_RADIUS, theme.LINE)
                canvas.text(key, cap.center, theme.BODY_BOLD, theme.MONEY, CENTER, cap.w - 8)
                canvas.text(meaning, (text.x, text.cy), width=text.w)
