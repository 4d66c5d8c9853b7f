"""After a game: how everyone's chances went, and the decisions that cost the most."""

from collections.abc import Hashable
from functools import partial
from weakref import WeakKeyDictionary

from powergrid.bots import Decision
from powergrid.host.replay import Replay
from powergrid.host.review.findings import Review
from powergrid.host.review.procedure import MOST_MISTAKES
from powergrid.rules import Rules
from powergrid.rules.events import Sold
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Question
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import button, hotkey, main_button
from powergrid.ui.kit.widgets.frames import panel, titled_panel
from powergrid.ui.pieces.tokens import named
from powergrid.ui.screens.review import verdict
from powergrid.ui.screens.review.graph import Graph, plot_in
from powergrid.ui.screens.review.seats import draw_seats
from powergrid.ui.screens.review.study import STAND_IN, Study
from powergrid.ui.screens.review.waiting import draw_notice, draw_progress
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.events import describe
from powergrid.wording.language import _, say
from powergrid.wording.names import as_shown
from powergrid.wording.phrases import Phrase, Span, joined
from powergrid.wording.review import moment
from powergrid.wording.terms import level_name, listed

_GAP = theme.MARGIN
_BADGE = 20
#: By window, its finished reviews.
_kept: "WeakKeyDictionary[Shell, dict[Hashable, Review]]" = WeakKeyDictionary()


