"""Opening the window at a scene, and what happens when something goes wrong in it."""

import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pygame

from powergrid.message import BadInput
from powergrid.user.crashlog import report_crash
from powergrid.user.settings import load_settings

if not getattr(pygame, "IS_CE", False):
    raise BadInput(
        "This needs pygame-ce, but plain pygame is installed over it. "
        "Run: pip uninstall pygame pygame-ce, and then: pip install pygame-ce"
    )

from powergrid.ui.board.ground import painter
from powergrid.ui.kit.window import Window
from powergrid.ui.navigation import Navigator
from powergrid.ui.screens.setup import scene as setup
from powergrid.wording.language import say

_CRASHED = 70
#: After so many unexpected errors the window gives up.
_MOST_CRASHES = 3


def open_menu(then: Callable[[Navigator], object] | None = None) -> int:
    """Run the window until it is closed. `then` shows a first scene over the menu."""
    settings, fault = load_settings()
    window = Window(lambda surface: Navigator(surface, settings))
    # The first game should not wait for what is slow to import or to work out.
    window.after_first_frame = lambda: painter().submit(setup.prepare, settings)
    app = window.app
    try:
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
        _rescue(app)
        window.close()


def recover(app: Navigator, error: Exception) -> None:
    """Write the log, say where it is, and go back to the menu, where the game can be continued."""
    message = report_crash(error, app.match.file.path if app.match else None)
    print(f"powergrid: {message}", file=sys.stderr)
    app.surface.set_clip(None)
    if app.scenes:
        app.recover(message)


def _rescue(app: Navigator) -> None:
    """The window is closing with nobody to ask, so an unsaved game goes where it can."""
    if (match := app.match) and not match.file.settle():
        with suppress(BadInput, OSError):
            path = match.file.save_elsewhere(Path(tempfile.gettempdir()))
            print(f"powergrid: the game is saved in {path}", file=sys.stderr)
