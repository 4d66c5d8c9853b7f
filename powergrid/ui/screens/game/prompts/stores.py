"""The buyer's plants, with the fuel that they hold and would gain."""

from functools import partial

from powergrid.rules import Fuel, Fuels, Plant, Table
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.pieces import cards
from powergrid.ui.pieces.tokens import token
from powergrid.ui.screens.game.prompts import parts
from powergrid.wording.language import _


def draw_stores(canvas: Canvas, box: Box, table: Table, bought: Fuels, spare: bool) -> None:
    """With `spare`, it is no fault that a plant cannot run."""
    faces, held = table.rules.cards, table.fuel[table.seat]
    plants, stock = faces.power_plants(table.plants[table.seat]), held.plus(bought)
    before, after = (cards.stored(faces, plants, fuel) for fuel in (held, stock))
    running = faces.running(plants, stock)
    for place, plant in zip(parts.card_places(canvas, box, plants), plants, strict=True):
        tip = partial(cards.card_tip, table.rules, plant)
        canvas.add(Control(f"own:{plant}", place, tip=tip, focusable=False))
        had = len(before[plant])
        _draw_plant(canvas, place, faces[plant], had, after[plant], plant in running, spare)


def _draw_plant(
    canvas: Canvas,
    box: Box,
    plant: Plant,
    had: int,
    tokens: tuple[Fuel, ...],
    runs: bool,
    spare: bool,
) -> None:
    canvas.plate(box, theme.SHADE, theme.CARD_RADIUS)
    word, rest = box.cut_bottom(17 if box.h < 120 else 22)
    store, face = rest.cut_bottom(18 if box.h < 120 else 22, 2)
    cards.card(canvas, plant, face)
    places = cards.tray_places(plant, store.inset(2, 0), 18)
    for at in places[had : len(tokens)]:
        canvas.plate(Box.around(at, 17, 17), theme.GLEAM, 3, theme.AMBER)
    for at in places[len(tokens) :]:
        canvas.sprite(f"shape-{plant.kind}", at, 10, theme.CREASE)
    for at, fuel in zip(places, tokens, strict=False):
        token(canvas, fuel, at, 14)
    if runs:
        twice = len(tokens) >= 2 * plant.burns
        text = (
            _("needs no fuel") if not plant.burns else _("runs twice") if twice else _("runs once")
        )
        parts.verdict(canvas, word, text, theme.GOOD, "check-circle")
    elif spare:
        parts.verdict(canvas, word, _("rests"), theme.SOFT_INK)
    else:
        parts.verdict(canvas, word, _("cannot run"), theme.WARNING, "warning")
