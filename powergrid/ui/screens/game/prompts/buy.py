"""Buying fuel."""

from functools import partial

from powergrid.advice import notices
from powergrid.advice.budget import Budget, after_buying, fuel_needed
from powergrid.planning import fuel_to_fill, fuel_to_run_once
from powergrid.rules import FUELS, NO_FUEL, PLANTS, Action, Buy, Fuel, Fuels, check
from powergrid.rules.markets import price_list
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import chip, step_button
from powergrid.ui.pieces import cards
from powergrid.ui.pieces.tokens import token
from powergrid.ui.screens.game.prompts import parts
from powergrid.ui.screens.game.prompts.prompt import Prompt, Quiet, Turn
from powergrid.ui.table.view import Marks
from powergrid.wording.language import _
from powergrid.wording.phrases import phrase
from powergrid.wording.terms import fuel_name


class BuyPrompt(Prompt):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        self._plants, self._held = turn.table.plants[turn.seat], turn.table.fuel[turn.seat]
        self.fuel = fuel_needed(turn.basket, 0).fuel if turn.view.helps else NO_FUEL

    def task(self) -> str:
        return _("Buy fuel")

    def action(self) -> Action:
        return Buy(self.fuel)

    def label(self) -> str:
        text = _("Buy {n} fuel for {price}") if any(self.fuel) else _("Buy no fuel")
        return text.format(n=sum(self.fuel), price=self.turn.table.fuel_price(self.fuel))

    def quiet(self) -> Quiet:
        off = None if any(self.fuel) else _("Nothing is chosen.")
        return Quiet(_("Clear"), "backspace", act=partial(self.draft, Buy()), off=off)

    def budget(self) -> Budget:
        return after_buying(self.turn.basket, self.fuel)

    def notice(self) -> notices.Notice | None:
        return notices.on_buying(self.turn.basket, self.fuel)

    def marks(self) -> Marks:
        return Marks(fuel=self.fuel, pick_fuel=self.take)

    def draft(self, action: Action) -> None:
        if isinstance(action, Buy):
            self.fuel = action.fuel

    def take(self, fuel: Fuel, count: int) -> None:
        """So many of a fuel, or as many of them as is allowed."""
        baskets = (self._with(fuel, n - self.fuel[fuel]) for n in range(count, -1, -1))
        self.fuel = next((b for b in baskets if not check(self.turn.table, Buy(b))), self.fuel)

    def draw(self, canvas: Canvas, box: Box) -> None:
        roomy = box.h > 230
        if self.turn.view.helps:
            presets, box = box.cut_bottom(28 if roomy else 22, 8 if roomy else 4)
            self._draw_presets(canvas, presets)
        steppers, row = box.cut_bottom(86 if roomy else 64, 8 if roomy else 4)
        stock = self._held.plus(self.fuel)
        before, after = cards.stored(self._plants, self._held), cards.stored(self._plants, stock)
        spare = self.turn.view.helps and self.notice() is None
        running = self.turn.table.rules.cards.running(self._plants, stock)
        for place, plant in zip(
            parts.card_places(row, len(self._plants)), self._plants, strict=True
        ):
            _draw_plant(
                canvas, place, plant, len(before[plant]), after[plant], plant in running, spare
            )
        for cell, fuel in zip(steppers.columns(len(FUELS), 5), FUELS, strict=True):
            self._draw_stepper(canvas, cell, fuel)

    def _with(self, fuel: Fuel, more: int) -> Fuels:
        return self.fuel.plus(Fuels.of(fuel, more))

    def _draw_presets(self, canvas: Canvas, box: Box) -> None:
        table, seat = self.turn.table, self.turn.seat
        presets = (
            ("once", _("Enough to run once"), "r", fuel_to_run_once(table, seat)),
            ("fill", _("Fill every store"), "f", fuel_to_fill(table, seat)),
        )
        for cell, (name, label, key, fuel) in zip(box.columns(2, 6), presets, strict=True):
            control = Control(f"fuel:{name}", cell, partial(self.draft, Buy(fuel)), keys=(key,))
            words = phrase("{label} · {n}", label=label, n=table.fuel_price(fuel))
            chip(canvas, control, words, theme.LIGHT, fuel == self.fuel and any(fuel))

    def _draw_stepper(self, canvas: Canvas, box: Box, fuel: Fuel) -> None:
        table, count = self.turn.table, self.fuel[fuel]
        burnt = table.rules.cards.fits(self._plants, Fuels.of(fuel))
        canvas.plate(box, theme.CARD if burnt else theme.SHADE, theme.CARD_RADIUS, theme.CREASE)
        head, rest = box.inset(4, 2).cut_top(box.h * 0.28)
        foot, row = rest.cut_bottom(box.h * 0.24, 1)
        ink = theme.INK if burnt else theme.SOFT_INK
        name = canvas.text(
            fuel_name(fuel), (head.cx + 8, head.cy), theme.BODY_BOLD, ink, CENTER, head.w - 18
        )
        token(canvas, fuel, (name.x - 9, head.cy), 14, 255 if burnt else 120)
        if not burnt:
            canvas.text(_("not needed"), rest.center, theme.SMALL, theme.SOFT_INK, CENTER, rest.w)
            return
        key, more = str(fuel + 1), self._with(fuel, 1)
        less = Control(
            f"fuel:{fuel.key}:less",
            row.cut_left(26)[0],
            partial(self.draft, Buy(self._with(fuel, -1))),
        )
        less.keys, less.off = (f"shift+{key}",), None if count else _("Nothing is chosen.")
        step_button(canvas, less, "minus")
        canvas.text(count, row.center, theme.TITLE, theme.INK, CENTER)
        plus = Control(
            f"fuel:{fuel.key}:more", row.cut_right(26)[0], partial(self.draft, Buy(more))
        )
        plus.keys, plus.off = (key,), self.turn.why_not(Buy(more))
        step_button(canvas, plus, "plus")
        price, sold_out = (
            table.fuel_price(Fuels.of(fuel, count)),
            count >= price_list(table, self.turn.seat).on_sale[fuel],
        )
        if sold_out:
            words = phrase(_("for {price}") if count else _("sold out"), price=price)
        else:
            further = table.fuel_price(Fuels.of(fuel, count + 1)) - price
            words = phrase(
                _("for {price} · next {n}") if count else _("next {n}"), price=price, n=further
            )
        canvas.text(words, foot.center, theme.SMALL, theme.INK, CENTER, foot.w + 2)


