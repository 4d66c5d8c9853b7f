"""The latest moves, and the whole log."""

import math
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from powergrid.history.timeline import Entry
from powergrid.rules import STEP_3_CARD, TRUST, Bid
from powergrid.rules import events as e
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.kit.widgets.frames import panel
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.pieces.tokens import piece
from powergrid.ui.table.view import View
from powergrid.wording.events import describe, describe_auction
from powergrid.wording.language import _, ngettext
from powergrid.wording.phrases import Phrase, Span, as_phrase
from powergrid.wording.reasons import explain_reason

_INDENT = 16
#: The room at the end of an auction's line for its bids and its caret.
_FOLD = 34
#: In a wide log those stand no further right than this.
_FOLDS_END = 340
_AFTER_AN_OFFER = e.Raised, e.DroppedOut, e.Sold
_LOUD = e.StepBegan, e.GameEnded, e.BlackoutStruck
TRUST_MOVES = e.TrustTookPlant, e.TrustTookFuel, e.TrustBuilt


class Auction(NamedTuple):
    """It is told in one line, which opens."""

    #: Of the move that began it.
    number: int
    bids: int
    open: bool


class Line(NamedTuple):
    words: Phrase
    color: str = theme.TEXT
    #: The colour of the player whose piece stands before it.
    player: int | None = None
    heading: bool = False
    auction: Auction | None = None
    #: It is one of an opened auction's.
    inner: bool = False


class _Told(NamedTuple):
    move: int
    event: e.Event
    reason: object | None


def pitch(canvas: Canvas) -> float:
    return canvas.leading(theme.SMALL) - 0.5


def is_worth_explaining(entry: Entry) -> bool:
    """A raise is not: every one in an auction has the same reason."""
    return entry.reason is not None and not isinstance(entry.action, Bid)


def backwards(
    canvas: Canvas, view: View, width: float, reasons: bool, opened: Container[int] = ()
) -> Iterator[list[Line]]:
    """The wrapped lines of each event or auction, the latest first."""
    parts: list[_Told] = []
    for told in _story_backwards(view, reasons):
        parts.insert(0, told)
        if isinstance(told.event, e.Offered):
            yield _auction_lines(canvas, view, parts, width, told.move in opened)
            parts = []
        elif not isinstance(told.event, _AFTER_AN_OFFER):
            # More than one only in a set position, which may begin within an auction.
            yield from (_event_lines(canvas, view, part, width) for part in reversed(parts))
            parts = []


def _story_backwards(view: View, reasons: bool) -> Iterator[_Told]:
    for move in reversed(range(len(view.story))):
        entry = view.story[move]
        reason = entry.reason if reasons and is_worth_explaining(entry) else None
        for i in reversed(range(len(entry.events))):
            yield _Told(move, entry.events[i], None if i else reason)
    yield from (_Told(-1, event, None) for event in reversed(view.opening))


def _wrapped(canvas: Canvas, line: Line, width: float) -> list[Line]:
    first, *rest = canvas.wrap(line.words, theme.SMALL, width - _INDENT)
    return [line._replace(words=first), *(Line(more, line.color) for more in rest)]


def _event_lines(canvas: Canvas, view: View, told: _Told, width: float) -> list[Line]:
    event = told.event
    words, seat = describe(event, view.who, view.table.rules), getattr(event, "seat", None)
    if isinstance(event, e.PhaseBegan):
        return [Line(words, theme.BRASS, heading=True)]
    if isinstance(event, TRUST_MOVES):
        return _wrapped(canvas, Line(words, player=TRUST), width)
    if seat is None:
        loud = isinstance(event, _LOUD) or event == e.Drawn(STEP_3_CARD)
        return _wrapped(canvas, Line(words, theme.MONEY if loud else theme.MUTED), width)
    lines = _wrapped(canvas, Line(words, player=view.players[seat].color), width)
    if told.reason is not None:
        why = as_phrase(explain_reason(told.reason, view.table.rules))
        lines += _wrapped(canvas, Line(why, theme.MUTED), width)
    return lines


def _auction_lines(
    canvas: Canvas, view: View, parts: Sequence[_Told], width: float, is_open: bool
) -> list[Line]:
    events = [part.event for part in parts]
    bids = [event for event in events if isinstance(event, e.Offered | e.Raised)]
    words = describe_auction(events, view.who, view.table.rules)
    auction = Auction(parts[0].move, len(bids), is_open)
    head = Line(words, player=view.players[bids[-1].seat].color, auction=auction)
    fits = canvas.fits(words, theme.SMALL, width - _INDENT - _FOLD)  # if need be, condensed
    lines = [head] if fits else _wrapped(canvas, head, width - _FOLD)
    for part in parts if is_open else ():
        if not isinstance(part.event, e.Sold):
            inner = _event_lines(canvas, view, part, width - _INDENT)
            lines += [line._replace(inner=True) for line in inner]
    return lines


