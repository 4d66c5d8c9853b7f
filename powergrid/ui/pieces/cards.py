"""Plant cards, whole or as their foot alone, and the fuel stored on them."""

from typing import TypeAlias

from powergrid.rules import FUELS, PLANTS, Fuel, Fuels, Kind, Plant, Rules
from powergrid.rules.cards import Cards
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.theme import mix
from powergrid.ui.pieces.tokens import house, token
from powergrid.wording.language import _, ngettext
from powergrid.wording.phrases import Phrase, phrase, strong
from powergrid.wording.terms import fuel_word, kind_name

KIND_COLORS = {
    Kind.COAL: "#B07A48",
    Kind.OIL: "#5F7FC4",
    Kind.GARBAGE: "#D8C545",
    Kind.URANIUM: "#EE5B4B",
    Kind.HYBRID: "#8D7C88",
    Kind.ECO: "#58B874",
    Kind.FUSION: "#55C6D6",
    Kind.MINE: "#E08E45",
}
#: A plant, or the words on the Step 3 card.
Face: TypeAlias = Plant | str
_R = theme.CARD_RADIUS
SHADOW = 8
_BURNS = {
    Kind.COAL: (Fuel.COAL,),
    Kind.OIL: (Fuel.OIL,),
    Kind.GARBAGE: (Fuel.GARBAGE,),
    Kind.URANIUM: (Fuel.URANIUM,),
    Kind.HYBRID: (Fuel.COAL, Fuel.OIL),
}


def card(
    canvas: Canvas,
    face: Face,
    box: Box,
    dim: bool = False,
    ring: str | None = None,
    strip: float = 0,
) -> None:
    """`strip` is the height of a dark one that is left under the picture, to write on."""
    if ring:
        canvas.glow(box.inset(-2), ring, 4, 220)
        canvas.plate(box.inset(-3), ring, _R + 3)
    canvas.stamp(paint_card, box, face, dim, strip, margin=SHADOW)


def paint_card(canvas: Canvas, box: Box, plant: Face, dim: bool, strip: float = 0) -> None:
    canvas.glow(box.moved(0, 2), blur=3, alpha=110)
    if isinstance(plant, str):
        canvas.plate(box, theme.RAISED, _R, theme.BRASS, 2, to=theme.INK)
        style = theme.TITLE if box.w > 70 else theme.PRICE
        canvas.text(plant.upper(), box.center, style, theme.BRASS, CENTER, box.w - 8)
        return
    sky = picture_place(box)
    foot = box.cut_top(sky.h)[1]
    canvas.plate(foot, theme.PAPER, (0, 0, _R, _R), to=theme.SHADE)
    if strip:
        canvas.fill(sky.cut_bottom(strip)[0], theme.WELL)
    _landscape(canvas, plant, sky.cut_bottom(strip)[1])
    size = 30 if sky.h > 80 and sky.w > 88 else 21 if sky.h > 42 else 17 if sky.h > 26 else 15
    tab = Box(box.x, box.y, size * 1.42, size * 1.14)
    canvas.plate(tab, theme.INK, (_R - 1, 0, _R + 1, 0))
    canvas.text(plant.number, tab.center, theme.figure(size), theme.TEXT, CENTER)
    _recipe(canvas, plant, foot.inset(3, 0), round(foot.h * 0.58), round(max(17, foot.h * 0.78)))
    canvas.plate(box, None, _R, theme.WHITE, alpha=50)
    if dim:
        canvas.plate(box, theme.PANEL, _R - 1, alpha=85)


def picture_place(box: Box) -> Box:
    """The part of a card above its foot."""
    return box.cut_bottom(round(max(18, min(box.h * 0.32, box.w * 0.31))))[1]


def card_foot(canvas: Canvas, plant: Plant, box: Box) -> None:
    """A plant in little room: its number on its fuel's colour, and what it does."""
    canvas.stamp(_paint_foot, box, plant)


