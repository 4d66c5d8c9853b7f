"""A game being played."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import astuple

from powergrid.history.timeline import Entry
from powergrid.host.match import Match
from powergrid.rules import Action, Ask, Pass, Table, check
from powergrid.ui import theme
from powergrid.ui.advice.notices import Notice
from powergrid.ui.controls import Control
from powergrid.ui.dialogs.dialog import Question
from powergrid.ui.dialogs.pause import PauseMenu
from powergrid.ui.geometry import Box, Point
from powergrid.ui.paint.canvas import Canvas
from powergrid.ui.prompts.decision import draw_decision
from powergrid.ui.prompts.waiting import draw_waiting
from powergrid.ui.scene import Scene
from powergrid.ui.table.coach import Coach
from powergrid.ui.table.extras import NOWHERE, Tool
from powergrid.ui.table.hints import Adviser
from powergrid.ui.table.screen import TableScreen
from powergrid.ui.table.sitting import Sitting
from powergrid.ui.table.view import Marks, View
from powergrid.ui.widgets.buttons import button, hotkey, main_button
from powergrid.wording.language import _, say
from powergrid.wording.phrases import phrase
from powergrid.wording.reasons import explain_reason

if TYPE_CHECKING:
    from powergrid.ui.app import App

#: By bot speed: the seconds that a move stays on show, and the speed of its animation.
_PACE = {"slow": (1.8, 0.8), "normal": (1.0, 1.0), "fast": (0.4, 2.0), "instant": (0.0, 0.0)}
#: A bid or a pass is quicker to take in than other moves; a new Step is slower.
_SMALL_MOVE, _NEW_STEP = 0.5, 3.0
_BEFORE_RESULTS = 2.0


class GameScene(Scene):
    def __init__(self, app: "App", match: Match) -> None:
        super().__init__(app)
        self.match = match
        self.screen = TableScreen(app, match)
        self.sitting = Sitting(match)
        self.adviser = Adviser()
        self.coach = Coach(match) if match.options.coach else None
        #: Seconds until the next move that no person makes.
        self._wait = 0.0
        self._hurry = False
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
        return self.screen.drag(start, by)

    def update(self, seconds: float) -> bool:
        changed = self.screen.update(seconds) | self.take_up()
        self._wait -= seconds
        picked = self.sitting.basket.cities if self.sitting.basket else ()
        if picked != self._picked:
            self.screen.follow([city for city in picked if city not in self._picked])
            self._picked = picked
        for warning in self.match.take_warnings():
            self.app.toast(say(warning))
        if (hint := self.adviser.poll()) and self.sitting.prompt:
            self.draft(hint.action)
            return True
        if self._results_due and self._wait <= 0:
            self.show_results()
        self.match.think()
        due = (self._wait <= 0 or self._hurry) and not (self.coach and self.coach.page)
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
            self.app.toast(_("You cannot afford that."))
            return
        notice = prompt.notice() if self.app.settings.helps else None
        commit = partial(self._commit, action)
        if notice and notice.kind == "mistake":
            self.app.push(
                Question(self.app, _("Are you sure?"), notice.text, prompt.label(), commit)
            )
        else:
            commit()

    def undo(self) -> None:
        if self.match.can_undo:
            self._take_back()
            return
        text = _(
            "A hidden card has been turned up since, or another player has answered. "
            "You can rewind all the same; the game's record will note it."
        )
        self.app.push(Question(self.app, _("Rewind the game?"), text, _("Rewind"), self._take_back))

    def show_results(self) -> None:
        from powergrid.ui.scenes.results import ResultsScene

        self._results_due = False
        self.app.push(ResultsScene(self.app, self.match))

    def _take_back(self) -> None:
        made = self.match.entries
        self.match.rewind()
        self._jumped()
        self.draft(made[self.match.table.moves].action)

    def _redo(self) -> None:
        self.match.redo()
        self._jumped()

    def _jumped(self) -> None:
        self.sitting.limits.clear()
        self.screen.reset()
        self._results_due = False
        self.take_up()

    def _commit(self, action: Action) -> None:
        before = self.match.table
        self._show(self.sitting.commit(action), before, 1)

    def _play_automatically(self) -> bool:
        before, speed = (
            self.match.table,
            0 if self._hurry else _PACE[self.app.settings.bot_speed][1],
        )
        action = None if self.match.saving else self.sitting.automatic()
        entry = self.match.poll() if action is None else self.match.submit(action)
        if entry:
            self._show(entry, before, speed)
            if self.sitting.prompt and before.seat != self.match.table.seat:
                self.app.sound("turn")
        return entry is not None

    def _show(self, entry: Entry, before: Table, speed: float) -> None:
        table = self.match.table
        self.screen.act_out(entry, before, speed)
        share = _NEW_STEP if table.step != before.step else 1
        if before.ask in (Ask.AUCTION, Ask.BID) and len(entry.events) == 1:
            share = _SMALL_MOVE
        self._wait = (
            _BEFORE_RESULTS if table.over else _PACE[self.app.settings.bot_speed][0] * share
        )
        self._results_due = table.over
        self.take_up()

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
            self._hurry, self.screen.rival = False, None
        if self.sitting.prompt or was_asking or match.table.over:
            self.app.input.screen_changed()
        if self.coach:
            self.coach.consider()
        return True

    def _pause(self) -> None:
        self.app.push(PauseMenu(self.app, self.match))

    def _tools(self) -> list[Tool]:
        match, prompt = self.match, self.sitting.prompt
        undo = Control("undo", NOWHERE, self.undo, _("Undo (Ctrl+Z)"), keys=("ctrl+z", "u"))
        if match.can_rewind:
            undo.tip = _("Rewind to your last decision (Ctrl+Z)")
        elif not match.can_undo:
            undo.off = _("There is nothing to take back.")
        redo = Control(
            "redo", NOWHERE, self._redo, _("Redo (Ctrl+Y)"), keys=("ctrl+y", "ctrl+shift+z")
        )
        redo.off = None if match.can_redo else _("There is nothing to redo.")
        hint = Control(
            "hint",
            NOWHERE,
            lambda: self.adviser.ask(self.view()),
            _("Ask for a hint (H)"),
            keys=("h",),
        )
        hint.off = None if prompt else _("A hint is for your own turn.")
        return [
            ("rewind" if match.can_rewind else "arrow-u-up-left", undo),
            ("arrow-u-up-right", redo),
            ("lightbulb", hint),
        ]

    def _hint_notice(self) -> Notice | None:
        hint, prompt = self.adviser.hint, self.sitting.prompt
        if self.adviser.asking:
            return Notice(phrase(_("Thinking about a hint…")), "hint")
        if hint is None or prompt is None:
            return None
        reason = (
            _("This is the move it would make.")
            if hint.reason is None
            else explain_reason(hint.reason)
        )
        if isinstance(hint.action, Pass):
            return Notice(
                phrase("{move}. {reason}", move=prompt.quiet().label, reason=reason), "hint"
            )
        return (
            Notice(phrase("{reason}", reason=reason), "hint")
            if _same(prompt.action(), hint.action)
            else None
        )

    def _draw_decision(self, canvas: Canvas, view: View, box: Box) -> None:
        prompt = self.sitting.prompt
        if prompt:
            peek = partial(setattr, self.sitting, "peeking") if self.sitting.must_peek else None
            draw_decision(canvas, box, prompt, self.play, peek, self._hint_notice())
            hotkey(canvas, "space", self.screen.motion.skip)
            return
        sheet = draw_waiting(canvas, box, view)
        if view.table.over:
            main_button(
                canvas, Control("main", sheet.main, self.show_results), _("See the results")
            )
            return
        if self.sitting.limits:
            stop = Control(
                "stop", sheet.quiet, self._stop_bidding, _("Stop bidding for me"), commits=True
            )
            button(canvas, stop, _("Stop"), theme.LIGHT)
        skip = Control(
            "skip", sheet.main, partial(setattr, self, "_hurry", not self._hurry), keys=("space",)
        )
        skip.commits = True
        label = _("Skip to my turn") if self.sitting.people else _("Skip to the end")
        button(canvas, skip, _("Slow down again") if self._hurry else label, theme.LIGHT)

    def _stop_bidding(self) -> None:
        self.sitting.limits.clear()
        self._taken_up = None


def _same(drafted: Action | None, hinted: Action) -> bool:
    """Whether two moves differ in nothing but the order of their cities or plants."""

    def unordered(action: Action) -> list[object]:
        return [sorted(part) if type(part) is tuple else part for part in astuple(action)]

    return drafted is not None and unordered(drafted) == unordered(hinted)
