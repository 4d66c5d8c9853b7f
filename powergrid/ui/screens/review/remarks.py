"""A remark as a badge and as a row of the list."""

from functools import partial

from powergrid.host.review.course import TurningPoint
from powergrid.host.review.findings import Comparison, Grade, Luck, is_beaten
from powergrid.host.review.remarks import Remark, Topic, round_around
from powergrid.rules import STEP_3_CARD
from powergrid.rules.events import Drawn
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.pieces.tokens import named
from powergrid.ui.screens.review.study import Study
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, Span, as_phrase, joined, phrase
from powergrid.wording.review import decimal, move_words, percent

#: For the move that was the worse, and the better one, on dark ground.
WORSE, BETTER = "#FF7D6E", "#7BE0A0"
#: As chess players write them, so that a grade does not rest on its colour.
_GRADES = {
    Grade.INACCURACY: ("?!", "#F2DC8F"),
    Grade.MISTAKE: ("?", "#FFA45C"),
    Grade.BLUNDER: ("??", WORSE),
}
_ICONS = {
    Topic.LUCK: ("shuffle", "#9CCBFF"),
    Topic.TURNING_POINT: ("scales", "#E3C5FF"),
    Topic.SOUND_ROUND: ("check", theme.MUTED),
    Topic.ADVICE: ("graduation-cap", theme.BRASS),
}
_ROW = 41


def badge(canvas: Canvas, remark: Remark, at: Point, size: float) -> None:
    box = Box.around(at, size, size)
    if not isinstance(remark.about, Comparison):
        icon, color = _ICONS[remark.topic]
        canvas.plate(box, color, size / 4, theme.INK)
        canvas.sprite(icon, at, round(size * 0.7), theme.INK)
        return
    strong = remark.topic is Topic.STRONG_MOVE
    sign, color = ("!", BETTER) if strong else _GRADES[remark.about.grade]
    canvas.plate(box, color, size / 4, theme.INK)
    canvas.text(sign, at, theme.figure(round(size * 0.72)), theme.INK, CENTER)


def title(study: Study, remark: Remark) -> str:
    about = remark.about
    if isinstance(about, Luck):
        lucky = about.actual[study.seat].chance > about.expected[study.seat].chance
        return _("Lucky draw") if lucky else _("Unlucky draw")
    if isinstance(about, Comparison) and remark.topic is Topic.MISTAKE:
        return {
            Grade.INACCURACY: _("Inaccuracy"),
            Grade.MISTAKE: _("Mistake"),
            Grade.BLUNDER: _("Blunder"),
        }[about.grade]
    return {
        Topic.STRONG_MOVE: _("Strong move"),
        Topic.TURNING_POINT: _("Turning point"),
        Topic.SOUND_ROUND: _("No clear mistake"),
        Topic.ADVICE: _("What to do differently"),
    }[remark.topic]


def gist(study: Study, remark: Remark) -> Phrase:
    """What it is about, in a line."""
    game, about = study.game, remark.about
    if isinstance(about, Comparison):
        words = move_words(game.tables[remark.at], game.actions[remark.at])
        name = (named(study.players[about.seat]),)
        return words if about.seat == study.seat else joined(": ", [name, words])
    if isinstance(about, TurningPoint):
        return phrase(_("{name} becomes the favourite"), name=named(study.players[about.seat]))
    if isinstance(about, Luck):
        step3 = _("Step {n}").format(n=3)
        cards = [step3 if n == STEP_3_CARD else str(n) for n in drawn(study, remark.at)]
        return phrase(_("Turned up: {cards}"), cards=", ".join(cards))
    after = study.forecasts[round_around(game, remark.at)[1]]
    if is_beaten(after, study.seat):
        return as_phrase(_("Expected place: {n}").format(n=decimal(after[study.seat].place)))
    return as_phrase(_("Chance to win: {n}").format(n=percent(after[study.seat].chance)))


def drawn(study: Study, at: int) -> list[int]:
    events = study.replay.timeline.entry_at(at).events
    return [event.card for event in events if isinstance(event, Drawn)]


def choice(canvas: Canvas, control: Control, chosen: bool) -> None:
    """The ground of a row that can be picked."""
    control.takes_enter = not chosen
    look = canvas.add(control)
    edge = theme.PAPER if chosen else theme.RIM if look.hover else None
    canvas.plate(control.box, theme.RAISED if chosen else theme.WELL, theme.CARD_RADIUS, edge)


def one_line(canvas: Canvas, words: Phrase, width: float) -> Phrase:
    """As many whole words as fit, for a move that the sheet gives in full."""
    first, *more = canvas.wrap(words, theme.BODY, width - 16)
    return (*first, Span("…")) if more else first


def control_for(study: Study, remark: Remark, name: str, box: Box) -> Control:
    return Control(f"{name}{remark.topic.value}:{remark.at}", box, partial(study.pick, remark))


class RemarkList:
    """The advice stays in view under the rows that scroll."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self.scroll = Scroll("remarks")
        self._followed: object = None

    def draw(self, canvas: Canvas, box: Box) -> None:
        study = self._study
        *remarks, advice = study.remarks
        last, rows = box.cut_bottom(_ROW - 3, 2)
        if (study.seat, study.remark) != self._followed:
            self._followed = study.seat, study.remark
            if study.remark in remarks:
                row, page = remarks.index(study.remark), int(rows.h / _ROW + 0.01)
                self.scroll.first = max(0, row + 2 - page, min(self.scroll.first, row - 1))
        for box, remark in self.scroll.rows(canvas, rows, remarks, _ROW):
            self._draw_row(canvas, box.cut_bottom(3)[1], remark)
        self._draw_row(canvas, last, advice)

    def _draw_row(self, canvas: Canvas, box: Box, remark: Remark) -> None:
        study = self._study
        choice(canvas, control_for(study, remark, "", box), remark == study.remark)
        badge(canvas, remark, (box.x + 19, box.cy), 24)
        text = box.cut_left(38)[1].cut_right(4)[1]
        if remark.topic is Topic.ADVICE:
            canvas.text(title(study, remark), (text.x, box.cy), theme.BUTTON, width=text.w)
            return
        when = _("Round {n}").format(n=study.game.tables[remark.at].round)
        head = f"{when} · {title(study, remark)}"
        canvas.text(head, (text.x, box.cy - 8), theme.SMALL, theme.MUTED, width=text.w)
        words = one_line(canvas, gist(study, remark), text.w)
        canvas.text(words, (text.x, box.cy + 8), theme.BODY, width=text.w)
