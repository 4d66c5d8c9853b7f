"""The seed: shown, typed, pasted and copied."""

from collections.abc import Callable
from functools import partial

from powergrid.host.seeds import LONGEST
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import hotkey, icon_button
from powergrid.ui.kit.widgets.entries import Entries, copy_text, pasted_text
from powergrid.ui.setup_form import SetupForm
from powergrid.ui.shell import Shell
from powergrid.wording.language import _


class SeedRow:
    def __init__(self, app: Shell, last: str | None) -> None:
        """`last` is that of the game just played."""
        self._app, self._last = app, last
        self._field = Entries(LONGEST)

    def update(self, form: SetupForm) -> bool:
        """What is no seed stays in view until it is mended."""
        return not form.why_not_seed() and self._field.follow(self._app.input.focus)

    def draw(self, canvas: Canvas, box: Box, form: SetupForm) -> None:
        about = _(
            "With the same seed, map, edition, number of players and house rules, friends get "
            "the same regions, turn order and cards."
        )
        label, box = box.cut_left(canvas.measure(_("Seed"), theme.PROSE), 10)
        canvas.text(_("Seed"), (label.x, label.cy), theme.PROSE)
        tools: list[tuple[str, str, Callable[[], object], str]] = [
            ("new-seed", "shuffle", partial(self._put, form, ""), _("Another deal")),
            ("copy-seed", "copy", partial(self._copy, form, about), _("Copy the seed")),
        ]
        if self._last:
            again = partial(self._put, form, self._last)
            tools.append(("last-seed", "arrow-counter-clockwise", again, _("The last game’s deal")))
        field, box = box.cut_left(box.w - len(tools) * (box.h + 4))
        fault = form.why_not_seed()
        control = Control("seed", field, tip=fault or about)
        if canvas.attention.focus is None:
            hotkey(canvas, "ctrl+v", lambda: self._put(form, pasted_text()[:LONGEST] or "?"))
        color = theme.ALERT if fault else theme.TEXT
        seed, hint = ("", _("Secret")) if form.is_seed_secret else (str(form.seed), "")
        self._field.draw(canvas, control, seed, form.type_seed, color=color, hint=hint)
        for name, icon, act, tip in tools:
            place, box = box.cut_left(4)[1].cut_left(box.h)
            icon_button(canvas, Control(name, place.inset(1), act, tip), icon)

    def _put(self, form: SetupForm, text: str) -> None:
        self._field.end()
        trial = form.after(SetupForm.type_seed, text)
        if why := trial.why_not_seed():
            self._app.toast(why)
        else:
            form.type_seed(text)

    def _copy(self, form: SetupForm, about: str) -> None:
        if why := form.why_not_start():
            self._app.toast(why)
        elif form.is_seed_secret:
            self._app.toast(_("With guests, the seed stays secret until the game is over."))
        elif copy_text(str(form.seed)):
            self._app.toast(
                _("The seed is copied.") + " " + about, self._app.input.find("copy-seed")
            )
        else:
            self._app.toast(_("The clipboard cannot be used."))
