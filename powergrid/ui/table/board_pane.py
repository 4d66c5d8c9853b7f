"""The board on the game screen, with its camera and what lies over it."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from powergrid.advice.basket import Basket
from powergrid.maps.legibility import LEGIBLE
from powergrid.rules import Table
from powergrid.ui.board.camera import Aim
from powergrid.ui.board.view import BoardView
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.shell import Shell
from powergrid.ui.table.arrangement import Arrangement, free_corner
from powergrid.ui.table.motion import Motion
from powergrid.ui.table.panels.board import LEGEND, Cities, draw_legend
from powergrid.ui.table.tools import (
    Tool,
    add_camera_controls,
    camera_tools,
    draw_toolbar,
    toolbar_size,
)
from powergrid.ui.table.view import Marks, View
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, phrase

#: A game opens on the regions in play if that is at least this much closer than the whole map.
_WORTH_FITTING = 1.08
_MOST_TOOLS = 6
_BADGE, _BADGE_ICON = 96, 26


class _Placing:
    """For one size of window: places that cover no city, and the view of the regions in play."""

    def __init__(
        self, board: BoardView, in_play: frozenset[str], places: Arrangement, badges: int
    ) -> None:
        frame = self.frame = places.board
        size = toolbar_size(_MOST_TOOLS)
        taken = (*board.occupied(frame, in_play), places.log)
        self.larger = board.larger
        off_land = taken + board.backdrop(in_play).borders(frame)
        bars = (free_corner(frame, size, (1, 0), each, True) for each in (off_land, taken))
        self.toolbar = next(filter(None, bars), Box(frame.right - size[0] - 6, frame.y + 6, *size))
        self.legend = free_corner(frame, LEGEND, (1, 1), (*taken, self.toolbar))
        self.covered = tuple(filter(None, (places.log, self.toolbar, self.legend)))
        #: With room for its words, or else just for an icon.
        self.badge: Box | None = None
        if badges:
            sizes = (_BADGE_ICON + _BADGE * badges, _BADGE_ICON), (_BADGE_ICON, _BADGE_ICON)
            free = (free_corner(frame, size, (0, 0), taken + self.covered) for size in sizes)
            self.badge = next(filter(None, free), Box(frame.x + 6, frame.y + 6, *sizes[1]))
            self.covered += (self.badge,)
        self.fitted: Aim = board.backdrop(in_play).closest_view(frame, self.covered)
        self._taken = taken + self.covered

    def tag(self, size: Point) -> Box:
        free = free_corner(self.frame, size, (0, 1), self._taken)
        return free or Box.around((self.frame.cx, self.frame.bottom - 20), *size)


class BoardPane:
    def __init__(
        self,
        app: Shell,
        board: BoardView,
        in_play: frozenset[str],
        motion: Motion,
        places: Arrangement,
    ) -> None:
        self._app, self._board, self._in_play, self._motion = app, board, in_play, motion
        #: The seat as whom prices are shown, in place of the viewer.
        self.rival: int | None = None
        self._cities: Cities | None = None
        self._badges: Callable[[], Sequence[str]] = tuple
        self._explain: Callable[[], object] | None = None
        self._open(places)

    def show_badges(
        self, places: Arrangement, words: Callable[[], Sequence[str]], explain: Callable[[], object]
    ) -> None:
        """Keep a button on the board that says in what ways the game is special, if it is."""
        if words():
            self._badges, self._explain = words, explain
            self._open(places)

    def _open(self, places: Arrangement) -> None:
        board = self._board
        self._placing = _Placing(board, self._in_play, places, len(self._badges()))
        partly = len(self._in_play) < len(board.map.board.regions)
        worth = partly and self._placing.fitted.zoom >= _WORTH_FITTING
        board.jump(self._placing.fitted if worth else board.camera.whole)

    def place(self, places: Arrangement) -> None:
        """A view of the regions in play stays one when the window changes its size."""
        if (places.board, self._board.larger) != (self._placing.frame, self._placing.larger):
            camera, before = self._board.camera, self._placing.fitted
            self._placing = _Placing(self._board, self._in_play, places, len(self._badges()))
            if camera.goal == before != camera.whole:
                self._board.jump(self._placing.fitted)

    def see_as(self, seat: int) -> None:
        self.rival = None if seat == self.rival else seat

    def follow(self, cities: Sequence[str]) -> None:
        """Bring cities that have been picked into view."""
        frame, camera, sites = self._placing.frame, self._board.camera, self._board.map.layout.sites
        lens = camera.lens(frame, camera.goal)
        if not all(frame.holds(lens.to_screen(sites[city].at)) for city in cities):
            aim = camera.aim_at(frame, cities)
            camera.goal = aim._replace(zoom=min(aim.zoom, camera.goal.zoom))

    def drag(self, start: Point, by: Point) -> bool:
        frame, camera = self._placing.frame, self._board.camera
        if not frame.holds(start) or camera.now.zoom == 1:
            return False
        self._motion.skip()
        camera.pan(frame, by)
        return True

    def draw(
        self,
        canvas: Canvas,
        view: View,
        marks: Marks,
        key: Hashable,
        tools: Callable[[], Sequence[Tool]],
    ) -> None:
        board, frame, attended = self._board, self._placing.frame, self._app.input.attended or ""
        pointed = attended.removeprefix("city:") if attended.startswith("city:") else None
        if self.rival is not None and view.helps:
            marks = self._rival_marks(view, self.rival)
        if self._cities is None or not self._cities.is_for(view, marks, frame):
            self._cities = Cities(board, frame, view, marks)
        seat = _seat_of(attended, view.table)
        houses = frozenset(item for item in self._motion.moving if item[0] == "house")
        draw = partial(self._draw, canvas, self._cities, pointed, seat, houses, tools)
        if board.at_rest:
            depends = self._cities, key, pointed, seat, houses, board.state(), board.camera.goal
            canvas.region("board", frame, depends, draw)
        else:  # nothing is worth keeping
            draw()

    def _draw(
        self,
        canvas: Canvas,
        cities: Cities,
        pointed: str | None,
        seat: int | None,
        houses: frozenset[object],
        tools: Callable[[], Sequence[Tool]],
    ) -> None:
        placing, camera, rival = self._placing, self._board.camera, cities.marks.as_rival
        frame, anchor = placing.frame, partial(self._anchor, cities, pointed)
        add_camera_controls(canvas, frame, camera, self._app.input, self._motion.skip)
        cities.draw(canvas, pointed, seat, houses, placing.covered)
        if placing.legend and camera.goal in (camera.whole, placing.fitted):
            draw_legend(canvas, placing.legend, cities.view.table)
        zooms = camera_tools(frame, camera, placing.fitted, anchor)
        draw_toolbar(canvas, placing.toolbar, [*tools(), *zooms])
        if placing.badge:
            self._draw_badges(canvas, placing.badge)
        tag = partial(_draw_tag, canvas, placing.tag)
        if rival is not None:
            words = phrase(_("Prices as {name} sees them"), name=cities.view.who[rival])
            tag("rival", words, "x", partial(self.see_as, rival))
        elif self._board.marker(frame) < LEGIBLE:
            words = phrase(_("Zoom in for names and prices"))
            tag("closer", words, "plus", lambda: camera.zoom_to_read(frame, anchor()))

    def _draw_badges(self, canvas: Canvas, box: Box) -> None:
        words = " · ".join(self._badges())
        tip = _("{what}: see what is different (D)").format(what=words)
        look = canvas.add(Control("differences", box, self._explain, tip, keys=("d",)))
        canvas.plate(box, theme.WELL, box.h / 2, theme.TEXT if look.hover else theme.BRASS)
        icon, rest = box.cut_left(_BADGE_ICON)
        canvas.sprite("info", icon.center, 16, theme.BRASS)
        if rest.w:
            canvas.text(words, (rest.cx - 4, rest.cy), theme.BODY, theme.MONEY, CENTER, rest.w - 8)

    def _rival_marks(self, view: View, rival: int) -> Marks:
        kept = self._cities
        if kept and kept.view is view and kept.marks.as_rival == rival:
            return kept.marks
        basket = Basket(view.table, rival)
        return Marks(basket=basket, priced=True, purse=view.money[rival], as_rival=rival)

    def _anchor(self, cities: Cities, pointed: str | None) -> Point | None:
        """Where the keys zoom to: the city in focus, or else the viewer's latest."""
        table, basket, frame = cities.view.table, cities.marks.basket, self._placing.frame
        own = () if basket is None else table.cities[basket.seat] + basket.cities
        names = [pointed] if pointed else own[-1:] or table.area.names
        xs, ys = zip(*(self._board.city_at(frame, city) for city in names), strict=True)
        middle = sum(xs) / len(xs), sum(ys) / len(ys)
        return middle if frame.holds(middle) else None


def _seat_of(control: str, table: Table) -> int | None:
    """Whose panel a control is, or lies in."""
    kind, _colon, number = control.rpartition(":")
    if kind == "owned":
        return next((s for s, plants in enumerate(table.plants) if int(number) in plants), None)
    return int(number) if kind in ("player", "owned:mines") else None


def _draw_tag(
    canvas: Canvas,
    place: Callable[[Point], Box],
    name: str,
    words: Phrase,
    icon: str,
    act: Callable[[], object],
) -> None:
    box = place((canvas.measure(words, theme.BODY) + 48, 28))
    look = canvas.add(Control(name, box, act))
    canvas.plate(box, theme.WELL, 14, theme.PAPER, 2)
    canvas.text(words, (box.x + 14, box.cy))
    canvas.sprite(icon, (box.right - 17, box.cy), 13, theme.TEXT if look.hover else theme.MUTED)
