"""Cities, names, costs and prices on the board, each at its design size."""

from typing import NamedTuple

from powergrid.rules.area import Site
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.pieces.tokens import piece, player_house

CAPSULE = (52, 20)
BADGE = (18, 18)
DOT = (9, 9)
HOUSE = 19
NAME_HEIGHT = 14
SLOT_PITCH = 15.5
#: From the first, second and third slot to the price chip on it, which is wider.
_CHIP_NUDGES = (-1.5, 2, 3.5)
_LARGER_CHIP = 1.1
TAG = theme.HEADING._replace(fixed=True)
LOCK = "#A9B8C4"
_DEAD_TEXT = "#A2AFB9"


class Slot(NamedTuple):
    open: bool
    #: Written in it while it is empty, where that is not the ordinary price.
    price: int | None = None


def slots_of(site: Site, ordinary: Site, step: int) -> tuple[Slot, ...]:
    room, plain = len(site.open_slots(step)), site.slots == ordinary.slots[: len(site.slots)]
    return tuple(Slot(i < room, None if plain else price) for i, price in enumerate(site.slots))


def capsule_width(slots: int) -> float:
    return CAPSULE[0] - (3 - slots) * SLOT_PITCH


def slot_offset(slot: int, slots: int) -> float:
    """From the centre of a capsule with so many slots to that of one of them."""
    return (slot - (slots - 1) / 2) * SLOT_PITCH


def capsule(
    canvas: Canvas,
    box: Box,
    houses: tuple[int, ...],
    slots: tuple[Slot, ...],
    rim: str,
    bold: bool,
    drafts: tuple[int, ...],
) -> None:
    """`houses` are player colours; `drafts` are those of houses that do not stand yet."""
    if drafts:
        canvas.glow(box.inset(-3), theme.AMBER, 5, 255, 12)
    else:
        canvas.glow(box.moved(0, 2), blur=3, alpha=150, radius=9)
    canvas.plate(box, "#1B2833", 10, rim, 1.5 if bold else 1, to=theme.WELL)
    for i, slot in enumerate(slots):
        at = box.cx + slot_offset(i, len(slots)), box.cy
        if i < len(houses):
            player_house(canvas, houses[i], (at[0], at[1] - 1), HOUSE)
        elif i == len(houses) and drafts:
            canvas.sprite("halo", at, 30, theme.WHITE)
            player_house(canvas, drafts[0], (at[0], at[1] - 1), HOUSE)
        elif i < len(houses) + len(drafts):
            player_house(canvas, drafts[i - len(houses)], at, HOUSE, 150)
        elif i == 0 and not slot.open:
            canvas.sprite("padlock", at, 12, LOCK)
        elif slot.price is not None:
            color = theme.MONEY if slot.open else "#7D8F9D"
            canvas.text(slot.price, at, theme.figure(12), color, CENTER, SLOT_PITCH + 2)
        elif slot.open:
            canvas.sprite("slot", at, 14)
        else:
            canvas.sprite("dot", at, 4, "#566877")


def vacancy(canvas: Canvas, box: Box) -> None:
    """A slot that may be chosen, at no price."""
    canvas.plate(box, "#FFF6DC", box.h / 2, theme.WELL, to="#FFE08F")
    canvas.sprite("plus", box.center, 11, theme.INK)


def cluster(canvas: Canvas, box: Box, houses: tuple[int, ...], rim: str) -> None:
    """A city on a board too dense for capsules."""
    canvas.plate(box, theme.WELL, box.h / 2, rim)
    for i, color in enumerate(houses):
        piece(canvas, color, (box.cx + (i - (len(houses) - 1) / 2) * 6, box.cy), 10)


def name_plate(canvas: Canvas, box: Box, name: str, lit: bool) -> None:
    canvas.plate(box, theme.AMBER if lit else theme.WELL, 3)
    canvas.text(
        name, (box.cx, box.cy - 0.5), theme.MAP_LABEL, theme.INK if lit else theme.TEXT, CENTER
    )


def dead_name(canvas: Canvas, box: Box, name: str) -> None:
    canvas.text(name, box.center, theme.MAP_LABEL, _DEAD_TEXT, CENTER)


def dead_city(canvas: Canvas, box: Box) -> None:
    canvas.plate(box, "#2C353C", box.h / 2, "#8494A0")


def dead_tag(canvas: Canvas, box: Box, text: str) -> None:
    canvas.plate(box, "#252D33", box.h / 2, "#63717A")
    canvas.text(text, box.center, TAG, _DEAD_TEXT, CENTER)


def _badge(canvas: Canvas, box: Box, cost: int, lit: bool) -> None:
    canvas.plate(box, theme.AMBER if lit else "#2B2A27", 9, theme.GLEAM if lit else "#B5A37A")
    canvas.text(cost, box.center, theme.MAP_LABEL, theme.INK if lit else "#F7E9C4", CENTER)


def _chip(canvas: Canvas, box: Box, price: int, affordable: bool | None) -> None:
    """Gold if affordable, dark if not, and plain paper where that is not to be told."""
    if affordable is False:
        canvas.plate(box, "#3A4955", theme.CHIP_RADIUS, theme.WELL)
    else:
        low = "#FFE08F" if affordable else "#D9DEE2"
        canvas.plate(
            box, "#FFF6DC" if affordable else theme.WHITE, theme.CHIP_RADIUS, theme.WELL, to=low
        )
    canvas.text(
        price, box.center, theme.PRICE, "#B4C2CD" if affordable is False else theme.INK, CENTER
    )


def draw_cost(canvas: Canvas, at: Point, cost: int, lit: bool, size: float) -> None:
    canvas.stamp(_badge, Box.around(at, BADGE[0] + _extra(cost), BADGE[1]), cost, lit, zoom=size)


def draw_price(
    canvas: Canvas,
    city: Point,
    slot: int,
    slots: int,
    price: int,
    affordable: bool | None,
    size: float,
) -> None:
    nudge = _CHIP_NUDGES[slot] if slots > 1 else 0
    x = city[0] + (slot_offset(slot, slots) + nudge + _extra(price) / 2) * size
    canvas.stamp(
        _chip,
        Box.around((x, city[1]), 20 + _extra(price), 20),
        price,
        affordable,
        zoom=size * (_LARGER_CHIP if canvas.larger else 1),
    )


def _extra(number: int) -> int:
    """Room for more than two digits."""
    return 7 * max(0, len(str(number)) - 2)
