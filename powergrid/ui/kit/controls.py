"""What can be pointed at, focused and pressed. Drawing registers it, so both share one geometry."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from powergrid.ui.kit.geometry import Box, Point
from powergrid.wording.phrases import Phrase

#: Lines of a tooltip, or a function that makes them when it is shown.
Tip: TypeAlias = str | Callable[[], Sequence[str | Phrase]] | None


@dataclass(slots=True)
class Control:
    id: str
    box: Box
    act: Callable[[], object] | None = None
    tip: Tip = None
    #: Why it cannot be pressed, if it cannot.
    off: str | None = None
    #: Such as "p", "escape" or "ctrl+z". Enter presses the control that has "enter".
    keys: tuple[str, ...] = ()
    #: It spends or leaves something, so it ignores a press meant for the screen before.
    commits: bool = False
    #: With the focus on it, Enter presses it in place of the main button.
    takes_enter: bool = False
    #: Holding its key presses it again and again.
    repeats: bool = False
    focusable: bool = True
    #: Called with True on press and False on release.
    hold: Callable[[bool], object] | None = None
    #: Called with the wheel's turn in whole notches, upwards positive and never 0.
    wheel: Callable[[float], object] | None = None
    #: Called while it is pressed, with the pointer's place across it from 0 to 1.
    slide: Callable[[float], object] | None = None
    #: While it has the focus, called with typed text, or "\b" for Backspace.
    write: Callable[[str], object] | None = None

    #: Its wheel changes nothing that the scene does not notice by itself.
    quiet_wheel: bool = False
    #: Places that its tooltip should leave in view.
    tip_avoids: Callable[[], Sequence[Point]] | None = None
    #: No toast or tooltip may lie over it.
    kept_clear: bool = False

    @property
    def responds(self) -> bool:
        return bool(self.act or self.hold or self.write or self.tip or self.slide or self.wheel)

    @property
    def takes_focus(self) -> bool:
        return self.focusable and bool(self.act or self.hold or self.write or self.tip)


class Attention(NamedTuple):
    """The ids of the controls under the pointer, held down, and visibly focused."""

    hover: str | None = None
    pressed: str | None = None
    focus: str | None = None


class Look(NamedTuple):
    """How to draw a control."""

    hover: bool
    pressed: bool
    focus: bool
