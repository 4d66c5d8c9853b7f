"""What a player would otherwise count: income, next round's order, the plants, and the log."""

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
from powergrid.ui.kit.widgets.buttons import hotkey, segmented
from powergrid.ui.kit.widgets.frames import heading
from powergrid.ui.pieces import cards
from powergrid.ui.pieces.tokens import piece
from powergrid.ui.shell import Shell
from powergrid.ui.table.panels import log
from powergrid.ui.table.view import View
from powergrid.wording.language import _, ngettext
from powergrid.wording.phrases import Phrase, phrase
from powergrid.wording.terms import city_count, listed


class Almanac(Dialog):
    def __init__(
        self, app: Shell, view: View, tab: str | None = None, auction: int | None = None
    ) -> None:
        super().__init__(app)
        self._view = view
        self.tab = tab or "income"
        self._log = log.WholeLog(auction)

    def draw(self, canvas: Canvas) -> None:
        tabs = [("income", _("Income and order")), ("plants", _("Plants")), ("log", _("Log"))]
        head, body = self.frame(canvas, _("The table"), 860, 560).cut_top(32, 14)
        off = None if self._view.helps else _("The helps are turned off in the settings.")
        choose = partial(setattr, self, "tab")
        segmented(
            canvas,
            "tab",
            head._replace(w=480),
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
            payouts, order = body.cut_top(250, 12)
            _draw_income(canvas, payouts, self._view)
            if self._view.helps:
                _draw_order(canvas, order, self._view)


def _lit(table: Table, seat: int) -> int:
    """With the fuel held, once a seat has bought for this round; until then, with any."""
    if table.phase is Phase.AUCTION or (table.phase is Phase.FUEL and seat in table.waiting):
        return min(len(table.cities[seat]), table.capacity(seat))
    return can_power(table, seat)


def _draw_income(canvas: Canvas, box: Box, view: View) -> None:
    head, grid = box.cut_top(18, 6)
    heading(canvas, _("Income by cities powered"), head)
    if blackout := view.table.rules.find(Blackout):
        note, grid = grid.cut_top(20, 4)
        struck = blackout.houses_to_spare(view.table) < 0
        text = _("In a blackout, these are {n} less for each city that you own.")
        if struck:
            text = _("Blackout: this round these are {n} less for each city that you own.")
        words, ink = phrase(text, n=blackout.fine), theme.ALERT if struck else theme.MUTED
        canvas.text(words, (note.x, note.cy), theme.BODY, ink, width=note.w)
    cells = [cell for row in grid.rows(3, 6) for cell in row.columns(7, 6)]
    lit = [min(len(PAYOUT) - 1, _lit(view.table, seat)) for seat in range(view.table.players)]
    for cities, cell in enumerate(cells):
        here = [
            p.color for p, n in zip(view.players, lit, strict=True) if n == cities and view.helps
        ]
        canvas.plate(cell, theme.WELL, theme.CARD_RADIUS, theme.BRASS if here else theme.LINE)
        canvas.sprite("house", (cell.x + 16, cell.y + 24), 15, theme.MUTED)
        canvas.text(
            f"{cities}+" if cities == len(PAYOUT) - 1 else cities,
            (cell.x + 27, cell.y + 24),
            theme.AMOUNT,
        )
        canvas.text(payout(cities), (cell.right - 9, cell.y + 24), theme.TITLE, theme.MONEY, RIGHT)
        for at, color in zip(
            cards.row_places(len(here), cell.cut_bottom(32)[0], 17), here, strict=True
        ):
            piece(canvas, color, at, 16)


def _draw_order(canvas: Canvas, box: Box, view: View) -> None:
    table = view.table
    head, rest = box.cut_top(18, 4)
    heading(canvas, _("Next round’s order, as things stand"), head)
    note, rest = rest.cut_top(22, 4)
    text = _("Most cities first, then the highest plant. The last buys fuel and builds first.")
    canvas.text(text, (note.x, note.cy), theme.BODY, theme.MUTED, width=note.w)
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
        name, cities, plant, earns = row.cut_left(60)[1].columns(4, 6)
        canvas.text(view.players[seat].name, (name.x, row.cy), theme.NAME, width=name.w)
        canvas.text(city_count(len(table.cities[seat])), (cities.x, row.cy), width=cities.w)
        if table.plants[seat]:
            canvas.text(
                phrase(_("highest plant {n}"), n=table.plants[seat][-1]),
                (plant.x, row.cy),
                width=plant.w,
            )
        ore = ore_income(table, seat)
        text = _("can earn {n} + ore {ore}") if ore else _("can earn {n}")
        words = phrase(text, n=income(table, seat, _lit(table, seat)), ore=ore)
        canvas.text(words, (earns.x, row.cy), width=earns.w - 6)


def _draw_plants(canvas: Canvas, box: Box, view: View) -> None:
    table, rules = view.table, view.table.rules
    note, grid = box.cut_top(22, 6)
    canvas.text(_still_to_come(table), (note.x, note.cy), theme.BODY, width=note.w)
    owners = {plant: seat for seat, plants in enumerate(table.plants) for plant in plants}
    places = _whereabouts(table)
    cells = [cell for row in grid.rows(5, 4) for cell in row.columns(9, 7)]
    for cell, plant in zip(cells, rules.deck.plants, strict=False):
        caption, face = cell.cut_bottom(20)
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
            words = (view.who[owners[plant]],)
        canvas.text(words, (caption.cx, caption.cy + 1), theme.SMALL, color, CENTER, caption.w)
    if rules.deck.without:
        first = cells[len(rules.deck.plants)]
        text = _("Plants left out of the game: {plants}.")
        words = phrase(text, plants=listed(sorted(rules.deck.without)))
        room = Box(first.x + 4, first.y + 6, grid.right - first.x - 4, first.h)
        canvas.paragraph(words, room, theme.SMALL, theme.MUTED)


def _whereabouts(table: Table) -> dict[int, tuple[str, str, int]]:
    """By plant that is in the game and no player's: its caption, their colour, and its shade."""
    groups = (
        (table.unseen, _("unseen"), theme.MONEY, 0),
        (table.above, _("in the pile"), theme.MONEY, 0),
        (still_held_back(table), _("in Step 2"), theme.MONEY, 0),
        (table.under, _("under the pile"), theme.MUTED, 0),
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
