"""The presets: to take up, to keep and to delete."""

from collections.abc import Callable
from functools import partial

from powergrid.message import BadInput, Message
from powergrid.rules import Clause
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Notice, SecondThought
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import button, chip, hotkey, icon_button
from powergrid.ui.kit.widgets.entries import Entries
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.screens.setup.house_form import HouseForm
from powergrid.ui.shell import Shell
from powergrid.user.presets import LONGEST_NAME, Preset, delete_preset, load_presets, save_preset
from powergrid.wording.language import _, say

_ROW, _NAMING = 32, 40
_MOST_ROWS = 5


class PresetPane:
    def __init__(
        self, app: Shell, form: HouseForm, take: Callable[[tuple[Clause, ...]], object]
    ) -> None:
        self._app, self._form, self._take = app, form, take
        self._name = ""
        self._field = Entries(LONGEST_NAME)
        self._scroll = Scroll("presets")
        self._presets, self._faults = load_presets()

    @property
    def height(self) -> float:
        return _ROW * (min(_MOST_ROWS, 1 + len(self._presets)) + bool(self._faults)) + _NAMING

    def update(self) -> bool:
        return self._field.follow(self._app.input.focus)

    def draw(self, canvas: Canvas, box: Box) -> None:
        naming, box = box.cut_bottom(_NAMING)
        if self._faults:
            row, box = box.cut_bottom(_ROW)
            show = partial(self._complain, self._faults)
            control = Control("preset-faults", row.inset(0, 2), show)
            button(canvas, control, _("Not all presets could be read…"), icon="warning")
        for row, preset in self._scroll.rows(canvas, box, [None, *self._presets], _ROW):
            if preset:
                self._draw_preset(canvas, row.inset(0, 2), preset)
            else:
                none = Control("no-house-rules", row.inset(0, 2), partial(self._take, ()))
                chip(canvas, none, _("No house rules"), chosen=not self._form.house)
        keep, field = naming.cut_bottom(_NAMING - 8)[0].cut_right(110, 6)
        hint = _("A name for these rules")
        rename = partial(setattr, self, "_name")
        self._field.draw(canvas, Control("preset-name", field), self._name, rename, hint=hint)
        button(canvas, Control("keep", keep, self._keep, off=self._why_not_keep()), _("Save"))

    def take_enter(self, canvas: Canvas) -> None:
        """After the main button is drawn: in the name's field, Enter keeps the preset."""
        if canvas.attention.focus == "preset-name" and self._name:
            hotkey(canvas, "enter", self._keep)

    def _draw_preset(self, canvas: Canvas, box: Box, preset: Preset) -> None:
        delete, box = box.cut_right(box.h, 6)
        control = Control(f"preset:{preset.name}", box, partial(self._choose, preset))
        chosen = bool(preset.house) and preset.house == self._form.house
        chip(canvas, control, preset.name, chosen=chosen)
        if preset.faults:
            canvas.sprite(
                "warning", (box.x + 16, box.cy), 16, theme.WARNING if chosen else theme.ALERT
            )
        ask = partial(self._ask_to_delete, preset.name)
        icon_button(canvas, Control(f"delete:{preset.name}", delete, ask, _("Delete")), "trash")

    def _choose(self, preset: Preset) -> None:
        self._name = preset.name
        self._take(preset.house)
        if preset.faults:
            intro = Message("The rest of the preset holds, without these rules:")
            self._complain([intro, *preset.faults])

    def _complain(self, faults: list[Message]) -> None:
        self._app.push(Notice(self._app, _("Presets"), "\n".join(map(say, faults))))

    def _why_not_keep(self) -> str | None:
        if not self._form.house:
            return _("Change a rule first.")
        return None if self._name.strip() else _("A preset needs a name.")

    def _keep(self) -> None:
        name, house = self._name.strip(), self._form.house
        save = partial(self._write, partial(save_preset, name, house))
        old = next((p for p in self._presets if p.name.casefold() == name.casefold()), None)
        if why := self._why_not_keep():
            self._app.toast(why)
        elif old and (old.house != house or old.faults):
            text = _("There is a preset called “{name}”, with other rules.").format(name=old.name)
            self._app.push(SecondThought(self._app, _("Presets"), text, _("Replace it"), save))
        else:
            save()
            self._scroll.first = self._presets.index(old) if old else len(self._presets)

    def _ask_to_delete(self, name: str) -> None:
        text = _("Delete the preset “{name}”?").format(name=name)
        delete = partial(self._write, partial(delete_preset, name))
        self._app.push(SecondThought(self._app, _("Presets"), text, _("Delete"), delete))

    def _write(self, change: Callable[[], None]) -> None:
        try:
            change()
        except BadInput as fault:
            self._complain(list(fault.messages))
        self._app.input.focus = None
        self._presets, self._faults = load_presets()
