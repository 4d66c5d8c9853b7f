"""A game being played."""

from collections.abc import Sequence
from functools import partial

from powergrid.bots import Decision
from powergrid.history.schema import Player
from powergrid.history.timeline import Entry
from powergrid.host.match import Match
from powergrid.rules import Action, Phase, Rules, Table, check
from powergrid.ui.dialogs.briefing import Briefing
from powergrid.ui.dialogs.seats import SeatsDialog
from powergrid.ui.dialogs.unsaved import draw_unsaved_sign
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import SecondThought
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import chip, hotkey, main_button
from powergrid.ui.screens.game.coach import Coach
from powergrid.ui.screens.game.hints import Adviser, fill_in_limit
from powergrid.ui.screens.game.pace import Pace
from powergrid.ui.screens.game.pause import PauseMenu
from powergrid.ui.screens.game.prompter import Prompter
from powergrid.ui.screens.game.prompts.decision import draw_decision
from powergrid.ui.screens.game.prompts.waiting import draw_waiting
from powergrid.ui.screens.game.undo import UndoButtons
from powergrid.ui.shell import Screen, Shell
from powergrid.ui.table.display import TableDisplay
from powergrid.ui.table.sheet import Sheet
from powergrid.ui.table.tools import NOWHERE, Tool
from powergrid.ui.table.view import Marks, View
from powergrid.wording.differences import badges, needs_briefing
from powergrid.wording.language import _, say
from powergrid.wording.names import as_shown
from powergrid.wording.phrases import plain
from powergrid.wording.review import move_words


