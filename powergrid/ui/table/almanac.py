"""What a player would otherwise count: income, next round's order, the plants, and the log."""

from collections.abc import Callable
from functools import partial

from powergrid.rules import TRUST, Phase, Table, payout
from powergrid.rules.income import PAYOUT, income
from powergrid.rules.phases.order import next_order
from powergrid.rules.plant_market import still_held_back
from powergrid.rules.scoring import can_power
from powergrid.rules.special.blackout import Blackout
from powergrid.rules.special.mines import ore_income
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Dialog
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import hotkey, icon_button, segmented
from powergrid.ui.kit.widgets.frames import headed
from powergrid.ui.pieces import cards
from powergrid.ui.pieces.tokens import piece, short_name
from powergrid.ui.shell import Shell
from powergrid.ui.table.panels import log
from powergrid.ui.table.view import View
from powergrid.wording.language import _, ngettext, pgettext
from powergrid.wording.phrases import Phrase, joined, phrase
from powergrid.wording.terms import city_count, listed


class Almanac(Dialog):
    """It lies over the markets and the sheet, in their `column`, and leaves the map in view."""

    dims = False

    def __init__(
        self,
        app: Shell,
        view: View,
        column: Callable[[], Box],
        tab: str | None = None,
        auction: int | None = None,
    ) -> None:
        super().__init__(app)
        self._view, self._column = view, column
        self.tab = tab or "income"
        self._log = log.WholeLog(auction)

    def draw(self, canvas: Canvas) -> None:
        tabs = [("income", _("Income and order")), ("plants", _("Plants")), ("log", _("Log"))]
        head, body = self._draw_frame(canvas).cut_top(30, 12)
        off = None if self._view.helps else _("The helps are turned off in the settings.")
        choose = partial(setattr, self, "tab")
        segmented(
            canvas,
            "tab",
            head,
            tabs,
            self.tab,
            choose,
            off=lambda tab: off if tab == "plants" else None,
        )
        hotkey(canvas, "i", self.app.pop)
        hotkey(canvas, "l", self.app.pop if self.tab == "log" else partial(choose, "log"))
        if self.tab == "log":
            self._log.draw(canvas, body, self._view)
        elif self.tab == "plants":
            _draw_plants(canvas, body, self._view)
        else:
            payouts, order = body.cut_top(284, 14)
            _draw_income(canvas, payouts, self._view)
            if self._view.helps:
                _draw_order(canvas, order, self._view)

    def _draw_frame(self, canvas: Canvas) -> Box:
        """A click anywhere beside it closes it."""
        column = self._column()
        box = column.inset(theme.MARGIN)
        beside = canvas.box._replace(w=column.x)
        canvas.add(Control("beside", beside, self.app.pop, focusable=False))
        canvas.fill(column, theme.GROUND)
        canvas.plate(box, theme.PANEL, theme.SHEET_RADIUS, theme.BRASS, to=theme.PANEL_LOW)
        head, body = box.inset(10).cut_top(30, 8)
        corner, title = head.cut_right(30, 8)
        at = title.x + 4, title.cy
        canvas.text(_("The table").upper(), at, theme.TITLE, theme.BRASS, width=title.w)
        close = Control("close", corner, self.app.pop, keys=("escape",), focusable=False)
        icon_button(canvas, close, "x")
        return body


def _lit(table: Table, seat: int) -> int:
    """With the fuel held, once a seat has bought for this round; until then, with any."""
    if table.phase is Phase.AUCTION or (table.phase is Phase.FUEL and seat in table.waiting):
        return min(len(table.cities[seat]), table.capacity(seat))
    return can_power(table, seat)


def _draw_income(canvas: Canvas, box: Box, view: View) -> None:
    grid = headed(canvas, _("Income by cities powered"), box, 18, 6)
    if blackout := view.table.rules.find(Blackout):
        struck = blackout.houses_to_spare(view.table) < 0
        text = _("In a blackout, these are {n} less for each city that you own.")
        if struck:
            text = _("Blackout: this round these are {n} less for each city that you own.")
        words, ink = phrase(text, n=blackout.fine), theme.ALERT if struck else theme.MUTED
        grid = grid.cut_top(canvas.paragraph(words, grid, theme.BODY, ink) - grid.y, 4)[1]
    cells = [cell for row in grid.rows(6, 4) for cell in row.columns(4, 4)]
    lit = [min(len(PAYOUT) - 1, _lit(view.table, seat)) for seat in range(view.table.players)]
    for cities, cell in enumerate(cells[: len(PAYOUT)]):
        here = [
            p.color for p, n in zip(view.players, lit, strict=True) if n == cities and view.helps
        ]
        canvas.plate(cell, theme.WELL, theme.CARD_RADIUS, theme.BRASS if here else theme.LINE)
        pieces, figures = cell.cut_bottom(17 if here else 0)
        y = figures.cy + bool(here)
        canvas.sprite("house", (cell.x + 13, y), 13, theme.MUTED)
        count = f"{cities}+" if cities == len(PAYOUT) - 1 else cities
        canvas.text(count, (cell.x + 22, y), theme.PRICE)
        canvas.text(payout(cities), (cell.right - 7, y), theme.AMOUNT, theme.MONEY, RIGHT)
        for at, color in zip(cards.row_places(len(here), pieces, 15), here, strict=True):
            piece(canvas, color, (at[0], at[1] - 1), 13)


