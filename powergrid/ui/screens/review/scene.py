"""After a game: how everyone's prospects went, and what there is to learn from it."""

from functools import partial

from powergrid.bots import Decision
from powergrid.host.replay import Replay
from powergrid.host.review.remarks import Remark
from powergrid.rules import Rules
from powergrid.rules.events import Sold
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Question
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button, hotkey, main_button, segmented
from powergrid.ui.kit.widgets.frames import panel, titled_panel
from powergrid.ui.pieces.tokens import named
from powergrid.ui.screens.review.graph import Graph, plot_in
from powergrid.ui.screens.review.holdings import draw_holdings
from powergrid.ui.screens.review.position import BoardPicture
from powergrid.ui.screens.review.remarks import RemarkList, badge, control_for, one_line
from powergrid.ui.screens.review.seats import SEAT_ROW, draw_seats
from powergrid.ui.screens.review.sheet import draw_sheet
from powergrid.ui.screens.review.study import STAND_IN, Study
from powergrid.ui.screens.review.waiting import draw_notice, draw_progress
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.events import describe
from powergrid.wording.language import _, say
from powergrid.wording.phrases import Phrase, Span, joined
from powergrid.wording.review import moment
from powergrid.wording.terms import level_name, listed

_GAP = theme.MARGIN
_BADGE = 18


