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
#: The two keys after the digits stand in for signs that a layout puts on a digit's key.
_SIGNS = {pygame.KSCAN_MINUS: "-", pygame.KSCAN_EQUALS: "+"}
#: With Cmd these hide, minimise, quit and close, and the system sees to that.
_OF_THE_SYSTEM = (pygame.K_h, pygame.K_m, pygame.K_q, pygame.K_w)


def key_names(event: Event) -> list[str]:
    """What a press may mean, likeliest first: "p", "3", "shift+tab" or "ctrl+z".

    A key of the digit row is known by its place, and after that by what it types: Shift+1 is
    "shift+1" everywhere, then "1" on a French keyboard and "+" on a Swiss one.
    """
    if event.mod & pygame.KMOD_META and event.key in _OF_THE_SYSTEM:
        return []
    place, typed = getattr(event, "scancode", 0), getattr(event, "unicode", "")
    name = _with_modifiers(_DIGITS.get(place) or _plain_name(event.key), event.mod)
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
        return [name]
    if typed in ("?", "+", "-") or typed in _DIGITS.values():
        return [name, typed] if place in _DIGITS and typed != name else [typed]
    return [name, _SIGNS[place]] if place in _SIGNS and name != _SIGNS[place] else [name]


def _plain_name(code: int) -> str:
    name = pygame.key.name(code)
    name = _ALIASES.get(name, name)
    return name[1] if len(name) == 3 and name[0] == "[" else name  # the number pad's are "[1]"


def _with_modifiers(name: str, held: int) -> str:
    if held & pygame.KMOD_SHIFT:
        name = f"shift+{name}"
    if held & pygame.KMOD_ALT:
        name = f"alt+{name}"
    return f"ctrl+{name}" if held & (pygame.KMOD_CTRL | pygame.KMOD_META) else name
