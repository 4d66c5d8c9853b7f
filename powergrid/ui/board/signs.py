"""The small signs on a city that has a rule of its own."""

from typing import NamedTuple

from powergrid.rules import FUELS, Kind
from powergrid.rules.area import Site
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.wording.language import _

SIZE = 15
_GO, _STOP = "#5FE0A0", "#FF7A66"
_PLANT_ICONS = {Kind.URANIUM: "atom", Kind.ECO: "wind", Kind.FUSION: "atom", Kind.MINE: "cards"}


class Sign(NamedTuple):
    icon: str
    #: It is struck through.
    barred: bool = False
    #: Written after the icon.
    text: str = ""

    @property
    def width(self) -> float:
        return SIZE + 6 * len(self.text)


def signs_of(site: Site, ordinary: Site) -> list[Sign]:
    found = [] if site.start == ordinary.start else [Sign("flag", barred=not site.start)]
    found += [Sign(f"token-{f.key}", text=f"−{site.rebate[f]}") for f in FUELS if site.rebate[f]]
    for kind in Kind:
        if kind in site.no_permit:
            found.append(Sign(_PLANT_ICONS.get(kind) or f"token-{kind.name.lower()}", barred=True))
    return found


def meaning(sign: Sign) -> str:
    if sign.icon == "flag":
        return _("No start here") if sign.barred else _("Starting city")
    return _("Gives no permit") if sign.barred else _("Cheaper fuel")


def draw_sign(canvas: Canvas, box: Box, sign: Sign) -> None:
    at = box.x + SIZE / 2, box.cy
    if sign.barred:
        canvas.plate(box, theme.PAPER, box.h / 2)
        canvas.sprite(sign.icon, at, SIZE - 4, theme.INK)
        canvas.sprite("barred", at, SIZE, "#D23B28")
        return
    canvas.plate(box, theme.WELL, box.h / 2, _GO)
    canvas.sprite(sign.icon, at, SIZE - 5, _GO)
    if sign.text:
        canvas.text(sign.text, (box.x + SIZE + 3, box.cy), theme.figure(11), theme.TEXT, CENTER)


def corners(half: float, signs: list[Sign]) -> tuple[Box, ...]:
    """From the centre of a capsule that is twice `half` wide, the places for its row of signs."""
    width = sum(sign.width for sign in signs)
    x = max(half - 6, 8) + width / 2  # clear of the price on a single slot
    return tuple(Box.around((x * dx, 10 * dy), width, SIZE) for dy in (-1, 1) for dx in (1, -1))


def draw_signs(canvas: Canvas, city: Point, place: Box, signs: list[Sign], size: float) -> None:
    x = place.x
    for sign in signs:
        at = city[0] + (x + sign.width / 2) * size, city[1] + place.cy * size
        canvas.stamp(draw_sign, Box.around(at, sign.width, SIZE), sign, zoom=size)
        x += sign.width
