"""The latest moves, and the whole log."""

from collections.abc import Callable, Iterator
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
from powergrid.ui.pieces.tokens import piece
from powergrid.ui.table.view import View
from powergrid.wording.events import describe
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, as_phrase
from powergrid.wording.reasons import explain_reason

_INDENT = 16
_LOUD = e.StepBegan, e.GameEnded, e.BlackoutStruck
TRUST_MOVES = e.TrustTookPlant, e.TrustTookFuel, e.TrustBuilt


class Line(NamedTuple):
    words: Phrase
    color: str = theme.TEXT
    #: The colour of the player whose piece stands before it.
    player: int | None = None
    heading: bool = False


def pitch(canvas: Canvas) -> float:
    return canvas.leading(theme.SMALL) - 0.5


def is_worth_explaining(entry: Entry) -> bool:
    """A raise is not: every one in an auction has the same reason."""
    return entry.reason is not None and not isinstance(entry.action, Bid)


def backwards(canvas: Canvas, view: View, width: float, reasons: bool) -> Iterator[list[Line]]:
    """The wrapped lines of each event, the latest first."""

    def lines(words: Phrase, color: str, player: int | None = None) -> list[Line]:
        first, *rest = canvas.wrap(words, theme.SMALL, width - _INDENT)
        return [Line(first, color, player), *(Line(more, color) for more in rest)]

    moves = [
        (entry.events, entry.reason if is_worth_explaining(entry) else None) for entry in view.story
    ]
    for events, reason in reversed([(view.opening, None), *moves]):
        for event in reversed(events):
            words, seat = describe(event, view.who, view.table.rules), getattr(event, "seat", None)
            if isinstance(event, e.PhaseBegan):
                yield [Line(words, theme.BRASS, heading=True)]
            elif isinstance(event, TRUST_MOVES):
                yield lines(words, theme.TEXT, TRUST)
            elif seat is None:
                loud = isinstance(event, _LOUD) or event == e.Drawn(STEP_3_CARD)
                yield lines(words, theme.MONEY if loud else theme.MUTED)
            else:
                said = lines(words, theme.TEXT, view.players[seat].color)
                if reasons and reason is not None and event is events[0]:
                    said += lines(as_phrase(explain_reason(reason)), theme.MUTED)
                yield said


def draw_line(canvas: Canvas, box: Box, line: Line) -> None:
    if line.heading:
        end = canvas.text(
            line.words, (box.x, box.cy), theme.SMALL_BOLD, line.color, width=box.w
        ).right
        canvas.rule(end + 6, box.cy, max(0, box.right - end - 6), 0, theme.LINE)
        return
    if line.player is not None:
        piece(canvas, line.player, (box.x + 5, box.cy), 11)
    canvas.text(line.words, (box.x + _INDENT, box.cy), theme.SMALL, line.color)


def draw(canvas: Canvas, box: Box, view: View, show_all: Callable[[], object]) -> None:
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
        if shown and len(shown) + len(lines) > room:
            break
        shown[:0] = lines[:room]
    for i, line in enumerate(shown):
        draw_line(canvas, Box(body.x, body.y + i * step, body.w, step), line)
