"""Plant cards, whole or as their foot alone, and the fuel stored on them."""

from powergrid.rules import FUELS, PLANTS, STEP_3_CARD, Fuel, Fuels, Kind
from powergrid.rules.cards import PRINTED_CARDS
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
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
}
_R = theme.CARD_RADIUS
SHADOW = 8
_BURNS = {
    Kind.COAL: (Fuel.COAL,),
    Kind.OIL: (Fuel.OIL,),
    Kind.GARBAGE: (Fuel.GARBAGE,),
    Kind.URANIUM: (Fuel.URANIUM,),
    Kind.HYBRID: (Fuel.COAL, Fuel.OIL),
}


def card(canvas: Canvas, plant: int, box: Box, dim: bool = False, ring: str | None = None) -> None:
    if ring:
        canvas.glow(box.inset(-2), ring, 4, 220)
        canvas.plate(box.inset(-3), ring, _R + 3)
    canvas.stamp(paint_card, box, *card_face(plant, dim), margin=SHADOW)


def card_face(plant: int, dim: bool = False) -> tuple[int, bool, str]:
    """The arguments of `paint_card`."""
    return plant, dim, _("Step {n}").format(n=3) if plant == STEP_3_CARD else ""


def paint_card(canvas: Canvas, box: Box, plant: int, dim: bool, title: str) -> None:
    canvas.glow(box.moved(0, 2), blur=3, alpha=110)
    if plant == STEP_3_CARD:
        canvas.plate(box, theme.RAISED, _R, theme.BRASS, 2, to=theme.INK)
        canvas.text(title.upper(), box.center, theme.TITLE, theme.BRASS, CENTER, box.w - 12)
        return
    foot, sky = box.cut_bottom(round(max(18, min(box.h * 0.32, box.w * 0.31))))
    canvas.plate(foot, theme.PAPER, (0, 0, _R, _R), to=theme.SHADE)
    _landscape(canvas, plant, sky)
    size = 30 if sky.h > 80 else 21 if sky.h > 42 else 17 if sky.h > 26 else 15
    tab = Box(box.x, box.y, size * 1.42, size * 1.14)
    canvas.plate(tab, theme.INK, (_R - 1, 0, _R + 1, 0))
    canvas.text(plant, tab.center, theme.figure(size), theme.TEXT, CENTER)
    _recipe(canvas, plant, foot.center, round(foot.h * 0.58), round(max(17, foot.h * 0.78)))
    canvas.plate(box, None, _R, theme.WHITE, alpha=50)
    if dim:
        canvas.plate(box, theme.PANEL, _R - 1, alpha=85)


def card_foot(canvas: Canvas, plant: int, box: Box) -> None:
    """A plant in little room: its number on its fuel's colour, and what it does."""
    canvas.stamp(_paint_foot, box, plant)


def stored(plants: tuple[int, ...], fuel: Fuels) -> dict[int, tuple[Fuel, ...]]:
    """A player's stock spread over the plants: first one run for those that make the most of it."""
    left = list(fuel)
    held: dict[int, tuple[Fuel, ...]] = dict.fromkeys(plants, ())
    ranked = sorted(plants, key=lambda n: (PLANTS[n].kind is Kind.HYBRID, -PLANTS[n].powers, -n))

    def load(number: int) -> None:
        for _token in range(PLANTS[number].burns):
            kinds = [kind for kind in _BURNS[PLANTS[number].kind] if left[kind]]
            if kinds:  # a hybrid takes what the other plants have least room for
                kind = max(kinds, key=lambda k: left[k] - _room(held, k))
                left[kind] -= 1
                held[number] += (kind,)

    first = PRINTED_CARDS.running(plants, fuel)
    for number in sorted(ranked, key=lambda n: n not in first) + ranked:
        load(number)
    return {number: tuple(sorted(tokens)) for number, tokens in held.items()}


def tray(canvas: Canvas, plant: int, tokens: tuple[Fuel, ...], box: Box, size: float = 13) -> None:
    """A plant's store as a row of tokens and dots."""
    for i, at in reversed(list(enumerate(tray_places(plant, box, size)))):
        if i < len(tokens):
            token(canvas, tokens[i], at, size)
        else:
            canvas.sprite("dot", at, 5, theme.FAINT)


def tray_places(plant: int, box: Box, pitch: float) -> list[Point]:
    return row_places(PLANTS[plant].stores, box, pitch)


