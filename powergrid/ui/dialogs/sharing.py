"""Handing a map on: to Tiled, or to a friend as a pack."""

import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TypeVar

from powergrid.maps import limits
from powergrid.maps.catalogue import MapEntry
from powergrid.maps.packing import Pack, pack_map
from powergrid.message import BadInput
from powergrid.ui.kit import theme
from powergrid.ui.kit.background import in_background
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Dialog, Notice, Question
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import button
from powergrid.ui.kit.widgets.entries import Entries
from powergrid.ui.shell import Shell
from powergrid.user import own_maps, programs
from powergrid.wording.faults import explain_fault
from powergrid.wording.language import _, say

T = TypeVar("T")


def write_then(app: Shell, work: Callable[[], T], then: Callable[[T], object]) -> None:
    """Write files beside the window's thread, and go on, or say why that failed."""

    def attempt() -> T | BadInput:
        try:
            return work()
        except BadInput as fault:
            return fault

    def done(result: T | BadInput) -> None:
        if isinstance(result, BadInput):
            app.push(Notice(app, _("This could not be saved"), explain_fault(result)))
        else:
            then(result)

    in_background(app, _("Saving…"), attempt, done)


def with_tiled(app: Shell, then: Callable[[Path], object]) -> None:
    """Go on with Tiled's program, or say how to get it."""
    if tiled := programs.find_tiled():
        then(tiled)
        return
    text = _(
        "Maps are edited in Tiled, a free program that was not found on this computer. "
        "Get it from {site}, install it, and press this button again."
    ).format(site=programs.TILED_SITE)
    browse = Thread(target=webbrowser.open, args=(programs.TILED_SITE,), daemon=True)
    app.push(Question(app, _("Tiled is needed"), text, _("Open the website"), browse.start))


def preview_in_tiled(app: Shell, tiled: Path, entry: MapEntry) -> None:
    app.go.preview(entry)
    open_in_tiled(app, tiled, entry.path)


def open_in_tiled(app: Shell, tiled: Path, map_file: Path) -> None:
    try:
        programs.open_in_tiled(tiled, map_file)
    except BadInput as fault:
        app.push(Notice(app, _("Open in Tiled"), explain_fault(fault)))
    else:
        app.toast(_("Tiled is starting. Save there, and this picture follows."))


class Saved(Notice):
    """Where a file has been written."""

    width = 620

    def __init__(self, app: Shell, title: str, file: Path, *lines: str) -> None:
        super().__init__(app, title, "\n".join([_("Saved as {file}").format(file=file), *lines]))
        self._file = file

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        show = Control("folder", box.cut_left(220)[0], self._show)
        button(canvas, show, _("Show the folder"), icon="folder-open")
        super()._draw_buttons(canvas, box)

    def _show(self) -> None:
        try:
            programs.show_in_folder(self._file)
        except BadInput as fault:
            self.app.toast(explain_fault(fault))


class ShareDialog(Dialog):
    app: Shell
    first_focus = "author"

    def __init__(self, app: Shell, map_file: Path, author: str = "", description: str = "") -> None:
        super().__init__(app)
        self._file = map_file
        self._stated = {"author": author, "description": description}
        self._entries = Entries(limits.TEXT)

    def update(self, seconds: float) -> bool:
        return self._entries.follow(self.app.input.focus)

    def draw(self, canvas: Canvas) -> None:
        buttons, body = self.frame(canvas, _("Share this map"), 600, 250).cut_bottom(BUTTON_HEIGHT)
        text = _("A pack is one small file with the map and all that it uses, to send to a friend.")
        canvas.paragraph(text, body, theme.PROSE)
        fields = ("author", _("Author")), ("description", _("Description"))
        for row, (name, label) in zip(body.cut_top(54)[1].rows(2), fields, strict=True):
            canvas.text(label, (row.x, row.y + 10), theme.HEADING, theme.BRASS)
            control = Control(name, Box(row.x, row.y + 22, row.w, 38))
            write = partial(self._stated.__setitem__, name)
            self._entries.draw(canvas, control, self._stated[name], write)
        self.back_button(canvas, buttons, _("Go back"))
        self.main_button(canvas, buttons.cut_right(250)[0], _("Save the pack"), self._pack)

    def _pack(self) -> None:
        out = own_maps.export_place(self._file, ".zip")
        author, description = (text.strip() for text in self._stated.values())
        write_then(self.app, partial(pack_map, self._file, out, author, description), self._packed)

    def _packed(self, pack: Pack) -> None:
        self.app.pop()
        use = _("Whoever you send it to drops it on the game’s window to play it.")
        self.app.push(Saved(self.app, _("Ready to send"), pack.path, use, *map(say, pack.warnings)))
