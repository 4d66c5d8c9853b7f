"""Type a place, see its board, and play, edit or share it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from powergrid.host.wishes import Made, Wish
from powergrid.maps.catalogue import MapEntry, looks_like_map
from powergrid.ui.board.view import BoardView, Overlay
from powergrid.ui.dialogs.sharing import ShareDialog, preview_in_tiled, with_tiled, write_then
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import button, chip, icon_button, main_button, segmented
from powergrid.ui.kit.widgets.entries import Entries
from powergrid.ui.kit.widgets.frames import headed, heading, panel
from powergrid.ui.screens.maker.dialogs import MapList, StillTuning
from powergrid.ui.screens.maker.making import Making
from powergrid.ui.screens.maker.news import draw_news
from powergrid.ui.shell import Screen, Shell
from powergrid.ui.table.arrangement import free_corner
from powergrid.ui.table.tools import add_camera_controls, camera_tools, draw_toolbar, toolbar_size
from powergrid.user import own_maps
from powergrid.wording.language import _

_COLUMN = 400
_LONGEST_PLACE = 400
_SIZES = (28, 35, 42, 56, 70)
_EXAMPLES = ("Ireland", "Norge + Sverige", "Texas", "New Zealand", "Lyon", "São Paulo")


class MakerScene(Screen):
    first_focus = "place"

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.making = Making()
        self.place, self.radius = "", ""
        self._entries = Entries(_LONGEST_PLACE)
        self.cities = Wish("").cities
        #: The last board that was drawn. It stays until there is another.
        self.board: BoardView | None = None
        #: The boards that have been saved, by their text, so that none is saved twice.
        self._kept: dict[str, MapEntry] = {}

    @property
    def wish(self) -> Wish | None:
        """What the form asks for; None if its radius is no number."""
        km = self.radius.lower().strip().removesuffix("km").strip()
        if km and not km.isdecimal():
            return None
        return Wish(self.place.strip(), int(km) if km else None, self.cities)

    @property
    def _frame(self) -> Box:
        surface, scale = self.app.surface, self.app.scale
        return Box(0, 0, surface.width / scale - _COLUMN, surface.height / scale)

    def update(self, seconds: float) -> bool:
        if self.place:
            self.making.warm_up()
        changed, made = self.making.update(), self.making.made
        if made and (self.board is None or self.board.map is not made.map):
            self._show(made)
            changed = True
        changed |= self._entries.follow(self.app.input.focus)
        smooth = self.app.settings.animations
        return (self.board is not None and self.board.update(seconds, smooth)) or changed

    def drag(self, start: Point, by: Point) -> bool:
        return self.board is not None and self.board.camera.drag(self._frame, start, by)

    def drop(self, path: Path) -> bool:
        if is_map := path.is_file() and looks_like_map(path):
            self.app.go.preview(MapEntry(str(path.absolute()), path, False))
        return is_map

    def close(self) -> None:
        self.making.close()

    def _show(self, made: Made) -> None:
        before, self.board = self.board, BoardView(made.map, self.app.patient)
        if before and before.map.board.cities == made.map.board.cities:  # only costs have changed
            self.board.jump(before.camera.goal)

    # What the buttons do

    def _draw_wish(self) -> None:
        if (wish := self.wish) and wish.place:
            self.making.ask(wish)
            self._entries.end()

    def _pick(self, place: str) -> None:
        self.place = place
        self._draw_wish()

    def _choose_size(self, cities: int) -> None:
        self.cities = cities
        if self.making.wish:
            self._draw_wish()

    def _turn(self, by: int) -> None:
        if wish := self.making.wish:
            self.making.ask(wish._replace(seed=wish.seed + by))

    def _keep(self, then: Callable[[MapEntry], object]) -> None:
        """Save the board on show once it is tuned, and go on."""
        made = self.making.made
        assert made is not None

        def saved(entry: MapEntry) -> None:
            self._kept[made.text] = entry
            then(entry)

        if self.making.tuning:
            self.app.push(StillTuning(self.app, self.making, partial(self._keep, then)))
        elif (entry := self._kept.get(made.text)) and entry.path.is_file():
            then(entry)
        else:
            write_then(self.app, partial(own_maps.keep, made.text, made.map.board.title), saved)

    def _play(self, entry: MapEntry) -> None:
        self.app.go.setup_over(entry.path)

    def _share(self, entry: MapEntry) -> None:
        self.app.push(ShareDialog(self.app, entry.path))

    def _edit(self, tiled: Path) -> None:
        self._keep(partial(preview_in_tiled, self.app, tiled))

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.box, theme.GROUND)
        form, rest = canvas.box.cut_right(_COLUMN)[0].inset(theme.MARGIN).cut_top(252, theme.MARGIN)
        actions, news = rest.cut_bottom(164, theme.MARGIN)
        for box in form, news, actions:
            panel(canvas, box)
        asked = self.making.wish and self.making.wish._replace(seed=0)
        ready = self.making.made is not None and self.wish == asked
        self._draw_form(canvas, form.inset(14, 12), ready)
        kept = self._kept.get(self.making.made.text) if self.making.made else None
        draw_news(canvas, news.inset(14, 12), self.making, kept, self._pick, self.app.scene is self)
        self._draw_actions(canvas, actions.inset(14, 12), ready)
        if self.board:
            self._draw_board(canvas, self._frame, self.board)
        else:
            self._draw_welcome(canvas, self._frame)

    def _draw_form(self, canvas: Canvas, box: Box, ready: bool) -> None:
        head, box = box.cut_top(32, 8)
        maps, head = head.cut_right(160, 8)
        title = _("Make a map").upper()
        canvas.text(title, (head.x, head.cy), theme.TITLE, theme.BRASS, width=head.w)
        box = headed(canvas, _("A country, a state or a town"), box, 18, 2)
        field, box = box.cut_top(40, 10)
        write = partial(setattr, self, "place")
        self._entries.draw(canvas, Control("place", field), self.place, write)
        labels, box = box.cut_top(18, 2)
        row, box = box.cut_top(34, 16)
        for cell, text in zip(
            labels.cut_left(140, 12), (_("Radius in km"), _("Cities")), strict=True
        ):
            heading(canvas, text, cell)
        field, sizes = row.cut_left(140, 12)
        write, hint = partial(setattr, self, "radius"), _("around a town")
        self._entries.draw(canvas, Control("radius", field), self.radius, write, hint=hint)
        options = [(n, str(n)) for n in _SIZES]
        segmented(canvas, "cities", sizes, options, self.cities, self._choose_size)
        self._draw_go(canvas, box, ready)
        control = Control("maps", maps, lambda: self.app.push(MapList(self.app)))
        button(canvas, control, _("Open a map"), icon="folder-open")

    def _draw_go(self, canvas: Canvas, box: Box, ready: bool) -> None:
        if ready and self.making.wish:
            back, again = box.cut_left(box.h, 8)
            earlier = Control(
                "earlier", back.inset(3), partial(self._turn, -1), _("The draw before")
            )
            earlier.off = None if self.making.wish.seed else _("This is the first draw.")
            icon_button(canvas, earlier, "caret-left")
            another = Control("draw", again, partial(self._turn, 1))
            button(canvas, another, _("Another draw"), icon="shuffle")
            return
        control = Control("draw", box, self._draw_wish)
        if self.wish is None:
            control.off = _("The radius must be a whole number, or left empty.")
        elif not self.wish.place:
            control.off = _("Type a place first.")
        elif self.making.drawing and self.making.wish and self.wish[:3] == self.making.wish[:3]:
            control.off = _("Drawing the board…")
        main_button(canvas, control, _("Draw the board"), theme.DARK)

    def _draw_actions(self, canvas: Canvas, box: Box, ready: bool) -> None:
        off = None if self.making.made else _("Draw a board first.")
        last, box = box.cut_bottom(48, 10)
        first, second = box.rows(2, 6)
        edit = Control("tiled", first, partial(with_tiled, self.app, self._edit), off=off)
        button(canvas, edit, _("Open in Tiled"), icon="pencil-simple")
        left, right = second.columns(2, 6)
        share = Control("share", left, partial(self._keep, self._share), off=off)
        button(canvas, share, _("Share"), icon="share-network")
        tip = _("Save it among your maps, and open its preview")
        keep = Control("keep", right, partial(self._keep, self.app.go.preview), tip, off)
        button(canvas, keep, _("Keep"), icon="floppy-disk")
        back, start = last.cut_left(100, 10)
        button(canvas, Control("menu", back, self.app.pop, keys=("escape",)), _("Menu"))
        play = Control("main", start, partial(self._keep, self._play), off=off)
        if ready:
            main_button(canvas, play, _("Play this map"), theme.DARK)
        else:
            button(canvas, play, _("Play this map"))

    def _draw_welcome(self, canvas: Canvas, frame: Box) -> None:
        canvas.fill(frame, theme.WELL)
        canvas.sprite("map-trifold", (frame.cx, frame.cy - 90), 84, theme.FAINT)
        if self.making.drawing:
            canvas.text(_("Drawing the board…"), frame.center, theme.NAME, theme.MUTED, CENTER)
            return
        text = _("Any place on Earth can be a board. Try one of these:")
        canvas.text(text, (frame.cx, frame.cy - 14), theme.PROSE, theme.MUTED, CENTER)
        rows = Box(frame.cx - 230, frame.cy + 14, 460, 72).rows(2, 8)
        cells = [cell for row in rows for cell in row.columns(3, 8)]
        for n, (cell, place) in enumerate(zip(cells, _EXAMPLES, strict=True)):
            control = Control(f"example:{n}", cell, partial(self._pick, place), takes_enter=True)
            chip(canvas, control, place, style=theme.BUTTON)

    def _draw_board(self, canvas: Canvas, frame: Box, board: BoardView) -> None:
        camera, overlay = board.camera, Overlay(frozenset(board.map.board.regions))
        add_camera_controls(canvas, frame, camera, self.app.input, lambda: None)
        draw = partial(board.draw, canvas, frame, overlay)
        canvas.region("board", frame, (board, board.state(), camera.goal), draw)
        if self.making.made is None:  # this is the board before
            canvas.plate(frame, theme.GROUND, alpha=150)
        tools = camera_tools(frame, camera, camera.aim_at(frame, board.map.layout.sites))
        size, taken = toolbar_size(len(tools)), board.occupied(frame, overlay.in_play)
        bar = free_corner(frame, size, (1, 0), taken) or free_corner(frame, size, (1, 0), ())
        draw_toolbar(canvas, bar or frame, tools)