class ReviewScene(Screen):
    def __init__(self, app: Shell, replay: Replay) -> None:
        """`replay` is at the end of a finished game."""
        super().__init__(app)
        self.replay = replay
        self.study = Study(replay, _kept.setdefault(app, {}))
        self.graph = Graph(self.study.game, replay.record.players)
        #: The move under the pointer.
        self.pointed: int | None = None

    def topic(self) -> tuple[Rules, None]:
        return self.replay.record.setup.rules, None

    def update(self, seconds: float) -> bool:
        before, state = self.pointed, self.app.input
        control, self.pointed = state.find(state.attention.hover), None
        if control and control.id == "graph" and state.pointer:
            self.pointed = self.graph.move_at((state.pointer[0] - control.box.x) / control.box.w)
        elif control and control.id.startswith("mark:"):
            self.pointed = int(control.id.removeprefix("mark:"))
        working = self.study.reviewer is not None
        news = self.study.poll()
        if working and self.study.reviewer is None:
            state.screen_changed()
        return news or self.pointed != before

    def close(self) -> None:
        self.study.stop()

    def draw(self, canvas: Canvas) -> None:
        study = self.study
        canvas.fill(canvas.box, theme.GROUND)
        buttons, body = canvas.box.inset(_GAP).cut_bottom(50, _GAP)
        lower, upper = body.cut_bottom(max(284, body.h * 0.42), _GAP)
        players, graph = upper.cut_left(290, _GAP)
        seats = titled_panel(canvas, players, _("Whose play to review")).cut_bottom(4)[1]
        draw_seats(canvas, seats, study, self._told + 1)
        self._draw_graph(canvas, graph)
        if study.review:
            verdicts = partial(self._draw_verdicts, canvas, lower, study.review)
            canvas.region("verdicts", lower, (study.seat, study.at), verdicts)
        else:
            self._draw_waiting(canvas, lower)
        self._draw_buttons(canvas, buttons.inset(0, 2))

    @property
    def _told(self) -> int:
        """The move that the caption and the players' figures are about."""
        return self.study.at if self.pointed is None else self.pointed

    def _draw_graph(self, canvas: Canvas, box: Box) -> None:
        study, graph = self.study, self.graph
        caption, rest = box.inset(theme.PADDING, 6).cut_top(24)[1].cut_bottom(24, 2)
        plot = plot_in(rest)

        def lines() -> None:
            canvas.fill(box, theme.GROUND)
            titled_panel(canvas, box, _("Estimated winning chances"))
            graph.draw(canvas, plot, study.chances, study.seat)

        canvas.region("chances", box, (study.seat, len(study.chances), not study.review), lines)
        if study.review is None:
            return
        control = Control("graph", plot, lambda: None)
        control.slide = lambda share: study.show(graph.move_at(share))
        control.wheel = lambda turn: self._step(1 if turn > 0 else -1)
        canvas.add(control)
        for at, color in (self.pointed, theme.MUTED), (study.at, theme.AMBER):
            if at is not None:
                graph.draw_cursor(canvas, plot, at + 1, study.chances[at + 1], color)
        if study.mistake:
            graph.draw_missed(canvas, plot, study.mistake)
        self._draw_marks(canvas, plot)
        words = self._caption(canvas, caption.w)
        canvas.text(words, caption.center, theme.BODY, theme.TEXT, CENTER, caption.w)

    def _draw_marks(self, canvas: Canvas, plot: Box) -> None:
        """A badge on the chosen line for each mistake, moved up or down if another is there."""
        study = self.study
        taken: list[Box] = []
        for mistake in study.mistakes:
            chance = study.chances[mistake.at + 1][mistake.seat]
            spot = Box.around(self.graph.point(plot, mistake.at + 1, chance), _BADGE, _BADGE)
            spot = spot.kept_in(plot)
            while any(spot.overlaps(other) for other in taken):
                spot = spot.moved(0, 2 if chance > 0.5 else -2)
            taken.append(spot)
            show = partial(study.show, mistake.at)
            canvas.add(Control(f"mark:{mistake.at}", spot, show, focusable=False))
            verdict.badge(canvas, mistake.grade, spot.center, _BADGE)

    def _caption(self, canvas: Canvas, width: float) -> Phrase:
        who = [named(player) for player in as_shown(self.replay.record.players)]
        first, *rest = self.replay.timeline.entry_at(self._told).events
        told = [describe(e, who) for e in (first, *(e for e in rest if isinstance(e, Sold)))]
        words = joined(" · ", [(Span(moment(self.study.game.tables[self._told])),), *told])
        return verdict.one_line(canvas, words, width)

    def _draw_verdicts(self, canvas: Canvas, box: Box, review: Review) -> None:
        game, at = self.study.game, self.study.at
        rows, sheet = box.cut_left(box.w * 0.4, _GAP)
        self._draw_mistakes(canvas, rows)
        verdict.draw_move(
            canvas,
            sheet,
            game,
            review,
            at,
            as_shown(self.replay.record.players)[game.tables[at].seat],
        )

    def _draw_mistakes(self, canvas: Canvas, box: Box) -> None:
        study = self.study
        name = as_shown(self.replay.record.players)[study.seat].name
        body = titled_panel(
            canvas, box, _("Costliest decisions of {name}").format(name=name)
        ).cut_bottom(4)[1]
        if not study.mistakes:
            text = _(
                "No other move that was tried would clearly have raised this player’s chances. "
                "Small differences, and those within the noise, do not count."
            )
            draw_notice(canvas, body, "check-circle", theme.BRASS, _("No mistakes found"), text)
        for row, mistake in zip(body.rows(MOST_MISTAKES, 3), study.mistakes, strict=False):
            control = Control(f"mistake:{mistake.at}", row, partial(study.show, mistake.at))
            verdict.choice(canvas, control, mistake.at == study.at)
            verdict.draw_row(canvas, row, study.game, mistake)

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
        button(
            canvas,
            Control("back", back, self.app.pop, keys=("escape",)),
            _("Back"),
            icon="caret-left",
        )
        if study.reviewer:
            button(
                canvas, Control("cancel", main, self._cancel, keys=("c",)), _("Cancel"), icon="x"
            )
            return
        if study.review is None:
            main_button(canvas, Control("main", main, self._restart), _("Start again"), theme.DARK)
            return
        see, rest = rest.cut_right(220, _GAP)
        self._draw_keys(canvas, rest)
        tip = _("Shows the table just before this move (V)")
        button(
            canvas,
            Control("see", see, self._see, tip, keys=("v",)),
            _("See the position"),
            icon="eye",
        )
        tip = _("Starts a new game before this move, in which you play {name}.")
        tip = tip.format(name=as_shown(self.replay.record.players)[study.trier].name)
        main_button(
            canvas, Control("main", main, self._try, tip), _("Try it from here"), theme.DARK
        )

    def _draw_keys(self, canvas: Canvas, box: Box) -> None:
        study = self.study
        for way, across, along in (-1, "left", "up"), (1, "right", "down"):
            hotkey(canvas, across, partial(self._step, way), repeats=True)
            hotkey(canvas, f"ctrl+{across}", partial(self._step_round, way), repeats=True)
            hotkey(canvas, along, partial(study.next_mistake, way))
        hotkey(canvas, "home", partial(study.show, 0))
        hotkey(canvas, "end", partial(study.show, len(study.game.actions)))
        text = _("← → move by move · ↑ ↓ costliest decisions · 1–{n} player")
        canvas.text(
            text.format(n=len(self.replay.record.players)),
            box.center,
            theme.BODY,
            theme.MUTED,
            CENTER,
            box.w,
        )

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
        go = partial(
            self.app.go.play, study.branch, mistake and Decision(mistake.better, mistake.reason)
        )
        if not study.replaced:
            go()
            return
        players = as_shown(self.replay.record.players)
        text = _(
            "A program played for {names}, and a saved game never starts one. "
            "The bot “{level}” takes its place."
        ).format(names=listed(players[s].name for s in study.replaced), level=level_name(STAND_IN))
        self.app.push(Question(self.app, _("Who plays"), text, _("Try it from here"), go))
