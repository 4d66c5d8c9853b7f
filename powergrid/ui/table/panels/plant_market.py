"""The plants on show, and the pile."""

from collections.abc import Container
from functools import partial

from powergrid.rules import STEP_3_CARD, Phase, Table
from powergrid.rules.plants import HIGHEST_LOW_PLANT
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.frames import heading, panel
from powergrid.ui.pieces import cards
from powergrid.ui.table.view import Marks, View
from powergrid.wording.language import _, ngettext
from powergrid.wording.phrases import Phrase, phrase

_GAP = 7


def places(box: Box, table: Table) -> dict[int, Box]:
    """Where each card on show lies."""
    waits = table.step3_drawn and table.step < 3 and table.phase is Phase.AUCTION
    shown = [*table.market, STEP_3_CARD] if waits else table.market
    return dict(zip(shown, _slots(box, table), strict=False))


def pile_place(box: Box) -> Box:
    return Box(box.right - 70, box.y + 4, 24, 20)


def draw(canvas: Canvas, box: Box, view: View, marks: Marks, moving: Container[object]) -> None:
    table, slots = view.table, _slots(box, view.table)
    panel(canvas, box)
    pile = _pile(canvas, box, table)
    title = Box(box.x + theme.PADDING, box.y + 6, pile - box.x - 20, 16)
    canvas.text(
        _("Plants for sale"), (title.x, title.cy), theme.HEADING, theme.BRASS, width=title.w
    )
    if table.step < 3:
        heading(canvas, _("Future"), Box(title.x, slots[4].y - 17, box.w - 20, 16), theme.MUTED)
    for slot in slots:
        canvas.plate(slot, theme.WELL, theme.CARD_RADIUS)
    for plant, slot in places(box, table).items():
        for_sale = plant in table.offer
        pick = partial(marks.pick_plant, plant) if marks.pick_plant and for_sale else None
        look = canvas.add(Control(f"plant:{plant}", slot, pick, partial(_tip, table, plant)))
        if ("plant", plant) in moving:
            continue
        chosen = plant == marks.plant or (table.auction and table.auction.plant == plant)
        ring = theme.AMBER if chosen else theme.PAPER if pick and look.hover else None
        cards.card(canvas, plant, slot, not for_sale, ring)
        if plant == table.discount:
            tag = Box(slot.right - 46, slot.y + 3, 43, 17)
            canvas.plate(tag, theme.GOOD, 8, theme.PAPER)
            canvas.text(_("from 1"), tag.center, theme.figure(12), theme.WHITE, CENTER, tag.w - 6)


def _slots(box: Box, table: Table) -> list[Box]:
    inner = Box(box.x + theme.PADDING, box.y + 27, box.w - 2 * theme.PADDING, box.h - 35)
    if table.step == 3:
        columns = max(3, -(-len(table.market) // 2))
        return [slot for row in inner.rows(2, _GAP) for slot in row.columns(columns, _GAP)]
    current, future = inner.cut_top(round((inner.h - 21) * 0.615), 21)
    return current.columns(4, _GAP) + future.columns(4, _GAP)


def _pile(canvas: Canvas, box: Box, table: Table) -> float:
    """Returns its left end."""
    text = {
        None: _("Pile {n}"),
        "low": _("Pile {n}, low on top"),
        "high": _("Pile {n}, high on top"),
    }[table.top]
    y = box.y + 14
    left = canvas.text(
        phrase(text, n=table.pile), (box.right - 10, y), theme.SMALL, theme.TEXT, RIGHT
    ).x
    canvas.sprite("cards", (left - 13, y), 17, theme.PAPER if table.top == "low" else theme.RIM)
    area = Box(left - 24, box.y + 3, box.right - left + 18, 20)
    canvas.add(Control("pile", area, tip=partial(_pile_tip, table), focusable=False))
    return area.x


def _pile_tip(table: Table) -> list[str | Phrase]:
    lines: list[str | Phrase] = []
    if table.rules.last_step == 3 and not table.step3_drawn:
        above = table.pile - len(table.under) - 1
        text = ngettext(
            "{n} plant lies above the Step 3 card.", "{n} plants lie above the Step 3 card.", above
        )
        lines.append(phrase(text, n=above))
    if table.top:
        low = _("The back of the top card shows a plant up to {n}.")
        high = _("The back of the top card shows that it is no plant up to {n}.")
        lines.append(phrase(low if table.top == "low" else high, n=HIGHEST_LOW_PLANT))
    return lines or [_("Each plant that leaves the market is replaced from here.")]


def _tip(table: Table, plant: int) -> list[str | Phrase]:
    lines = cards.card_tip(plant)
    if plant in table.offer:
        lines.append(phrase(_("Bids start at {n}."), n=table.minimum_bid(plant)))
    elif plant != STEP_3_CARD:
        lines.append(_("Not for sale until it is among the four lowest."))
    return lines
