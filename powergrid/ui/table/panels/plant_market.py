"""The plants on show, and the pile."""

from collections.abc import Container
from functools import partial

from powergrid.advice.plant_worth import Worth, plant_worth
from powergrid.rules import STEP_3_CARD, Phase, Table
from powergrid.rules.phases.auction import why_barred
from powergrid.rules.special.early_offer import EarlyOffer
from powergrid.rules.special.restock import Restock
from powergrid.rules.special.withheld import Withheld, is_withheld
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.frames import heading, panel
from powergrid.ui.pieces import cards
from powergrid.ui.table.view import Marks, View
from powergrid.wording import markets as words
from powergrid.wording.language import _, ngettext
from powergrid.wording.phrases import Phrase, phrase
from powergrid.wording.refusals import explain

_GAP = 7
_WIDEST = 122
_STRIP = 15
#: A card's face, whether it is dim, and the height of its strip.
Looks = tuple[cards.Face, bool, float]


def places(box: Box, table: Table) -> dict[int, Box]:
    """Where each card on show lies."""
    upper, lower = _slots(box, table)
    shown = _on_show(table)
    if not _has_future(table):
        return dict(zip(shown, upper + lower, strict=False))
    count = len(table.offer)
    return dict(zip(shown, upper[:count] + lower, strict=False))


def pile_place(box: Box) -> Box:
    return Box(box.right - 70, box.y + 4, 24, 20)


def looks(table: Table, plant: int, helps: bool) -> Looks:
    """The same in flight, so that a card is not painted a second time for that."""
    if plant == STEP_3_CARD:
        return _("Step {n}").format(n=2 if table.step2_card_on_show else 3), True, 0
    for_sale = plant in table.offer
    return table.rules.cards[plant], not for_sale, _STRIP * (for_sale and helps and not table.over)


def draw(canvas: Canvas, box: Box, view: View, marks: Marks, moving: Container[object]) -> None:
    table, seat = view.table, marks.seat(view.table)
    upper, lower = _slots(box, table)
    panel(canvas, box)
    room = _pile(canvas, box, table) - box.x - 20
    at = box.x + theme.PADDING, box.y + 14
    canvas.text(_("Plants for sale"), at, theme.HEADING, theme.BRASS, width=room)
    _draw_note(canvas, box.inset(theme.PADDING), table, upper[0].bottom, bool(lower))
    for slot in upper + lower if table.market else ():
        canvas.plate(slot, theme.WELL, theme.CARD_RADIUS)
    if not _on_show(table):
        canvas.text(
            _("No plants are left."), (box.cx, upper[0].cy), theme.PROSE, theme.MUTED, CENTER
        )
    for plant, slot in places(box, table).items():
        for_sale = plant in table.offer
        barred = why_barred(table, seat, plant) if plant != STEP_3_CARD else None
        pick = partial(marks.pick_plant, plant) if marks.pick_plant and for_sale else None
        off = explain(barred) if barred else None
        tip = partial(_tip, table, plant, seat if view.helps else None)
        look = canvas.add(Control(f"plant:{plant}", slot, pick, tip, off))
        if ("plant", plant) in moving:
            continue
        chosen = plant == marks.plant or (table.auction and table.auction.plant == plant)
        ring = theme.AMBER if chosen else theme.PAPER if pick and look.hover else None
        face, dim, strip = looks(table, plant, view.helps)
        cards.card(canvas, face, slot, dim or bool(barred), ring, strip)
        if strip:
            band = cards.picture_place(slot).cut_bottom(strip)[0]
            _draw_worth(canvas, band, plant_worth(table, seat, plant))
        if barred:
            _tag(canvas, slot, _("no permit"), theme.WARNING, locked=True)
        elif plant != STEP_3_CARD and is_withheld(table, plant):
            _tag(canvas, slot, _("Step {n}").format(n=1), theme.WARNING, locked=True)
        elif plant == table.discount:
            _tag(canvas, slot, _("from 1"), theme.GOOD)
        elif _is_early(table, plant):
            _tag(canvas, slot, _("early"), theme.GOOD)


def _on_show(table: Table) -> tuple[int, ...]:
    waits = table.step3_drawn and table.step < 3 and table.phase is Phase.AUCTION
    return (*table.market, STEP_3_CARD) if waits or table.step2_card_on_show else table.market


def _has_future(table: Table) -> bool:
    return table.rules.for_sale[table.step - 1] < table.rules.shown


def _is_early(table: Table, plant: int) -> bool:
    return plant in table.offer[table.rules.for_sale[table.step - 1] :]


