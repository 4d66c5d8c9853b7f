"""The fuel on sale, by price."""

from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from powergrid.rules import FUELS, Fuel, Kind, Table
from powergrid.rules.markets import PRINTED_TRACKS, refills
from powergrid.rules.special.coal_store import CoalStore
from powergrid.rules.special.uranium_stop import UraniumStop
from powergrid.rules.steps import coming_step
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.frames import panel
from powergrid.ui.pieces.cards import KIND_COLORS
from powergrid.ui.pieces.tokens import token
from powergrid.ui.table.view import Marks
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, phrase, strong
from powergrid.wording.terms import fuel_name

_NAMES, _REFILL, _PRICES = 56, 35, 14
#: By the tokens that a space holds, where they lie in it.
_SPOTS = {1: [(0.0, 0.0)], 3: [(-0.29, -0.15), (0.0, 0.15), (0.29, -0.15)]}
_LABEL = theme.TextStyle(13, "SemiBold", condensed=True)


class Space(NamedTuple):
    price: int
    box: Box
    #: Each token's number, counted from the dear end, and its place.
    tokens: tuple[tuple[int, Point], ...]


@lru_cache(maxsize=16)
def spaces(box: Box, fuel: Fuel) -> tuple[Space, ...]:
    """A fuel's row, cheapest first."""
    pitch = (box.h - 22 - 2 * _PRICES - 8) / len(FUELS)
    y = box.y + 22 + _PRICES * (2 if fuel is Fuel.URANIUM else 1) + pitch * fuel
    row = Box(box.x + _NAMES, y, box.w - _NAMES - _REFILL, pitch - 2)
    prices = PRINTED_TRACKS[fuel]
    groups = [list(g) for _price, g in groupby(reversed(range(len(prices))), prices.__getitem__)]
    found = []
    for cell, numbers in zip(row.columns(len(groups), 2), groups, strict=True):
        places = [(cell.cx + dx * cell.w, cell.cy + dy * cell.h) for dx, dy in _SPOTS[len(numbers)]]
        found.append(Space(prices[numbers[0]], cell, tuple(zip(numbers, places, strict=True))))
    return tuple(found)


def token_place(box: Box, fuel: Fuel, number: int) -> Point:
    return next(at for space in spaces(box, fuel) for n, at in space.tokens if n == max(0, number))


def draw(canvas: Canvas, box: Box, table: Table, marks: Marks) -> None:
    panel(canvas, box)
    y = box.y + 13
    end = canvas.text(
        _("Fuel market"), (box.x + theme.PADDING, y), theme.HEADING, theme.BRASS
    ).right
    start = canvas.text(_("Refill"), (box.right - 8, y), theme.SMALL, theme.MUTED, RIGHT).x
    if note := _special(table):
        canvas.text(note, (end + 10, y), theme.SMALL, theme.MONEY, width=start - end - 20)
    for fuel, refill in zip(FUELS, refills(table, coming_step(table))[0], strict=True):
        row = spaces(box, fuel)
        first, left = row[0].box, table.fuel_market[fuel]
        whole = Box(box.x + 4, first.y, box.w - 8, first.h)
        canvas.add(Control(f"market:{fuel.key}", whole, tip=partial(_tip, table, fuel)))
        color = theme.mix(KIND_COLORS[Kind(fuel.key)], theme.WHITE, 0.5)
        canvas.text(fuel_name(fuel), (box.x + 9, first.cy), _LABEL, color, width=_NAMES - 11)
        right, full = box.right - 7, table.rules.refill[coming_step(table) - 1][fuel]
        if refill < full and not (fuel is Fuel.URANIUM and table.uranium_stopped):
            right = canvas.text(
                f"/{full}", (right + 3, first.cy + 1), theme.figure(12), theme.MUTED, RIGHT, 14
            ).x
        canvas.text(f"+{refill}", (right, first.cy), theme.PRICE, theme.TEXT, RIGHT)
        for space in row:
            here = [number for number, _at in space.tokens if number < left]
            drafted = sum(number >= left - marks.fuel[fuel] for number in here)
            looks = fuel, len(space.tokens), len(here), drafted, left - 1 in here
            canvas.stamp(_space, space.box, *looks, margin=4)
            if fuel in (Fuel.COAL, Fuel.URANIUM):
                canvas.text(
                    space.price, (space.box.cx, first.y - 7), theme.figure(13), theme.MONEY, CENTER
                )
            if marks.pick_fuel and here:
                _add_tokens(canvas, table, marks, fuel, space)


def _add_tokens(canvas: Canvas, table: Table, marks: Marks, fuel: Fuel, space: Space) -> None:
    """A click on a token drafts it and every cheaper one."""
    left = table.fuel_market[fuel]
    for cell, (number, _at) in zip(space.box.columns(len(space.tokens)), space.tokens, strict=True):
        if number < left and marks.pick_fuel:
            wanted = left - number
            pick = partial(marks.pick_fuel, fuel, wanted - (wanted == marks.fuel[fuel]))
            tip = partial(_tip, table, fuel)
            canvas.add(Control(f"token:{fuel.key}:{number}", cell, pick, tip, focusable=False))


def _space(
    canvas: Canvas, box: Box, fuel: Fuel, room: int, count: int, drafted: int, cheapest: bool
) -> None:
    canvas.plate(
        box,
        "#2A3D4E" if cheapest else theme.WELL,
        theme.CHIP_RADIUS,
        theme.MUTED if cheapest else None,
    )
    size = round(box.h * (0.62 if room > 1 else 0.74))
    for i, (dx, dy) in enumerate(_SPOTS[room]):
        at = box.cx + dx * box.w, box.cy + dy * box.h
        if i < room - count:
            canvas.sprite("dot", (at[0], box.cy), 4, theme.LINE)
            continue
        if i < room - count + drafted:
            canvas.sprite("dot", at, size + 4, theme.GLEAM)
        token(canvas, fuel, at, size)


def _special(table: Table) -> Phrase | None:
    stop, store = table.rules.find(UraniumStop), table.rules.find(CoalStore)
    if table.uranium_stopped:
        return phrase(_("Uranium is no longer refilled"))
    if stop and stop.last not in table.gone:
        return phrase(_("Uranium ends with plant {n}"), n=stop.last)
    if store:
        return phrase(_("Coal store: {n} at {price}"), n=table.supply.coal, price=store.price)
    return None


def _tip(table: Table, fuel: Fuel) -> list[str | Phrase]:
    left, refill = table.fuel_market[fuel], refills(table, coming_step(table))[0][fuel]
    wanted = table.rules.refill[coming_step(table) - 1][fuel]
    lines: list[str | Phrase] = [(strong(fuel_name(fuel)),)]
    if left:
        lines.append(
            phrase(_("{n} on sale, from {price}."), n=left, price=PRINTED_TRACKS[fuel][left - 1])
        )
    else:
        lines.append(_("Sold out."))
    if fuel is Fuel.COAL and (store := table.rules.find(CoalStore)):
        lines.append(phrase(_("Once it is sold out, the supply's coal costs {n}."), n=store.price))
    if fuel is Fuel.URANIUM and table.uranium_stopped:
        return [*lines, _("Uranium is no longer refilled")]
    lines.append(phrase(_("The refill is {n} a round."), n=wanted))
    if refill < wanted:
        lines.append(
            phrase(
                _("The supply holds only {n} now; fuel that is burnt returns to it first."),
                n=refill,
            )
        )
    return lines
