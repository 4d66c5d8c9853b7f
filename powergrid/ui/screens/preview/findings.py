"""A map's faults and warnings: a numbered list, and the same numbers on the board."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from powergrid.maps import Finding, Report
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import hotkey
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.wording.language import say
from powergrid.wording.phrases import Phrase

_TAG = 20
_INDENT = 40
#: More numbers than this would hide the board, so the others have only their rings.
_MOST_TAGS = 100
#: Where a number may stand: the side of its ring and how far from it, best first.
_SPOTS = tuple(
    (x, y, gap) for gap in (3, 24, 45) for x, y in ((1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1))
)


class Note(NamedTuple):
    number: int
    finding: Finding
    is_fault: bool

    @property
    def color(self) -> str:
        return theme.ALERT if self.is_fault else theme.MONEY

    @property
    def text(self) -> str:
        text = say(self.finding.message)
        return text[:1].upper() + text[1:]


class Findings:
    def __init__(self, go_to: Callable[[Point], object]) -> None:
        self.notes: list[Note] = []
        self.chosen: Note | None = None
        self._go_to = go_to
        self._scroll = Scroll("findings")
        #: As last drawn: each note's lines, and how many lines are on show.
        self._spans: dict[int, range] = {}
        self._page = 1

    def take(self, report: Report) -> None:
        """What was chosen stays so, until it is mended."""
        found = [(f, True) for f in report.faults] + [(f, False) for f in report.warnings]
        self.notes = [Note(n, *item) for n, item in enumerate(found, 1)]
        was = self.chosen.finding.message if self.chosen else None
        self.chosen = next((note for note in self.notes if note.finding.message == was), None)
        self._spans = {}
        if self.chosen is None:
            self._scroll.first = 0

    def draw_list(self, canvas: Canvas, box: Box) -> None:
        pitch = canvas.leading(theme.BODY)
        lines: list[tuple[Note, Phrase | None]] = []
        for note in self.notes:
            wrapped = canvas.wrap(note.text, theme.BODY, box.w - _INDENT - 20)
            self._spans[note.number] = range(len(lines), len(lines) + len(wrapped) + 1)
            lines += [(note, line) for line in (*wrapped, None)]
        self._page = int(box.h / pitch)
        rows = self._scroll.rows(canvas, box.moved(0, pitch / 3), lines, pitch, arrows=True)
        for note, group in groupby(list(rows), key=lambda row: row[1][0]):
            if shown := [(row, line) for row, (_note, line) in group if line is not None]:
                self._draw_note(canvas, note, shown)
        hotkey(canvas, "n", partial(self._step, 1), repeats=True)
        hotkey(canvas, "shift+n", partial(self._step, -1), repeats=True)

    def draw_marks(self, canvas: Canvas, frame: Box, ring_at: Callable[[Point], Box]) -> None:
        placed = [(note, ring_at(note.finding.at)) for note in self.notes if note.finding.at]
        seen = [(note, ring) for note, ring in placed if frame.holds(ring.center)]
        for note, ring in reversed(seen):
            canvas.stamp(_ring, ring, note.color, False, margin=2)
        tags: list[Box] = []
        for note, ring in seen:
            lit = note == self.chosen or canvas.attention.hover == f"finding:{note.number}"
            if lit:
                canvas.glow(ring, note.color, 5, 110, ring.h / 2)
                canvas.stamp(_ring, ring, note.color, True, margin=2)
            if lit or len(tags) < _MOST_TAGS:
                tags.append(_beside(ring, _tag_width(note), frame.inset(3), tags))
                control = Control(
                    f"mark:{note.number}", tags[-1], partial(self._choose, note), note.text
                )
                control.focusable = False
                canvas.add(control)
                canvas.stamp(_tag, tags[-1], note.number, note.is_fault, note.color, margin=2)

    def _draw_note(self, canvas: Canvas, note: Note, rows: Sequence[tuple[Box, Phrase]]) -> None:
        first = rows[0][0]
        box = first._replace(h=first.h * len(rows)).inset(0, -first.h / 3)
        control = Control(f"finding:{note.number}", box, partial(self._choose, note))
        control.takes_enter = True
        if canvas.add(control).hover or note == self.chosen:
            edge = note.color if note == self.chosen else None
            canvas.plate(box, theme.RAISED, theme.CARD_RADIUS, edge)
        tag = Box.around((first.x + _INDENT / 2, first.cy), _tag_width(note), _TAG)
        canvas.stamp(_tag, tag, note.number, note.is_fault, note.color, margin=2)
        for row, line in rows:
            canvas.text(line, (row.x + _INDENT, row.cy))

    def _step(self, by: int) -> None:
        start = self.chosen.number - 1 + by if self.chosen else min(0, by)
        if self.notes:
            self._choose(self.notes[start % len(self.notes)])

    def _choose(self, note: Note) -> None:
        self.chosen = note
        if span := self._spans.get(note.number):
            self._scroll.first = min(span.start, max(self._scroll.first, span.stop - self._page))
        if note.finding.at:
            self._go_to(note.finding.at)


def _tag_width(note: Note) -> float:
    return max(_TAG, 7 * len(str(note.number)) + 8)


def _beside(ring: Box, width: float, frame: Box, taken: Sequence[Box]) -> Box:
    def spot(place: tuple[int, int, int]) -> Box:
        x, y, gap = place
        at = ring.cx + x * (ring.w / 2 + gap), ring.cy + y * (ring.h / 2 + gap)
        return Box.around(at, width, _TAG).kept_in(frame)

    free = (box for box in map(spot, _SPOTS) if not any(map(box.overlaps, taken)))
    return next(free, spot(_SPOTS[0]))


def _ring(canvas: Canvas, box: Box, color: str, lit: bool) -> None:
    canvas.plate(box.inset(-1), None, box.w, theme.INK, 5)
    canvas.plate(box, None, box.w, theme.WHITE if lit else color, 3)


def _tag(canvas: Canvas, box: Box, number: int, is_fault: bool, color: str) -> None:
    """Round for a fault and square for a warning, so that colour is not all there is to go by."""
    canvas.plate(box.inset(-1.5), color, _TAG if is_fault else theme.CHIP_RADIUS, theme.INK, 1.5)
    canvas.text(number, box.center, theme.PRICE, theme.INK, CENTER)
