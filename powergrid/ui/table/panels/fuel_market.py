"""The fuel on sale, by price, and the mines' export market."""

import math
from collections.abc import Hashable
from functools import lru_cache, partial

from powergrid.rules import Fuel, Kind, Table
from powergrid.rules.markets import price_list, refill_due, refills
from powergrid.rules.special.mines import ExportMarket, exported, ore_price, sales
from powergrid.rules.special.price_cap import PriceCap
from powergrid.rules.special.rebate import rebates
from powergrid.rules.special.surcharge import Surcharge
from powergrid.rules.steps import coming_step
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.frames import panel
from powergrid.ui.pieces.cards import KIND_COLORS
from powergrid.ui.pieces.tokens import token
from powergrid.ui.table import fuel_tracks
from powergrid.ui.table.fuel_tracks import Lane
from powergrid.ui.table.view import Marks, View
from powergrid.wording import markets as words
from powergrid.wording.language import _
from powergrid.wording.phrases import joined
from powergrid.wording.terms import fuel_name, market_name

_LABEL = theme.TextStyle(13, "SemiBold", condensed=True)
#: What lies on a place of a space.
_EMPTY, _TOKEN, _DRAFTED, _TOO_DEAR = range(4)


@lru_cache(maxsize=1)
def state(view: View, marks: Marks) -> Hashable:
    """All that the panel and its tips depend on."""
    table = view.table
    stock = table.stocks, table.supply, table.step, coming_step(table), table.gone, table.notes
    draft = marks.fuel, marks.market, marks.pick_fuel
    return stock, draft, rebates(table, marks.seat(table)), tuple(sales(table)), view.players


def draw(canvas: Canvas, box: Box, view: View, marks: Marks) -> None:
    table = view.table
    panel(canvas, box)
    if len(table.stocks) > 1:
        _draw_sides(canvas, box, table, marks)
    else:
        _draw_head(canvas, box, table, marks.seat(table))
    for lane in fuel_tracks.lanes(box, table.rules):
        if lane.band and not lane.market:
            canvas.plate(lane.band, _tint(lane), theme.CARD_RADIUS, alpha=42)
        if not lane.market:
            place = Box(box.x, lane.box.y, lane.box.x - box.x, lane.box.h)
            _draw_name(canvas, place, table, lane, marks.seat(table))
        if lane.fuel is None:
            _draw_export(canvas, lane, view)
        elif lane.spaces:
            _draw_lane(canvas, lane, lane.fuel, table, marks)
        else:
            canvas.text(_("not sold here"), lane.box.center, theme.SMALL, theme.MUTED, CENTER)


def _draw_head(canvas: Canvas, box: Box, table: Table, seat: int) -> None:
    y = box.y + 13
    title = canvas.text(_("Fuel market"), (box.x + theme.PADDING, y), theme.HEADING, theme.BRASS)
    start = canvas.text(_("Refill"), (box.right - 8, y), theme.SMALL, theme.MUTED, RIGHT).x
    if notes := words.fuel_notes(table, seat):
        room = Box(title.right + 10, box.y + 3, start - title.right - 20, 20)
        canvas.add(Control("market:notes", room, tip=partial(list, notes), focusable=False))
        shown = list(notes)
        while len(shown) > 1 and canvas.measure(joined(" · ", shown), theme.SMALL) > room.w:
            shown.pop()
        canvas.text(joined(" · ", shown), (room.x, y), theme.SMALL, theme.MONEY, width=room.w)


