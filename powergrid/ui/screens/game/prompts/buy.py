"""Buying fuel."""

from collections.abc import Callable
from functools import partial

from powergrid.advice import notices
from powergrid.advice.budget import Budget, Purchase, after_buying, fuel_needed
from powergrid.planning import best_market, fuel_to_fill, fuel_to_run_once
from powergrid.rules import FUELS, NO_FUEL, Action, Buy, Fuel, Fuels
from powergrid.rules.markets import fuel_worth, fuels_in_game, price_list
from powergrid.rules.phases.buying import check_basket, market_number
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import chip, hotkey, step_button
from powergrid.ui.pieces.tokens import token
from powergrid.ui.screens.game.prompts.budget import outcome_words
from powergrid.ui.screens.game.prompts.prompt import Prompt, Quiet, Turn
from powergrid.ui.screens.game.prompts.stores import draw_stores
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
        self._public_table = table
        self._advised = self.advice() if turn.view.helps else Purchase()
        self.fuel, self.market = self._advised

    def advice(self, only: int | None = None) -> Purchase:
        """The default, on `only` one market or the best. It uses nothing that a peek shows."""
        turn, table = self.turn, self._public_table
        pencil = turn.basket if turn.basket.table is table else turn.basket.on(table)
        buy = fuel_needed(pencil, only, turn.last, turn.purse)
        if only is None and not any(buy.fuel):
            return Purchase(market=best_market(table, turn.seat, fuel_to_fill))
        return buy

    @property
    def worth(self) -> int:
        """What the draft costs today."""
        return fuel_worth(self.turn.table, self.turn.seat, self.fuel, self.market)

    def price(self) -> int:
        return self.worth

    def pencilled(self) -> None:
        """A default that has not been touched follows the cities."""
        if self.turn.view.helps and (self.fuel, self.market) == self._advised:
            self.fuel, self.market = self._advised = self.advice()

    def task(self) -> str:
        return _("Buy fuel")

    def action(self) -> Buy:
        return Buy(self.fuel, self._market_name(self.market) or None) if any(self.fuel) else Buy()

    def label(self) -> str:
        if not any(self.fuel):
            return _("Buy no fuel")
        name = self._market_name(self.market)
        text = _("{market}: buy {n} for {price}") if name else _("Buy {n} fuel for {price}")
        return text.format(n=sum(self.fuel), price=self.worth, market=name and market_name(name))

    def quiet(self) -> Quiet:
        off = None if any(self.fuel) else _("Nothing is chosen.")
        return Quiet(_("Clear"), "backspace", act=partial(self._set, NO_FUEL), off=off)

    def budget(self) -> Budget:
        return after_buying(self.turn.basket, self.fuel, self.market)

    def notice(self) -> notices.TurnNotice | None:
        turn, buy = self.turn, Purchase(self.fuel, self.market)
        notice = notices.on_buying(turn.basket, *buy, turn.last)
        if notice is None and turn.last and buy == self._advised:
            return notices.on_last_fuel(turn.basket, buy, turn.purse)
        return notice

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
        notice = BuyPrompt.notice(self) if self.turn.view.helps else None
        spare = self.turn.view.helps and (notice is None or notice.kind == "news")
        draw_stores(canvas, row, self.turn.table, self.fuel, spare)
        fuels = fuels_in_game(rules)
        for cell, fuel in zip(steppers.columns(len(fuels), 5), fuels, strict=True):
            self._draw_stepper(canvas, cell, fuel)

    def draw_options(self, canvas: Canvas, box: Box) -> None:
        """The choice of market, and the presets."""
        table, helps = self.turn.table, self.turn.view.helps
        if len(table.stocks) > 1:
            markets, box = box.cut_left(box.w * (0.47 if helps else 1), 10)
            self._draw_markets(canvas, markets)
        if helps:
            wide = box.w > 300
            once, fill = box.columns(2, 6 if wide else 3)
            self._draw_run_once(canvas, once, wide)
            self._draw_fill(canvas, fill, wide)

    def _draw_run_once(self, canvas: Canvas, box: Box, wide: bool) -> None:
        control = Control(
            "fuel:once", box, tip=_("Enough to run every plant once (R)"), keys=("r",)
        )
        fuel = fuel_to_run_once(self.turn.table, self.turn.seat, self.market)
        text = _("Run once for {n}")
        if not any(fuel) and self._cards.can_run(self._plants, self._held):
            text, control.off = _("All can run"), _("You hold enough to run every plant once.")
        elif not any(fuel):
            text = _("Run once")
            control.off = _("No fuel that you can buy would run another plant.")
        elif not wide:
            text = _("Run once") + " · {n}"
        self._draw_preset(canvas, control, text, fuel)

    def _draw_fill(self, canvas: Canvas, box: Box, wide: bool) -> None:
        control = Control("fuel:fill", box, keys=("f",))
        control.tip = _("Fill every store, as far as your money and the market go (F)")
        fuel = fuel_to_fill(self.turn.table, self.turn.seat, self.market)
        text = _("Fill up for {n}") if wide else _("Fill up") + " · {n}"
        if not any(fuel):
            text = _("Fill up")
            control.off = _("There is no more fuel that you can both buy and store.")
        self._draw_preset(canvas, control, text, fuel)

    def _draw_preset(self, canvas: Canvas, control: Control, text: str, fuel: Fuels) -> None:
        control.act = partial(self._set, fuel)
        words = phrase(text, n=fuel_worth(self.turn.table, self.turn.seat, fuel, self.market))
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
            lambda there: self.advice(there).fuel,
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
            lines.append(outcome_words(after_buying(turn.basket, fuel, market)))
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