def _draw_order(canvas: Canvas, box: Box, view: View) -> None:
    table = view.table
    rest = headed(canvas, _("Next round’s order, as things stand"), box, 18, 4)
    text = _("Most cities first, then the highest plant. The last buys fuel and builds first.")
    rest = rest.cut_top(canvas.paragraph(text, rest, theme.BODY, theme.MUTED) - rest.y, 6)[1]
    rest = rest._replace(h=min(rest.h, 270))
    order: list[int | None] = [*next_order(table)]
    if table.trust:
        order.insert(1, None)
    for place, (row, seat) in enumerate(zip(rest.rows(6, 2), order, strict=False), 1):
        canvas.plate(row, theme.WELL, theme.CHIP_RADIUS)
        canvas.text(place, (row.x + 16, row.cy), theme.AMOUNT, theme.MUTED, CENTER)
        if seat is None:
            piece(canvas, TRUST, (row.x + 44, row.cy), 18)
            canvas.text(_("The Trust"), (row.x + 60, row.cy), theme.NAME, theme.MUTED)
            continue
        piece(canvas, view.players[seat].color, (row.x + 44, row.cy), 18)
        ore, left = ore_income(table, seat), row.x + 60
        text = _("can earn {n} + ore {ore}") if ore else _("can earn {n}")
        words = phrase(text, n=income(table, seat, _lit(table, seat)), ore=ore)
        end = canvas.text(words, (row.right - 8, row.cy - 8), align=RIGHT, width=row.w * 0.42).x
        canvas.text(view.players[seat].name, (left, row.cy - 8), theme.NAME, width=end - left - 8)
        facts = [phrase(city_count(len(table.cities[seat])))]
        facts += [phrase(_("highest plant {n}"), n=n) for n in table.plants[seat][-1:]]
        at = left, row.cy + 9
        canvas.text(joined(" · ", facts), at, theme.SMALL, theme.MUTED, width=row.right - left)


def _draw_plants(canvas: Canvas, box: Box, view: View) -> None:
    table, rules = view.table, view.table.rules
    end = canvas.paragraph(_still_to_come(table), box, theme.SMALL)
    if rules.deck.without:
        text = _("Plants left out of the game: {plants}.")
        left_out = phrase(text, plants=listed(sorted(rules.deck.without)))
        end = canvas.paragraph(left_out, box._replace(y=end), theme.SMALL, theme.MUTED)
    grid = box.cut_top(end - box.y, 6)[1]
    owners = {plant: seat for seat, plants in enumerate(table.plants) for plant in plants}
    places = _whereabouts(table)
    cells = [cell for row in grid.rows(7, 2) for cell in row.columns(6, 5)]
    for cell, plant in zip(cells, rules.deck.plants, strict=False):
        caption, face = cell.cut_bottom(17)
        tip = partial(cards.card_tip, rules, plant)
        canvas.add(Control(f"plant:{plant}", cell, tip=tip, focusable=False))
        ring = theme.PAPER if plant in table.market else None
        cards.card(canvas, rules.cards[plant], face, ring=ring)
        words: str | Phrase
        words, color, shade = places.get(plant, (_("gone"), theme.MUTED, 205))
        if shade := 130 if plant in owners else shade:
            canvas.plate(face, theme.PANEL_LOW, theme.CARD_RADIUS - 1, alpha=shade)
        if plant in owners:
            piece(canvas, view.players[owners[plant]].color, (face.right - 12, face.y + 12), 20)
            owner = view.who[owners[plant]]
            words = (owner._replace(text=short_name(canvas, owner.text, theme.SMALL_BOLD, cell.w)),)
        canvas.text(words, (caption.cx, caption.cy + 1), theme.SMALL, color, CENTER, caption.w)


def _whereabouts(table: Table) -> dict[int, tuple[str, str, int]]:
    """By plant that is in the game and no player's: its caption, their colour, and its shade."""
    groups = (
        (table.unseen, _("unseen"), theme.MONEY, 0),
        (table.above, _("in the pile"), theme.MONEY, 0),
        (still_held_back(table), _("in Step 2"), theme.MONEY, 0),
        (table.under, pgettext("plant", "beneath"), theme.MUTED, 0),
        (table.market, _("on show"), theme.TEXT, 0),
        (table.trust.plants if table.trust else (), _("The Trust"), theme.MUTED, 130),
    )
    return {plant: (text, ink, shade) for plants, text, ink, shade in groups for plant in plants}


def _still_to_come(table: Table) -> Phrase:
    known = len(table.under) + len(table.above) + table.step3_card_in_pile
    hidden, unseen = table.pile - known, len(table.unseen)
    text = ngettext(
        "{n} plant is unseen: {pile} in the pile, {out} removed at set-up. Under the pile: "
        "{under}.",
        "{n} plants are unseen: {pile} in the pile, {out} removed at set-up. Under the pile: "
        "{under}.",
        unseen,
    )
    return phrase(text, n=unseen, pile=hidden, out=unseen - hidden, under=len(table.under))
