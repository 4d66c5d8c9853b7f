"""Key presses by name, as controls list them."""

import pygame
from pygame.event import Event

_ALIASES = {
    "return": "enter",
    "[+]": "+",
    "[-]": "-",
    "=": "+",
    "page up": "pageup",
    "page down": "pagedown",
}
_DIGITS = {pygame.KSCAN_1 + i: str((i + 1) % 10) for i in range(10)}


def key_name(event: Event) -> str:
    """Such as "p", "3", "shift+tab" or "ctrl+z", the same on any keyboard layout."""
    typed = getattr(event, "unicode", "")
    if typed in ("?", "+", "-") and not event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
        return str(typed)
    name = _DIGITS.get(getattr(event, "scancode", 0)) or pygame.key.name(event.key)
    name = _ALIASES.get(name, name)
    if len(name) == 3 and name[0] == "[":  # the number pad
        name = name[1]
    if event.mod & pygame.KMOD_SHIFT and typed != name:
        name = f"shift+{name}"
    if event.mod & pygame.KMOD_ALT:
        name = f"alt+{name}"
    return f"ctrl+{name}" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) else name
