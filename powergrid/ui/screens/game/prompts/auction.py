"""Offering a plant, and bidding on one."""

from functools import partial

from powergrid.advice import notices
from powergrid.advice.budget import Budget, after_auction
from powergrid.rules import Action, Ask, Bid, Kind, Offer, Pass, Table
from powergrid.rules.phases.auction import must_buy, why_barred
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import chip, hotkey, step_button
from powergrid.ui.pieces import cards
from powergrid.ui.pieces import tokens as pieces
from powergrid.ui.screens.game.prompts import parts
from powergrid.ui.screens.game.prompts.prompt import Prompt, Quiet, Turn
from powergrid.ui.table.panels import players
from powergrid.ui.table.view import Marks, View
from powergrid.wording.language import _
from powergrid.wording.markets import mine_tip
from powergrid.wording.phrases import Phrase, phrase
from powergrid.wording.refusals import explain

_MOST_DIGITS = 4
#: The card and the bid are never taller than this.
_LOT = 160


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
            return self.quiet().label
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
        return Quiet(
            _("Pass") if self.opening else _("Drop out"), "p", Pass(), off=self.turn.why_not(Pass())
        )

    def budget(self) -> Budget:
        if self.passing:
            return after_auction(self.turn.basket)
        return after_auction(self.turn.basket, self.plant, self.amount)

    def notice(self) -> notices.Notice | None:
        return notices.on_bidding(self.turn.table, self.plant) if self.plant else None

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
        elif name == "backspace":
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
        spare = Box(box.x, side.bottom + 6, box.w, box.h - side.h - 62)
        if spare.h >= 36 and self.turn.view.helps and self.turn.money is not None:
            self._draw_gain(canvas, Box.around(spare.center, spare.w, 38))
        if self.turn.money is not None:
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
        old, new = after_auction(self.turn.basket), self.budget()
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


def draw_auction(canvas: Canvas, box: Box, view: View, plant: int | None) -> Box:
    """The plant, the standing bid and who is still in. Returns the room beside the card."""
    seats, upper = box.cut_bottom(40 if box.h < 240 else 50, 10)
    upper = upper._replace(h=min(upper.h, _LOT))
    face, side = upper.cut_left(min(146, upper.h * 0.92), 14)
    _draw_seats(canvas, seats, view)
    if plant is None:
        canvas.plate(face, theme.SHADE, theme.CARD_RADIUS, theme.CREASE)
        canvas.sprite("cards", face.center, 44, theme.CREASE)
        return side
    canvas.add(Control("lot", face, tip=partial(_lot_tip, view.table, plant), focusable=False))
    cards.card(canvas, view.table.rules.cards[plant], face)
    auction = view.table.auction
    title = _("Highest bid") if auction else _("Lowest bid")
    canvas.text(title, (side.x, side.y + 7), theme.HEADING, theme.SOFT_INK, width=side.w * 0.56)
    y = side.y + 36
    canvas.sprite("coin", (side.x + 12, y), 25)
    amount = auction.bid if auction else view.table.minimum_bid(plant)
    end = canvas.text(amount, (side.x + 29, y), theme.BID, theme.INK).right
    if auction:
        leader = view.players[auction.bidders[-1]]
        pieces.medallion(canvas, leader.color, (end + 20, y), 22)
        canvas.text(leader.name, (end + 36, y), theme.NAME, theme.INK, width=side.right - end - 36)
    return side


def _lot_tip(table: Table, plant: int) -> list[str | Phrase]:
    return cards.card_tip(table.rules, plant) + mine_tip(table, plant)


def _draw_seats(canvas: Canvas, box: Box, view: View) -> None:
    """Clockwise, which is the way that bids go."""
    table = view.table
    bidders = table.auction.bidders if table.auction else table.waiting
    for seat, cell in enumerate(box.columns(table.players, 3)):
        player, still_in = view.players[seat], seat in bidders
        color = theme.PLAYER_COLORS[player.color]
        acting = seat == table.seat
        canvas.plate(cell, theme.INK if still_in else theme.SHADE, 5, color if acting else None, 2)
        ink = theme.TEXT if still_in else theme.SOFT_INK
        name = pieces.short_name(canvas, player.name, theme.SMALL, cell.w - 19)
        width = min(cell.w - 19, canvas.measure(name, theme.SMALL))
        at, y = (cell.cx - width / 2 - 1, cell.cy - 8), cell.cy + 9
        canvas.add(Control(f"bidder:{seat}", cell, tip=player.name, focusable=False))
        if still_in:
            pieces.piece(canvas, player.color, at, 11)
        else:
            pieces.silhouette(canvas, player.color, at, 10, theme.TAN)
        canvas.text(name, (at[0] + 7, at[1]), theme.SMALL, ink, width=cell.w - 19)
        if still_in and not acting and seat in view.bids:
            leads = table.ask is Ask.BID and seat == bidders[-1]
            canvas.text(
                view.bids[seat],
                (cell.cx, y),
                theme.PRICE,
                theme.AMBER if leads else theme.MUTED,
                CENTER,
            )
        else:
            doing = players.state(view, seat) or _("may bid")
            canvas.text(
                doing, (cell.cx, y), theme.SMALL, color if acting else ink, CENTER, cell.w - 6
            )