def paint_mines(canvas: Canvas, box: Box, mines: tuple[Plant, ...]) -> None:
    """Several mines in the room of half a plant: the highest number, and their whole yield."""
    foot, sky = box.cut_bottom(min(box.h, 20))
    r = theme.CHIP_RADIUS
    if sky.h >= 16:
        _landscape(canvas, mines[-1], sky)
        tab = Box(box.x, box.y, 19, 15)
        canvas.plate(tab, theme.INK, (r, 0, r, 0))
        canvas.text(mines[-1].number, tab.center, theme.figure(13), theme.TEXT, CENTER)
        canvas.plate(foot, theme.PAPER, (0, 0, r, r), to=theme.SHADE)
    else:
        foot = box
        canvas.plate(foot, mix(KIND_COLORS[Kind.MINE], theme.WHITE, 0.3), r)
    total = sum(mine.yields for mine in mines)
    canvas.sprite("token-ore", (foot.cx + 9, foot.cy), 14)
    canvas.text(total, (foot.cx, foot.cy), theme.PRICE, theme.INK, RIGHT)


def stored(cards: Cards, plants: tuple[int, ...], fuel: Fuels) -> dict[int, tuple[Fuel, ...]]:
    """A player's stock spread over the plants: first one run for those that make the most of it."""
    left, plants = list(fuel), cards.power_plants(plants)
    held: dict[int, tuple[Fuel, ...]] = dict.fromkeys(plants, ())
    ranked = sorted(plants, key=lambda n: (cards[n].kind is Kind.HYBRID, -cards[n].powers, -n))

    def load(number: int, count: int) -> None:
        for _token in range(count):
            kinds = [kind for kind in _BURNS[cards[number].kind] if left[kind]]
            if kinds:  # a hybrid takes what the other plants have least room for
                kind = max(kinds, key=lambda k: left[k] - _room(cards, held, k))
                left[kind] -= 1
                held[number] += (kind,)

    first = cards.running(plants, fuel)
    for number in sorted(ranked, key=lambda n: n not in first):
        load(number, cards[number].burns)
    for number in ranked:
        load(number, cards[number].stores - len(held[number]))
    return {number: tuple(sorted(tokens)) for number, tokens in held.items()}


def tray(
    canvas: Canvas, plant: Plant, tokens: tuple[Fuel, ...], box: Box, size: float = 13
) -> None:
    """A plant's store as a row of tokens and dots."""
    for i, at in reversed(list(enumerate(tray_places(plant, box, size)))):
        if i < len(tokens):
            token(canvas, tokens[i], at, size)
        else:
            canvas.sprite("dot", at, 5, theme.FAINT)


def tray_places(plant: Plant, box: Box, pitch: float) -> list[Point]:
    return row_places(plant.stores, box, pitch)


def row_places(count: int, box: Box, pitch: float) -> list[Point]:
    """Centred in the box, and closer than `pitch` if they must be."""
    pitch = min(pitch, (box.w - pitch) / max(1, count - 1))
    return [(box.cx + (i - (count - 1) / 2) * pitch, box.cy) for i in range(count)]


def count_fuel(tokens: tuple[Fuel, ...]) -> Fuels:
    return Fuels(*(tokens.count(kind) for kind in FUELS))


def card_tip(rules: Rules, plant: int) -> list[str | Phrase]:
    facts = rules.cards[plant]
    title = (strong(f"{kind_name(facts.kind, rules)} {plant}"),)
    if facts.kind is Kind.MINE:
        sells = phrase(_("Sells {n} ore every round, at the export price."), n=facts.yields)
        return [title, sells, _("Powers nothing, and does not count towards the plant limit.")]
    powers = phrase(
        ngettext("Powers {n} city.", "Powers {n} cities.", facts.powers), n=facts.powers
    )
    if not facts.burns:
        return [title, powers, _("Needs no fuel.")]
    fuel, *other = (fuel_word(kind, rules) for kind in _BURNS[facts.kind])
    if other:
        fuel = _("{one} or {other}, in any mix,").format(one=fuel, other=other[0])
    text = _("Burns {n} {fuel} and stores {stores}.")
    return [title, powers, phrase(text, n=facts.burns, fuel=fuel, stores=facts.stores)]


def _room(cards: Cards, held: dict[int, tuple[Fuel, ...]], kind: Fuel) -> int:
    """The free places on the plants that burn nothing but this fuel."""
    own = [n for n in held if _BURNS.get(cards[n].kind) == (kind,)]
    return sum(cards[n].stores - len(held[n]) for n in own)


