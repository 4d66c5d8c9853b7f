"""Setting up a game: the map and its regions, the edition, and who plays."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from powergrid import folders
from powergrid.host.replay import Replay
from powergrid.maps.catalogue import looks_like_map
from powergrid.maps.geometry import enclosed
from powergrid.maps.layout import Map
from powergrid.rules import EDITIONS, Rules
from powergrid.ui.board.view import BoardView, Overlay
from powergrid.ui.kit import theme
from powergrid.ui.kit.background import in_background
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Notice
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import (
    button,
    chip,
    icon_button,
    main_button,
    segmented,
    switch,
)
from powergrid.ui.kit.widgets.frames import heading, panel
from powergrid.ui.pieces.seats import seat_choice
from powergrid.ui.pieces.tokens import piece
from powergrid.ui.screens.setup.shelf import Item, Shelf
from powergrid.ui.setup_form import Seat, SetupForm
from powergrid.ui.shell import Screen, Shell
from powergrid.user.settings import Settings
from powergrid.wording.language import _, say
from powergrid.wording.names import map_title, region_name, warn_of_letters
from powergrid.wording.phrases import phrase
from powergrid.wording.terms import edition_name

_SIDE = 540
_SEAT = 44
_MOST_CHIPS = 8


class SetupScene(Screen):
    def __init__(self, app: Shell, path: Path | None = None, like: Replay | None = None) -> None:
        """It starts as it was last left, or `like` a game, and then takes the map at `path`."""
        super().__init__(app)
        self.shelf = Shelf()
        settings = app.settings if like is None else _settings_of(like, app.settings)
        #: The last set-up, until the first update has taken up its map, which may be slow to read.
        self._last: Settings | None = settings
        map_ = self.shelf.items[0].load()
        assert map_ is not None  # the first is bundled
        self.form = SetupForm(map_, settings)
        self.board = BoardView(map_, app.patient)
        #: The board comes a frame after the rest, and only once it is the right one.
        self._has_board = False
        self._dropped = path
        #: The first region that has a chip, where not all fit.
        self._chips = 0

    def topic(self) -> tuple[Rules, None]:
        return self.form.rules, None

    def drop(self, path: Path) -> bool:
        self._dropped = path if looks_like_map(path) else None
        return self._dropped is not None

    def update(self, seconds: float) -> bool:
        appears, self._has_board = self._has_board != (self._last is None), self._last is None
        if self._last:
            last, self._last = self._last, None
            if item := self.shelf.find(last.map):
                self.shelf.reveal(item)
                self._read(item, lambda map_: SetupForm(map_, last), complain=False)
        if self._dropped and self.app.scene is self:
            path, self._dropped = self._dropped, None
            item = self.shelf.find(str(path))
            if item is None:
                self.app.toast(_("There is no map at {path}").format(path=path))
            else:
                self.shelf.reveal(item)
                self._choose(item)
            return True
        changed = self.shelf.update(self.app.scale, self.app.patient) | self.board.update(seconds)
        return changed or appears

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.box, theme.GROUND)
        side, rest = canvas.box.inset(theme.MARGIN).cut_left(_SIDE, theme.MARGIN)
        panel(canvas, side)
        self._draw_choices(canvas, side.inset(20, 14))
        shelf, rest = rest.cut_top(96, theme.MARGIN)
        self.shelf.draw(canvas, shelf, self.form.map, self._choose)
        regions, frame = rest.cut_bottom(76, theme.MARGIN)
        canvas.add(Control("board", frame, partial(self._click_map, frame), focusable=False))
        if self._has_board or self.app.patient:
            self.board.draw(canvas, frame, Overlay(frozenset(self.form.regions)))
        canvas.plate(frame, None, 0, theme.LINE)
        panel(canvas, regions)
        self._draw_regions(canvas, regions.inset(theme.PADDING, 8))

    def _draw_choices(self, canvas: Canvas, box: Box) -> None:
        form = self.form
        title, box = box.cut_top(36, 4)
        canvas.text(
            _("New game").upper(), (title.x, title.cy), theme.BID, theme.TEXT, width=title.w
        )
        head, box = box.cut_top(24, 2)
        heading(canvas, _("Edition"), head)
        row, box = box.cut_top(34, 6)
        editions = [(name, edition_name(name)) for name in EDITIONS]
        segmented(
            canvas,
            "edition",
            row,
            editions,
            form.edition,
            partial(self._change, SetupForm.choose_edition),
            off=form.why_not_edition,
        )
        about, box = box.cut_top(44)
        canvas.paragraph(self._about_edition(), about, theme.BODY, theme.MUTED)
        head, box = box.cut_top(24, 2)
        heading(canvas, _("Players, clockwise"), head)
        row, box = box.cut_top(34, 8)
        choose = partial(self._change, SetupForm.choose_count)
        counts = [(n, str(n)) for n in range(2, len(form.seats) + 1)]
        segmented(canvas, "players", row, counts, form.count, choose, off=form.why_not_count)
        for seat in form.seats[: form.count]:
            row, box = box.cut_top(_SEAT)
            self._draw_seat(canvas, row.inset(0, 5), seat)
        buttons, box = box.cut_bottom(48, 12)
        note, box = box.cut_bottom(34, 4)
        tip = _("Money shows only while its owner holds a button.")
        hide = Control(
            "hide_money",
            box.cut_bottom(34)[0],
            partial(setattr, form, "hide_money", not form.hide_money),
            tip,
        )
        switch(canvas, hide, _("Hide money"), form.hide_money)
        tip = _("Your own maps go in {folder}").format(folder=folders.user_maps())
        canvas.add(Control("own-maps", note, tip=tip, focusable=False))
        warning = warn_of_letters(player.name for player in form.players)
        text = warning or _("To play a map that you made in Tiled, drop its file on this window.")
        canvas.paragraph(
            text, note.moved(0, 6), theme.SMALL, theme.ALERT if warning else theme.MUTED
        )
        back, start = buttons.cut_left(130, 10)
        button(canvas, Control("back", back, self.app.pop, keys=("escape",)), _("Back"))
        main_button(
            canvas,
            Control("main", start, self._start, off=form.why_not_start()),
            _("Start the game"),
            theme.DARK,
        )

    def _about_edition(self) -> str:
        edition = self.form.edition
        made_for = [i.map for i in self.shelf.items if i.map and i.map.suggested_rules == edition]
        text = {
            "classic": _("The full game of 2004, in three Steps. It ends at {n} cities."),
            "beginner": _("A short game to learn on, in Step 1 throughout. It ends at {n} cities."),
            "recharged": _("The 2018 rules, with a discounted plant. It ends at {n} cities."),
        }[edition].format(n=self.form.rules.end_cities)
        if made_for and self.form.map.suggested_rules != edition:
            return (
                text
                + " "
                + _("Its own board is “{map}”.").format(map=map_title(made_for[0].board.title))
            )
        return text

    def _draw_seat(self, canvas: Canvas, box: Box, seat: Seat) -> None:
        color, rest = box.cut_left(box.h, 6)
        control = Control(
            f"color{seat.number}", color, partial(self.form.next_color, seat), _("Change colour")
        )
        look = canvas.add(control)
        canvas.plate(
            color, theme.WELL, theme.CARD_RADIUS, theme.MUTED if look.hover else theme.LINE
        )
        piece(canvas, seat.color, color.center, 22)
        name, choice = rest.cut_left(146, 8)
        seat.name.draw(canvas, f"name{seat.number}", name)
        seat_choice(canvas, seat.number, choice, seat.bot, seat.take)

    def _draw_regions(self, canvas: Canvas, box: Box) -> None:
        form = self.form
        head, row = box.cut_top(26, 6)
        shuffle, head = head.cut_right(120, 8)
        again = partial(self._change, SetupForm.shuffle_regions)
        chip(canvas, Control("shuffle", shuffle, again, keys=("r",)), _("At random"))
        words = phrase(
            _("Regions: {n} of {needed}."), n=len(form.regions), needed=form.rules.regions
        )
        end = canvas.text(words, (head.x, head.cy), theme.PROSE).right + 8
        wrong = form.why_not_start()
        text = wrong or _("Click the map to change them.")
        canvas.text(
            text,
            (end, head.cy + 1),
            theme.BODY,
            theme.ALERT if wrong else theme.MUTED,
            width=head.right - end,
        )
        regions = form.map.board.regions
        if len(regions) > _MOST_CHIPS:
            more, row = row.cut_right(row.h, 6)
            first = self._chips % len(regions)
            turn = partial(setattr, self, "_chips", first + _MOST_CHIPS - 1)
            icon_button(
                canvas, Control("more-regions", more, turn, _("More regions")), "caret-right"
            )
            regions = (regions * 2)[first : first + _MOST_CHIPS - 1]
        for cell, region in zip(row.columns(len(regions), 6), regions, strict=True):
            control = Control(f"region:{region}", cell, partial(form.toggle_region, region))
            chip(canvas, control, region_name(region), chosen=region in form.regions)

    def _click_map(self, frame: Box) -> None:
        """The region under the pointer; on a city, or beside the regions, the nearest city's."""
        map_, pointer = self.form.map, self.app.input.pointer
        point = self.board.camera.lens(frame).to_map(pointer or frame.center)
        gap, nearest = min(
            (math.dist(point, map_.layout.sites[c.name].at), c.region) for c in map_.board.cities
        )
        under = [
            name
            for name, shape in map_.layout.regions.items()
            if any(enclosed([point], o) for o in shape.outlines)
        ]
        if under or gap < 60 * map_.layout.unit:
            self.form.toggle_region(under[-1] if under and gap > 20 * map_.layout.unit else nearest)

    def _choose(self, item: Item) -> None:
        def form_for(map_: Map) -> SetupForm:
            same = map_ is self.form.map
            return self.form if same else self.form.after(SetupForm.choose_map, map_)

        self._read(item, form_for, complain=True)

    def _read(self, item: Item, form_for: Callable[[Map], SetupForm], complain: bool) -> None:
        def work() -> SetupForm | None:
            map_ = item.load()
            return None if map_ is None else form_for(map_)

        def done(form: SetupForm | None) -> None:
            if form:
                self._take(form)
            elif complain:
                faults = "\n".join([str(item.entry.path), *map(say, item.faults)])
                self.app.push(Notice(self.app, _("This map cannot be played"), faults))

        in_background(self.app, _("Reading the map…"), work, done)

    def _change(self, change: Callable[..., None], *choice: object) -> None:
        """On a large map, finding regions that can be played takes a while."""
        work = partial(self.form.after, change, *choice)
        in_background(self.app, _("Choosing regions…"), work, self._take)

    def _take(self, form: SetupForm) -> None:
        if form.map is not self.form.map:
            self.board = BoardView(form.map, self.app.patient)
        self.form = form
        self.app.repaint()

    def _start(self) -> None:
        form, app = self.form, self.app
        app.change_settings(
            map=form.map.name,
            rules=form.edition,
            seats=tuple(form.players),
            hide_money=form.hide_money,
        )
        in_background(app, _("Dealing…"), form.prepare, lambda _none: app.go.play(form.start))


def _settings_of(replay: Replay, settings: Settings) -> Settings:
    """After the coached game comes the full one."""
    game, seats = replay.record, replay.seating.players
    edition = "classic" if game.options.coach else game.setup.rules.name
    hidden = game.options.hide_money
    return replace(settings, map=game.map.name, rules=edition, seats=seats, hide_money=hidden)
