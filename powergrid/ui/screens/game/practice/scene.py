"""One of a run of lessons or puzzles, being tried."""

from collections.abc import Sequence
from functools import partial

from powergrid.advice.notices import TurnNotice
from powergrid.history.timeline import Entry
from powergrid.learning.exercise import Exercise, Verdict
from powergrid.learning.progress import note_solved
from powergrid.rules import Action, Ask, Buy, Phase, Rules, Table
from powergrid.ui.dialogs.briefing import Briefing
from powergrid.ui.kit import theme
from powergrid.ui.kit.background import in_background
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import chip, hotkey
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.screens.game.bubble import BLUE, draw_bubble
from powergrid.ui.screens.game.pace import Pace
from powergrid.ui.screens.game.practice.attempt import Attempt, Judged
from powergrid.ui.screens.game.practice.sheets import (
    GOAL_HEIGHT,
    Debriefing,
    SheetButton,
    draw_debriefing,
    draw_goal,
)
from powergrid.ui.screens.game.prompts.decision import draw_decision
from powergrid.ui.screens.game.prompts.waiting import draw_waiting
from powergrid.ui.shell import Screen, Shell
from powergrid.ui.table.display import TableDisplay
from powergrid.ui.table.tools import NOWHERE, Tool
from powergrid.ui.table.view import Marks, View
from powergrid.wording.coach import Page
from powergrid.wording.differences import badges
from powergrid.wording.language import _, say
from powergrid.wording.phrases import Phrase, joined, phrase
from powergrid.wording.review import move_words

#: It is never shown, and takes the place of a warning that would give the answer away.
_SILENCE = TurnNotice((), "hint", only_if_pressed=True)
#: Seconds for which a move of the solution stays drafted.
_DRAFTED = 1.6


def open_exercise(app: Shell, run: Sequence[Exercise], at: int, in_place: bool = False) -> None:
    def show(_start: Table) -> None:
        if in_place:
            app.pop()
        app.push(PracticeScene(app, run, at))

    in_background(app, _("Setting up the table…"), lambda: run[at].start, show)


