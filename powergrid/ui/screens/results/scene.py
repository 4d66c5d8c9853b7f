"""Who won and why, and how the game went. It stays until it is left."""

from functools import lru_cache, partial

from powergrid.host.match import Match
from powergrid.host.replay import Replay
from powergrid.rules import Rules
from powergrid.ui.dialogs.briefing import Briefing
from powergrid.ui.dialogs.unsaved import draw_unsaved_sign
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import button, chip, hotkey, main_button, segmented
from powergrid.ui.kit.widgets.entries import copy_text
from powergrid.ui.screens.results import plaque, standings
from powergrid.ui.screens.results.ceremony import Ceremony
from powergrid.ui.screens.results.ending import Ending
from powergrid.ui.screens.results.ledgers import CityLedger, Ledger, PlantLedger
from powergrid.ui.screens.results.ratings import RatingNotes
from powergrid.ui.screens.results.rounds import draw_rounds
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.differences import badges, headlines, serious_note
from powergrid.wording.language import _, say
from powergrid.wording.phrases import Phrase, Span, phrase, strong

_GAP = theme.MARGIN
#: Up to so many players, plants and cities share a page.
_FEW = 3


class ResultsScene(Screen):
    def __init__(self, app: Shell, replay: Replay) -> None:
        """`replay` is at the end of a finished game."""
        super().__init__(app)
        self.replay, self.record = replay, replay.record
        self.ending = Ending(replay)
        self.page = "plants"
        #: By seat, a few words to stand under the name.
        self.notes: dict[int, Phrase] = {}
        self._ratings = RatingNotes(app, self.record)
        self._seed = replay.seed()
        special = badges(self.ending.table.rules, self.record.options.serious)
        self._has_strip = self._seed is not None or bool(special)
        self._plaque = plaque.TALL if len(self.record.players) <= _FEW else plaque.LOW
        self._ledgers = lru_cache(maxsize=3)(self._lay_out)

    def topic(self) -> tuple[Rules, None]:
        return self.record.setup.rules, None

    def update(self, seconds: float) -> bool:
        self.notes |= (new := self._ratings.take())
        return bool(new)

    def hold_ceremony(self) -> None:
        self.app.push(Ceremony(self.app, self.replay, self.ending))

    def draw(self, canvas: Canvas) -> None:
        foot, body = canvas.box.cut_bottom(62 + 36 * self._has_strip)
        left, right = body.cut_left(body.w * 0.42)
        tabs, page = right.cut_top(32 + _GAP * 1.5)
        half = _GAP / 2
        sheet = page.inset(half).cut_right(half)[1]
        ledgers, controls = self._ledgers(self.page, sheet)
        canvas.part("tabs", tabs, self.page, partial(self._draw_tabs, canvas, tabs))
        canvas.part("buttons", foot, None, partial(self._draw_foot, canvas, foot.inset(_GAP, half)))
        standing = Box(_GAP, _GAP, left.w - _GAP - half, left.h - _GAP - half)
        notes = tuple(self.notes.items())
        canvas.part("standings", left, notes, partial(self._draw_standings, canvas, standing))
        canvas.part("page", page, self.page, partial(self._draw_page, canvas, sheet, ledgers))
        for control in controls:  # outside the kept picture, which pointing then leaves alone
            if canvas.add(control).hover:
                canvas.plate(control.box.inset(-2), None, theme.CARD_RADIUS, theme.RIM)
        draw_unsaved_sign(canvas, self.app, (standing.cx, standing.y + self._plaque + half))

    def _draw_standings(self, canvas: Canvas, box: Box) -> None:
        head, rest = box.cut_top(self._plaque, _GAP)
        bars = min(rest.h * 0.39, 34 + 56 * len(self.record.players))
        spending, ranking = rest.cut_bottom(bars, _GAP)
        plaque.draw_plaque(canvas, head, self.ending)
        standings.draw_ranking(canvas, ranking, self.ending, self.notes)
        standings.draw_spending(canvas, spending, self.ending)

    def _draw_tabs(self, canvas: Canvas, box: Box) -> None:
        pages = [("plants", _("Plants")), ("cities", _("Cities")), ("rounds", _("Rounds"))]
        if len(self.record.players) <= _FEW:
            pages[:2] = [("plants", _("Plants and cities"))]
        turn = partial(setattr, self, "page")
        place = Box(box.x + _GAP / 2, _GAP, box.w - _GAP * 1.5, 32)
        segmented(canvas, "page", place, pages, self.page, turn)
        for number, (page, _label) in enumerate(pages, 1):
            hotkey(canvas, str(number), partial(turn, page))

    def _lay_out(self, page: str, box: Box) -> tuple[list[Ledger], list[Control]]:
        ledgers: list[Ledger] = []
        if page == "cities":
            ledgers = [CityLedger(box, self.ending)]
        elif page == "plants" and len(self.record.players) > _FEW:
            ledgers = [PlantLedger(box, self.ending)]
        elif page == "plants":
            upper, lower = box.cut_top(box.h / 2 + 3, _GAP)
            ledgers = [PlantLedger(upper, self.ending), CityLedger(lower, self.ending)]
        return ledgers, [control for ledger in ledgers for control in ledger.controls()]

    def _draw_page(self, canvas: Canvas, box: Box, ledgers: list[Ledger]) -> None:
        for ledger in ledgers:
            ledger.draw(canvas)
        if self.page == "rounds":
            draw_rounds(canvas, box, self.ending)

    def _draw_foot(self, canvas: Canvas, box: Box) -> None:
        self._draw_rules(canvas, box._replace(h=28))
        self._draw_buttons(canvas, box.cut_bottom(54)[0]._replace(h=46))

    def _draw_rules(self, canvas: Canvas, box: Box) -> None:
        """What was different in this game, and the seed with which friends get its deal."""
        table, serious = self.replay.timeline.table, self.record.options.serious
        if self._seed is not None:
            words = phrase(_("Seed {seed}"), seed=strong(self._seed))
            place, box = box.cut_right(min(420, canvas.measure(words, theme.BODY) + 36), _GAP)
            tip = _("Click to copy. With this seed, map and rules, a new game has the same deal.")
            chip(canvas, Control("seed", place, self._copy_seed, tip, keys=("c",)), words)
        if not (label := " · ".join(badges(table.rules, serious))):
            return
        place, box = box.cut_left(canvas.measure(label, theme.BODY) + 36, 10)
        tip = _("{what}: see what is different (D)").format(what=label)
        explain = partial(self.app.push, Briefing(self.app, table, serious))
        chip(canvas, Control("differences", place, explain, tip, keys=("d",)), label)
        text = " ".join(say(line.text) for line in headlines(table.rules)) or serious_note()
        first, *more = canvas.wrap(text, theme.BODY, box.w - 16)
        canvas.text((*first, Span(" …" * bool(more))), (box.x, box.cy), theme.BODY, theme.MUTED)

    def _copy_seed(self) -> None:
        if copy_text(self._seed or ""):
            self.app.toast(_("The seed is copied."), self.app.input.find("seed"))

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        app = self.app
        main, rest = box.cut_right(260, _GAP)
        menu, back, replay, review, rematch = rest.columns(5, _GAP)
        button(canvas, Control("menu", menu, app.go.home, commits=True), _("Menu"), icon="list")
        control = Control("back", back, app.pop, keys=("escape",))
        button(canvas, control, _("The board"), icon="map-trifold")
        control = Control("replay", replay, lambda: app.go.replay(self.replay.at(0)))
        button(canvas, control, _("Replay"), icon="play")
        tip = _("Mistakes, strong moves and luck, round by round")
        control = Control("review", review, partial(app.go.review, self.replay), tip)
        button(canvas, control, _("Review"), icon="chart-line")
        tip = _("The same seats, regions and cards")
        control = Control("rematch", rematch, self._rematch, tip, commits=True)
        button(canvas, control, _("Rematch"), icon="arrow-counter-clockwise")
        label, again = _("Play again"), Control("main", main, partial(app.go.setup, self.replay))
        if self.record.options.coach and self.record.setup.rules.last_step == 1:
            label, again.act = _("On to the lessons"), app.go.learn
        main_button(canvas, again, label, theme.DARK)

    def _rematch(self) -> None:
        self.app.go.play(partial(Match.branch, self.replay.at(0)))
