"""From the pointer and the keyboard to the controls of the last frame."""

import math
from collections.abc import Callable

from powergrid.ui.kit.controls import Attention, Control
from powergrid.ui.kit.geometry import Point

#: After the screen changes, nothing can be spent for this many seconds.
SETTLE = 0.35
DOUBLE_CLICK = 0.5
_DOUBLE_CLICK_REACH = 8
_TIP_DELAY = 0.45
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Input:
    def __init__(self, refuse: Callable[[Control], object]) -> None:
        self.controls: list[Control] = []
        self.pointer: Point | None = None
        self.hover: str | None = None
        self.focus: str | None = None
        self.now = 0.0
        #: Rises whenever a control has acted.
        self.acts = 0
        self._refuse = refuse
        self._pressed: Control | None = None
        self._held: tuple[int, Control] | None = None
        self._by_keyboard = False
        #: The pointer has not moved since the screen changed, and so asks for no tip.
        self._left_lying = False
        self._attended_at = self._changed_at = self._clicked_at = -math.inf
        self._clicked_where: Point = (0, 0)

    @property
    def attention(self) -> Attention:
        pressed = self._pressed.id if self._pressed else None
        return Attention(None if self._by_keyboard else self.hover, pressed, self.focus)

    @property
    def attended(self) -> str | None:
        """The control that the player is looking at, by pointer or by keyboard."""
        return self.focus if self._by_keyboard else self.hover

    def find(self, name: str | None) -> Control | None:
        return next((c for c in self.controls if c.id == name), None) if name else None

    def at(self, point: Point) -> Control | None:
        return next((c for c in reversed(self.controls) if c.box.holds(point)), None)

    def tip_owner(self) -> Control | None:
        """The control whose tooltip is due."""
        control = self.find(self.attended)
        unasked = self._pressed or (self._left_lying and not self._by_keyboard)
        if control is None or unasked or not (control.off or control.tip):
            return None
        return control if self.now - self._attended_at >= _TIP_DELAY else None

    def screen_changed(self) -> None:
        """A new decision or scene is up: what was aimed at the old one must not land on it."""
        self._changed_at = self.now
        self._left_lying = True
        self.controls = []
        self.cancel()

    def cancel(self) -> None:
        """Let go of whatever is pressed, without acting."""
        for control in self._pressed, self._held[1] if self._held else None:
            if control and control.hold:
                control.hold(False)
                self.acts += 1
        self._pressed = self._held = None

    def adopt(self, controls: list[Control]) -> None:
        """Take the controls of a frame just drawn."""
        self.controls = controls
        if self.focus and not self.find(self.focus):
            self.focus = None
        self._update_hover()

    def move(self, point: Point | None) -> None:
        if point != self.pointer:
            self._by_keyboard = self._left_lying = False
        self.pointer = point
        self._update_hover()
        self._slide()

    def press(self, point: Point) -> None:
        self.move(point)
        self._by_keyboard = False
        if self._is_second_click(point):
            return
        self._clicked_at, self._clicked_where = self.now, point
        control = self.at(point)
        self.focus = control.id if control and control.write else None
        if control and self._may_press(control):
            self._pressed = control
            self._run(control.hold, True)
            self._slide()

    def release(self, point: Point) -> None:
        pressed, control = self._pressed, self.at(point)
        self.cancel()
        if pressed and control and control.id == pressed.id and not (control.slide or control.off):
            self._run(control.act)

    def wheel(self, turn: int) -> None:
        for control in reversed(self.controls):
            if control.wheel and self.pointer and control.box.holds(self.pointer):
                self.acts += not control.quiet_wheel
                control.wheel(turn)
                return

    def write(self, text: str) -> bool:
        """Give typed text to the focused field, if there is one."""
        control = self.find(self.focus)
        self._run(control.write if control else None, text)
        return bool(control and control.write)

    def is_typing(self, key: str) -> bool:
        """Whether this key is text for the focused field, and so no shortcut."""
        field = self.find(self.focus)
        return bool(field and field.write) and (
            len(key.removeprefix("shift+")) == 1 or key == "space"
        )

    def key_down(self, name: str, code: int, repeated: bool) -> bool:
        """Returns whether the key was meant for a field or a control."""
        focused = self.find(self.focus)
        if self.is_typing(name) or (name == "backspace" and self.write("\b")):
            return True
        if focused and focused.slide and name in ("left", "right"):
            self._run(focused.wheel, _ARROWS[name][0])
            return True
        if focused and (name == "space" or (name == "enter" and focused.takes_enter)):
            control: Control | None = focused
        else:
            control = next((c for c in reversed(self.controls) if name in c.keys), None)
        if control is None:
            self._move_focus(name, focused)
        elif (control.repeats or not repeated) and self._may_press(control):
            if control.hold:
                self._held = code, control
            self._run(control.hold, True)
            self._run(control.act)
        return control is not None

    def key_up(self, code: int) -> None:
        if self._held and self._held[0] == code:
            self.cancel()

    def _may_press(self, control: Control) -> bool:
        if control.commits and self.now - self._changed_at < SETTLE:
            return False
        if control.off:
            self._refuse(control)
        return not control.off

    def _is_second_click(self, point: Point) -> bool:
        quick = self.now - self._clicked_at < DOUBLE_CLICK
        near = math.dist(point, self._clicked_where) < _DOUBLE_CLICK_REACH
        return quick and near and self._changed_at >= self._clicked_at

    def _run(self, act: Callable[..., object] | None, *args: object) -> None:
        if act:
            self.acts += 1
            act(*args)

    def _slide(self) -> None:
        if self._pressed and self.pointer:
            box = self._pressed.box
            self._run(self._pressed.slide, max(0, min(1, (self.pointer[0] - box.x) / box.w)))

    def _update_hover(self) -> None:
        control = self.at(self.pointer) if self.pointer else None
        hover = control.id if control else None
        if hover != self.hover:
            self.hover, self._attended_at = hover, self.now

    def _move_focus(self, key: str, focused: Control | None) -> None:
        stops = [control for control in self.controls if control.takes_focus]
        if not stops or not (key in _ARROWS or key in ("tab", "shift+tab")):
            return
        if focused is None or focused not in stops:
            chosen = stops[-1 if key == "shift+tab" else 0]
        elif key in _ARROWS:
            chosen = _nearest(focused, stops, _ARROWS[key])
        else:
            chosen = stops[(stops.index(focused) + (1 if key == "tab" else -1)) % len(stops)]
        self.focus, self._attended_at, self._by_keyboard = chosen.id, self.now, True


def _nearest(start: Control, stops: list[Control], direction: Point) -> Control:
    """The next control in a direction, preferring those in line with the start."""

    def distance(control: Control) -> float:
        a, b = start.box, control.box
        ahead = (b.cx - a.cx) * direction[0] + (b.cy - a.cy) * direction[1]
        if direction[0]:
            offset, reach = abs(b.cy - a.cy), (a.h + b.h) / 2
        else:
            offset, reach = abs(b.cx - a.cx), (a.w + b.w) / 2
        return ahead + 2 * max(0, offset - reach) + offset / 4 if ahead > 1 else math.inf

    best = min(stops, key=distance)
    return best if distance(best) < math.inf else start
