"""Buttons. Each takes a `Control`, which holds its box and what it does."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import TypeVar

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.theme import DARK, TextStyle, Tone, mix
from powergrid.wording.phrases import Phrase

_T = TypeVar("_T")


def main_button(canvas: Canvas, control: Control, label: str, tone: Tone = theme.LIGHT) -> None:
    """The one amber button of a screen, which Enter presses."""
    control.keys += ("enter",)
    control.commits = control.takes_enter = True
    look, box = canvas.add(control), control.box
    if control.off:
        canvas.plate(box, tone.off, 8, mix(tone.off, tone.edge, 0.5))
        canvas.text(label, box.center, theme.MAIN_BUTTON, tone.muted, CENTER, box.w - 24)
        return
    canvas.plate(box.moved(0, 2), theme.AMBER_DARK, 8)
    box = box.moved(0, 1) if look.pressed else box
    light = mix(theme.AMBER_LIGHT, theme.WHITE, 0.3 * look.hover)
    canvas.plate(box, light, 8, theme.AMBER_DARK, to=mix(theme.AMBER, light, 0.25 * look.hover))
    key = Box.around((box.right - 22, box.cy), 22, 20)
    if not any(c.takes_enter and c.id == canvas.attention.focus for c in canvas.controls[-3:-1]):
        canvas.plate(key, theme.AMBER_DARK, theme.CHIP_RADIUS, alpha=70)
        canvas.sprite("arrow-elbow-down-left", key.center, 13, theme.INK)
    canvas.text(label, (box.cx - 12, box.cy), theme.MAIN_BUTTON, theme.INK, CENTER, box.w - 52)


def button(
    canvas: Canvas, control: Control, label: str, tone: Tone = DARK, icon: str | None = None
) -> None:
    control.takes_enter = True
    box = _face(canvas, control, tone, 8)
    color = tone.muted if control.off else tone.text
    if icon is None:
        canvas.text(label, box.center, theme.BUTTON, color, CENTER, box.w - 14)
    else:
        canvas.sprite(icon, (box.x + 24, box.cy), 18, tone.muted if control.off else tone.heading)
        canvas.text(label, (box.x + 44, box.cy), theme.BUTTON, color, width=box.w - 52)


def chip(
    canvas: Canvas,
    control: Control,
    label: str | Phrase,
    tone: Tone = DARK,
    chosen: bool = False,
    style: TextStyle = theme.BODY,
) -> None:
    """A small round-ended button that picks something."""
    box = _face(canvas, control, tone, control.box.h / 2, chosen)
    color = tone.on_chosen if chosen else tone.muted if control.off else tone.text
    canvas.text(label, box.center, style, color, CENTER, box.w - 12)


def icon_button(
    canvas: Canvas, control: Control, icon: str, tone: Tone = DARK, chosen: bool = False
) -> None:
    control.takes_enter = True
    box = _face(canvas, control, tone, control.box.h / 2, chosen)
    color = tone.on_chosen if chosen else theme.FAINT if control.off else tone.text
    canvas.sprite(icon, box.center, round(box.h * 0.56), color)


def step_button(canvas: Canvas, control: Control, icon: str, of: str | None = None) -> None:
    """The plus or minus beside a number, on paper. `of` is a token to show with it."""
    control.repeats = True
    look, box = canvas.add(control), control.box
    if control.off:
        canvas.plate(box, theme.SHADE, theme.CARD_RADIUS)
    else:
        top = mix(theme.LINE, theme.WHITE, 0 if look.pressed else 0.18 * look.hover)
        canvas.plate(box, top, theme.CARD_RADIUS, to=theme.INK)
    color = theme.TAN if control.off else theme.PAPER
    canvas.sprite(icon, (box.cx - (9 if of else 0), box.cy), round(min(box.w, box.h) * 0.5), color)
    if of:
        canvas.sprite(of, (box.cx + 8, box.cy), 16, alpha=110 if control.off else 255)


def segmented(
    canvas: Canvas,
    name: str,
    box: Box,
    options: Sequence[tuple[_T, str]],
    current: _T,
    choose: Callable[[_T], object],
    off: Callable[[_T], str | None] = lambda _value: None,
) -> None:
    """One choice out of a few. The controls are called `name:value`."""
    canvas.plate(box, theme.WELL, box.h / 2, mix(DARK.edge, DARK.off, 0.4))
    cells = _cells(canvas, box.inset(2), [label for _value, label in options])
    for cell, (value, label) in zip(cells, options, strict=True):
        control = Control(f"{name}:{value}", cell, partial(choose, value), off=off(value))
        look, chosen = canvas.add(control), value == current
        if chosen or look.hover:
            canvas.plate(cell, DARK.chosen if chosen else DARK.face, cell.h / 2)
        color = DARK.on_chosen if chosen else DARK.edge if control.off else DARK.text
        style = theme.BODY_BOLD if chosen else theme.BODY
        canvas.text(label, cell.center, style, color, CENTER, cell.w - 8)


def _cells(canvas: Canvas, box: Box, labels: Sequence[str]) -> Sequence[Box]:
    """Of one width, unless a label needs more: then each by its need, so that all shrink alike."""
    needs = [canvas.measure(label, theme.BODY_BOLD) + 8 for label in labels]
    if max(needs) * len(needs) <= box.w:
        return box.columns(len(labels))
    edges = [box.x + box.w * edge / sum(needs) for edge in accumulate(needs, initial=0.0)]
    return [box._replace(x=left, w=right - left) for left, right in pairwise(edges)]


def switch(canvas: Canvas, control: Control, label: str, on: bool) -> None:
    """A label with an on-off switch at its right."""
    look, box = canvas.add(control), control.box
    track = Box(box.right - 40, box.cy - 11, 40, 22)
    canvas.text(label, (box.x, box.cy), theme.PROSE, DARK.text, width=box.w - 50)
    canvas.plate(track, theme.GOOD if on else DARK.off, 11, DARK.text if look.hover else DARK.edge)
    knob = (track.right - 11 if on else track.x + 11, track.cy)
    canvas.sprite("dot", knob, 18, theme.PAPER if on else DARK.muted)
    if on:
        canvas.sprite("check", knob, 11, theme.GOOD)


def hotkey(canvas: Canvas, key: str, act: Callable[[], object], repeats: bool = False) -> None:
    """A key with nothing to point at."""
    nowhere = Box(0, 0, 0, 0)
    canvas.add(Control(f"key:{key}", nowhere, act, keys=(key,), focusable=False, repeats=repeats))


def _face(canvas: Canvas, control: Control, tone: Tone, radius: float, chosen: bool = False) -> Box:
    look, box = canvas.add(control), control.box
    if chosen:
        canvas.plate(box, tone.chosen, radius)
    elif control.off:
        canvas.plate(box, tone.off, radius, mix(tone.off, tone.edge, 0.4))
    else:
        top = mix(tone.face, theme.WHITE, 0.1 * look.hover)
        low = top if look.hover and not look.pressed else tone.face_low
        canvas.plate(box, top, radius, tone.text if look.hover else tone.edge, to=low)
    return box.moved(0, 1) if look.pressed else box
