"""A company's plants, fuel and mines, in whatever room its panel has."""

from collections.abc import Callable, Container
from functools import partial

from powergrid.rules import FUELS, Fuel, Fuels, Plant, Rules, Table
from powergrid.rules.special.mines import ore_income
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.pieces import cards
from powergrid.ui.pieces.tokens import token
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, phrase
from powergrid.wording.terms import fuel_list

_MINES = 38
#: A slot lower than this has its fuel beside the plant, and not beneath it.
_LOW = 30


def draw_plants(
    canvas: Canvas,
    box: Box,
    rules: Rules,
    held: dict[int, tuple[Fuel, ...]],
    limit: int,
    moving: Container[object],
    act: Callable[[], object] | None = None,
) -> None:
    slots = _slots(box, limit)
    for slot in slots:
        canvas.plate(slot, theme.WELL, theme.CHIP_RADIUS, theme.RAISED)
    for slot, (plant, tokens) in zip(slots, held.items(), strict=False):
        if ("plant", plant) not in moving:
            canvas.stamp(_listed if slot.h < _LOW else _boxed, slot, rules.cards[plant], tokens)
        tip = partial(_plant_tip, rules, plant, cards.count_fuel(tokens))
        canvas.add(Control(f"owned:{plant}", slot, act, tip, focusable=False))


def draw_mines(
    canvas: Canvas, box: Box, table: Table, seat: int, act: Callable[[], object] | None
) -> Box:
    """All of a seat's mines as one: what they yield, and will earn. Returns the room left."""
    rules = table.rules
    mines = [rules.cards[plant] for plant in table.plants[seat] if rules.cards[plant].yields]
    if not mines:
        return box
    slot, rest = box.cut_right(_MINES, 2)
    tip = partial(_mines_tip, table, seat, mines)
    canvas.add(Control(f"owned:mines:{seat}", slot, act, tip, focusable=False))
    canvas.plate(slot, theme.WELL, theme.CHIP_RADIUS)
    earns, face = slot.cut_bottom(16 if slot.h >= _LOW else slot.h)
    if face.h:
        canvas.stamp(cards.paint_mines, face, tuple(mines))
    amount = f"+{ore_income(table, seat)}"
    canvas.text(amount, earns.center, theme.figure(14), theme.MONEY, CENTER, earns.w)
    return rest


def _slots(box: Box, limit: int) -> list[Box]:
    if box.w < 200 and limit <= 3 and box.h >= 18 * limit:
        return [row._replace(h=min(row.h, _LOW - 1)) for row in box.rows(limit, 1)]
    if limit > 3 and box.w < 100 * limit and box.h > (120 if box.w >= 60 * limit else 60):
        return [slot for row in box.rows(2, 3) for slot in row.columns(-(-limit // 2), 2)][:limit]
    return box._replace(w=min(box.w, 130 * limit)).columns(limit, 2)


def _boxed(canvas: Canvas, box: Box, plant: Plant, tokens: tuple[Fuel, ...]) -> None:
    """The card, or its foot, over a tray of fuel."""
    store, face = box.cut_bottom(min(16, box.h / 2))
    canvas.plate(box, theme.WELL, theme.CHIP_RADIUS)
    if face.h >= (36 if face.w >= 60 else 42):
        cards.card(canvas, plant, face)
    else:
        cards.card_foot(canvas, plant, face)
    if store.w >= 10 * plant.stores:
        cards.tray(canvas, plant, tokens, store.inset(2, 0))
    else:
        _count(canvas, Box.around(store.center, min(store.w, 50), store.h), plant, tokens)


def _listed(canvas: Canvas, box: Box, plant: Plant, tokens: tuple[Fuel, ...]) -> None:
    """The foot, with a count of its fuel beside it."""
    store, face = box.cut_right(50 if box.w > 120 else 38 if box.w > 100 else 26)
    canvas.plate(box, theme.WELL, theme.CHIP_RADIUS)
    cards.card_foot(canvas, plant, face)
    _count(canvas, store, plant, tokens)


def _count(canvas: Canvas, box: Box, plant: Plant, tokens: tuple[Fuel, ...]) -> None:
    kinds, style = [kind for kind in FUELS if kind in tokens], theme.figure(14)
    if len(kinds) > 1 and box.w >= 46:
        for cell, kind in zip(box.inset(2, 0).columns(2), kinds, strict=True):
            token(canvas, kind, (cell.x + 7, cell.cy), 13)
            canvas.text(tokens.count(kind), (cell.x + 14, cell.cy), style)
    elif plant.burns:
        x = box.x + (12 if box.w >= 46 else 9)
        if kinds:
            name = kinds[0].key if len(kinds) == 1 else "hybrid"
            canvas.sprite(f"token-{name}", (x, box.cy), 14)
        else:
            canvas.sprite(f"shape-{plant.kind}", (x, box.cy), 11, theme.FAINT)
        count = f"{len(tokens)}/{plant.stores}" if box.w >= 38 else len(tokens)
        at = x + (10 if box.w >= 46 else 8), box.cy
        canvas.text(count, at, style, theme.TEXT if kinds else theme.MUTED)


def _plant_tip(rules: Rules, plant: int, fuel: Fuels) -> list[str | Phrase]:
    holds = _("Holds {fuel}.").format(fuel=fuel_list(fuel, rules))
    return cards.card_tip(rules, plant) + ([holds] if any(fuel) else [])


def _mines_tip(table: Table, seat: int, mines: list[Plant]) -> list[str | Phrase]:
    each = _("Mine {plant} yields {n}.")
    return [
        *(phrase(each, plant=mine.number, n=mine.yields) for mine in mines),
        phrase(_("The ore earns {n} this round, as things stand."), n=ore_income(table, seat)),
    ]
