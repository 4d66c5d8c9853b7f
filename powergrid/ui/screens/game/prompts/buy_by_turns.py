"""Buying fuel where a turn is one token: the player sets a basket, and it is bought for them."""

from powergrid.advice import notices
from powergrid.advice.budget import after_buying
from powergrid.advice.fuel_order import price_limit
from powergrid.history.schema import FuelOrder
from powergrid.planning import as_purchase
from powergrid.rules import NO_FUEL, Action, Buy, Fuels
from powergrid.rules.phases.buying import market_number
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import chip, icon_button
from powergrid.ui.screens.game.prompts.buy import BuyPrompt
from powergrid.ui.screens.game.prompts.prompt import Turn
from powergrid.wording.language import _
from powergrid.wording.phrases import as_phrase, phrase


class BuyByTurnsPrompt(BuyPrompt):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        self.ask_again = False
        #: The token to begin with, if it is not left to the planner.
        self._first = NO_FUEL
        #: Why the player is asked again, and the basket that this was said of.
        self._news: tuple[notices.TurnNotice, Fuels] | None = None
        self._restored = False

    @property
    def order(self) -> FuelOrder:
        table, turn = self.turn.table, self.turn
        spare = turn.purse - self.worth
        if turn.view.helps:
            spare -= after_buying(turn.basket, self.fuel, self.market, turn.purse).building
        most = price_limit(table, self.fuel, self.market, spare)
        return FuelOrder(turn.seat, self.fuel, self.market, most, self.ask_again)

    def price(self) -> int:
        return self.order.most

    def task(self) -> str:
        return _("Fuel, by turns")

    def action(self) -> Buy:
        """The basket's first token."""
        in_basket = any(self._first) and min(self.fuel.minus(self._first)) >= 0
        return as_purchase(self.turn.table, self._first if in_basket else self.fuel, self.market)

    def label(self) -> str:
        if not any(self.fuel):
            return _("Buy no more fuel")
        if (most := self.order.most) == self.worth:
            return super().label()
        text = _("Buy {n} fuel for {price} to {most}")
        return text.format(n=sum(self.fuel), price=self.worth, most=most)

    def notice(self) -> notices.TurnNotice | None:
        warning = None if self.ask_again and any(self.fuel) else super().notice()
        if warning and warning.kind == "mistake":
            return warning
        return self._news[0] if self._news and self._news[1] == self.fuel else warning

    def draft(self, action: Action) -> None:
        """One token says nothing of the rest, so the player is asked again after the basket."""
        if not isinstance(action, Buy) or not any(action.fuel):
            super().draft(action)
            return
        table, self._first = self.turn.table, action.fuel
        market = market_number(table, action.market) or 0
        if market != self.market:
            self.choose_market(market)
        if min(self.fuel.minus(action.fuel)) < 0:
            self.fuel = self.allowed(self.fuel, market, action.fuel)
        self.ask_again |= not self._restored

    def restore(self, order: FuelOrder) -> None:
        """The basket that was set in this position, before it was taken back."""
        self.fuel, self.market, self.ask_again = order.fuel, order.market, order.ask_again
        self._restored = True

    def interrupt(self, order: FuelOrder) -> None:
        """Take up what is left of a basket that no longer holds, and say why."""
        if not any(order.fuel):
            return
        self.fuel, self.market = self.allowed(order.fuel, order.market), order.market
        if why := self.why_not(order.fuel):
            words = as_phrase(why)
            if self.turn.view.helps and super().notice():
                self.fuel, self.market = self.advice()
        else:
            words = phrase(_("Prices have risen: the rest now costs {n}."), n=self.worth)
        self._news = notices.TurnNotice(words, "caution"), self.fuel

    def draw_options(self, canvas: Canvas, box: Box) -> None:
        crowded = len(self.turn.table.stocks) > 1
        place, rest = box.cut_right(26 if crowded else box.w / 3, 5)
        tip = _(
            "Your basket is bought for you, a token each turn, and then you are done. With this "
            "you are asked again instead (A)."
        )
        control = Control("ask-again", place, self._toggle_asking, tip, keys=("a",))
        if crowded:
            icon_button(canvas, control, "pause", theme.LIGHT, self.ask_again)
        else:
            chip(canvas, control, _("Then ask again"), theme.LIGHT, self.ask_again)
        super().draw_options(canvas, rest)

    def _toggle_asking(self) -> None:
        self.ask_again = not self.ask_again
