"""An auction on the sheet: the plant, the standing bid, and who is still in."""

from functools import partial

from powergrid.rules import Ask, Table
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.pieces import cards
from powergrid.ui.pieces import tokens as pieces
from powergrid.ui.table.panels import players
from powergrid.ui.table.view import View
from powergrid.wording.language import _
from powergrid.wording.markets import mine_tip
from powergrid.wording.phrases import Phrase

#: The card and the bid are never taller than this.
_LOT = 160


def draw_auction(canvas: Canvas, box: Box, view: View, plant: int | None) -> Box:
    """Returns the room beside the card."""
    seats, upper = box.cut_bottom(54 if box.h < 240 else 68, 3)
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
    table = view.table
    caption, box = box.cut_top(15, 2)
    text = _("Seating: bids go from left to right")
    end = canvas.text(text, (caption.x, caption.cy), theme.SMALL, theme.SOFT_INK, width=box.w - 20)
    canvas.sprite("arrow", (end.right + 10, caption.cy), 11, theme.SOFT_INK)
    tip = _("Bids go round the table by seat, whatever the turn order.")
    canvas.add(Control("seating", caption, tip=tip, focusable=False))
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
