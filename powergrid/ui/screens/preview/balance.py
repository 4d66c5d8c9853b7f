"""How often bots win from each region of the map."""

from collections.abc import Callable
from functools import partial

from powergrid.host.balance import Balance, Start, measure
from powergrid.maps.layout import Map
from powergrid.message import BadInput
from powergrid.rules import Board, Rules
from powergrid.ui.dialogs.working import Errands, progress_bar
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.wording.faults import explain_fault
from powergrid.wording.language import _, pgettext
from powergrid.wording.regions import region_name
from powergrid.workers import Job, report

GAMES = 600
_ROW = 22


class BalancePanel(Errands):
    """Its figures are of one board under one set of rules, and go when either changes."""

    def __init__(self) -> None:
        super().__init__(self._take)
        self.result: Balance | None = None
        self._subject: tuple[Board, Rules] | None = None
        self._fault = ""
        self._scroll = Scroll("balance")

    def follow(self, board: Board, rules: Rules) -> None:
        if self._subject != (board, rules):
            self._subject, self.result, self._fault = (board, rules), None, ""
            self.stop()

    def _measure(self) -> None:
        assert self._subject is not None
        self.start(measure, *self._subject, GAMES, 0, report)

    def _take(self, job: Job[Balance]) -> None:
        try:
            self.result = job.result()
        except BadInput as fault:
            self._fault = explain_fault(fault)

    def draw(self, canvas: Canvas, box: Box, map_: Map, tune: Callable[[], object]) -> None:
        foot, box = box.cut_bottom(34, 6)
        if self.result:
            self._draw_result(canvas, box, map_, self.result)
            tip = _("Change a few link costs, in a copy of the map")
            button(
                canvas, Control("tune", foot, tune, tip), _("Even out the starts"), icon="scales"
            )
            return
        text = self._fault or _(
            "Bots can play {n} games on this map, starting in every region in turn, "
            "to show which starts win too often."
        ).format(n=GAMES)
        canvas.paragraph(text, box, theme.BODY, theme.ALERT if self._fault else theme.MUTED)
        if self.job:
            stop, bar = foot.cut_right(110, 12)
            progress_bar(canvas, bar.inset(0, 2), _("The bots are playing…"), self.percent)
            button(canvas, Control("measure", stop, self.stop), _("Cancel"))
        else:
            start = Control("measure", foot, self._measure)
            button(canvas, start, _("Measure the balance"), icon="robot")

    def _draw_result(self, canvas: Canvas, box: Box, map_: Map, result: Balance) -> None:
        fair = 1 / result.players
        text = _("Wins by start. Fair is {fair}%. A game takes {rounds} rounds.").format(
            fair=round(100 * fair), rounds=round(result.mean_rounds)
        )
        if result.unfinished:
            text = _("{n} of {games} games never ended.")
            text = text.format(n=result.unfinished, games=result.games)
        head, box = box.cut_top(18, 4)
        color = theme.ALERT if result.unfinished else theme.MUTED
        canvas.text(text, (head.x, head.cy), theme.BODY, color, width=head.w)
        pitch = max(17, min(_ROW + 6, box.h / len(result.regions)))
        for row, start in self._scroll.rows(canvas, box, result.regions, pitch):
            _draw_start(canvas, row, start, fair, map_.layout.regions[start.region].color)


def _draw_start(canvas: Canvas, row: Box, start: Start, fair: float, color: str) -> None:
    """A bar on which a fair share is the middle, with a line for how sure the figure is."""
    name, rest = row.cut_left(104, 6)
    canvas.text(region_name(start.region), (name.x, name.cy), width=name.w)
    if not start.starts:
        text = _("Nobody started here.")
        canvas.text(text, (rest.x, rest.cy), theme.BODY, theme.MUTED, width=rest.w)
        return
    low, high = start.interval
    canvas.add(Control(f"start:{start.region}", row, tip=partial(_tip, start), focusable=False))
    verdict, rest = rest.cut_right(54, 6)
    figure, rest = rest.cut_right(36, 4)
    track = Box(rest.x, rest.cy - 6, rest.w, 12)
    left, end, right = (track.w * min(1, share / fair / 2) for share in (low, start.share, high))
    canvas.plate(track, theme.WELL, 3)
    canvas.plate(track._replace(w=max(6, end)), color, 3)
    canvas.rule(track.x + left, track.cy, right - left, 0, theme.TEXT)
    canvas.rule(track.cx, row.y, 0, row.h, theme.BRASS)
    uneven = not low <= fair <= high
    ink = theme.ALERT if uneven else theme.TEXT
    canvas.text(f"{start.share:.0%}", (figure.right, figure.cy), theme.BODY_BOLD, ink, RIGHT)
    if uneven:
        word = pgettext("a start", "strong") if low > fair else pgettext("a start", "weak")
        canvas.text(word, (verdict.x, verdict.cy), theme.SMALL, ink, width=verdict.w)


def _tip(start: Start) -> list[str]:
    low, high = (round(100 * share) for share in start.interval)
    text = _("{wins} wins in {starts} starts. The true share is likely between {low}% and {high}%.")
    return [text.format(wins=round(start.wins), starts=start.starts, low=low, high=high)]
