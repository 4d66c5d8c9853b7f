"""The page of house rules."""

from collections.abc import Callable

from powergrid.rules import Clause, Rules
from powergrid.rules.feasibility import why_unplayable
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import main_button
from powergrid.ui.kit.widgets.frames import headed, panel
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.screens.setup import differences
from powergrid.ui.screens.setup.house_form import HouseForm
from powergrid.ui.screens.setup.house_rows import HouseRows
from powergrid.ui.screens.setup.preset_pane import PresetPane
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.language import _
from powergrid.wording.names import map_title
from powergrid.wording.terms import edition_name

_SIDE = 330


class HousePage(Screen):
    def __init__(
        self, app: Shell, rules: Rules, done: Callable[[tuple[Clause, ...]], object]
    ) -> None:
        super().__init__(app)
        self.form = HouseForm(rules)
        self._regions = rules.source.regions
        self._done = done
        self._rows = HouseRows(app, self.form)
        self._presets = PresetPane(app, self.form, self._take)
        self._scroll = Scroll("sentences")

    def topic(self) -> tuple[Rules, None] | None:
        return None if why_unplayable(self.form.rules) else (self.form.rules, None)

    def update(self, seconds: float) -> bool:
        return self._rows.update() | self._presets.update()

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.box, theme.GROUND)
        side, page = canvas.box.inset(theme.MARGIN).cut_right(_SIDE, theme.MARGIN)
        panel(canvas, page)
        panel(canvas, side)
        title, page = page.inset(14, 14).cut_top(36, 4)
        self._draw_title(canvas, title.inset(6, 0))
        self._rows.draw(canvas, page)
        done, side = side.inset(16, 14).cut_bottom(48, 12)
        side = headed(canvas, _("Presets"), side, 24, 2)
        presets, side = side.cut_top(self._presets.height, 14)
        self._presets.draw(canvas, presets)
        side = headed(canvas, differences.title(self.form.rules), side, 24, 2)
        self._draw_sentences(canvas, side)
        control = Control("main", done, self._close, keys=("escape",))
        main_button(canvas, control, _("Done"), theme.DARK)
        self._presets.take_enter(canvas)

    def _draw_title(self, canvas: Canvas, box: Box) -> None:
        rules = self.form.rules
        title = _("House rules").upper()
        end = canvas.text(title, (box.x, box.cy), theme.BID, width=box.w / 2).right + 20
        players = _("{n} players").format(n=rules.players)
        game = " · ".join([map_title(rules.source.board.title), edition_name(rules.name), players])
        canvas.text(game, (box.right, box.cy), theme.PROSE, theme.MUTED, RIGHT, box.right - end)

    def _draw_sentences(self, canvas: Canvas, box: Box) -> None:
        rules = self.form.rules
        why = differences.refusal(rules)
        wrong = [text for text in (self._rows.fault, why) if text]
        in_regions = rules.within(self._regions) if self._regions and not why else rules
        parts = [
            (wrong + differences.without_effect(rules), theme.ALERT),
            (differences.of_the_house(rules), theme.MONEY),
            (differences.of_the_board(in_regions), theme.TEXT),
        ]
        lines = [
            (line, color, i == 0)
            for texts, color in parts
            for text in texts
            for i, line in enumerate(canvas.wrap(text, theme.BODY, box.w - 28))
        ]
        if not lines:
            canvas.paragraph(_("Nothing so far."), box, theme.BODY, theme.MUTED)
        pitch = canvas.leading(theme.BODY)
        for row, (line, color, first) in self._scroll.rows(canvas, box, lines, pitch):
            if first:
                canvas.sprite("dot", (row.x + 3, row.cy), 6, color)
            canvas.text(line, (row.x + 12, row.cy), theme.BODY, color)

    def _take(self, house: tuple[Clause, ...]) -> None:
        self._rows.end_typing()
        self.form.house = house

    def _close(self) -> None:
        self._rows.end_typing()
        self.app.pop()
        self._done(self.form.house)
