"""Offering a plant, and bidding on one."""

from functools import partial

from powergrid.advice import notices
from powergrid.advice.budget import Budget, after_auction
from powergrid.rules import Action, Bid, Kind, Offer, Pass
from powergrid.rules.phases.auction import must_buy, why_barred
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import chip, hotkey, step_button
from powergrid.ui.screens.game.prompts import parts
from powergrid.ui.screens.game.prompts.lot import draw_auction
from powergrid.ui.screens.game.prompts.prompt import Prompt, Quiet, Turn
from powergrid.ui.table.view import Marks
from powergrid.wording.language import _, pgettext
from powergrid.wording.phrases import phrase
from powergrid.wording.refusals import explain

_MOST_DIGITS = 4


class AuctionPrompt(Prompt):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        auction = turn.table.auction
        self.opening = auction is None
        self.plant = auction.plant if auction else None
        self.amount = self.minimum
        #: The amount is a limit: the window raises by one for the player until it is reached.
        self.up_to = False
        #: A pass has been drafted, by a hint or an undo.
        self.passing = self.barred is not None
        self._typing = False

    @property
    def barred(self) -> str | None:
        """Why the player may not bid on the plant at any price."""
        refusal = self.plant and why_barred(self.turn.table, self.turn.seat, self.plant)
        return explain(refusal) if refusal else None

    @property
    def minimum(self) -> int:
        table = self.turn.table
        if table.auction:
            return table.auction.bid + 1
        return 0 if self.plant is None else table.minimum_bid(self.plant)

    @property
    def unopposed(self) -> bool:
        return self.opening and len(self.turn.table.waiting) == 1

    @property
    def limit(self) -> int | None:
        return self.amount if self.up_to and not self.unopposed else None

    def task(self) -> str:
        return _("Offer a plant") if self.opening else _("Raise or drop out")

    def action(self) -> Action | None:
        """With a limit, this is the highest bid that may be made."""
        if self.passing:
            return Pass()
        return None if self.plant is None else self.bid_of(self.amount)

    def bid_of(self, amount: int) -> Action:
        return Offer(self.plant or 0, amount) if self.opening else Bid(amount)

    def label(self) -> str:
        if self.passing:
            return self._pass_label()
        if self.plant is None:
            return _("Choose a plant")
        mine = self.turn.table.rules.cards[self.plant].kind is Kind.MINE
        if self.unopposed:
            text = _("Buy mine {plant} for {n}") if mine else _("Buy plant {plant} for {n}")
        elif self.up_to:
            text = (
                _("Bid up to {n} for mine {plant}")
                if mine
                else _("Bid up to {n} for plant {plant}")
            )
        elif self.opening:
            text = _("Offer mine {plant} at {n}") if mine else _("Offer plant {plant} at {n}")
        else:
            text = _("Bid {n} for mine {plant}") if mine else _("Bid {n} for plant {plant}")
        return text.format(plant=self.plant, n=self.amount)

    def quiet(self) -> Quiet:
        if not self.passing:
            return Quiet(self._pass_label(), "p", Pass(), off=self.turn.why_not(Pass()))
        if self.opening:
            return Quiet(pgettext("button", "Offer…"), "backspace", act=self._next_plant)
        raise_ = partial(self._set, self.minimum)
        return Quiet(pgettext("button", "Raise…"), "backspace", act=raise_, off=self.barred)

    def price(self) -> int:
        return 0 if self.passing else self.amount

    def budget(self) -> Budget:
        plant, bid = None if self.passing else self.plant, self.price()
        return after_auction(self.turn.basket, plant, bid, last=self.turn.last)

    def notice(self) -> notices.TurnNotice | None:
        if self.plant is None or self.passing:
            return None
        turn = self.turn
        money = turn.purse if turn.money is None and turn.table.round == 1 else turn.money
        notice = notices.on_bidding(turn.basket, self.plant, self.amount, money)
        earlier = turn.view.bids.get(turn.seat)
        if notice and earlier is not None:  # once in an auction is enough
            asked = notices.on_bidding(turn.basket, self.plant, earlier, money)
            if asked and asked.kind == "mistake":
                return notice._replace(kind="caution")
        return notice

    def marks(self) -> Marks:
        return Marks(plant=self.plant, pick_plant=self.choose if self.opening else None)

    def choose(self, plant: int) -> None:
        self.plant = plant
        self._set(self.minimum)

    def draft(self, action: Action) -> None:
        if isinstance(action, Offer):
            self.plant = action.plant
        elif self.opening:
            self.plant = None
        self.up_to = False
        self._set(action.bid if isinstance(action, Offer | Bid) else self.minimum)
        self.passing = isinstance(action, Pass)

    def key(self, name: str) -> bool:
        if self.plant is None or self.unopposed or self.barred:
            return False
        typed = str(self.amount) if self._typing else ""
        if name.isdecimal():
            self.amount = int((typed + name)[-_MOST_DIGITS:])
        elif name == "backspace" and not self.passing:
            self.amount //= 10
        else:
            return False
        self._typing, self.passing = True, False
        return True

    def draw(self, canvas: Canvas, box: Box) -> None:
        side = draw_auction(canvas, box, self.turn.view, self.plant)
        if self.opening:
            hotkey(canvas, "n", self._next_plant)
        if self.plant is None:
            first = _("Everyone buys a plant in the first round.")
            later = _("Or pass: then you buy no plant this round.")
            y = canvas.paragraph(
                _("Click a plant for sale above."), side.moved(0, 8), theme.NAME, theme.INK
            )
            text = first if must_buy(self.turn.table, self.turn.seat) else later
            canvas.paragraph(text, side._replace(y=y + 6), theme.BODY, theme.SOFT_INK)
            return
        spare = Box(box.x, side.bottom + 6, box.w, box.h - side.h - 76)
        if spare.h >= 36 and self.turn.view.helps and self.turn.money is not None:
            self._draw_gain(canvas, Box.around(spare.center, spare.w, 38))
        if self.turn.money is not None and not self.turn.view.helps:
            words = phrase(_("you have {n}"), n=self.turn.money)
            canvas.text(
                words, (side.right, side.y + 7), theme.SMALL, theme.INK, RIGHT, side.w * 0.42
            )
        if self.unopposed or self.barred:
            text = self.barred or _("Nobody else may bid, so it is yours at the lowest price.")
            canvas.paragraph(text, side.cut_bottom(side.h - 58)[0], theme.BODY, theme.SOFT_INK)
        else:
            self._draw_bid(canvas, side.cut_bottom(min(86, side.h - 58))[0])

    def _draw_gain(self, canvas: Canvas, box: Box) -> None:
        """This round without the plant, and with it."""
        old, new = after_auction(self.turn.basket, None, 0, last=self.turn.last), self.budget()
        figures = (_("Capacity"), old.capacity, new.capacity), (_("Fuel"), old.fuel, new.fuel)
        parts.changes(canvas, box, [*figures, (_("Income"), old.earns, new.earns)])

    def _draw_bid(self, canvas: Canvas, box: Box) -> None:
        head, row = box.cut_top(22, 4)
        toggle, title = head.cut_right(head.w * 0.62, 4)
        canvas.text(
            _("Your bid"), (title.x, title.cy), theme.HEADING, theme.SOFT_INK, width=title.w
        )
        tip = _("Raises by 1 for you whenever it is your turn, up to this amount (A)")
        control = Control("up-to", toggle, self._toggle_limit, tip, keys=("a",))
        chip(canvas, control, _("Bid for me up to…"), theme.LIGHT, self.up_to, theme.SMALL)
        less, rest = row.cut_left(46, 6)
        more, field = rest.cut_right(46, 6)
        lower, higher = self.amount - 1, max(self.minimum, self.amount + 1)
        too_low = self.turn.why_not(self.bid_of(lower)) if lower < self.minimum else None
        step_button(
            canvas,
            Control("bid:less", less, partial(self._set, lower), off=too_low, keys=("-",)),
            "minus",
        )
        tip = _("Type an amount, or turn the wheel.")
        canvas.add(
            Control(
                "bid",
                field,
                partial(self._set, self.amount),
                tip,
                wheel=self._turn,
                focusable=False,
            )
        )
        wrong = self.turn.why_not(self.bid_of(self.amount))
        canvas.plate(
            field, theme.WHITE, theme.CARD_RADIUS, theme.WARNING if wrong else theme.INK, 1.5
        )
        ink = theme.CREASE if self.passing else theme.WARNING if wrong else theme.INK
        canvas.text(self.amount, field.center, theme.BID, ink, CENTER)
        off = self.turn.why_not(self.bid_of(higher))
        step_button(
            canvas,
            Control("bid:more", more, partial(self._set, higher), off=off, keys=("+",)),
            "plus",
        )

    def _pass_label(self) -> str:
        return _("Pass") if self.opening else _("Drop out")

    def _set(self, amount: int) -> None:
        self.amount, self._typing, self.passing = amount, False, False

    def _toggle_limit(self) -> None:
        self.up_to, self.passing = not self.up_to, False

    def _turn(self, turn: float) -> None:
        wanted = self.amount + (1 if turn > 0 else -1)
        if not self.turn.why_not(self.bid_of(wanted)):
            self._set(wanted)

    def _next_plant(self) -> None:
        table = self.turn.table
        if offer := [plant for plant in table.offer if not why_barred(table, table.seat, plant)]:
            self.choose(next((plant for plant in offer if plant > (self.plant or 0)), offer[0]))