def _picture(plant: Plant) -> str:
    """A board's own card borrows that of the printed one of its kind that is most like it."""
    if plant.kind is Kind.MINE:
        return "plants/mine"

    def difference(other: Plant) -> tuple[bool, int, int]:
        apart = abs(other.number - plant.number)
        return apart > 0, abs(other.powers - plant.powers), apart

    like = min((other for other in PLANTS.values() if other.kind is plant.kind), key=difference)
    return f"plants/{like.number:02}"


def _landscape(canvas: Canvas, plant: Plant, sky: Box) -> None:
    kind = plant.kind
    color = KIND_COLORS[kind]
    top, low = mix(color, theme.INK, 0.18), mix(color, "#FFF0CC", 0.66)
    if kind is Kind.HYBRID:
        top = mix(KIND_COLORS[Kind.OIL], theme.INK, 0.15)
        low = mix(KIND_COLORS[Kind.COAL], "#FFE6BC", 0.5)
    canvas.plate(sky, top, (_R, _R, 0, 0), to=low)
    w = min(sky.w, sky.h * 100 / 52)  # the pictures are 100 by 60, and their top may be cut off
    with canvas.clipped(sky):
        canvas.artwork(_picture(plant), Box(sky.right - w, sky.bottom - w * 0.6, w, w * 0.6))
    canvas.fill(sky.cut_bottom(w * 0.03)[0], mix(color, theme.GROUND, 0.8))


def _paint_foot(canvas: Canvas, box: Box, plant: Plant) -> None:
    kind, r = plant.kind, theme.CHIP_RADIUS
    top = low = mix(KIND_COLORS[kind], theme.WHITE, 0.2)
    if kind is Kind.HYBRID:
        top, low = (mix(KIND_COLORS[k], theme.WHITE, 0.3) for k in (Kind.OIL, Kind.COAL))
    tab, rest = box.cut_left(20 if box.w > 39 else 16)
    canvas.plate(box, theme.PAPER, r, to=theme.SHADE)
    canvas.plate(tab, top, (r, 0, 0, r), to=low)
    canvas.text(plant.number, tab.center, theme.PRICE, theme.INK, CENTER)
    _recipe(canvas, plant, rest.inset(1, 0), 12 if rest.w > 62 else 11, 17)


def _recipe(canvas: Canvas, plant: Plant, box: Box, size: float, house_size: float) -> None:
    """A token for each fuel burnt, an arrow, and a house with the cities powered.

    With less room the tokens close up, then the arrow goes, and last of all the tokens.
    """
    if plant.kind is Kind.MINE:
        _yield(canvas, plant, box, size, house_size)
        return
    gaps, room = max(0, plant.burns - 1), box.w - size - house_size - 1
    arrow = size * 0.95 if room >= size * (0.95 + 0.6 * gaps) else 0
    pitch = min(size * 0.88, (room - arrow) / max(1, gaps))
    if room < size * 0.3 * gaps:
        house(canvas, plant.powers, (box.cx, box.cy - 0.5), min(house_size, box.h))
        return
    width = gaps * pitch + size + arrow + house_size + 1
    left, right, y = box.cx - width / 2, box.cx + width / 2, box.cy
    for i in range(plant.burns):
        canvas.sprite(f"token-{plant.kind}", (left + size / 2 + i * pitch, y), size)
    if not plant.burns:
        icon = "wind" if plant.kind is Kind.ECO else "atom"
        canvas.sprite(
            icon, (left + size / 2, y), size, mix(KIND_COLORS[plant.kind], theme.INK, 0.4)
        )
    if arrow:
        canvas.sprite("arrow", (right - house_size - size * 0.48, y), size * 0.68, theme.SOFT_INK)
    house(canvas, plant.powers, (right - house_size / 2, y - 0.5), house_size)


def _yield(canvas: Canvas, mine: Plant, box: Box, size: float, height: float) -> None:
    """So much ore, an arrow, and a coin."""
    step = min(size, box.w / 3.7)
    x, y = box.cx - step * 1.15, box.cy
    canvas.text(mine.yields, (x - 1, y), theme.figure(round(height * 0.9)), theme.INK, RIGHT)
    canvas.sprite("token-ore", (x + step * 0.55, y), size)
    canvas.sprite("arrow", (x + step * 1.5, y), size * 0.68, theme.SOFT_INK)
    canvas.sprite("coin", (x + step * 2.45, y), size)