def _draw_sides(canvas: Canvas, box: Box, table: Table, marks: Marks) -> None:
    """A heading for each market, and a frame round the one that is being bought from."""
    for number, side in enumerate(fuel_tracks.sides(box, len(table.stocks))):
        frame, chosen = side.inset(0, 3).moved(-3, 0), marks.pick_fuel and number == marks.market
        if chosen:
            canvas.plate(frame, theme.RAISED, theme.CARD_RADIUS, theme.AMBER)
        elif number:
            canvas.rule(frame.x, frame.y + 4, 0, frame.h - 8, theme.LINE)
        name = market_name(table.rules.markets[number].name)
        title, y = _("{market} market").format(market=name), box.y + 14
        end = canvas.text(_("Refill"), (side.right - 8, y), theme.SMALL, theme.MUTED, RIGHT).x
        color = theme.AMBER if chosen else theme.BRASS
        canvas.text(title, (side.x + 3, y), theme.HEADING, color, width=end - side.x - 8)
        pick = partial(marks.pick_market, number) if marks.pick_market else None
        tip = partial(words.two_markets_tip, table, marks.seat(table))
        canvas.add(Control(f"side:{number}", frame.cut_top(20)[0], pick, tip, focusable=False))


def _tint(lane: Lane) -> str:
    return KIND_COLORS[Kind.MINE if lane.fuel is None else Kind(lane.fuel.key)]


def _draw_name(canvas: Canvas, box: Box, table: Table, lane: Lane, seat: int) -> None:
    fuel = lane.fuel
    if fuel is not None and (less := rebates(table, seat)[fuel]):
        tag, box = (
            Box(box.x + (3 if box.w < 30 else 8), box.cy + 1, 20, 12),
            box.cut_top(box.h / 2)[0],
        )
        canvas.plate(tag, theme.GOOD, 6)
        canvas.text(f"−{less}", tag.center, theme.figure(11), theme.WHITE, CENTER)
    if fuel is not None and len(table.stocks) > 1:
        token(canvas, fuel, (box.cx - 1, box.cy), 14)
        return
    name = _("Export") if fuel is None else fuel_name(fuel, table.rules)
    color, width = theme.mix(_tint(lane), theme.WHITE, 0.5), box.w - 11
    lines = name.split() if canvas.measure(name, _LABEL) > width and box.h > 20 else [name]
    for i, line in enumerate(lines):
        y = box.cy + 12 * (i - (len(lines) - 1) / 2)
        canvas.text(line, (box.x + 9, y), _LABEL, color, width=width)


def _draw_lane(canvas: Canvas, lane: Lane, fuel: Fuel, table: Table, marks: Marks) -> None:
    seat, market, rules = marks.seat(table), lane.market, table.rules
    left, on_sale = table.stocks[market][fuel], price_list(table, seat, market).on_sale[fuel]
    drafted = marks.fuel[fuel] * (market == marks.market)
    name = fuel.key + (f":{market}" if market else "")
    tip = partial(words.fuel_tip, table, seat, fuel, market)
    whole = lane.box if market else lane.box.inset(-10, 0).moved(-10, 0)
    canvas.add(Control(f"market:{name}", whole, tip=tip))
    _draw_refill(canvas, lane, fuel, table)
    cap, surcharge = rules.find(PriceCap), rules.find(Surcharge)
    more = surcharge.by_step[table.step - 1] if surcharge else 0
    highest = cap.by_step[table.step - 1] if cap else math.inf
    _draw_prices(canvas, lane, more, highest)

    def look(number: int | None) -> int:
        if number is None:
            return _EMPTY
        return (
            _DRAFTED
            if left - number <= drafted
            else _TOKEN
            if left - number <= on_sale
            else _TOO_DEAR
        )

    for space, held in zip(lane.spaces, fuel_tracks.filled(table, lane, left), strict=True):
        looks, closed = tuple(map(look, held)), space.price + more > highest
        cheapest = left - 1 in held and on_sale > 0
        canvas.stamp(_space, space.box, fuel.key, looks, cheapest, closed, margin=4)
        for cell, number in zip(space.box.columns(len(held)), held, strict=True):
            if number is not None and marks.pick_fuel:  # it drafts every cheaper token too
                wanted = left - number
                pick = partial(marks.pick_fuel, fuel, wanted - (wanted == drafted), market)
                canvas.add(Control(f"token:{name}:{number}", cell, pick, tip, focusable=False))