class GameScene(Screen):
    match: Match

    def __init__(self, app: Shell, match: Match) -> None:
        super().__init__(app)
        self.match = match
        record = match.record()
        self.display = TableDisplay(app, record.map, record.setup.regions, len(record.players))
        self.display.clocks.follow(match.stopwatch)
        words = partial(badges, match.table.rules, match.options.serious)
        self.display.pane.show_badges(self.display.places, words, self._brief)
        self.prompter = Prompter(match)
        self.adviser = Adviser()
        self.coach = Coach(match) if match.options.coach and not match.options.serious else None
        self._pace = Pace()
        self._undo = UndoButtons(app, match, self._jumped)
        self._results_due = self._card_due = False
        self._taken_up: object = None
        #: Rises when a draft changes without a control having acted.
        self._drafts = 0
        self._unsaved = False
        self._picked: tuple[str, ...] = ()
        self._marks: tuple[object, Marks] | None = None
        self.take_up()

    def begin(self, hint: Decision | None = None) -> None:
        """Once on show: ask who takes a program's seat, draft a move to try, or give the rules."""
        match = self.match
        if match.table.over:
            self.show_results()
        elif match.unclaimed:
            names = ", ".join(as_shown(match.players)[seat].name for seat in match.unclaimed)
            note = _(
                "A program played for {names}, and a saved game never starts one. Who plays on?"
            ).format(names=names)
            self.app.push(SeatsDialog(self.app, match.players, note, match.set_bot, self._claim))
        elif hint:
            self.draft(hint.action)
            self.adviser.hint = hint
            move = plain(move_words(match.table, hint.action))
            self.app.toast(_("The better move: {move}").format(move=move))
        elif not match.table.moves and (needs_briefing(match.table.rules) or match.options.serious):
            self._card_due = not self.app.patient  # it freezes the picture behind it
            if not self._card_due:
                self._brief()

    def topic(self) -> tuple[Rules, Phase]:
        return self.match.table.rules, self.match.table.phase

    def view(self) -> View:
        seats = self.prompter.viewers
        return self.display.view((self.match.revision, seats), partial(self.match.view, seats))

    def key(self, name: str) -> bool:
        return self.prompter.prompt is not None and self.prompter.prompt.key(name)

    def drag(self, start: Point, by: Point) -> bool:
        return self.display.pane.drag(start, by)

    def update(self, seconds: float) -> bool:
        changed = self.display.update(seconds) | self.take_up()
        if self._card_due:
            if self.display.board.painted and not changed:
                self._card_due = False
                self._brief()
            return changed
        if self._unsaved != (self.match.file.failure is not None):
            self._unsaved, changed = not self._unsaved, True
        self._pace.left -= seconds
        self.match.spend(seconds)
        changed |= self.display.clocks.follow(self.match.stopwatch, bool(self.prompter.prompt))
        picked = self.prompter.basket.cities if self.prompter.basket else ()
        if picked != self._picked:
            self.display.pane.follow([city for city in picked if city not in self._picked])
            self._picked = picked
        if self.coach and self.prompter.prompt and self.display.threats.of(self.view()):
            changed |= self.coach.mention("threats")
        for warning in self.match.take_warnings():
            self.app.toast(say(warning))
        # A hint knows the player's money, so where that is hidden it waits for a peek.
        may_show = self.prompter.peeking or not self.prompter.must_peek
        if may_show and (hint := self.adviser.poll()) and self.prompter.prompt:
            self.prompter.set_aside()
            self.draft(hint.action)
            fill_in_limit(hint, self.prompter.prompt)
            return True
        if self._results_due and self._pace.due:
            self.show_results()
        self.match.think()
        due = self._pace.due and not (self.coach and self.coach.page)
        return (due and self._play_automatically()) or changed

    def close(self) -> None:
        self.adviser.close()
        self.match.close()

    def draw(self, canvas: Canvas) -> None:
        view = self.view()
        self.prompter.follow(view)
        key = (
            view,
            self.app.input.acts,
            self._drafts,
            self.adviser.asking,
            self.prompter.prompt,
        )
        if self._marks is None or self._marks[0] != key:
            self._marks = key, self.prompter.marks(view)
        decision = partial(self._draw_decision, canvas, view)
        self.display.draw(canvas, view, self._marks[1], decision, key, self._pause, self._tools)
        if self.coach:
            self.coach.draw(canvas, self.display.places)
        log = self.display.places.log  # where it covers nothing that a move needs
        draw_unsaved_sign(canvas, self.app, (log.cx, log.y + 9))

    def draft(self, action: Action) -> None:
        """Prepare a move for the acting person, who is free to make another."""
        if self.prompter.prompt and not check(self.match.table, action):
            self.prompter.prompt.draft(action)
            self._drafts += 1

    def play(self, action: Action) -> None:
        """The acting person pressed a button that makes a move."""
        prompt = self.prompter.prompt
        assert prompt is not None
        table = self.match.table
        short = action == prompt.action() and prompt.price() > table.money[table.seat]
        if short or check(table, action):  # only hidden money lets the button get this far
            prompt.turn.reminded = True
            return
        # A question would outlast a peek, and give away what it showed.
        notice = None if self.prompter.peeking else prompt.mistake(action)
        commit = partial(self._commit, action)
        if notice:
            self.app.push(
                SecondThought(self.app, _("Are you sure?"), notice.text, prompt.label(), commit)
            )
        else:
            commit()

    def show_results(self, ceremony: bool = False) -> None:
        self._results_due = False
        self.app.go.results(self.match.replay(), ceremony)

    def take_up(self) -> bool:
        """Start afresh if the position, the seats or the helps have changed."""
        match = self.match
        now = match.revision, self.app.settings.helps
        if now == self._taken_up:
            return False
        was_asking = self.prompter.prompt is not None
        self._taken_up = now
        self.adviser.forget()
        self.prompter.peek(False)
        self.prompter.begin(self.view())
        if self.prompter.prompt or match.table.over:
            self._pace.hurry, self.display.pane.rival = False, None
        if self.prompter.prompt or was_asking or match.table.over:
            self.app.input.screen_changed()
        if self.coach:
            self.coach.consider()
            while self.coach.warnings:
                self.app.toast(say(self.coach.warnings.pop()))
        return True

    def _jumped(self, undone: Action | None) -> None:
        self.display.reset()
        self.prompter.drop_orders()
        self._results_due = False
        self.take_up()
        if undone:
            self.draft(undone)

    def _claim(self, players: Sequence[Player]) -> None:
        for seat in list(self.match.unclaimed):
            self.match.set_bot(seat, players[seat].bot)

    def _commit(self, action: Action) -> None:
        before = self.view().table
        if entry := self.prompter.commit(action):
            self._show(entry, before, 1)
        else:  # it is on its way to the host
            self._pace.left = 0
            self.take_up()

    def _play_automatically(self) -> bool:
        before = self.view().table
        if entry := self.prompter.poll():
            self._show(entry, before, self._pace.animation(self.app.settings.bot_speed))
            if self.prompter.prompt and before.seat != self.match.table.seat:
                self.app.sound("turn")
        return entry is not None

    def _show(self, entry: Entry, before: Table, speed: float) -> None:
        self._pace.after(entry, before, self.match.table, self.app.settings.bot_speed)
        self._results_due = self.match.table.over
        self.take_up()
        if self._results_due and self.app.settings.animations:  # before the table tells who won
            self.show_results(ceremony=True)
        else:
            self.display.act_out(self.view(), before, speed)

    def _stop_acting_for_people(self) -> None:
        self.prompter.drop_orders()
        self.match.drop_limits()

    def _peek(self, held: bool) -> None:
        self.prompter.peek(held)
        if self.adviser.hint and not held:
            self.adviser.forget()
        self.app.drop_toast()  # it may name a shortfall

    def _ask_hint(self) -> None:
        if seen := self.match.view_for_hint():
            self.adviser.ask(seen)

    def _brief(self) -> None:
        self.app.push(Briefing(self.app, self.view().table, self.match.options.serious))

    def _pause(self) -> None:
        self.app.push(PauseMenu(self.app, self.match))

    def _tools(self) -> list[Tool]:
        hint = Control("hint", NOWHERE, self._ask_hint, keys=("h",))
        hint.tip = _("Ask for a hint (H). The game is then not rated.")
        hint.off = None if self.prompter.prompt else _("A hint is for your own turn.")
        if self.match.options.serious:
            hint.tip, hint.off = None, _("A serious game has no hints.")
        return [*self._undo.tools(), ("lightbulb", hint)]

    def _draw_decision(self, canvas: Canvas, view: View, box: Box) -> None:
        if prompt := self.prompter.prompt:
            peek = self._peek if self.prompter.must_peek else None
            hint = self.adviser.notice(prompt)
            draw_decision(canvas, box, prompt, self.play, peek, hint, self.app.change_settings)
            hotkey(canvas, "space", self.display.motion.skip)
            return
        sheet = draw_waiting(canvas, box, view, self._is_unasked())
        if view.table.over:
            results = Control("main", sheet.main, self.show_results)
            main_button(canvas, results, _("See the results"))
        else:
            self._draw_wait(canvas, view, sheet)

    def _is_unasked(self) -> bool:
        return self.match.table.seat in self.match.people

    def _draw_wait(self, canvas: Canvas, view: View, sheet: Sheet) -> None:
        """These stay clear of the buttons below, which spend as soon as a person's turn comes."""
        left, right = sheet.line.inset(0, -1).columns(2, 6)
        place = right if self._draw_stop(canvas, left) else sheet.line.inset(60, -1)
        skip = Control("skip", place, self._pace.toggle_hurry, keys=("space",))
        label = _("Skip to my turn") if self.prompter.people else _("Skip to the end")
        chip(canvas, skip, label, theme.LIGHT, self._pace.hurry)

    def _draw_stop(self, canvas: Canvas, box: Box) -> bool:
        """Returns whether there is anything to stop."""
        if acting := self.match.limited or self.prompter.buying:
            label = _("Stop bidding for me") if self.match.limited else _("Stop buying for me")
            chip(canvas, Control("stop", box, self._stop_acting_for_people), label, theme.LIGHT)
        return acting
