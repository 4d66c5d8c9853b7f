"""The round, the Step, the phase, and how far the game has to go."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from powergrid.rules import Phase, Table
from powergrid.rules.plant_market import cards_above_step3
from powergrid.rules.scoring import is_last_round
from powergrid.rules.special.blackout import Blackout
from powergrid.rules.special.order_after_auction import OrderAfterAuction
from powergrid.rules.steps import coming_step
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, LEFT, RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import icon_button
from powergrid.ui.pieces.tokens import piece
from powergrid.ui.table.view import View
from powergrid.wording.language import _, ngettext, pgettext
from powergrid.wording.phrases import Phrase, phrase, strong

_BUTTON = 26
_MOST_SPACES = 22


def draw(canvas: Canvas, box: Box, view: View, buttons: Sequence[tuple[str, Control]]) -> None:
    """`buttons` are icons with their controls, which get their boxes here."""
    table, tools_width = view.table, len(buttons) * (_BUTTON + 3) - 3
    if box.w > box.h * 8:
        tools, rest = box.cut_right(tools_width, 8)
        title, rest = rest.cut_left(166, 6)
        goals, rest = rest.cut_right(min(150, rest.w * 0.21), 8)
        phases, track = rest.cut_left(min(280, rest.w * 0.47), 10)
        phases, track = phases.inset(0, 10), track.inset(0, 6).moved(0, 1)
        first, second = ((row, LEFT) for row in goals.inset(0, 6).rows(2))
    else:
        tools, title = box.cut_top(28)[0].cut_right(tools_width, 4)
        phases, track = Box(box.x, box.y + 33, box.w, 25), Box(box.x, box.y + 64, box.w, 32)
        first, second = zip(box.cut_bottom(16)[0].columns(2, 6), (LEFT, RIGHT), strict=True)
    _title(canvas, title, table)
    _phases(canvas, phases, table)
    _track(canvas, track, view)
    lines = [(first, _next_step(table)), (second, _end(table))]
    if threat := _threat(table):  # the track still tells what it hides
        cell, align = lines.pop(0 if table.step == table.rules.last_step else 1)[0]
        _blackout(canvas, cell, table, threat, align)
    for (cell, align), words in lines:
        at = cell.x + cell.w * align, cell.cy
        canvas.text(words, at, theme.SMALL, theme.TEXT, align, cell.w)
    for cell, (icon, control) in zip(tools.columns(len(buttons), 3), buttons, strict=True):
        control.box = Box.around(cell.center, _BUTTON, _BUTTON)
        icon_button(canvas, control, icon)


def _title(canvas: Canvas, box: Box, table: Table) -> None:
    round_, step = _("Round {n}").format(n=table.round), _("Step {n}").format(n=table.step)
    style = theme.TITLE
    while canvas.measure((round_ + step).upper(), style) > box.w - 20:
        style = theme.figure(style.size - 1)
    end = canvas.text(round_.upper(), (box.x + 3, box.cy), style).right
    canvas.rule(end + 7, box.cy - 9, 0, 18, theme.FAINT)
    canvas.text(step.upper(), (end + 15, box.cy), style, theme.BRASS)


class _Tab(NamedTuple):
    key: str
    name: str
    tip: str


def _tabs(table: Table) -> list[_Tab]:
    if table.phase is Phase.SET_UP:
        tip = _("Before the first round, the two of you place the Trust’s first houses.")
        return [_Tab(Phase.SET_UP, _("Set-up: the Trust’s houses"), tip)]
    fuel = _("In reverse order, buy fuel for your plants.")
    if table.rules.token_turns:
        fuel = _("In reverse order, take turns to buy one token, until everyone has taken none.")
    order = _("Here the order is set after the auction, which uses that of the round before.")
    return [
        _Tab(
            Phase.AUCTION, _("Auction"), _("In turn order, offer a plant or pass. Bids go by seat.")
        ),
        *(
            [_Tab("order", pgettext("tab", "Order"), order)]
            if table.rules.find(OrderAfterAuction)
            else []
        ),
        _Tab(Phase.FUEL, pgettext("tab", "Fuel"), fuel),
        _Tab(
            Phase.BUILDING,
            pgettext("phase", "Build"),
            _("In reverse order, add cities to your network."),
        ),
        _Tab(
            Phase.BUREAUCRACY,
            pgettext("tab", "Power"),
            _("Bureaucracy: run your plants and earn. Then the markets are renewed."),
        ),
    ]


def _phases(canvas: Canvas, box: Box, table: Table) -> None:
    tabs = _tabs(table)
    canvas.plate(box, theme.PANEL, box.h / 2, theme.LINE)
    padding = 16 if len(tabs) <= 4 else 8
    wants = [canvas.measure(tab.name, theme.BODY_BOLD) + padding for tab in tabs]
    rest = box.inset(2)
    for want, (key, name, tip) in zip(wants, tabs, strict=True):
        cell, rest = rest.cut_left((box.w - 4) * want / sum(wants))
        canvas.add(Control(f"phase:{key}", cell, tip=tip, focusable=False))
        if key == table.phase:
            canvas.plate(cell, theme.PAPER, cell.h / 2, to=theme.SHADE)
        style, color = (
            (theme.BODY_BOLD, theme.INK) if key == table.phase else (theme.BODY, theme.MUTED)
        )
        canvas.text(name, cell.center, style, color, CENTER, cell.w - 6)


def _blackout(canvas: Canvas, box: Box, table: Table, rule: Blackout, align: float) -> None:
    """The houses built this round, of those that the grid bears."""
    spare = rule.houses_to_spare(table)
    text = _("Blackout!") if spare < 0 else _("Blackout: {n} to go").format(n=spare + 1)
    width = min(box.w, canvas.measure(text, theme.SMALL_BOLD) + 28)
    place = Box(box.x + (box.w - width) * align, box.cy - 8, width, 16)
    near = spare < rule.limit
    canvas.plate(place, theme.WARNING if spare < 0 else "#8A5A00" if near else theme.RAISED, 8)
    canvas.sprite("warning" if near else "lightning", (place.x + 11, place.cy), 12, theme.WHITE)
    canvas.text(text, (place.x + 20, place.cy), theme.SMALL_BOLD, theme.WHITE, width=width - 24)
    tip = _(
        "Houses built this round: {built}. With more than {n}, everyone earns {fine} less for "
        "each city that they own."
    ).format(built=table.built, n=table.built + spare, fine=rule.fine)
    canvas.add(Control("blackout", place, tip=tip, focusable=False))


def _threat(table: Table) -> Blackout | None:
    """While houses are being built, and once it has struck."""
    rule = table.rules.find(Blackout)
    if rule and (table.phase is Phase.BUILDING or rule.houses_to_spare(table) < 0):
        return rule
    return None


def _track(canvas: Canvas, box: Box, view: View) -> None:
    table, rules = view.table, view.table.rules
    by_count = rules.last_step > 1 and rules.step2_by_count
    brass = {rules.end_cities} | ({rules.step2_cities} if by_count else set())
    last = min(rules.end_cities, max(_MOST_SPACES - 1, table.most_cities + 4))
    first = max(0, last - _MOST_SPACES + 1)
    numbers, above = box.cut_bottom(14, 1)
    cells = numbers.columns(last - first + 1, 1)
    style = theme.figure(12 if cells[0].w > 12 else 11)
    for count, cell in enumerate(cells, first):
        if count in brass or count <= table.most_cities:
            canvas.plate(cell, theme.BRASS if count in brass else "#3A566E", 3)
        color = (
            theme.INK
            if count in brass
            else theme.TEXT
            if count <= table.most_cities
            else theme.MUTED
        )
        if count >= 10 and cell.w < 13 and (last - count) % 2 and count not in brass:
            canvas.sprite("dot", cell.center, 3, color)  # every number would run together
        else:
            canvas.text(count, cell.center, style, color, CENTER)
    spots = sorted(
        (cells[max(0, min(last, len(cities)) - first)].cx, seat)
        for seat, cities in enumerate(table.cities)
    )
    for x, here in groupby(spots, lambda spot: spot[0]):
        seats = [seat for _x, seat in here]
        for seat, (dx, dy) in zip(seats, _huddle(len(seats), cells[0].w), strict=True):
            piece(
                canvas,
                view.players[seat].color,
                (x + dx, above.bottom - 6 + dy),
                12 if len(seats) < 2 else 10,
            )
    canvas.add(Control("track", box, tip=partial(_track_tip, view), focusable=False))


def _huddle(count: int, width: float) -> list[Point]:
    """Places for pieces that share a space: in two rows, so that they stay over it."""
    lower = count if count < 3 else (count + 1) // 2
    pitch = min(9, max(5.5, width / 2))
    return [
        ((i - (n - 1) / 2) * pitch, dy)
        for n, dy in ((count - lower, -7), (lower, 1))
        for i in range(n)
    ]


def _track_tip(view: View) -> list[Phrase]:
    ranked = sorted(view.table.order, key=lambda seat: -len(view.table.cities[seat]))
    lines = [phrase("{name}: {n}", name=view.who[s], n=len(view.table.cities[s])) for s in ranked]
    return [(strong(_("Cities")),), *lines]


def _to_go(table: Table, goal: int, reached: bool = False) -> Phrase:
    left = goal - table.most_cities
    return (strong(_("reached") if reached or left <= 0 else _("{n} to go").format(n=left)),)


def _end(table: Table) -> Phrase:
    goal = table.rules.end_cities
    state = _to_go(table, goal, is_last_round(table))
    return phrase(_("End at {n}: {state}"), n=str(goal), state=state)


def _next_step(table: Table) -> Phrase:
    rules = table.rules
    if rules.last_step == 1:
        return phrase(_("Step 1 throughout"))
    if table.step == 3:
        return phrase(_("The last Step"))
    if table.step3_drawn:
        return (strong(_("Step 3 is next")),)
    if coming_step(table) > table.step or table.step2_card_on_show:
        return (strong(_("Step 2 is next")),)
    draws = cards_above_step3(table)
    if table.step == 2 and rules.deck.arrange:  # the card is shuffled in among others
        return phrase(ngettext("Step 3 within {n} draw", "Step 3 within {n} draws", draws), n=draws)
    if table.step == 2:
        return phrase(ngettext("Step 3 in {n} draw", "Step 3 in {n} draws", draws), n=draws)
    if not rules.step2_by_count:
        return phrase(ngettext("Step 2 in {n} draw", "Step 2 in {n} draws", draws), n=draws)
    goal = rules.step2_cities
    return phrase(_("Step 2 at {n}: {state}"), n=str(goal), state=_to_go(table, goal))