class PracticeScene(Screen):
    def __init__(self, app: Shell, run: Sequence[Exercise], at: int) -> None:
        super().__init__(app)
        self._run, self._at, self.exercise = run, at, run[at]
        record = self.exercise.record
        seats = len(record.players)
        self.display = TableDisplay(app, record.map, record.setup.regions, seats, GOAL_HEIGHT)
        self.display.unaided = None if self.exercise.warns else self.exercise.seat
        words = partial(badges, self.exercise.start.rules, False)
        self.display.pane.show_badges(self.display.places, words, self._brief)
        #: What the coach has yet to say about this decision.
        self.pages: list[Page] = []
        self._said: set[Page] = set()
        self._picked: tuple[str, ...] = ()
        self._marks: tuple[object, Marks] | None = None
        self.attempt = Attempt(self.exercise)
        self._begin()

    def topic(self) -> tuple[Rules, Phase]:
        return self.table.rules, self.table.phase

    @property
    def table(self) -> Table:
        return self.attempt.match.table

    def view(self) -> View:
        match = self.attempt.match
        return self.display.view((match, match.revision), partial(match.view, [self.exercise.seat]))

    def key(self, name: str) -> bool:
        prompt = self.attempt.prompter.prompt
        return prompt is not None and not self.attempt.shown and prompt.key(name)

    def drag(self, start: Point, by: Point) -> bool:
        return self.display.pane.drag(start, by)

    def update(self, seconds: float) -> bool:
        changed, attempt = self.display.update(seconds), self.attempt
        self._pace.left -= seconds
        picked = attempt.prompter.basket.cities if attempt.prompter.basket else ()
        if picked != self._picked:
            self.display.pane.follow([city for city in picked if city not in self._picked])
            self._picked = picked
        if attempt.verdict or attempt.unjudged or not self._pace.due:
            return changed
        before = self.view().table
        if entry := attempt.move_on():
            self._show(entry, before, self._pace.animation(self.app.settings.bot_speed))
        return changed or entry is not None

    def close(self) -> None:
        self.attempt.match.close()

    def draw(self, canvas: Canvas) -> None:
        view, prompter = self.view(), self.attempt.prompter
        prompter.follow(view)
        key = view, self.app.input.acts, prompter.prompt, self.attempt.verdict
        if self._marks is None or self._marks[0] != key:
            self._marks = key, prompter.marks(view)
        decision = partial(self._draw_decision, canvas, view)
        self.display.draw(canvas, view, self._marks[1], decision, key, self.app.pop, self._tools)
        places = self.display.places
        strip = places.board._replace(y=places.board.y - GOAL_HEIGHT, h=GOAL_HEIGHT)
        canvas.region("goal", strip, self, partial(self._draw_goal, canvas, strip))
        if self.pages:
            mine = places.players[view.table.order.index(self.exercise.seat)]
            turn = partial(self.pages.pop, 0)
            draw_bubble(canvas, places, self.pages[0], mine, len(self.pages) - 1, turn)

    def _again(self, shown: bool = False) -> None:
        self.attempt.match.close()
        self.attempt = Attempt(self.exercise, shown)
        self.display.reset()
        self._begin()

    def _begin(self) -> None:
        self._pace, self._scroll = Pace(), Scroll("debriefing")
        self._take_up()

    def _take_up(self) -> None:
        """Ask the learner, if it is their turn."""
        attempt = self.attempt
        attempt.prompter.begin(self.view())
        self.pages = []
        if prompt := attempt.prompter.prompt:
            self._pace.hurry = False
            self.app.input.screen_changed()
            if attempt.shown:
                prompt.draft(attempt.next_of_solution)
                self._pace.left = _DRAFTED
            else:
                if self.table.ask is Ask.BUY:  # the usual proposal may be the answer
                    prompt.draft(Buy())
                self.pages = [p for p in self.exercise.pages(self.table) if p not in self._said]
                self._said.update(self.pages)
        self.app.input.acts += 1

    def _play(self, action: Action) -> None:
        attempt, before = self.attempt, self.view().table
        self._show(attempt.commit(attempt.next_of_solution if attempt.shown else action), before, 1)

    def _show(self, entry: Entry, before: Table, speed: float) -> None:
        attempt = self.attempt
        attempt.prompter.prompt = attempt.prompter.basket = None
        self.pages = []
        self.app.input.screen_changed()
        self._pace.after(entry, before, self.table, self.app.settings.bot_speed)
        self.display.act_out(self.view(), before, speed)
        self._judge()

    def _judge(self) -> None:
        in_background(self.app, _("Judging your move…"), self.attempt.judging(), self._judged)

    def _judged(self, judged: Judged) -> None:
        attempt, name = self.attempt, self.exercise.name
        attempt.accept(judged)
        if (verdict := attempt.verdict) is None:
            self._take_up()
        elif verdict.solved and name and not attempt.shown and (warning := note_solved(name)):
            self.app.toast(say(warning))
        self.app.input.acts += 1

    def _next(self) -> None:
        if self._at + 1 < len(self._run):
            open_exercise(self.app, self._run, self._at + 1, in_place=True)
        else:
            self.app.pop()

    def _brief(self) -> None:
        self.app.push(Briefing(self.app, self.view().table, False))

    def _ask_coach(self) -> None:
        self.pages = self.exercise.pages(self.table)

    def _tools(self) -> list[Tool]:
        attempt = self.attempt
        again = Control("restart", NOWHERE, self._again, _("Start again (Ctrl+Z)"))
        again.keys = ("ctrl+z",)
        again.off = None if attempt.moves else _("There is nothing to take back.")
        solve = partial(self._again, shown=True)
        solution = Control("solve", NOWHERE, solve, _("Show the solution (H)"), keys=("h",))
        tools = [("arrow-counter-clockwise", again), ("lightbulb", solution)]
        if attempt.prompter.prompt and not attempt.shown and self.exercise.pages(self.table):
            tip = _("Hear the coach again (C)")
            coach = Control("explain", NOWHERE, self._ask_coach, tip, keys=("c",))
            return [("graduation-cap", coach), *tools]
        return tools

    def _draw_goal(self, canvas: Canvas, strip: Box) -> None:
        count = _("{n} of {count}").format(n=self._at + 1, count=len(self._run))
        count = count if self._run[1:] else ""
        draw_goal(canvas, strip, self.exercise.title(), count, self.exercise.goal())

    def _draw_decision(self, canvas: Canvas, view: View, box: Box) -> None:
        attempt = self.attempt
        if attempt.verdict:
            draw_debriefing(canvas, box, self._debriefing(attempt.verdict), self._scroll)
        elif prompt := attempt.prompter.prompt:
            warns = self.exercise.warns and prompt.action() != Buy()  # which is how it begins
            notice = None if warns else _SILENCE
            if attempt.shown:
                notice = TurnNotice(phrase(_("The solution")), "hint")
            draw_decision(canvas, box, prompt, self._play, None, notice)
            hotkey(canvas, "space", self.display.motion.skip)
        elif not view.table.over:
            line = draw_waiting(canvas, box, view).line.inset(60, -1)
            if attempt.unjudged:
                judge = Control("judge", line, self._judge, keys=("space",))
                chip(canvas, judge, _("Judge my move"), theme.LIGHT)
            else:
                skip = Control("skip", line, self._pace.toggle_hurry, keys=("space",))
                chip(canvas, skip, _("Skip ahead"), theme.LIGHT, self._pace.hurry)
        else:
            draw_waiting(canvas, box, view)

    def _debriefing(self, verdict: Verdict) -> Debriefing:
        last = self._at + 1 == len(self._run)
        onward = SheetButton("next", _("Finish") if last else _("Next"), self._next, ("n",))
        again = SheetButton("again", _("Try again"), self._again, ("r",))
        reason = self.exercise.reason()
        if self.attempt.shown:
            told = [self._moves_in_words(), verdict.why, reason]
            yourself = again._replace(label=_("Try it yourself"))
            return Debriefing(_("The solution"), "lightbulb", BLUE, told, yourself, [onward])
        if verdict.solved:
            green = theme.PLAYER_COLORS[3]
            return Debriefing(
                _("Solved"), "check-circle", green, [verdict.why, reason], onward, [again]
            )
        solution = SheetButton("solution", _("Show the solution"), partial(self._again, shown=True))
        skip = onward._replace(label=_("Leave it") if last else _("Skip it"))
        told = [self._moves_in_words(), verdict.why]
        return Debriefing(_("Not this time"), "x", theme.ALERT, told, again, [solution, skip])

    def _moves_in_words(self) -> Phrase:
        moves = [move_words(table, action) for table, action in self.attempt.own]
        return tuple(span._replace(bold=True) for span in joined(" · ", moves))