def _draw_plant(
    canvas: Canvas,
    box: Box,
    plant: int,
    had: int,
    tokens: tuple[Fuel, ...],
    runs: bool,
    spare: bool,
) -> None:
    """With `spare`, no city goes dark for a plant that cannot run."""
    canvas.add(Control(f"own:{plant}", box, tip=partial(cards.card_tip, plant), focusable=False))
    canvas.plate(box, theme.SHADE, theme.CARD_RADIUS)
    word, rest = box.cut_bottom(17 if box.h < 120 else 22)
    store, face = rest.cut_bottom(18 if box.h < 120 else 22, 2)
    cards.card(canvas, plant, face)
    facts = PLANTS[plant]
    for i, at in enumerate(cards.tray_places(plant, store.inset(2, 0), 18)):
        if had <= i < len(tokens):
            canvas.plate(Box.around(at, 17, 17), theme.GLEAM, 3, theme.AMBER)
        if i < len(tokens):
            token(canvas, tokens[i], at, 14)
        else:
            canvas.sprite(f"shape-{facts.kind}", at, 10, theme.CREASE)
    if runs:
        twice = len(tokens) == 2 * facts.burns
        text = (
            _("needs no fuel") if not facts.burns else _("runs twice") if twice else _("runs once")
        )
        parts.verdict(canvas, word, text, theme.GOOD, "check-circle")
    elif spare:
        parts.verdict(canvas, word, _("rests"), theme.SOFT_INK)
    else:
        parts.verdict(canvas, word, _("cannot run"), theme.WARNING, "warning")
