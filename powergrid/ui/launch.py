"""Opening the window at a scene, and what happens when something goes wrong in it."""

import sys
from collections.abc import Callable

import pygame

from powergrid.message import BadInput, Message
from powergrid.user.crashlog import report_crash
from powergrid.user.settings import load_settings

if not getattr(pygame, "IS_CE", False):
    raise BadInput(
        Message(
            "This needs pygame-ce, but plain pygame is installed over it. "
            "Run: pip uninstall pygame pygame-ce, and then: pip install pygame-ce"
        )
    )

from powergrid.ui.kit.app import App
from powergrid.ui.kit.dialog import Notice
from powergrid.ui.kit.window import Window
from powergrid.ui.screens.game.scene import GameScene
from powergrid.ui.screens.menu.scene import MenuScene
from powergrid.wording.language import _, say

_CRASHED = 70
#: After so many unexpected errors the window gives up.
_MOST_CRASHES = 3


def open_menu(then: Callable[[App], object] | None = None) -> int:
    """Run the window until it is closed. `then` shows a first scene over the menu."""
    settings, fault = load_settings()
    window = Window(settings)
    app = window.app
    try:
        app.push(MenuScene(app))
        if fault:
            app.toast(say(fault))
        if then:
            then(app)
        for _crash in range(_MOST_CRASHES):
            try:
                window.run()
            except Exception as error:
                recover(app, error)
            else:
                return 0
        return _CRASHED
    finally:
        window.close()


def recover(app: App, error: Exception) -> None:
    """Write the log, say where it is, and go back to the menu, where the game can be continued."""
    games = [scene.match for scene in app.scenes if isinstance(scene, GameScene)]
    message = report_crash(error, games[-1].path if games else None)
    print(f"powergrid: {message}", file=sys.stderr)
    app.surface.set_clip(None)
    if not app.scenes:
        return
    app.show(None)
    saved = (
        [_("Your game is saved, and can be continued from the menu.")]
        if games and not games[-1].unsaved
        else []
    )
    app.push(Notice(app, _("Something went wrong"), "\n".join([say(message), *saved])))