def _draw_line(canvas: Canvas, box: Box, line: Line) -> None:
    if line.heading:
        end = canvas.text(
            line.words, (box.x, box.cy), theme.SMALL_BOLD, line.color, width=box.w
        ).right
        canvas.rule(end + 6, box.cy, max(0, box.right - end - 6), 0, theme.LINE)
        return
    if line.inner:
        canvas.rule(box.x + 5, box.y, 0, box.h, theme.FAINT)
        box = box.cut_left(_INDENT)[1]
    if line.player is not None:
        piece(canvas, line.player, (box.x + 5, box.cy), 11)
    room = box.w - _INDENT - _FOLD * bool(line.auction)
    end = canvas.text(
        line.words, (box.x + _INDENT, box.cy), theme.SMALL, line.color, width=room
    ).right
    if line.auction:
        left = max(end, min(box.right, box.x + _FOLDS_END) - _FOLD)
        fold = Box(left + 5, box.cy - 6.5, _FOLD - 5, 13)
        canvas.plate(fold, theme.RAISED, 6.5, theme.FAINT)
        canvas.text(line.auction.bids, (fold.right - 13, fold.cy), theme.figure(11), align=RIGHT)
        caret = "caret-down" if line.auction.open else "caret-right"
        canvas.sprite(caret, (fold.right - 7.5, fold.cy), 8, theme.MUTED)


def _add_fold(
    canvas: Canvas, name: str, box: Box, auction: Auction, act: Callable[[int], object]
) -> Control:
    tip = ngettext("{n} bid", "{n} bids", auction.bids).format(n=auction.bids)
    control = Control(f"{name}:{auction.number}", box, partial(act, auction.number), tip)
    if canvas.add(control).hover:
        canvas.plate(box.inset(-3, 0), theme.LINE, theme.CHIP_RADIUS)
    return control


class WholeLog:
    """It begins at its end, or with one auction opened and in view."""

    def __init__(self, auction: int | None = None) -> None:
        self._opened = frozenset(() if auction is None else (auction,))
        self._sought = auction
        self._scroll = Scroll("log", math.inf)
        self._key: object = None
        self._lines: list[Line] = []
        self._page = 1

    def draw(self, canvas: Canvas, box: Box, view: View) -> None:
        if (key := (view, canvas.scale, box.w, self._opened)) != self._key:
            told = list(backwards(canvas, view, box.w - 16, view.reasons, self._opened))
            self._key, self._lines = key, [line for lines in reversed(told) for line in lines]
        height = pitch(canvas) + 2
        self._page = int(box.h / height)
        if self._sought is not None:
            self._bring_into_view(self._sought)
        for row, line in self._scroll.rows(canvas, box, self._lines, height, arrows=True):
            if line.auction:
                _add_fold(canvas, "auction", row, line.auction, self._toggle).takes_enter = True
            _draw_line(canvas, row, line)

    def _toggle(self, auction: int) -> None:
        """The line stays where it is, unless what opens under it would be out of sight."""
        self._scroll.first = min(self._scroll.first, max(0, len(self._lines) - self._page))
        self._opened ^= {auction}
        self._sought = auction

    def _bring_into_view(self, auction: int) -> None:
        lines, self._sought = self._lines, None
        heads = (i for i, it in enumerate(lines) if it.auction and it.auction.number == auction)
        head = end = next(heads, len(lines))
        while end + 1 < len(lines) and lines[end + 1].inner:
            end += 1
        self._scroll.first = min(head, max(self._scroll.first, end + 1 - self._page))


def draw(canvas: Canvas, box: Box, view: View, show_all: Callable[..., object]) -> None:
    """`show_all` may be given the number of an auction to open."""
    step, ticker = pitch(canvas), box.h < 40
    look = canvas.add(Control("log", box, show_all, keys=("l",)))
    if ticker:
        canvas.fill(box, theme.GROUND)
        head, body = box.inset(theme.PADDING, 4).cut_right(50)
    else:
        panel(canvas, box)
        head, body = box.inset(theme.PADDING, 4).cut_top(18)
        canvas.text(_("Latest moves"), (head.x, head.cy), theme.HEADING, theme.BRASS)
    color = theme.TEXT if look.hover else theme.MUTED
    canvas.text(_("All"), (head.right - 11, head.cy), theme.SMALL, color, RIGHT)
    canvas.sprite("caret-right", (head.right - 3, head.cy), 10, color)
    room = max(1, int((body.h + 1) / step))
    shown: list[Line] = []
    for lines in islice(backwards(canvas, view, body.w, view.reasons and room > 12), 3 * room):
        if lines[0].heading and room < 5:
            continue
        left = room - len(shown)
        if not left or (shown and len(lines) > left and lines[0].player is None):
            break
        shown[:0] = lines[:left]
        if len(lines) > left and lines[left].color == lines[left - 1].color:  # not just its reason
            cut = lines[left - 1]
            shown[left - 1] = cut._replace(words=(*cut.words, Span("…")))
    for i, line in enumerate(shown):
        row = Box(body.x, body.y + i * step, body.w, step)
        if line.auction:
            _add_fold(canvas, "bids", row, line.auction, show_all).focusable = False
        _draw_line(canvas, row, line)