def _slots(box: Box, table: Table) -> tuple[list[Box], list[Box]]:
    """The upper row, and the lower one if there is any."""
    inner = Box(box.x + theme.PADDING, box.y + 27, box.w - 2 * theme.PADDING, box.h - 35)
    rules, shown = table.rules, len(_on_show(table))
    if _has_future(table):
        upper, lower = inner.cut_top(round((inner.h - 21) * 0.615), 21)
        count = max(rules.for_sale[table.step - 1], len(table.offer))
        later = max(rules.shown - count, shown - len(table.offer))
        return _row(upper, count), _row(lower, later, max(count, later))
    restock = rules.find(Restock)
    size = (restock.step3_size if table.step == 3 else restock.size) if restock else rules.shown
    size = max(shown, size - 2 * (table.step == 3 and not restock), 1)
    if words.plant_note(table) and size <= 6:
        row = inner.cut_bottom(46)[1]
        return _row(row.inset(0, 3 * max(0, size - 3)), size), []
    if size <= 4:
        return _row(inner.inset(0, 16).moved(0, -4), size), []
    upper, lower = inner.rows(2, _GAP)
    return upper.columns(-(-size // 2), _GAP), lower.columns(-(-size // 2), _GAP)


def _row(box: Box, count: int, as_if: int = 0) -> list[Box]:
    """Centred, and each as wide as in a row of `as_if`."""
    width = min(box.columns(as_if or count, _GAP)[0].w, _WIDEST * box.w / 364)
    return Box.around(box.center, count * (width + _GAP) - _GAP, box.h).columns(count, _GAP)


def _draw_note(canvas: Canvas, box: Box, table: Table, top: float, two_rows: bool) -> None:
    note = words.plant_note(table)
    if _has_future(table):
        line = Box(box.x, top + 4, box.w, 16)
        if note:
            at = line.right, line.cy
            end = canvas.text(note, at, theme.SMALL, theme.MONEY, RIGHT, line.w - 80).x
            line = line._replace(w=end - line.x - 8)
        heading(canvas, _("Future"), line, theme.MUTED)
    elif note and not two_rows:
        canvas.paragraph(note, box._replace(y=top + 8), theme.SMALL, theme.MONEY, CENTER)


def _draw_worth(canvas: Canvas, band: Box, worth: Worth) -> None:
    """The price of a run, and the capacity that the plant adds."""
    style = theme.figure(14)
    roomy, y = band.w >= 70, band.cy
    left, right = band.x + 2 + 2 * roomy, band.right - 2 - 2 * roomy
    if worth.running is None:
        canvas.sprite("coin", (left + 5.5, y), 11, alpha=110)
        canvas.sprite("x", (left + 18, y), 10, theme.ALERT)
    else:
        canvas.sprite("coin", (left + 5.5, y), 11)
        cost = f"+{worth.ore}" if worth.ore else f"−{worth.running}" if worth.running else "0"
        canvas.text(cost, (left + 13, y), style, theme.MONEY)
    ink = theme.TEXT if worth.adds > 0 else theme.MUTED if worth.adds == 0 else theme.ALERT
    adds = f"{worth.adds:+}".replace("-", "−")
    start = canvas.text(adds, (right, y), style, ink, RIGHT).x
    if band.w >= 58:
        canvas.sprite("lightning", (start - 6, y), 11, ink)


def _worth_lines(table: Table, seat: int, plant: int) -> list[str | Phrase]:
    worth, card = plant_worth(table, seat, plant), table.rules.cards[plant]
    if card.yields:
        return [phrase(_("Your mines would earn {n} more this round."), n=worth.ore)]
    lines: list[str | Phrase] = []
    if worth.running is None:
        lines.append(_("Too little of its fuel is on sale for a run."))
    elif card.burns:
        lines.append(phrase(_("A run costs {n} at today’s prices."), n=worth.running))
    text = _("Your capacity would go from {old} to {new}.")
    if worth.scrapped is not None:
        text = _("In place of plant {plant}, your capacity would go from {old} to {new}.")
    old, new = worth.capacity, worth.capacity + worth.adds
    return [*lines, phrase(text, plant=worth.scrapped or 0, old=old, new=new)]


def _tag(canvas: Canvas, card: Box, text: str, color: str, locked: bool = False) -> None:
    """In the corner of a card, or else across it. Where no words fit, a lock must do."""
    style, room = theme.figure(12), card.w - (40 if card.h > 70 else 29)
    width = canvas.measure(text, style) + 10 + 11 * locked
    if locked and width > (card.w - 6 if card.h > 70 else room):
        text, width = "", 19
    tag = Box(card.right - width - 3, card.y + 3, width, 17)
    if width > room + 4:
        tag = Box.around((card.cx, cards.picture_place(card).bottom - 25), width, 17)
    canvas.plate(tag, color, 8, theme.PAPER)
    if locked:
        canvas.sprite("padlock", (tag.x + 9.5, tag.cy), 10, theme.WHITE)
    canvas.text(text, (tag.right - 5, tag.cy), style, theme.WHITE, RIGHT)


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
    canvas.add(Control("pile", area, tip=partial(words.pile_tip, table), focusable=False))
    return area.x


def _tip(table: Table, plant: int, seat: int | None) -> list[str | Phrase]:
    """With a seat, also what the plant is worth to it."""
    if plant == STEP_3_CARD and table.step2_card_on_show:
        return [_("Step 2 begins when this auction phase ends, and the card returns to the pile.")]
    if plant == STEP_3_CARD:
        return [_("Step 3 begins when this auction phase ends.")]
    lines = cards.card_tip(table.rules, plant) + words.mine_tip(table, plant)
    if seat is not None:
        lines += _worth_lines(table, seat, plant)
    if is_withheld(table, plant):
        lines += words.sentences(table, Withheld)
    elif plant in table.offer:
        lines.append(phrase(_("Bids start at {n}."), n=table.minimum_bid(plant)))
    else:
        count = table.rules.for_sale[table.step - 1]
        text = ngettext(
            "Not for sale yet: only the lowest {n} is.",
            "Not for sale until it is among the {n} lowest.",
            count,
        )
        lines.append(phrase(text, n=count))
    early = table.rules.find(EarlyOffer)
    if early and table.step < 3 and table.rules.cards[plant].kind in early.kinds:
        lines += words.sentences(table, EarlyOffer)
    return lines
