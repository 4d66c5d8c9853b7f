"""The settings, which take effect and are saved as they are changed."""

from functools import partial
from typing import Any

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Dialog
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import segmented, switch
from powergrid.ui.kit.widgets.slider import slider
from powergrid.ui.shell import Screen
from powergrid.wording.durations import roughly
from powergrid.wording.language import LANGUAGES, _

_ROW = 42
_VOLUME_STEP = 10
_CLOCKS = 15, 30, 60, 120


class SettingsDialog(Dialog, Screen):
    def draw(self, canvas: Canvas) -> None:
        switches = {
            "helps": (
                _("Helps"),
                _("Prices, the budget, shortcuts, warnings and the trackers. Off for purists."),
            ),
            "auto_firing": (
                _("Run my plants when it is obvious"),
                _("One of the helps. You are still asked whenever there is a real choice."),
            ),
            "show_reasons": (_("Show why bots move"), None),
            "animations": (_("Animations"), None),
            "larger_text": (_("Larger text"), None),
            "fullscreen": (_("Full screen"), _("Also F11.")),
            "muted": (_("Mute"), _("Also Ctrl+M.")),
        }
        speeds = {
            "slow": _("Slow"),
            "normal": _("Normal"),
            "fast": _("Fast"),
            "instant": _("Instant"),
        }
        clocks = {0: _("Off")} | {seconds: roughly(seconds) for seconds in _CLOCKS}
        choices: list[tuple[str, str, str, dict[Any, str]]] = [
            ("language", "language", _("Language"), {None: _("System"), **LANGUAGES}),
            ("bot_speed", "speed", _("Bot speed"), speeds),
            ("clock", "allowed", _("Clock for a decision"), clocks),
        ]
        count, settings = len(choices) + len(switches) + 1, self.app.settings
        rows = iter(self.frame(canvas, _("Settings"), 560, count * _ROW).rows(count))
        for name, control, label, options in choices:
            box, choose = _labelled(canvas, next(rows), label), partial(self._set, name)
            segmented(canvas, control, box, [*options.items()], getattr(settings, name), choose)
        for name, (label, tip) in switches.items():
            on = getattr(settings, name)
            flip = Control(name, next(rows).inset(0, 5), partial(self._set, name, not on), tip)
            switch(canvas, flip, label, on)
        box = _labelled(canvas, next(rows), _("Volume")).inset(10, 0)
        slider(canvas, "volume", box, settings.volume / 100, self._set_volume, _VOLUME_STEP / 100)

    def _set(self, name: str, value: object) -> None:
        self.app.change_settings(**{name: value})

    def _set_volume(self, share: float) -> None:
        volume = round(share * 100 / _VOLUME_STEP) * _VOLUME_STEP
        if volume != self.app.settings.volume:
            self.app.change_settings(volume=volume, muted=False)
            self.app.sound("bid")


def _labelled(canvas: Canvas, row: Box, label: str) -> Box:
    title, rest = row.inset(0, 5).cut_left(150, 6)
    canvas.text(label, (title.x, title.cy), theme.PROSE, width=title.w)
    return rest
