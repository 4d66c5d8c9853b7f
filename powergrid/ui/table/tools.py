"""The board's toolbar, and the camera's buttons, wheel and keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from powergrid.ui.board.camera import Aim, Camera
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.input import Input
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import hotkey, icon_button
from powergrid.wording.language import _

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
