"""The first screen. It stays at the bottom of the stack."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from powergrid import __version__
from powergrid.history.saves import SavedGame, latest_unfinished
from powergrid.rules import PLANTS
from powergrid.ui.dialogs.keys import KeysDialog
from powergrid.ui.dialogs.settings import SettingsDialog
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import button, main_button
from powergrid.ui.kit.widgets.frames import dusk
from powergrid.ui.pieces import cards
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.language import _
from powergrid.wording.names import map_title

_WORDMARK = theme.TextStyle(84, "Bold", condensed=True, caps=True, fixed=True)
_TAGLINE = theme.TextStyle(19)
#: One plant of each kind, from the edge of the screen inwards.
_SHOWCASE = ((13, 26, 36), (50, 39, 30))
_WIDTH, _ROW, _GAP = 440, 44, 9


class _Item(NamedTuple):
    name: str
    icon: str
    label: str
    act: Callable[[], object]


class MenuScene(Screen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.unfinished: SavedGame | None = latest_unfinished()

    def resume(self) -> None:
        self.unfinished = latest_unfinished()

    def draw(self, canvas: Canvas) -> None:
        dusk(canvas)
        stage = Box.around(canvas.box.center, *theme.DESIGN_SIZE)
        canvas.sprite("logo", (stage.cx, stage.y + 62), 56)
        canvas.text(_("Power Grid"), (stage.cx, stage.y + 140), _WORDMARK, theme.TEXT, CENTER)
        canvas.text(
            _("Bid, build, and keep the lights on"),
            (stage.cx, stage.y + 196),
            _TAGLINE,
            theme.BRASS,
            CENTER,
        )
        for side, plants in zip((-1, 1), _SHOWCASE, strict=True):
            for i, plant in enumerate(plants):
                size = 92 + 18 * i
                cards.card(
                    canvas,
                    PLANTS[plant],
                    Box.around(
                        (stage.cx + side * (562 - 108 * i - 10 * i * i), stage.y + 400 - 22 * i),
                        size,
                        size,
                    ),
                )
        self._draw_buttons(canvas, Box(stage.cx - _WIDTH / 2, stage.y + 236, _WIDTH, _ROW))
        note = _(
            "An unofficial implementation of Friedemann Friese’s Funkenschlag, with its own "
            "artwork."
        )
        foot = canvas.box.cut_bottom(18)[0]
        canvas.text(f"{note}  {__version__}", foot.center, theme.SMALL, theme.MUTED, CENTER)

    def _draw_buttons(self, canvas: Canvas, row: Box) -> None:
        first, *others = self._ways_to_play()
        main = Control(first.name, row._replace(h=_ROW + 6), first.act)
        main_button(canvas, main, first.label, theme.DARK)
        row = row.moved(0, _ROW + _GAP + 10)
        for items in [*others, *self._places()], self._tools():
            for i in range(-(len(items) % 2), len(items), 2):  # an odd first has a row to itself
                pair = items[max(0, i) : i + 2]
                for cell, item in zip(row.columns(len(pair), _GAP), pair, strict=True):
                    control = Control(item.name, cell, item.act, commits=item.name == "quit")
                    button(canvas, control, item.label, icon=item.icon)
                row = row.moved(0, _ROW + _GAP)
            row = row.moved(0, 8)

    def _ways_to_play(self) -> list[_Item]:
        go, saved = self.app.go, self.unfinished
        items = [
            _Item("new", "play", _("New game"), go.setup),
            _Item("join", "share-network", _("Join a game"), go.join),
        ]
        if saved:
            label = _("Continue: {map}, round {n}").format(map=map_title(saved.map), n=saved.round)
            items.insert(0, _Item("continue", "play", label, partial(go.open_game, saved.path)))
        return items

    def _places(self) -> list[_Item]:
        go = self.app.go
        return [
            _Item("learn", "graduation-cap", _("Learn to play"), go.learn),
            _Item("daily", "cards", _("Deal of the day"), go.daily),
            _Item("career", "trophy", _("Career"), go.career),
            _Item("games", "folder-open", _("Saved games"), go.saved_games),
            _Item("maker", "map-trifold", _("Make a map"), go.make_map),
        ]

    def _tools(self) -> list[_Item]:
        app = self.app
        return [
            _Item("rules", "book-open", _("The rules"), app.go.rules),
            _Item("settings", "gear", _("Settings"), lambda: app.push(SettingsDialog(app))),
            _Item("keys", "keyboard", _("Keys"), lambda: app.push(KeysDialog(app))),
            _Item("quit", "sign-out", _("Quit"), app.go.quit),
        ]