def _draw_prices(canvas: Canvas, lane: Lane, more: int = 0, highest: float = math.inf) -> None:
    if (y := lane.prices_y) is None:
        return
    width = lane.spaces[0].box.w
    usual = theme.mix(_tint(lane), theme.WHITE, 0.5) if lane.band else theme.MONEY
    style = theme.figure(13 if width > 15 else 11)
    for space in lane.spaces[:: math.ceil(10 / width)]:
        price, x = space.price + more, space.box.cx
        if price > highest and width > 24:
            canvas.sprite("padlock", (x - 6, y), 10, theme.RIM)
            x += 5
        color = theme.RIM if price > highest else theme.ALERT if more else usual
        canvas.text(price, (x, y), style, color, CENTER)


def _draw_refill(canvas: Canvas, lane: Lane, fuel: Fuel, table: Table) -> None:
    step, right, y = coming_step(table), lane.box.right - 7, lane.box.cy
    added, due = refills(table, step)[lane.market][fuel], refill_due(table, step, lane.market)[fuel]
    text, short, style = f"+{added}", f"/{due}", theme.PRICE
    if added < due:
        wanted = canvas.measure(text, style) + canvas.measure(short, theme.figure(12))
        if wanted <= right - lane.spaces[-1].box.right:
            right = canvas.text(short, (right + 3, y + 1), theme.figure(12), theme.MUTED, RIGHT).x
        else:  # one above the other
            canvas.text(short, (right, y + 6), theme.figure(11), theme.MUTED, RIGHT)
            y, style = y - 5, theme.figure(13)
    canvas.text(text, (right, y), style, theme.TEXT, RIGHT)


def _draw_export(canvas: Canvas, lane: Lane, view: View) -> None:
    """The price is that of the dearest free place."""
    table, count = view.table, exported(view.table)
    whole = lane.box.inset(-10, 0).moved(-10, 0)
    canvas.add(Control("market:ore", whole, tip=partial(words.export_tip, table, view.who)))
    _draw_prices(canvas, lane)
    for space, held in zip(lane.spaces, fuel_tracks.filled(table, lane, count), strict=True):
        looks = tuple(_EMPTY if number is None else _TOKEN for number in held)
        canvas.stamp(
            _space, space.box, "ore", looks, space.price == ore_price(count), False, margin=4
        )
    if market := table.rules.find(ExportMarket):
        demand = market.demand[coming_step(table) - 1]
        canvas.text(f"−{demand}", (lane.box.right - 7, lane.box.cy), theme.PRICE, theme.TEXT, RIGHT)


def _space(
    canvas: Canvas, box: Box, key: str, looks: tuple[int, ...], current: bool, closed: bool
) -> None:
    fill = "#2A3D4E" if current else theme.PANEL_LOW if closed else theme.WELL
    canvas.plate(box, fill, theme.CHIP_RADIUS, theme.MUTED if current else None)
    share = 0.74 if len(looks) == 1 else 0.62 if len(looks) < 4 else 0.54
    size = round(min(max(9, box.h * share), box.w * (1 if len(looks) == 1 else 0.74), 19))
    if len(looks) > 4 and box.w > 28 and (count := sum(map(bool, looks))) > 4:  # too many to count
        canvas.text(count, (box.right - 3, box.cy), theme.PRICE, theme.TEXT, RIGHT)
        looks, box = (_DRAFTED if _DRAFTED in looks else max(looks),), box.cut_left(size + 4)[0]
    for look, at in zip(looks, fuel_tracks.spots(box, len(looks)), strict=True):
        if look == _EMPTY:
            canvas.sprite("dot", at if box.w < box.h else (at[0], box.cy), 4, theme.LINE)
            continue
        if look == _DRAFTED:
            canvas.sprite("dot", at, size + 4, theme.GLEAM)
        canvas.sprite(f"token-{key}", at, size, alpha=105 if look == _TOO_DEAR else 255)
