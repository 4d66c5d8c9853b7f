"""The real window, and the one loop that runs in it."""

import gc
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

import pygame
from pygame import Surface

from powergrid.message import BadInput, Message
from powergrid.ui.kit import theme
from powergrid.ui.kit.app import App
from powergrid.ui.kit.desktop import place_window, without_arguments
from powergrid.ui.kit.paint import shapes

_TITLE = "Power Grid"
_BUSY_FRAME, _IDLE_FRAME = 1 / 60, 1 / 30
#: The loop stays quick for this many seconds after the last input or drawing.
_ALERT = 0.5
#: After a pause, such as a laptop's sleep, time does not jump further than this.
_LONGEST_STEP = 0.25
#: For so many seconds of frames, a dropped file may be one of the program's own arguments.
_STARTING = 2
_RESIZED = (pygame.WINDOWSIZECHANGED, pygame.WINDOWDISPLAYCHANGED, pygame.WINDOWEXPOSED)


A = TypeVar("A", bound=App)


class Window(Generic[A]):
    def __init__(self, make_app: Callable[[Surface], A]) -> None:
        _start_video()
        self._window = pygame.Window(
            _TITLE, theme.DESIGN_SIZE, resizable=True, allow_high_dpi=True, hidden=True
        )
        self._window.set_icon(shapes.sprite("logo", 64, 64, theme.AMBER))
        self._open()
        self._fullscreen = False
        self._call = ""
        self.after_first_frame: Callable[[], object] | None = None
        self.app = make_app(self._window.get_surface())
        pygame.key.set_repeat(400, 50)
        self._follow()

    def run(self) -> None:
        """Until the last scene closes. Polling takes less of a core than `event.wait` does."""
        sys.setswitchinterval(0.001)  # so that a thread that paints or saves cannot hold up a frame
        gc.freeze()
        last = active = time.monotonic()
        while self.app.scenes:
            now, events = time.monotonic(), pygame.event.get()
            if self.app.input.now < _STARTING:
                events = without_arguments(events, sys.argv)
            if self.app.settings.fullscreen != self._fullscreen or any(
                e.type in _RESIZED for e in events
            ):
                self._follow()
            drew = self.app.frame(events, min(now - last, _LONGEST_STEP))
            if drew:
                self._window.flip()
            if self.app.call != self._call:
                self._announce(self.app.call)
            if self.after_first_frame:
                self.after_first_frame()
                self.after_first_frame = None
            last, active = now, now if drew or events else active
            frame = _BUSY_FRAME if now - active < _ALERT else _IDLE_FRAME
            time.sleep(max(0.001, now + frame - time.monotonic()))

    def close(self) -> None:
        self.app.close()
        self._window.destroy()
        pygame.mixer.quit()
        pygame.display.quit()

    def _open(self) -> None:
        w, h = pygame.display.get_desktop_sizes()[0]
        if sys.platform == "win32":  # which alone gives the desktop in pixels
            w, h = round(w / self._density()), round(h / self._density())
        place = place_window((w, h))
        self._window.minimum_size = place.smallest
        self._window.size, self._window.position = place.size, place.position
        self._window.show()

    def _announce(self, call: str) -> None:
        self._call, self._window.title = call, f"{call} – {_TITLE}" if call else _TITLE
        if call and not self._window.focused:
            with suppress(pygame.error):  # not every desktop can
                self._window.flash(pygame.FLASH_UNTIL_FOCUSED)

    def _density(self) -> float:
        return self._window.get_surface().width / self._window.size[0]

    def _follow(self) -> None:
        if self.app.settings.fullscreen != self._fullscreen:
            self._fullscreen = self.app.settings.fullscreen
            if self._fullscreen:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()
        self.app.resize(self._window.get_surface(), self._density())


def _start_video() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # sizes in points, as on macOS
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "powergrid"
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    if sys.platform == "linux" and "WAYLAND_DISPLAY" not in os.environ:
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # software OpenGL is far slower
    try:
        pygame.display.init()
    except pygame.error as error:
        raise BadInput(Message("No window can be opened: {why}.", why=error)) from None
    if (
        pygame.display.get_driver() in ("offscreen", "dummy")
        and "SDL_VIDEODRIVER" not in os.environ
    ):
        raise BadInput(Message("No window can be opened: there is no display."))
