"""What the desktop around the window asks of it. Sizes are in points, not device pixels."""

import os
from collections.abc import Iterable
from typing import NamedTuple

import pygame
from pygame.event import Event

from powergrid.ui.kit import theme

# pygame does not tell how much of the desktop is free, so these are Windows 11's heights.
_TITLE_BAR, _TASK_BAR = 32, 48
_LARGE_SHARE = 0.85


class WindowPlace(NamedTuple):
    size: tuple[int, int]
    smallest: tuple[int, int]
    position: tuple[int, int]


def place_window(desktop: tuple[int, int]) -> WindowPlace:
    """The design size, or more of a large desktop, or what a small one has above its task bar."""
    design = theme.DESIGN_SIZE
    free = desktop[0], desktop[1] - _TITLE_BAR - _TASK_BAR
    generous = _LARGE_SHARE * min(desktop[0] / design[0], desktop[1] / design[1])
    factor = generous if generous > 1.2 else 1
    w, h = min(free[0], round(design[0] * factor)), min(free[1], round(design[1] * factor))
    smallest = min(w, theme.SMALLEST_SIZE[0]), min(h, theme.SMALLEST_SIZE[1])
    position = (free[0] - w) // 2, _TITLE_BAR + (free[1] - h) // 2
    return WindowPlace((w, h), smallest, position)


def without_arguments(events: Iterable[Event], arguments: Iterable[str]) -> list[Event]:
    """macOS reports a program's arguments as files dropped on it while it starts."""
    named = {os.path.realpath(argument) for argument in arguments}
    return [e for e in events if e.type != pygame.DROPFILE or os.path.realpath(e.file) not in named]
