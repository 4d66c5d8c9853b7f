"""Putting one of the Trust's first houses on the board."""

from functools import partial

from powergrid.rules import TRUST, Action, Place
from powergrid.rules.phases.placing import places
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import chip, hotkey
from powergrid.ui.pieces.tokens import medallion
from powergrid.ui.screens.game.prompts.prompt import Prompt, Quiet, Turn
from powergrid.ui.table.view import Marks
from powergrid.wording.language import _

_COLUMNS, _ROW = 3, 27


class PlacePrompt(Prompt):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        self.city: str | None = None
        self._places = sorted(places(turn.table))

    def task(self) -> str:
        return _("Place the Trust")

    def action(self) -> Action | None:
        return None if self.city is None else Place(self.city)

    def missing(self) -> str:
        return _("Click a marked city first.")

    def label(self) -> str:
        if self.city is None:
            return _("Choose a city")
        return _("Place in {city}").format(city=self.city)

    def quiet(self) -> Quiet:
        off = None if self.city else _("Nothing is chosen.")
        return Quiet(_("Clear"), "backspace", act=partial(self._pick, None), off=off)

    def draft(self, action: Action) -> None:
        if isinstance(action, Place):
            self.city = action.city

    def marks(self) -> Marks:
        return Marks(pick_city=self._pick, trust_city=self.city)

    def draw(self, canvas: Canvas, box: Box) -> None:
        hotkey(canvas, "n", self._next, repeats=True)
        queue, box = box.cut_top(34, 4)
        placed = sum(TRUST in houses for houses in self.turn.table.houses)
        self._draw_queue(canvas, queue, placed)
        text = (
            _("Pick an empty city with a link to one of the Trust’s. It takes the first place.")
            if placed
            else _("Pick any city for the Trust’s first house. It takes the first place.")
        )
        if placed and len(self._places) == len(self.turn.table.houses) - placed:
            text = _("Pick any empty city for the Trust. It takes the first place.")
        top = canvas.paragraph(text, box, theme.PROSE, theme.INK, CENTER) + 8
        room, rows = box.cut_top(top - box.y)[1], -(-len(self._places) // _COLUMNS)
        if rows * _ROW > room.h + 20:  # no bar follows, so its place can be used too
            words = _("Click a city on the map, or press N")
            canvas.text(words, room.center, theme.PROSE, theme.SOFT_INK, CENTER, room.w)
            return
        grid = room._replace(h=rows * _ROW - 3).rows(rows, 3)
        cells = [cell for row in grid for cell in row.columns(_COLUMNS, 3)]
        for cell, city in zip(cells, self._places, strict=False):
            control = Control(f"place:{city}", cell, partial(self._pick, city))
            chip(canvas, control, city, theme.LIGHT, city == self.city)

    def _draw_queue(self, canvas: Canvas, box: Box, placed: int) -> None:
        """The houses that stand, and who places each of the others."""
        view = self.turn.view
        colors = [TRUST] * placed + [view.players[seat].color for seat in view.table.waiting]
        row = Box.around(box.center, 42 * len(colors), box.h)
        for i, (cell, color) in enumerate(zip(row.columns(len(colors)), colors, strict=True)):
            if i == placed:
                canvas.sprite("dot", cell.center, 40, theme.AMBER)
            medallion(canvas, color, cell.center, 28)

    def _pick(self, city: str | None) -> None:
        self.city = city

    def _next(self) -> None:
        at = self._places.index(self.city) if self.city else -1
        self.city = self._places[(at + 1) % len(self._places)]
