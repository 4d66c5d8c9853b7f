"""The game screen around the decision. A game and a replay both draw it."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from powergrid.history.timeline import Entry
from powergrid.host.match import Match
from powergrid.maps.catalogue import with_pictures
from powergrid.rules import Table
from powergrid.rules.events import StepBegan
from powergrid.ui import theme
from powergrid.ui.advice.basket import Basket
from powergrid.ui.board.camera import LEGIBLE
from powergrid.ui.board.view import BoardView
from powergrid.ui.controls import Control
from powergrid.ui.dialogs.almanac import Almanac
from powergrid.ui.dialogs.reference import open_reference
from powergrid.ui.geometry import Box, Point
from powergrid.ui.paint.canvas import Canvas
from powergrid.ui.panels import board, fuel_market, log, plant_market, players, status
from powergrid.ui.table import extras
from powergrid.ui.table.arrangement import (
    Arrangement,
    arrange,
    free_corner,
    is_landscape,
    with_ticker,
)
from powergrid.ui.table.choreography import Choreography, sound_of
from powergrid.ui.table.extras import NOWHERE, Tool
from powergrid.ui.table.motion import Motion
from powergrid.ui.table.view import Marks, View
from powergrid.wording.language import _
from powergrid.wording.names import as_shown
from powergrid.wording.phrases import phrase

if TYPE_CHECKING:
    from powergrid.ui.app import App

_BANNER_SECONDS = 9


class TableScreen:
    def __init__(self, app: "App", match: Match) -> None:
        self._app = app
        self._match = match
        self.board = BoardView(with_pictures(match.map), app.patient)
        self.motion = Motion()
        #: The seat as whom the board's prices are shown, in place of the viewer.
        self.rival: int | None = None
        #: The Step being announced, and for how much longer.
        self.banner: tuple[int, float] | None = None
        self._view: View | None = None
        self._cities: board.Cities | None = None
        self._corners = lru_cache(maxsize=2)(self._find_corners)
        self._taken = partial(self.board.occupied, in_play=frozenset(match.setup.regions))
        self._arranged = lru_cache(maxsize=2)(self._arrange)

    @property
    def places(self) -> Arrangement:
        app = self._app
        return self._arranged(
            Box(0, 0, app.surface.width / app.scale, app.surface.height / app.scale)
        )

    def view(self, money: Sequence[int | None] | None = None) -> View:
        """The position on show; `money` is what may be seen of it."""
        match, settings = self._match, self._app.settings
        shown = tuple(match.table.money if money is None else money)
        version = id(match), match.revision, shown, settings
        if self._view is None or self._view.version != version:
            self._view = View(
                match.table,
                as_shown(match.players),
                match.opening,
                tuple(match.entries),
                shown,
                settings.helps,
                settings.show_reasons and None not in shown,  # a reason may tell that a bot is poor
                version,
            )
        return self._view

    def act_out(self, entry: Entry, before: Table, speed: float = 1) -> None:
        """Show and sound a move that has just been made."""
        if self._app.settings.animations and speed:
            dance = Choreography(
                self.places, self.board, self._match.players, before, self._match.table
            )
            self.motion.play(dance.flights(entry), speed)
        else:
            self.motion.skip()
        for event in entry.events:
            if isinstance(event, StepBegan):
                self.banner = event.step, _BANNER_SECONDS
        if sound := sound_of(entry):
            self._app.sound(sound)

    def follow(self, cities: Sequence[str]) -> None:
        """Bring cities that have been picked into view."""
        frame, camera, sites = self.places.board, self.board.camera, self.board.map.layout.sites
        lens = camera.lens(frame, camera.goal)
        if not all(frame.holds(lens.to_screen(sites[city].at)) for city in cities):
            aim = camera.aim_at(frame, cities)
            camera.goal = aim._replace(zoom=min(aim.zoom, camera.goal.zoom))

    def reset(self) -> None:
        """The position jumped: what was being acted out no longer applies."""
        self.motion.skip()
        self.banner = None

    def drag(self, start: Point, by: Point) -> bool:
        frame, camera = self.places.board, self.board.camera
        if not frame.holds(start) or camera.now.zoom == 1:
            return False
        self.motion.skip()
        camera.pan(frame, by)
        return True

    def update(self, seconds: float) -> bool:
        changed = self.board.update(seconds, self._app.settings.animations)
        if self.banner:
            step, left = self.banner
            self.banner = (step, left - seconds) if left > seconds else None
            changed |= self.banner is None
        return self.motion.update(seconds) or changed

    def draw(
        self,
        canvas: Canvas,
        view: View,
        marks: Marks,
        decision: Callable[[Box], object],
        key: Hashable,
        menu: Callable[[], object],
        tools: Callable[[], Sequence[Tool]] = tuple,
    ) -> None:
        """`decision` draws the sheet in its box. `key` changes when it, `marks` or `tools` do."""
        places, moving = self.places, self.motion.moving
        cards_moving = frozenset(item for item in moving if item[0] == "plant")

        def part(name: str, box: Box, depends: Hashable, draw: Callable[[], object]) -> None:
            def cleared() -> None:
                canvas.fill(box, theme.GROUND)
                draw()

            canvas.region(name, box, depends, cleared)

        # The decision comes first, as the Tab key follows this order.
        upper, lower = places.column.cut_top(places.fuel.bottom + 2)
        plants, fuel = upper.cut_top(places.plants.bottom + 3)
        part("decision", lower, (view.version, key), lambda: decision(places.decision))
        picks = marks.plant, marks.pick_plant, cards_moving
        part(
            "plants",
            plants,
            (view.version, picks),
            lambda: plant_market.draw(canvas, places.plants, view, marks, moving),
        )
        stock = (
            view.table.fuel_market,
            view.table.supply,
            view.table.step,
            view.table.round,
            len(view.table.gone),
            view.table.uranium_stopped,
        )
        part(
            "fuel",
            fuel,
            (stock, marks.fuel, marks.pick_fuel),
            lambda: fuel_market.draw(canvas, places.fuel, view.table, marks),
        )
        self._draw_board(canvas, view, marks, key, tools)
        part(
            "players",
            places.side,
            (view.version, cards_moving),
            lambda: self._draw_side(canvas, view),
        )
        table = view.table
        progress = (
            table.round,
            table.step,
            table.phase,
            tuple(table.cities),
            table.pile,
            len(table.under),
            view.players,
        )
        part(
            "status",
            places.top,
            progress,
            lambda: status.draw(canvas, places.status, view, self._buttons(menu)),
        )
        self.motion.draw(canvas)
        if self.banner:
            extras.draw_banner(canvas, places.board, self.banner[0], table.rules, self.reset)

    def _draw_board(
        self,
        canvas: Canvas,
        view: View,
        marks: Marks,
        key: Hashable,
        tools: Callable[[], Sequence[Tool]],
    ) -> None:
        places, moving, attended = self.places, self.motion.moving, self._app.input.attended or ""
        pointed = attended.removeprefix("city:") if attended.startswith("city:") else None
        rival = self.rival if view.helps else None
        frame, camera = places.board, self.board.camera
        if rival is not None:
            marks = self._rival_marks(view, rival)
        if self._cities is None or not self._cities.is_for(view, marks, frame):
            self._cities = board.Cities(self.board, frame, view, marks)
        cities = self._cities

        def draw() -> None:
            extras.add_camera_controls(canvas, frame, camera, self._app.input, self.motion.skip)
            cities.draw(canvas, pointed, moving)
            anchor = partial(self._anchor, view, marks, pointed)
            all_tools = [
                *tools(),
                *extras.camera_tools(frame, camera, view.table.area.names, anchor),
            ]
            bar, legend = self._corners(frame, len(all_tools))
            if legend and camera.now.zoom == 1:
                board.draw_legend(canvas, legend, view.table)
            extras.draw_toolbar(canvas, bar, all_tools)
            if rival is not None:
                words = phrase(_("Prices as {name} sees them"), name=view.who[rival])
                extras.draw_tag(canvas, frame, "rival", words, "x", partial(self._see_as, rival))
            elif self.board.marker(frame) < LEGIBLE:
                words = phrase(_("Zoom in for names and prices"))
                extras.draw_tag(
                    canvas,
                    frame,
                    "closer",
                    words,
                    "plus",
                    lambda: camera.zoom_to_read(frame, anchor()),
                )

        houses = frozenset(item for item in moving if item[0] == "house")
        depends = cities, key, pointed, houses, self.board.state(), camera.goal
        if self.board.at_rest:
            canvas.region("board", frame, depends, draw)
        else:  # nothing is worth keeping
            draw()
        if places.landscape:
            under = self.board.state() if self.board.at_rest else None  # it shows at the corners
            canvas.region(
                "log", places.log, (view.version, under), partial(self._draw_log, canvas, view)
            )

    def _draw_log(self, canvas: Canvas, view: View) -> None:
        log.draw(canvas, self.places.log, view, partial(self.open_almanac, "log"))

    def _rival_marks(self, view: View, rival: int) -> Marks:
        kept = self._cities
        if kept and kept.view is view and kept.marks.as_rival == rival:
            return kept.marks
        return Marks(
            basket=Basket(view.table, rival), priced=True, purse=view.money[rival], as_rival=rival
        )

    def _anchor(self, view: View, marks: Marks, pointed: str | None) -> Point | None:
        """Where the keys zoom to: the city in focus, or else the viewer's own."""
        basket, frame = marks.basket, self.places.board
        own = () if basket is None else view.table.cities[basket.seat] + basket.cities
        places = [
            self.board.city_at(frame, city)
            for city in ([pointed] if pointed else own[-1:] or view.table.area.names)
        ]
        middle = sum(x for x, _y in places) / len(places), sum(y for _x, y in places) / len(places)
        return middle if frame.holds(middle) else None

    def _draw_side(self, canvas: Canvas, view: View) -> None:
        places, table = self.places, view.table
        if view.acting is not None:
            color = theme.PLAYER_COLORS[view.players[view.acting].color]
            canvas.glow(
                places.players[table.order.index(view.acting)], color, 3, 200, theme.PANEL_RADIUS
            )
        for box, seat in zip(places.players, table.order, strict=True):
            players.draw(
                canvas, box, view, seat, self.motion.moving, self._see_as if view.helps else None
            )
        if not places.landscape:
            self._draw_log(canvas, view)

    def _buttons(self, menu: Callable[[], object]) -> list[Tool]:
        tables = _("Income, next order, plants to come and the log (I)")
        return [
            ("table", Control("almanac", NOWHERE, self.open_almanac, tables, keys=("i",))),
            (
                "question-mark",
                Control("rules", NOWHERE, partial(open_reference, self._app), _("The rules (F1)")),
            ),
            ("list", Control("menu", NOWHERE, menu, _("Menu (Esc)"), keys=("escape",))),
        ]

    def open_almanac(self, tab: str | None = None) -> None:
        self._app.push(Almanac(self._app, self._view or self.view(), tab))

    def _see_as(self, seat: int) -> None:
        self.rival = None if seat == self.rival else seat

    def _arrange(self, window: Box) -> Arrangement:
        layout = self._match.map.layout
        places = arrange(window, is_landscape(layout), len(self._match.players))
        if not places.landscape:
            return places
        place = free_corner(
            places.board, (places.log.w, places.log.h), (0, 1), self._taken(places.board)
        )
        return places._replace(log=place) if place else with_ticker(places)

    def _find_corners(self, frame: Box, tools: int) -> tuple[Box, Box | None]:
        """Places for the toolbar and the legend that cover no city."""
        size = extras.toolbar_size(tools)
        taken = (*self._taken(frame), self.places.log)
        bar = free_corner(frame, size, (1, 0), taken) or free_corner(
            frame, size[::-1], (1, 0), taken
        )
        bar = bar or Box(frame.right - size[0] - 6, frame.y + 6, *size)
        return bar, free_corner(frame, board.LEGEND, (1, 1), (*taken, bar))
