"""The first screen. It stays at the bottom of the stack."""

from collections.abc import Callable
from functools import partial

from powergrid import __version__
from powergrid.bots import LEVELS
from powergrid.history.saves import SavedGame, latest_unfinished
from powergrid.host.match import Match
from powergrid.host.new_game import first_game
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
from powergrid.wording.names import default_players, map_title

_WORDMARK = theme.TextStyle(84, "Bold", condensed=True, caps=True, fixed=True)
_TAGLINE = theme.TextStyle(19)
#: One plant of each kind, from the edge of the screen inwards.
_SHOWCASE = ((13, 26, 36), (50, 39, 30))
_ROW, _GAP = 44, 9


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
                        (stage.cx + side * (530 - 116 * i - 9 * i * i), stage.y + 400 - 22 * i),
                        size,
                        size,
                    ),
                )
        self._draw_buttons(canvas, Box(stage.cx - 160, stage.y + 240, 320, _ROW))
        note = _(
            "An unofficial implementation of Friedemann Friese’s Funkenschlag, with its own "
            "artwork."
        )
        foot = canvas.box.cut_bottom(18)[0]
        canvas.text(f"{note}  {__version__}", foot.center, theme.SMALL, theme.MUTED, CENTER)

    def _draw_buttons(self, canvas: Canvas, row: Box) -> None:
        app, saved = self.app, self.unfinished
        items: list[tuple[str, str, str, Callable[[], object]]] = [
            ("new", "play", _("New game"), app.go.setup),
            ("learn", "graduation-cap", _("Learn to play"), partial(app.go.play, _lesson)),
            ("games", "folder-open", _("Saved games"), app.go.saved_games),
            ("maker", "map-trifold", _("Make a map"), app.go.make_map),
        ]
        if saved:
            label = _("Continue: {map}, round {n}").format(map=map_title(saved.map), n=saved.round)
            items.insert(0, ("continue", "play", label, partial(app.go.open_game, saved.path)))
        for i, (name, icon, label, act) in enumerate(items):
            if i == 0:
                main_button(canvas, Control(name, row._replace(h=_ROW + 6), act), label, theme.DARK)
                row = row.moved(0, 10)
            else:
                button(canvas, Control(name, row, act), label, icon=icon)
            row = row.moved(0, _ROW + _GAP)
        small: list[tuple[str, str, str, Callable[[], object]]] = [
            ("rules", "book-open", _("The rules"), app.go.rules),
            ("settings", "gear", _("Settings"), lambda: app.push(SettingsDialog(app))),
            ("keys", "keyboard", _("Keys"), lambda: app.push(KeysDialog(app))),
            ("quit", "sign-out", _("Quit"), app.go.quit),
        ]
        cells = [*row.columns(2, _GAP), *row.moved(0, _ROW + _GAP).columns(2, _GAP)]
        for cell, (name, icon, label, act) in zip(cells, small, strict=True):
            button(canvas, Control(name, cell, act, commits=name == "quit"), label, icon=icon)


def _lesson() -> Match:
    """Against the weakest bots."""
    return first_game(default_players([None, LEVELS[0], LEVELS[0]]))