class ReviewScene(Screen):
    def __init__(self, app: Shell, replay: Replay) -> None:
        """`replay` is at the end of a finished game."""
        super().__init__(app)
        self.replay = replay
        self.study = Study(replay)
        self.graph = Graph(self.study.game, replay.record.players)
        self.picture = BoardPicture(app, self.study)
        self._list = RemarkList(self.study)
        #: The move under the pointer.
        self.pointed: int | None = None

    def topic(self) -> tuple[Rules, None]:
        return self.replay.record.setup.rules, None

    def drag(self, start: Point, by: Point) -> bool:
        return self.picture.board.camera.drag(self.picture.frame, start, by)

    def update(self, seconds: float) -> bool:
        before, state, study = self.pointed, self.app.input, self.study
        control, self.pointed = state.find(state.attention.hover), None
        if control and control.id == "graph" and state.pointer:
            self.pointed = self.graph.move_at((state.pointer[0] - control.box.x) / control.box.w)
        elif control and control.id.startswith("mark:"):
            self.pointed = int(control.id.rpartition(":")[2])
        working = study.reviewer is not None
        news = study.poll()
        if working and study.reviewer is None:
            state.screen_changed()
            if study.review and study.failure:
                self.app.toast(say(study.failure))
        moved = self.picture.board.update(seconds, self.app.settings.animations)
        return news or moved or self.pointed != before

    def close(self) -> None:
        self.study.stop()

    def draw(self, canvas: Canvas) -> None:
        study = self.study
        canvas.fill(canvas.box, theme.GROUND)
        buttons, body = canvas.box.inset(_GAP).cut_bottom(46, _GAP)
        column, rest = body.cut_left(280, _GAP)
        players, remarks = column.cut_top(SEAT_ROW * len(study.players) + 36, _GAP)
        graph, upper = rest.cut_bottom(max(160, body.h * 0.22), _GAP)
        sheet, middle = upper.cut_right(390, _GAP)
        holdings, board = middle.cut_bottom(104, _GAP)
        seats = titled_panel(canvas, players, _("Whose play to review")).cut_bottom(3)[1]
        draw_seats(canvas, seats, study, self._told + 1, self.graph.scale)
        remarks = titled_panel(canvas, remarks, _("Round by round")).cut_bottom(3)[1]
        if study.review:
            self._list.draw(canvas, remarks)
            shown = study.seat, study.at, study.remark
            canvas.region("sheet", sheet, shown, partial(draw_sheet, canvas, sheet, study))
        else:
            self._draw_waiting(canvas, sheet)
        self.picture.draw(canvas, board)
        draw_holdings(canvas, holdings, study)
        self._draw_graph(canvas, graph)
        self._draw_buttons(canvas, buttons.inset(0, 1))

    @property
    def _told(self) -> int:
        """The move that the caption and the players' figures are about."""
        return self.study.at if self.pointed is None else self.pointed

    def _draw_graph(self, canvas: Canvas, box: Box) -> None:
        study, graph = self.study, self.graph
        head, rest = box.inset(theme.PADDING, 5).cut_top(24)
        tabs, caption = head.cut_left(270, _GAP)
        plot = plot_in(rest)

        def lines() -> None:
            canvas.fill(box, theme.GROUND)
            panel(canvas, box)
            graph.draw(canvas, plot, study.forecasts, study.seat)

        depends = study.seat, len(study.forecasts), not study.review, graph.scale
        canvas.region("chances", box, depends, lines)
        options = (False, _("Chance to win")), (True, _("Expected place"))
        segmented(canvas, "by-place", tabs, options, graph.scale.by_place, self._rescale)
        hotkey(canvas, "g", partial(self._rescale, not graph.scale.by_place))
        if study.review is None:
            return
        control = Control("graph", plot, lambda: None)
        control.slide = lambda share: study.show(graph.move_at(share))
        control.wheel = lambda turn: self._step(1 if turn > 0 else -1)
        canvas.add(control)
        for at, color in (self.pointed, theme.MUTED), (study.at, theme.AMBER):
            if at is not None:
                graph.draw_cursor(canvas, plot, at + 1, study.forecasts[at + 1], color)
        if study.mistake:
            graph.draw_missed(canvas, plot, study.mistake)
        self._draw_marks(canvas, plot)
        words = _("← → move by move · ↑ ↓ remarks · 1–{n} player").format(n=len(study.players))
        told = words if self.pointed is None else self._caption(canvas, caption.w)
        color = theme.MUTED if self.pointed is None else theme.TEXT
        canvas.text(told, (caption.right, caption.cy), theme.BODY, color, RIGHT, caption.w)

    def _draw_marks(self, canvas: Canvas, plot: Box) -> None:
        """A badge on the line of whom each remark is about, moved aside if another is there."""
        taken: list[Box] = []
        for remark in filter(lambda remark: remark.about, self.study.remarks):
            if spot := self._spot_for(remark, plot, taken):
                taken.append(spot)
                control = control_for(self.study, remark, "mark:", spot)
                control.focusable = False
                canvas.add(control)
                badge(canvas, remark, spot.center, _BADGE)

    def _spot_for(self, remark: Remark, plot: Box, taken: list[Box]) -> Box | None:
        study = self.study
        forecast = study.forecasts[remark.at + 1][getattr(remark.about, "seat", study.seat)]
        spot = Box.around(self.graph.point(plot, remark.at + 1, forecast), _BADGE, _BADGE)
        shifts = sorted(range(-int(plot.h), int(plot.h), 3), key=abs)
        spots = (spot.moved(0, shift).kept_in(plot) for shift in shifts)
        return next((spot for spot in spots if not any(map(spot.overlaps, taken))), None)

    def _caption(self, canvas: Canvas, width: float) -> Phrase:
        who, table = [*map(named, self.study.players)], self.study.game.tables[self._told]
        first, *rest = self.replay.timeline.entry_at(self._told).events
        events = first, *(event for event in rest if isinstance(event, Sold))
        told = [describe(event, who, table.rules) for event in events]
        return one_line(canvas, joined(" · ", [(Span(moment(table)),), *told]), width)

    def _draw_waiting(self, canvas: Canvas, box: Box) -> None:
        study = self.study
        panel(canvas, box)
        if study.reviewer:
            draw_progress(canvas, box, study.progress)
        elif study.failure:
            title = _("The review could not be finished")
            draw_notice(canvas, box, "warning", theme.ALERT, title, say(study.failure))
        else:
            text = _("A review takes up to a minute.")
            draw_notice(canvas, box, "pause", theme.MUTED, _("The review was cancelled"), text)

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        study = self.study
        back, rest = box.cut_left(170, _GAP)
        main, rest = rest.cut_right(280, _GAP)
        leave = Control("back", back, self.app.pop, keys=("escape",))
        button(canvas, leave, _("Back"), icon="caret-left")
        if study.reviewer:
            cancel = Control("cancel", main, self._cancel, keys=("c",))
            button(canvas, cancel, _("Cancel"), icon="x")
            return
        if study.review is None:
            main_button(canvas, Control("main", main, self._restart), _("Start again"), theme.DARK)
            return
        self._add_keys(canvas)
        see, rest = rest.cut_right(220, _GAP)
        again = Control("again", rest.cut_right(280)[0], self._practise, keys=("m",))
        again.tip = _("Sets each of this player’s mistakes as a puzzle (M)")
        again.off = None if study.mistakes else _("No mistake of this player was found.")
        button(canvas, again, _("Try your mistakes again"), icon="arrow-counter-clockwise")
        tip = _("Shows the table just before this move (V)")
        see_it = Control("see", see, self._see, tip, keys=("v",))
        button(canvas, see_it, _("See the position"), icon="eye")
        tip = _("Starts a new game before this move, in which you play {name}.")
        try_it = Control("main", main, self._try, tip.format(name=study.players[study.trier].name))
        main_button(canvas, try_it, _("Try it from here"), theme.DARK)

    def _add_keys(self, canvas: Canvas) -> None:
        study = self.study
        for way, across, along in (-1, "left", "up"), (1, "right", "down"):
            hotkey(canvas, across, partial(self._step, way), repeats=True)
            hotkey(canvas, f"ctrl+{across}", partial(self._step_round, way), repeats=True)
            hotkey(canvas, along, partial(study.next_remark, way), repeats=True)
        hotkey(canvas, "home", partial(study.show, 0))
        hotkey(canvas, "end", partial(study.show, len(study.game.actions)))

    def _rescale(self, by_place: bool) -> None:
        self.graph.scale = self.graph.scale._replace(by_place=by_place)

    def _practise(self) -> None:
        self.app.go.practise(self.study.puzzles())

    def _step(self, way: int) -> None:
        self.study.show(self.study.at + way)

    def _step_round(self, way: int) -> None:
        at = self.study.at
        self.study.show(next((s for s in self.graph.rounds[::way] if (s - at) * way > 0), at))

    def _cancel(self) -> None:
        self.study.stop()
        self.app.input.screen_changed()

    def _restart(self) -> None:
        self.study.start()
        self.app.input.screen_changed()

    def _see(self) -> None:
        self.app.go.replay(self.replay.at(self.study.at))

    def _try(self) -> None:
        study, mistake = self.study, self.study.mistake
        hint = mistake and Decision(mistake.other, study.reason_against(mistake))
        go = partial(self.app.go.play, study.branch, hint)
        if not study.replaced:
            go()
            return
        players = study.players
        text = _(
            "A program played for {names}, and a saved game never starts one. "
            "The bot “{level}” takes its place."
        ).format(names=listed(players[s].name for s in study.replaced), level=level_name(STAND_IN))
        self.app.push(Question(self.app, _("Who plays"), text, _("Try it from here"), go))
