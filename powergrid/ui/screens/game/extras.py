"""What lies over the board: its toolbar, the camera's keys, and announcements."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from powergrid.rules import Rules
from powergrid.ui.board.camera import Aim, Camera
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.input import Input
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import hotkey, icon_button
from powergrid.wording.events import step_changes
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase

#: An icon and its control, which gets its box when it is drawn.
Tool: TypeAlias = tuple[str, Control]
NOWHERE = Box(0, 0, 0, 0)
_TOOL, _TOOL_GAP = 26, 3
_ZOOM_STEP = 1.4
_PAN_STEP = 60
_PANS = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}


def toolbar_size(tools: int) -> Point:
    return tools * (_TOOL + _TOOL_GAP) - _TOOL_GAP, _TOOL


def draw_toolbar(canvas: Canvas, box: Box, tools: Sequence[Tool]) -> None:
    """The tools go at the end of the box, which may be longer than they need."""
    length = toolbar_size(len(tools))[0]
    if box.w > box.h:
        cells = box.cut_right(length)[0].columns(len(tools), _TOOL_GAP)
    else:
        cells = box.cut_top(length)[0].rows(len(tools), _TOOL_GAP)
    for cell, (icon, control) in zip(cells, tools, strict=True):
        control.box = cell
        icon_button(canvas, control, icon)


def camera_tools(
    frame: Box,
    camera: Camera,
    close: Aim,
    anchor: Callable[[], Point | None] = lambda: None,
) -> list[Tool]:
    """`close` is the view of the regions in play; `anchor` gives the point to zoom around."""
    whole = camera.goal.zoom == 1
    out = Control(
        "zoom:out",
        NOWHERE,
        lambda: camera.zoom_by(frame, 1 / _ZOOM_STEP, anchor()),
        _("Zoom out (Page Down)"),
    )
    out.keys, out.off = ("pagedown",), _("The whole map is on show.") if whole else None
    in_ = Control(
        "zoom:in",
        NOWHERE,
        lambda: camera.zoom_by(frame, _ZOOM_STEP, anchor()),
        _("Zoom in (Page Up)"),
    )
    in_.keys = ("pageup",)
    if camera.goal.zoom >= camera.most_zoom(frame):
        in_.off = _("This is as close as it gets.")
    fit = Control(
        "zoom:fit", NOWHERE, partial(setattr, camera, "goal", close if whole else camera.whole)
    )
    fit.keys = ("z",)
    fit.tip = _("Fit the regions in play (Z)") if whole else _("Show the whole map (Z)")
    if whole and close.zoom == 1:
        fit.off = _("They already fill the board.")
    return [("minus", out), ("plus", in_), ("corners-in" if whole else "corners-out", fit)]


def add_camera_controls(
    canvas: Canvas, frame: Box, camera: Camera, state: Input, skip: Callable[[], object]
) -> None:
    def wheel(turn: float) -> None:
        skip()
        camera.zoom_by(frame, 1.2**turn, state.pointer)

    canvas.add(Control("board", frame, skip, wheel=wheel, quiet_wheel=True, focusable=False))
    for key, (x, y) in _PANS.items():
        pan = partial(camera.pan, frame, (x * _PAN_STEP, y * _PAN_STEP))
        hotkey(canvas, f"shift+{key}", pan, repeats=True)


def draw_tag(
    canvas: Canvas,
    place: Callable[[Point], Box],
    name: str,
    words: Phrase,
    icon: str,
    act: Callable[[], object],
) -> None:
    box = place((canvas.measure(words, theme.BODY) + 48, 28))
    look = canvas.add(Control(name, box, act))
    canvas.plate(box, theme.WELL, 14, theme.PAPER, 2)
    canvas.text(words, (box.x + 14, box.cy))
    canvas.sprite(icon, (box.right - 17, box.cy), 13, theme.TEXT if look.hover else theme.MUTED)


def draw_banner(
    canvas: Canvas, frame: Box, step: int, rules: Rules, close: Callable[[], object]
) -> None:
    width = 440
    lines = [
        line
        for change in step_changes(step, rules)
        for line in canvas.wrap(change, theme.PROSE, width - 32)
    ]
    pitch = canvas.leading(theme.PROSE) + 2
    box = Box(frame.cx - width / 2, frame.y + 44, width, 74 + len(lines) * pitch)
    look = canvas.add(Control("banner", box, close, keys=("escape",)))
    canvas.glow(box.moved(0, 4), blur=8, alpha=220)
    canvas.plate(box, theme.PANEL, theme.SHEET_RADIUS, theme.BRASS, 2, theme.WELL)
    title = _("Step {n} begins").format(n=step).upper()
    canvas.text(title, (box.cx, box.y + 32), theme.BID, theme.BRASS, CENTER, width - 70)
    canvas.sprite("x", (box.right - 18, box.y + 18), 14, theme.TEXT if look.hover else theme.MUTED)
    for i, line in enumerate(lines):
        canvas.text(line, (box.cx, box.y + 70 + i * pitch), theme.PROSE, theme.TEXT, CENTER)