def row_places(count: int, box: Box, pitch: float) -> list[Point]:
    """Centred in the box, and closer than `pitch` if they must be."""
    pitch = min(pitch, (box.w - pitch) / max(1, count - 1))
    return [(box.cx + (i - (count - 1) / 2) * pitch, box.cy) for i in range(count)]


def count_fuel(tokens: tuple[Fuel, ...]) -> Fuels:
    return Fuels(*(tokens.count(kind) for kind in FUELS))


def card_tip(plant: int) -> list[str | Phrase]:
    if plant == STEP_3_CARD:
        return [_("Step 3 begins when this auction phase ends.")]
    facts = PLANTS[plant]
    title = (strong(f"{kind_name(facts.kind)} {plant}"),)
    powers = phrase(
        ngettext("Powers {n} city.", "Powers {n} cities.", facts.powers), n=facts.powers
    )
    if not facts.burns:
        return [title, powers, _("Needs no fuel.")]
    kinds = _BURNS[facts.kind]
    fuel = _("coal or oil, in any mix,") if len(kinds) > 1 else fuel_word(kinds[0])
    text = _("Burns {n} {fuel} and stores {stores}.")
    return [title, powers, phrase(text, n=facts.burns, fuel=fuel, stores=facts.stores)]


def _room(held: dict[int, tuple[Fuel, ...]], kind: Fuel) -> int:
    """The free places on the plants that burn nothing but this fuel."""
    own = [n for n in held if _BURNS.get(PLANTS[n].kind) == (kind,)]
    return sum(PLANTS[n].stores - len(held[n]) for n in own)


def _landscape(canvas: Canvas, plant: int, sky: Box) -> None:
    kind = PLANTS[plant].kind
    color = KIND_COLORS[kind]
    top, low = mix(color, theme.INK, 0.18), mix(color, "#FFF0CC", 0.66)
    if kind is Kind.HYBRID:
        top = mix(KIND_COLORS[Kind.OIL], theme.INK, 0.15)
        low = mix(KIND_COLORS[Kind.COAL], "#FFE6BC", 0.5)
    canvas.plate(sky, top, (_R, _R, 0, 0), to=low)
    w = min(sky.w, sky.h * 100 / 52)  # the pictures are 100 by 60, and their top may be cut off
    with canvas.clipped(sky):
        canvas.artwork(f"plants/{plant:02}", Box(sky.right - w, sky.bottom - w * 0.6, w, w * 0.6))
    canvas.fill(sky.cut_bottom(w * 0.03)[0], mix(color, theme.GROUND, 0.8))


def _paint_foot(canvas: Canvas, box: Box, plant: int) -> None:
    kind, r = PLANTS[plant].kind, theme.CHIP_RADIUS
    top = low = mix(KIND_COLORS[kind], theme.WHITE, 0.2)
    if kind is Kind.HYBRID:
        top, low = (mix(KIND_COLORS[k], theme.WHITE, 0.3) for k in (Kind.OIL, Kind.COAL))
    tab, rest = box.cut_left(20)
    canvas.plate(box, theme.PAPER, r, to=theme.SHADE)
    canvas.plate(tab, top, (r, 0, 0, r), to=low)
    canvas.text(plant, tab.center, theme.PRICE, theme.INK, CENTER)
    _recipe(canvas, plant, rest.center, 12 if rest.w > 62 else 11, 17)


def _recipe(canvas: Canvas, plant: int, at: Point, size: float, house_size: float) -> None:
    """A token for each fuel burnt, an arrow, and a house with the cities powered."""
    facts, pitch = PLANTS[plant], size * 0.88
    width = max(0, facts.burns - 1) * pitch + size * 1.95 + house_size + 1
    left, y = at[0] - width / 2, at[1]
    for i in range(facts.burns):
        canvas.sprite(f"token-{facts.kind}", (left + size / 2 + i * pitch, y), size)
    if not facts.burns:
        icon = "wind" if facts.kind is Kind.ECO else "atom"
        canvas.sprite(
            icon, (left + size / 2, y), size, mix(KIND_COLORS[facts.kind], theme.INK, 0.4)
        )
    right = left + width
    canvas.sprite("arrow", (right - house_size - size * 0.48, y), size * 0.68, theme.SOFT_INK)
    house(canvas, facts.powers, (right - house_size / 2, y - 0.5), house_size)
