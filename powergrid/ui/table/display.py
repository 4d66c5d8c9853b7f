"""All of the game screen but the decision. A game and a replay both draw it."""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import lru_cache, partial

from powergrid.host.views import SeatView
from powergrid.maps.layout import Map
from powergrid.rules import Table
from powergrid.rules.events import StepBegan
from powergrid.ui.board.view import BoardView
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.frames import panel
from powergrid.ui.shell import Shell
from powergrid.ui.table.almanac import Almanac
from powergrid.ui.table.arrangement import (
    Arrangement,
    arrange,
    free_corner,
    is_landscape,
    with_clocks,
    with_ticker,
)
from powergrid.ui.table.banner import draw_banner
from powergrid.ui.table.board_pane import BoardPane
from powergrid.ui.table.choreography import Choreography, sound_of
from powergrid.ui.table.clocks import Clocks
from powergrid.ui.table.motion import Motion
from powergrid.ui.table.panels import fuel_market, log, plant_market, players, status
from powergrid.ui.table.panels.threats import ThreatWatch
from powergrid.ui.table.tools import NOWHERE, Tool
from powergrid.ui.table.view import Marks, View
from powergrid.wording.language import _

_BANNER_SECONDS = 9


class TableDisplay:
    """It is given only views, so it cannot show what a seat may not see."""

    def __init__(
        self, app: Shell, map_: Map, regions: Collection[str], players: int, headroom: float = 0
    ) -> None:
        """`headroom` is left free above the board, for the screen to draw in."""
        self._app = app
        self._players, self._headroom = players, headroom
        self.board = BoardView(map_, app.patient)
        self.motion = Motion()
        self.clocks = Clocks(app)
        self.threats = ThreatWatch(app)
        #: The seat that has to work out for itself how far it could get.
        self.unaided: int | None = None
        #: The Step being announced, and for how much longer.
        self.banner: tuple[int, float] | None = None
        self._view: tuple[Hashable, View] | None = None
        self._in_play = frozenset(regions)
        self._arranged = lru_cache(maxsize=2)(self._arrange)
        self.pane = BoardPane(app, self.board, self._in_play, self.motion, self.places)

    @property
    def places(self) -> Arrangement:
        app = self._app
        window = Box(0, 0, app.surface.width / app.scale, app.surface.height / app.scale)
        self.board.larger = app.settings.larger_text
        trust = bool(self._view and self._view[1].table.trust)
        return self._arranged(window, trust, self.clocks.shown, self.board.larger)

    def view(self, version: Hashable, look: Callable[[], SeatView]) -> View:
        """The same view for as long as `version` and the settings are, so that pictures keep."""
        version = version, self._app.settings
        if self._view is None or self._view[0] != version:
            self._view = version, View(look(), self._app.settings)
        return self._view[1]

    def act_out(self, view: View, before: Table, speed: float = 1) -> None:
        """Show and sound a move that has just been made."""
        entry = view.entries[-1]
        if self._app.settings.animations and speed:
            dance = Choreography(self.places, self.board, view, before)
            self.motion.play(dance.flights(entry), speed)
        else:
            self.motion.skip()
        for event in entry.events:
            if isinstance(event, StepBegan):
                self.banner = event.step, _BANNER_SECONDS
        if sound := sound_of(entry):
            self._app.sound(sound)

    def reset(self) -> None:
        """The position jumped: what was being acted out no longer applies."""
        self.motion.skip()
        self.banner = None

    def update(self, seconds: float) -> bool:
        changed = self.board.update(seconds, self._app.settings.animations)
        changed |= self.threats.update()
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
        places, table = self.places, view.table
        cards = frozenset(item for item in self.motion.moving if item[0] == "plant")
        self.pane.place(places)
        # The decision comes first, as the Tab key follows this order.
        upper, lower = places.column.cut_top(places.fuel.bottom + 2)
        plants, fuel = upper.cut_top(places.plants.bottom + 3)
        canvas.part("decision", lower, (view, key), partial(decision, places.decision))
        market = partial(plant_market.draw, canvas, places.plants, view, marks, cards)
        canvas.part("plants", plants, (view, marks.plant, marks.pick_plant, cards), market)
        tokens = partial(fuel_market.draw, canvas, places.fuel, view, marks)
        canvas.part("fuel", fuel, fuel_market.state(view, marks), tokens)
        self.pane.draw(canvas, view, marks, key, tools)
        if places.landscape:
            inner = places.log
            if inner.overlaps(places.board):  # which shows at the corners
                panel(canvas, inner)
                inner = inner.inset(3)
            canvas.region("log", inner, view, partial(self._draw_log, canvas, view))
        self._draw_side(canvas, view, cards)
        progress = table.round, table.step, table.phase, table.pile, table.under, *table.cities
        head = partial(status.draw, canvas, places.status, view, self._buttons(menu))
        canvas.part("status", places.top, (progress, view.players), head)
        self.clocks.draw(canvas, places, view)
        self.motion.draw(canvas)
        if self.banner:
            draw_banner(canvas, places, self.banner[0], table, self.reset)

    def _draw_log(self, canvas: Canvas, view: View) -> None:
        log.draw(canvas, self.places.log, view, partial(self.open_almanac, "log"))

    def _draw_side(self, canvas: Canvas, view: View, cards: frozenset[object]) -> None:
        """Each panel is a region of its own, so that a busy frame can leave some for the next."""
        places, table, threats = self.places, view.table, self.threats.of(view)
        choose = self.pane.see_as if view.helps else None
        panels: list[tuple[Box, Hashable, Callable[[], object]]] = []
        for box, seat in zip(places.players, table.order, strict=True):
            threat = None if seat == self.unaided else threats.get(seat)
            draw = partial(players.draw, canvas, box, view, seat, cards, choose, threat)
            panels.append((box, (cards, threat), draw))
        if places.trust:
            draw = partial(players.draw_trust, canvas, places.trust, table, cards)
            panels.insert(1, (places.trust, cards, draw))
        if not places.landscape:
            panels.append((places.log, None, partial(self._draw_log, canvas, view)))

        def lit(box: Box, draw: Callable[[], object]) -> None:
            if view.acting is not None:
                color = theme.PLAYER_COLORS[view.players[view.acting].color]
                acting = places.players[table.order.index(view.acting)]
                canvas.glow(acting, color, 3, 200, theme.PANEL_RADIUS)
            with canvas.clipped(box):
                draw()

        tiles = places.side.tiles([box for box, _key, _draw in panels])
        for i, (tile, (box, key, paint)) in enumerate(zip(tiles, panels, strict=True)):
            canvas.part(f"side {i}", tile, (view, key), partial(lit, box, paint))

    def _buttons(self, menu: Callable[[], object]) -> list[Tool]:
        tables = _("Income, next order, plants to come and the log (I)")
        return [
            ("table", Control("almanac", NOWHERE, self.open_almanac, tables, keys=("i",))),
            (
                "question-mark",
                Control("rules", NOWHERE, self._app.go.rules, _("The rules (F1)")),
            ),
            ("list", Control("menu", NOWHERE, menu, _("Menu (Esc)"), keys=("escape",))),
        ]

    def open_almanac(self, tab: str | None = None, auction: int | None = None) -> None:
        if self._view:
            self._app.push(
                Almanac(self._app, self._view[1], lambda: self.places.column, tab, auction)
            )

    def _arrange(self, window: Box, trust: bool, clocks: bool, _larger: bool) -> Arrangement:
        layout = self.board.map.layout
        places = arrange(window, is_landscape(layout), self._players, trust)
        places = places._replace(board=places.board.cut_top(self._headroom)[1])
        places = with_clocks(places) if clocks else places
        if not places.landscape:
            return places
        place = free_corner(
            places.board,
            (places.log.w, places.log.h),
            (0, 1),
            self.board.occupied(places.board, self._in_play),
        )
        return places._replace(log=place) if place else with_ticker(places)
