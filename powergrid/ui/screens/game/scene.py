"""A game being played."""

from functools import partial
from typing import TYPE_CHECKING

from powergrid.history.timeline import Entry
from powergrid.host.match import Match
from powergrid.rules import Action, Table, check
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import SecondThought
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.scene import Scene
from powergrid.ui.kit.widgets.buttons import chip, hotkey, main_button
from powergrid.ui.screens.game.coach import Coach
from powergrid.ui.screens.game.extras import NOWHERE, Tool
from powergrid.ui.screens.game.hints import Adviser
from powergrid.ui.screens.game.pace import Pace
from powergrid.ui.screens.game.pause import PauseMenu
from powergrid.ui.screens.game.prompts.decision import draw_decision
from powergrid.ui.screens.game.prompts.waiting import draw_waiting
from powergrid.ui.screens.game.screen import TableScreen
from powergrid.ui.screens.game.sitting import Sitting
from powergrid.ui.screens.game.takeback import Takeback
from powergrid.ui.screens.game.view import Marks, View
from powergrid.ui.screens.results.scene import ResultsScene
from powergrid.wording.language import _, say

if TYPE_CHECKING:
    from powergrid.ui.kit.app import App


class GameScene(Scene):
    def __init__(self, app: "App", match: Match) -> None:
        super().__init__(app)
        self.match = match
        self.screen = TableScreen(app, match)
        self.sitting = Sitting(match)
        self.adviser = Adviser()
        self.coach = Coach(match) if match.options.coach else None
        self._pace = Pace()
        self._takeback = Takeback(app, match, self._jumped)
        self._results_due = False
        self._taken_up: object = None
        #: Rises when a draft changes without a control having acted.
        self._drafts = 0
        self._picked: tuple[str, ...] = ()
        self._marks: tuple[object, Marks] | None = None
        self.take_up()

    def table(self) -> Table:
        return self.match.table

    def view(self) -> View:
        view = self.screen.view(self.sitting.visible_money())
        if self.sitting.prompt:
            self.sitting.prompt.turn.view = view
        return view

    def key(self, name: str) -> bool:
        return self.sitting.prompt is not None and self.sitting.prompt.key(name)

    def drag(self, start: Point, by: Point) -> bool:
        return self.screen.pane.drag(start, by)

    def update(self, seconds: float) -> bool:
        changed = self.screen.update(seconds) | self.take_up()
        self._pace.left -= seconds
        picked = self.sitting.basket.cities if self.sitting.basket else ()
        if picked != self._picked:
            self.screen.pane.follow([city for city in picked if city not in self._picked])
            self._picked = picked
        for warning in self.match.take_warnings():
            self.app.toast(say(warning))
        if (hint := self.adviser.poll()) and self.sitting.prompt:
            self.draft(hint.action)
            return True
        if self._results_due and self._pace.due:
            self.show_results()
        self.match.think()
        due = self._pace.due and not (self.coach and self.coach.page)
        return (due and self._play_automatically()) or changed

    def would_lose_work(self) -> bool:
        self.match.flush()
        return self.match.unsaved

    def close(self) -> None:
        self.adviser.close()
        self.match.close()

    def draw(self, canvas: Canvas) -> None:
        view = self.view()
        key = (
            view.version,
            self.app.input.acts,
            self._drafts,
            self.adviser.asking,
            self.sitting.prompt,
        )
        if self._marks is None or self._marks[0] != key:
            self._marks = key, self.sitting.marks(view)
        decision = partial(self._draw_decision, canvas, view)
        self.screen.draw(canvas, view, self._marks[1], decision, key, self._pause, self._tools)
        if self.coach:
            self.coach.draw(canvas, self.screen.places)

    def draft(self, action: Action) -> None:
        """Prepare a move for the acting person, who is free to make another."""
        if self.sitting.prompt and not check(self.match.table, action):
            self.sitting.prompt.draft(action)
            self._drafts += 1

    def play(self, action: Action) -> None:
        """The acting person pressed a button that makes a move."""
        prompt = self.sitting.prompt
        assert prompt is not None
        if check(self.match.table, action):  # only hidden money lets the button get this far
            self.app.toast(_("You cannot afford that."), self.app.input.find("main"))
            return
        notice = prompt.notice() if self.app.settings.helps else None
        commit = partial(self._commit, action)
        if notice and notice.kind == "mistake":
            self.app.push(
                SecondThought(self.app, _("Are you sure?"), notice.text, prompt.label(), commit)
            )
        else:
            commit()

    def show_results(self) -> None:
        self._results_due = False
        self.app.push(ResultsScene(self.app, self.match))

    def take_up(self) -> bool:
        """Start afresh if the position, the seats or the helps have changed."""
        match = self.match
        now = id(match.table), match.revision, self.app.settings.helps
        if now == self._taken_up:
            return False
        was_asking = self.sitting.prompt is not None
        self._taken_up, self.sitting.peeking = now, False
        self.adviser.forget()
        self.sitting.begin(self.screen.view(self.sitting.visible_money()))
        if self.sitting.prompt or match.table.over:
            self._pace.hurry, self.screen.pane.rival = False, None
        if self.sitting.prompt or was_asking or match.table.over:
            self.app.input.screen_changed()
        if self.coach:
            self.coach.consider()
        return True

    def _jumped(self, undone: Action | None) -> None:
        self.sitting.limits.clear()
        self.screen.reset()
        self._results_due = False
        self.take_up()
        if undone:
            self.draft(undone)

    def _commit(self, action: Action) -> None:
        before = self.match.table
        self._show(self.sitting.commit(action), before, 1)

    def _play_automatically(self) -> bool:
        before = self.match.table
        action = None if self.match.saving else self.sitting.automatic()
        entry = self.match.poll() if action is None else self.match.submit(action)
        if entry:
            self._show(entry, before, self._pace.animation(self.app.settings.bot_speed))
            if self.sitting.prompt and before.seat != self.match.table.seat:
                self.app.sound("turn")
        return entry is not None

    def _show(self, entry: Entry, before: Table, speed: float) -> None:
        self.screen.act_out(entry, before, speed)
        self._pace.after(entry, before, self.match.table, self.app.settings.bot_speed)
        self._results_due = self.match.table.over
        self.take_up()

    def _pause(self) -> None:
        self.app.push(PauseMenu(self.app, self.match))

    def _tools(self) -> list[Tool]:
        hint = Control("hint", NOWHERE, lambda: self.adviser.ask(self.view()), keys=("h",))
        hint.tip = _("Ask for a hint (H)")
        hint.off = None if self.sitting.prompt else _("A hint is for your own turn.")
        return [*self._takeback.tools(), ("lightbulb", hint)]

    def _draw_decision(self, canvas: Canvas, view: View, box: Box) -> None:
        if prompt := self.sitting.prompt:
            peek = partial(setattr, self.sitting, "peeking") if self.sitting.must_peek else None
            draw_decision(
                canvas, box, prompt, self.play, peek, self.adviser.notice(prompt.action())
            )
            hotkey(canvas, "space", self.screen.motion.skip)
            return
        sheet = draw_waiting(canvas, box, view)
        if view.table.over:
            results = Control("main", sheet.main, self.show_results)
            main_button(canvas, results, _("See the results"))
            return
        # These stay clear of the buttons below, which spend as soon as a person's turn comes.
        place = sheet.line.inset(60, -1)
        if self.sitting.limits:
            left, place = sheet.line.inset(0, -1).columns(2, 6)
            stop = Control("stop", left, self._stop_bidding)
            chip(canvas, stop, _("Stop bidding for me"), theme.LIGHT)
        skip = Control("skip", place, self._pace.toggle_hurry, keys=("space",))
        label = _("Skip to my turn") if self.sitting.people else _("Skip to the end")
        chip(canvas, skip, label, theme.LIGHT, self._pace.hurry)

    def _stop_bidding(self) -> None:
        self.sitting.limits.clear()
        self._taken_up = None
