"""The stack of scenes, and one frame of it. It knows no window, so tests and screenshots run it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from time import perf_counter
from typing import Any, Protocol

import pygame
from pygame import Surface
from pygame.event import Event

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.input import Input
from powergrid.ui.kit.keys import key_names
from powergrid.ui.kit.paint.brush import Label
from powergrid.ui.kit.paint.cache import suit_window
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.paint.regions import Regions
from powergrid.ui.kit.scene import Scene
from powergrid.ui.kit.sound import Speaker
from powergrid.ui.kit.widgets import floating
from powergrid.wording.language import _, use_language

_DRAG_START = 5
_DIM = "#686C74"


class Preferences(Protocol):
    """The settings that the kit itself follows."""

    @property
    def language(self) -> str | None: ...
    @property
    def larger_text(self) -> bool: ...
    @property
    def fullscreen(self) -> bool: ...
    @property
    def muted(self) -> bool: ...
    @property
    def volume(self) -> int: ...


class App(ABC):
    def __init__(self, surface: Surface, settings: Preferences, *, patient: bool = False) -> None:
        self.surface = surface
        self.settings = settings
        #: Wait for slow drawing instead of showing a rough picture first.
        self.patient = patient
        #: Device pixels per point: 2 on a HiDPI Mac, 1.5 where Windows scales to 150%.
        self.density = 1.0
        #: What the player is wanted for. The title says it, and a window in the background flashes.
        self.call = ""
        self.scenes: list[Scene] = []
        self.input = Input(self._refuse)
        self.speaker = Speaker()
        self._drawn: tuple[Canvas, int] | None = None
        self._regions = Regions()
        self._toast: tuple[str, float, Box | None] | None = None
        self._shown: object = None
        self._dirty = True
        self._keys_down: set[int] = set()
        self._drag: tuple[Point, Point] | None = None
        use_language(settings.language)
        suit_window(surface.size)

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def scale(self) -> float:
        return theme.scale_for(self.surface.size, self.settings.larger_text, self.density)

    @property
    def toast_text(self) -> str | None:
        return self._toast[0] if self._toast else None

    @property
    def behind(self) -> bool:
        """Whether the last frame left something undrawn."""
        return self._dirty

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self._stack_changed()

    def pop(self) -> None:
        self.scenes.pop().close()
        if self.scenes:
            self.scene.resume()
        self._stack_changed()

    def close(self) -> None:
        """Close every scene, which ends the window's loop."""
        while self.scenes:
            self.scenes.pop().close()

    def quit(self) -> None:
        """The window's close button was pressed."""
        self.close()

    def key(self, name: str) -> bool:
        """Handle a key that the top scene did not want; return whether it was used."""
        return False

    def drop(self, path: Path) -> None:  # noqa: B027
        """A file was dropped on the window, and no scene wanted it."""

    @abstractmethod
    def change_settings(self, **changes: Any) -> None:
        """Make new settings of the old, and `adopt` them."""

    def adopt(self, settings: Preferences) -> None:
        self.settings = settings
        use_language(settings.language)
        self.repaint()

    def toast(self, text: str, about: Control | None = None) -> None:
        """Show a line for long enough to read it, beside the control that it is about."""
        place = about.box if about and about.box.w else None
        self._toast = text, self.input.now + (1 if place else 2.5) + len(text) / 20, place

    def drop_toast(self) -> None:
        self._toast = None

    def sound(self, name: str) -> None:
        self.speaker.play(name, 0 if self.settings.muted else self.settings.volume / 100)

    def resize(self, surface: Surface, density: float = 1) -> None:
        self.surface, self.density = surface, density
        suit_window(surface.size)
        self.repaint()

    def repaint(self) -> None:
        """Forget every picture kept from earlier frames."""
        self._regions.clear()
        self._dirty = True

    def labels(self) -> list[Label]:
        """The top scene's text in the last frame."""
        return self._drawn[0].labels(self._drawn[1]) if self._drawn else []

    def frame(self, events: Iterable[Event], seconds: float) -> bool:
        """Handle input, let time pass and draw what changed. Returns whether it drew."""
        self.input.now += seconds
        began = perf_counter()
        drew = False
        for event in events:
            if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
                drew |= self.draw()  # a press is meant for the controls as they are now
            if self.scenes:
                self._handle(event)
        if self._toast and self.input.now > self._toast[1]:
            self._toast = None
        for scene in self.scenes[:-1]:
            scene.update_below(seconds)
        if self.scenes and self.scene.update(seconds):
            self._dirty = True
        return self.draw(math.inf if self.patient else began) or drew

    def _stack_changed(self) -> None:
        if self._toast and self._toast[2]:
            self._toast = None
        self.input.screen_changed()
        self.input.focus = self.scene.first_focus if self.scenes else None
        self.repaint()

    def _refuse(self, control: Control) -> None:
        self.toast(control.off or "", control)
        self.sound("refused")

    def _point(self, event: Event) -> Point:
        factor = self.density / self.scale
        return event.pos[0] * factor, event.pos[1] * factor

    def _handle(self, event: Event) -> None:
        match event.type:
            case pygame.QUIT:
                self.quit()
            case pygame.MOUSEMOTION:
                self._move(self._point(event))
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._drag = self._point(event), self._point(event)
                if event.button == pygame.BUTTON_LEFT:
                    self.input.press(self._point(event))
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                self._drag = None
                if event.button == pygame.BUTTON_LEFT:
                    self.input.release(self._point(event))
            case pygame.MOUSEWHEEL if event.y:
                # Not `precise_y`: pygame drops the fine steps between whole notches.
                self.input.wheel(event.y)
            case pygame.KEYDOWN:
                self._key(key_names(event), event.key)
            case pygame.KEYUP:
                self._keys_down.discard(event.key)
                self.input.key_up(event.key)
            case pygame.TEXTINPUT:
                self.input.write(event.text)
            case pygame.WINDOWLEAVE:
                self.input.move(None)
            case pygame.WINDOWFOCUSLOST:
                self._keys_down.clear()
                self.input.cancel()
            case pygame.DROPFILE:
                path = Path(event.file)
                if not any(scene.drop(path) for scene in self.scenes[::-1]):
                    self.drop(path)
                self._dirty = True

    def _move(self, point: Point) -> None:
        if self._drag:
            start, last = self._drag
            begun = last != start or math.dist(start, point) > _DRAG_START
            if begun and self.scene.drag(start, (point[0] - last[0], point[1] - last[1])):
                self._drag = start, point
                self.input.cancel()
                self._dirty = True
        self.input.move(point)

    def _key(self, names: list[str], code: int) -> None:
        repeated = code in self._keys_down
        self._keys_down.add(code)
        for name in names:
            if self._take_key(name, code, repeated):
                return

    def _take_key(self, name: str, code: int, repeated: bool) -> bool:
        if name in ("f11", "alt+enter"):
            if not repeated:
                self.change_settings(fullscreen=not self.settings.fullscreen)
        elif name == "ctrl+m":
            self.change_settings(muted=not self.settings.muted)
            self.toast(_("Sound is off.") if self.settings.muted else _("Sound is on."))
        elif self.scene.key(name) or self.key(name):
            self.input.acts += 1
        else:
            return self.input.key_down(name, code, repeated)
        return True

    def _state(self) -> object:
        owner = self.input.tip_owner()
        return self.input.attention, self.input.acts, owner and owner.id, self._toast

    def draw(self, began: float = math.inf) -> bool:
        """Draw the top scene if anything has changed; return whether it did.

        Given when this frame `began`, it may leave some parts for the next.
        """
        if not self.scenes or not (self._dirty or self._state() != self._shown):
            return False
        attention, state = self.input.attention, self._state()
        canvas = Canvas(
            self.surface, self.scale, self.settings.larger_text, attention, self._regions, began
        )
        if self.scene.overlay:
            canvas.region("below", canvas.box, None, self._draw_below)
        self.scene.draw(canvas)
        self._dirty = canvas.postponed > 0
        self._drawn = canvas, canvas.mark()
        self.input.adopt(canvas.controls)
        self._shown = state  # if another control is under the pointer now, the next frame shows it
        floating.draw(canvas, self.input, self.toast_text, self._toast[2] if self._toast else None)
        return True

    def _draw_below(self) -> None:
        canvas = Canvas(self.surface, self.scale, self.settings.larger_text)
        next(scene for scene in reversed(self.scenes) if not scene.overlay).draw(canvas)
        if self.scene.dims:
            canvas.darken(canvas.box, _DIM)
