"""The final count: each network lights up in turn, from the last player's to the winner's."""

import math
from dataclasses import replace
from functools import lru_cache, partial

from powergrid.host.replay import Replay
from powergrid.ui.board.camera import Aim
from powergrid.ui.board.overlay import Spotlight
from powergrid.ui.board.view import BoardView
from powergrid.ui.board.wires import Wiring
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import main_button
from powergrid.ui.pieces.cards import row_places
from powergrid.ui.pieces.faces import face
from powergrid.ui.pieces.tokens import money, player_house
from powergrid.ui.screens.results.ending import Ending
from powergrid.ui.screens.results.plaque import TALL, draw_plaque
from powergrid.ui.shell import Screen, Shell
from powergrid.ui.table.networks import position_overlay
from powergrid.ui.table.view import View
from powergrid.wording.language import _

#: In seconds: before the first network; for a city, at most; for all of one network's cities,
#: at most; after a network; and for a wave of light through the winner's.
_OPENING, _CITY, _NETWORK, _REST, _WAVE = 1.2, 0.13, 1.7, 0.8, 1.5
_WAVES = 4
_COLUMN, _TALLEST_ROW = 400, 106


class Ceremony(Screen):
    """It lies over the results. Closing by itself, it would put another button under a click."""

    def __init__(self, app: Shell, replay: Replay, ending: Ending) -> None:
        super().__init__(app)
        self._ending = ending
        self._board = BoardView(ending.record.map, app.patient)
        self._overlay = position_overlay(View(replay.view(), app.settings))
        self._aim = lru_cache(maxsize=1)(self._closest_view)
        self._clock = 0.0
        #: When each seat's count begins, and the seconds for each of its cities.
        self._counts: dict[int, tuple[float, float]] = {}
        start = _OPENING
        for seat in reversed(ending.result.ranking):
            cities = ending.result.cities[seat]
            self._counts[seat] = start, min(_CITY, _NETWORK / max(1, cities))
            start += cities * self._counts[seat][1] + _REST
        self._finale = start

    @property
    def crowned(self) -> bool:
        return self._clock >= self._finale

    @property
    def _twinkling(self) -> bool:
        return self._finale <= self._clock < self._finale + _WAVES * _WAVE

    def counted(self, seat: int) -> int | None:
        """How many of a seat's cities have been reached; None before its turn."""
        start, each = self._counts[seat]
        if self._clock < start:
            return None
        return min(self._ending.result.cities[seat], int((self._clock - start) / each) + 1)

    def update(self, seconds: float) -> bool:
        changed, before, crowned = self._board.update(seconds), self._progress(), self.crowned
        twinkled = self._twinkling
        self._clock += seconds * self._board.painted
        if self.crowned and not crowned:
            self.app.sound("end")
        elif before.count(None) != self._progress().count(None):
            self.app.sound("income")
        return changed or twinkled or self._twinkling or before != self._progress()

    def draw(self, canvas: Canvas) -> None:
        column, frame = canvas.box.cut_right(_COLUMN)
        self._board.larger = canvas.larger
        self._board.jump(self._aim(frame))
        spotlight = self._spotlight()
        overlay = replace(self._overlay, spotlight=spotlight, night=True)
        draw = partial(self._board.draw, canvas, frame, overlay)
        canvas.region("board", frame, (self._board.state(), spotlight), draw)
        if spotlight and self._twinkling:
            with canvas.clipped(frame):
                self._draw_twinkles(canvas, frame, spotlight)
        canvas.add(Control("board", canvas.box, self.app.pop, commits=True, focusable=False))
        head, rest = column.inset(theme.MARGIN).cut_top(TALL, 10)
        foot, rest = rest.cut_bottom(46, 12)
        ranking = self._ending.result.ranking
        rows = rest._replace(h=min(rest.h, len(ranking) * _TALLEST_ROW)).rows(len(ranking), 6)
        top, *tiles, bottom = column.tiles([head, *rows, foot])
        canvas.part("title", top, self.crowned, partial(self._draw_title, canvas, head))
        for tile, row, seat in zip(tiles, rows, ranking, strict=True):
            active = not self.crowned and seat == self._seat()
            draw = partial(self._draw_row, canvas, row, seat, active)
            canvas.part(f"count {seat}", tile, (self.counted(seat), active, self.crowned), draw)
        canvas.part("onward", bottom, self.crowned, partial(self._draw_button, canvas, foot))

    def _closest_view(self, frame: Box) -> Aim:
        return self._board.backdrop(self._overlay.in_play).closest_view(frame, ())

    def _progress(self) -> list[int | None]:
        return [*map(self.counted, self._counts)]

    def _seat(self) -> int | None:
        """Whose network is lit."""
        return next((s for s in self._ending.result.ranking if self.counted(s) is not None), None)

    def _spotlight(self) -> Spotlight | None:
        if (seat := self._seat()) is None:
            return None
        color, ways = self._overlay.networks[seat]
        network = Wiring(color, ways[: self.counted(seat)])
        return Spotlight(network, self._ending.result.powered[seat])

    def _draw_twinkles(self, canvas: Canvas, frame: Box, spotlight: Spotlight) -> None:
        cities = [city for city, _way in spotlight.network.ways[: spotlight.shining]]
        for i, city in enumerate(cities):
            share = ((self._clock - self._finale) / _WAVE - i / len(cities)) % 1
            if share < 0.4:
                alpha = round(150 * math.sin(math.pi * share / 0.4))
                canvas.sprite(
                    "halo", self._board.city_at(frame, city), 90, theme.AMBER_LIGHT, alpha
                )

    def _draw_title(self, canvas: Canvas, box: Box) -> None:
        if self.crowned:
            draw_plaque(canvas, box, self._ending)
            return
        canvas.plate(box, theme.PANEL, theme.SHEET_RADIUS, theme.LINE, to=theme.PANEL_LOW)
        canvas.sprite("lightning", (box.cx, box.y + 54), 48, theme.BRASS)
        title = _("The final count").upper()
        canvas.text(title, (box.cx, box.y + 112), theme.BID, theme.BRASS, CENTER, box.w - 24)
        text = Box(box.x + 14, box.y + 134, box.w - 28, 0)
        words = _("The last houses are built. Whoever powers the most cities wins.")
        canvas.paragraph(words, text, theme.PROSE, align=CENTER)

    def _draw_button(self, canvas: Canvas, box: Box) -> None:
        onward = Control("main", box.moved(0, -2), self.app.pop)
        onward.keys = "escape", "space"
        main_button(canvas, onward, _("See the results") if self.crowned else _("Skip"), theme.DARK)

    def _draw_row(self, canvas: Canvas, box: Box, seat: int, active: bool) -> None:
        result, color, counted = self._ending.result, self._ending.color(seat), self.counted(seat)
        paint, r = theme.PLAYER_COLORS[color], theme.PANEL_RADIUS
        if counted is None:
            canvas.plate(box, theme.WELL, r, theme.LINE)
            canvas.text(result.ranking.index(seat) + 1, box.center, theme.BID, theme.LINE, CENTER)
            return
        bold = active or (self.crowned and result.places[seat] == 1)
        top = theme.mix(theme.PANEL, paint, 0.24 if bold else 0.08)
        canvas.plate(box, top, r, paint if bold else theme.LINE, 1 + bold, theme.PANEL_LOW)
        if bot := self._ending.record.players[seat].bot:
            face(canvas, seat, bot, (box.x + 28, box.cy - 2), 42)
            player_house(canvas, color, (box.x + 45, box.cy + 13), 18)
        else:
            player_house(canvas, color, (box.x + 30, box.cy - 1), 36)
        figure, text = box.cut_left(58)[1].cut_right(64)
        lit, right = min(counted, result.powered[seat]), text.right
        canvas.text(lit, (figure.right - 14, box.cy), theme.BID, theme.MONEY, RIGHT)
        if not active and result.powered.count(lit) > 1:  # money parts them
            right = money(canvas, result.money[seat], (right, box.cy - 12)) - 6
        name = self._ending.name(seat)
        canvas.text(name, (text.x, box.cy - 12), theme.MAIN_BUTTON, width=right - text.x)
        places = row_places(max(result.cities), Box(text.x, box.cy + 6, text.w, 16), 15)
        for i, (x, y) in enumerate(places[:counted]):
            at = x - places[0][0] + text.x + 6, y
            canvas.sprite("house", at, 11, theme.AMBER_LIGHT if i < lit else theme.FAINT)
