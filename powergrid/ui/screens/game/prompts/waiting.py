"""The sheet while nobody at the screen has to decide: what has just been done, and by whom."""

from powergrid.rules import Ask, Phase, Table, must_pass, score
from powergrid.rules.phases.auction import why_barred
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.pieces.cards import row_places
from powergrid.ui.pieces.tokens import medallion
from powergrid.ui.screens.game.prompts.lot import draw_auction
from powergrid.ui.table.panels.moves import draw_moves
from powergrid.ui.table.sheet import Sheet, draw_sheet
from powergrid.ui.table.view import View
from powergrid.wording.language import _, ngettext
from powergrid.wording.phrases import phrase


def draw_waiting(canvas: Canvas, box: Box, view: View, unasked: bool = True) -> Sheet:
    """Everything but the buttons. `unasked` is whether a person's move would be made for them."""
    table = view.table
    if table.over:
        sheet = draw_sheet(canvas, box, None, _("Game over"), "")
        _draw_ranking(canvas, sheet.body._replace(h=sheet.line.bottom - sheet.body.y), view)
        return sheet
    player = view.players[table.seat]
    task = {
        Ask.AUCTION: _("chooses a plant"),
        Ask.BID: _("may raise"),
        Ask.SCRAP: _("scraps a plant"),
        Ask.BUY: _("buys fuel"),
        Ask.BUILD: _("builds"),
        Ask.PLACE: _("places the Trust"),
    }.get(table.ask) or _("runs plants")
    if player.bot is None and unasked and table.phase is Phase.AUCTION:
        task = _why_not_asked(table)
    if table.ask is Ask.BUY and table.rules.token_turns:  # too quick for a colour each
        sheet = draw_sheet(canvas, box, None, _("Fuel"), _("a token each, in turn"))
    else:
        sheet = draw_sheet(canvas, box, player.color, player.name, task)
    foot = sheet.quiet._replace(w=sheet.line.w).moved(0, 4)
    if table.ask is Ask.BID and table.auction:
        draw_auction(canvas, sheet.body, view, table.auction.plant)
        draw_moves(canvas, foot, view, most=1)
    else:
        draw_moves(canvas, sheet.body._replace(h=sheet.line.y - sheet.body.y - 4), view)
        _draw_queue(canvas, foot, view)
    return sheet


def _why_not_asked(table: Table) -> str:
    if not must_pass(table):
        return _("bids up to a limit")
    plants = (table.auction.plant,) if table.auction else table.offer
    barred = all(why_barred(table, table.seat, plant) for plant in plants)
    return _("has no permit") if barred else _("cannot afford to bid")


def _draw_queue(canvas: Canvas, box: Box, view: View) -> None:
    """Those yet to act in this phase."""
    waiting = view.table.waiting
    for i, (at, seat) in enumerate(zip(row_places(len(waiting), box, 54), waiting, strict=True)):
        medallion(canvas, view.players[seat].color, at, 34 if i == 0 else 26)
        if i:
            canvas.sprite("caret-right", (at[0] - 25, at[1]), 12, theme.TAN)


def _draw_ranking(canvas: Canvas, box: Box, view: View) -> None:
    result = score(view.table)
    rows = box._replace(h=min(box.h, 40 * len(result.ranking))).rows(len(result.ranking), 2)
    for row, seat in zip(rows, result.ranking, strict=True):
        player, lit = view.players[seat], result.powered[seat]
        if result.places[seat] == 1:
            canvas.plate(row, theme.CARD, theme.CARD_RADIUS, theme.AMBER, 2)
        canvas.text(result.places[seat], (row.x + 16, row.cy), theme.AMOUNT, theme.INK, CENTER)
        medallion(canvas, player.color, (row.x + 44, row.cy), 22)
        text = ngettext(
            "powers {n} city · {money} Elektro", "powers {n} cities · {money} Elektro", lit
        )
        words = phrase(text, n=lit, money=result.money[seat])
        end = canvas.text(words, (row.right - 8, row.cy), theme.BODY, theme.INK, 1, row.w * 0.55).x
        canvas.text(
            player.name, (row.x + 62, row.cy), theme.NAME, theme.INK, width=end - row.x - 68
        )
