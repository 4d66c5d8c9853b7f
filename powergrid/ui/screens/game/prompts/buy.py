"""Buying fuel."""

from collections.abc import Callable
from functools import partial

from powergrid.advice import notices
from powergrid.advice.budget import Budget, after_buying, fuel_needed
from powergrid.planning import best_market, fuel_to_fill, fuel_to_run_once
from powergrid.rules import FUELS, NO_FUEL, Action, Buy, Fuel, Fuels, Plant
from powergrid.rules.markets import fuel_worth, fuels_in_game, price_list
from powergrid.rules.phases.buying import check_basket, market_number
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import chip, hotkey, step_button
from powergrid.ui.pieces import cards
from powergrid.ui.pieces.tokens import token
from powergrid.ui.screens.game.prompts import parts
from powergrid.ui.screens.game.prompts.prompt import Prompt, Quiet, Turn
from powergrid.ui.table.sheet import budget_line
from powergrid.ui.table.view import Marks
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, phrase
from powergrid.wording.refusals import explain
from powergrid.wording.terms import fuel_list, fuel_name, market_name


class BuyPrompt(Prompt):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        table, seat = turn.table, turn.seat
        self._cards = table.rules.cards
        self._plants, self._held = self._cards.power_plants(table.plants[seat]), table.fuel[seat]
        self.fuel, self.market = fuel_needed(turn.basket) if turn.view.helps else (NO_FUEL, 0)
        if turn.view.helps and not any(self.fuel):
            self.market = best_market(table, seat, fuel_to_fill)

    @property
    def price(self) -> int:
        return fuel_worth(self.turn.table, self.turn.seat, self.fuel, self.market)

    def task(self) -> str:
        return _("Buy fuel")

    def action(self) -> Buy:
        return Buy(self.fuel, self._market_name(self.market) or None) if any(self.fuel) else Buy()

    def label(self) -> str:
        if not any(self.fuel):
            return _("Buy no fuel")
        name = self._market_name(self.market)
        text = _("{market}: buy {n} for {price}") if name else _("Buy {n} fuel for {price}")
        return text.format(n=sum(self.fuel), price=self.price, market=name and market_name(name))

    def quiet(self) -> Quiet:
        off = None if any(self.fuel) else _("Nothing is chosen.")
        return Quiet(_("Clear"), "backspace", act=partial(self._set, NO_FUEL), off=off)

    def budget(self) -> Budget:
        return after_buying(self.turn.basket, self.fuel, self.market)

    def notice(self) -> notices.Notice | None:
        return notices.on_buying(self.turn.basket, self.fuel, self.market)

    def marks(self) -> Marks:
        return Marks(
            fuel=self.fuel, market=self.market, pick_fuel=self.take, pick_market=self.choose_market
        )

    def draft(self, action: Action) -> None:
        if isinstance(action, Buy):
            self.fuel = action.fuel
            if any(action.fuel):
                self.market = market_number(self.turn.table, action.market) or 0

    def take(self, fuel: Fuel, count: int, market: int) -> None:
        """So many of a fuel, or as many of them as is allowed."""
        if market != self.market:
            self.choose_market(market)
        self.fuel = self.allowed(Fuels.of(fuel, count), market, self.fuel.having(fuel, 0))

    def choose_market(self, market: int) -> None:
        self.fuel, self.market = self._basket_in(market), market

    def allowed(self, wanted: Fuels, market: int, basket: Fuels = NO_FUEL) -> Fuels:
        """A basket, filled up towards what is wanted as far as the rules allow."""
        for fuel in FUELS:
            for count in range(basket[fuel] + 1, wanted[fuel] + 1):
                larger = basket.having(fuel, count)
                if not check_basket(self.turn.table, self.turn.seat, larger, market):
                    basket = larger
        return basket

    def why_not(self, basket: Fuels) -> str | None:
        refusal = check_basket(self.turn.table, self.turn.seat, basket, self.market)
        return explain(refusal, self.turn.table.rules) if refusal else None

    def draw(self, canvas: Canvas, box: Box) -> None:
        roomy, rules = box.h > 230, self.turn.table.rules
        if self.turn.view.helps or len(rules.markets) > 1 or rules.token_turns:
            options, box = box.cut_bottom(28 if roomy else 22, 8 if roomy else 4)
            self.draw_options(canvas, options)
        steppers, row = box.cut_bottom(86 if roomy else 64, 8 if roomy else 4)
        self._draw_plants(canvas, row)
        fuels = fuels_in_game(rules)
        for cell, fuel in zip(steppers.columns(len(fuels), 5), fuels, strict=True):
            self._draw_stepper(canvas, cell, fuel)

    def draw_options(self, canvas: Canvas, box: Box) -> None:
        """The choice of market, and the presets."""
        table, seat, helps = self.turn.table, self.turn.seat, self.turn.view.helps
        if len(table.stocks) > 1:
            markets, box = box.cut_left(box.w * (0.47 if helps else 1), 10)
            self._draw_markets(canvas, markets)
        long = _("Enough to run once"), _("Fill every store")
        labels = long if box.w > 300 else (_("Run once"), _("Fill up"))
        presets = ("once", "r", fuel_to_run_once), ("fill", "f", fuel_to_fill)
        cells = box.columns(2, 6 if box.w > 300 else 3) if helps else ()
        for cell, label, tip, (name, key, plan) in zip(cells, labels, long, presets, strict=False):
            fuel = plan(table, seat, self.market)
            control = Control(f"fuel:{name}", cell, partial(self._set, fuel), keys=(key,))
            control.tip = None if tip == label else tip
            price = fuel_worth(table, seat, fuel, self.market)
            words = phrase("{label} · {n}", label=label, n=price)
            chip(canvas, control, words, theme.LIGHT, fuel == self.fuel and any(fuel))

    def _set(self, fuel: Fuels) -> None:
        self.fuel = fuel

    def _market_name(self, market: int) -> str:
        return self.turn.table.rules.markets[market].name

    def _basket_in(self, market: int) -> Fuels:
        """The draft on another market: a preset is worked out anew, and anything else is kept."""
        turn = self.turn
        if market == self.market:
            return self.fuel
        plans: tuple[Callable[[int], Fuels], ...] = (
            lambda there: fuel_needed(turn.basket, there).fuel,
            partial(fuel_to_run_once, turn.table, turn.seat),
            partial(fuel_to_fill, turn.table, turn.seat),
        )
        for plan in plans if turn.view.helps else ():
            if plan(self.market) == self.fuel:
                return plan(market)
        return self.allowed(self.fuel, market)

    def _draw_markets(self, canvas: Canvas, box: Box) -> None:
        """Each with what the draft costs there, or a mark if it has less to give."""
        table, count = self.turn.table, len(self.turn.table.stocks)
        hotkey(canvas, "m", partial(self.choose_market, (self.market + 1) % count))
        for market, cell in enumerate(box.columns(count, 3)):
            fuel = self._basket_in(market)
            text = "{market} · {n}" if sum(fuel) >= sum(self.fuel) else _("{market}: short")
            name, price = self._market_name(market), fuel_worth(table, table.seat, fuel, market)
            words = phrase(
                text if any(self.fuel) else "{market}", market=market_name(name), n=price
            )
            choose, tip = partial(self.choose_market, market), partial(self._market_tip, market)
            control = Control(f"from:{name}", cell, choose, tip)
            chip(canvas, control, words, theme.LIGHT, market == self.market)

    def _market_tip(self, market: int) -> list[str | Phrase]:
        turn, fuel = self.turn, self._basket_in(market)
        lines: list[str | Phrase] = [_("Your whole purchase comes from one market (M).")]
        if any(fuel):
            price = fuel_worth(turn.table, turn.seat, fuel, market)
            names = fuel_list(fuel, turn.table.rules)
            lines.append(phrase(_("Here: {fuel} for {price}."), fuel=names, price=price))
        if turn.view.helps and turn.money is not None:
            lines.append(budget_line(after_buying(turn.basket, fuel, market)))
        return lines

    def _draw_stepper(self, canvas: Canvas, box: Box, fuel: Fuel) -> None:
        count, name = self.fuel[fuel], fuel_name(fuel, self.turn.table.rules)
        burnt = self._cards.fits(self._plants, Fuels.of(fuel))
        canvas.plate(box, theme.CARD if burnt else theme.SHADE, theme.CARD_RADIUS, theme.CREASE)
        head, rest = box.inset(4, 2).cut_top(box.h * 0.28)
        foot, row = rest.cut_bottom(box.h * 0.24, 1)
        ink = theme.INK if burnt else theme.SOFT_INK
        title = canvas.text(name, (head.cx + 8, head.cy), theme.BODY_BOLD, ink, CENTER, head.w - 18)
        token(canvas, fuel, (title.x - 9, head.cy), 14, 255 if burnt else 120)
        if not burnt:
            canvas.text(_("not needed"), rest.center, theme.SMALL, theme.SOFT_INK, CENTER, rest.w)
            return
        key, fewer, more = str(fuel + 1), *(self.fuel.having(fuel, count + n) for n in (-1, 1))
        less = Control(f"fuel:{fuel.key}:less", row.cut_left(26)[0], partial(self._set, fewer))
        less.keys, less.off = (f"shift+{key}",), None if count else _("Nothing is chosen.")
        step_button(canvas, less, "minus")
        canvas.text(count, row.center, theme.TITLE, theme.INK, CENTER)
        plus = Control(f"fuel:{fuel.key}:more", row.cut_right(26)[0], partial(self._set, more))
        plus.keys, plus.off = (key,), self.why_not(more)
        step_button(canvas, plus, "plus")
        canvas.text(self._prices(fuel), foot.center, theme.SMALL, theme.INK, CENTER, foot.w + 2)

    def _prices(self, fuel: Fuel) -> Phrase:
        """Of the tokens drafted, and of the next."""
        table, count = self.turn.table, self.fuel[fuel]
        each = price_list(table, self.turn.seat, self.market).each(fuel)
        price = sum(each[:count])
        if count < len(each):
            text = _("for {price} · next {n}") if count else _("next {n}")
            return phrase(text, price=price, n=each[count])
        if count:
            return phrase(_("for {price}"), price=price)
        if table.stocks[self.market][fuel]:
            return phrase(_("above the cap"))
        sold_here = table.rules.markets[self.market].tracks[fuel]
        return phrase(_("sold out") if sold_here else _("not sold here"))

    def _draw_plants(self, canvas: Canvas, box: Box) -> None:
        plants, stock = self._plants, self._held.plus(self.fuel)
        before, after = (cards.stored(self._cards, plants, fuel) for fuel in (self._held, stock))
        spare = self.turn.view.helps and BuyPrompt.notice(self) is None
        running = self._cards.running(plants, stock)
        for place, plant in zip(parts.card_places(canvas, box, plants), plants, strict=True):
            tip = partial(cards.card_tip, self.turn.table.rules, plant)
            canvas.add(Control(f"own:{plant}", place, tip=tip, focusable=False))
            card, had = self._cards[plant], len(before[plant])
            _draw_plant(canvas, place, card, had, after[plant], plant in running, spare)


def _draw_plant(
    canvas: Canvas,
    box: Box,
    plant: Plant,
    had: int,
    tokens: tuple[Fuel, ...],
    runs: bool,
    spare: bool,
) -> None:
    """With `spare`, no city goes dark for a plant that cannot run."""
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
