"""Setting up a game: the map and its regions, the edition, and who plays."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from powergrid.host.replay import Replay
from powergrid.maps.catalogue import looks_like_map
from powergrid.maps.layout import Map
from powergrid.notation.rules import write_house_rules
from powergrid.rules import EDITIONS, Clause, Rules
from powergrid.rules.special.trust import Trust
from powergrid.ui.board.view import BoardView, Overlay
from powergrid.ui.kit import theme
from powergrid.ui.kit.background import in_background
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Notice
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import button, main_button, segmented, switch
from powergrid.ui.kit.widgets.frames import headed, panel
from powergrid.ui.kit.widgets.prose import abridged
from powergrid.ui.screens.setup import differences, map_card
from powergrid.ui.screens.setup.browser import MapBrowser
from powergrid.ui.screens.setup.house_form import HouseForm, offered
from powergrid.ui.screens.setup.house_page import HousePage
from powergrid.ui.screens.setup.regions import RegionPane, draw_draft, region_at
from powergrid.ui.screens.setup.seat_rows import draw_even_button, draw_seats
from powergrid.ui.screens.setup.seed_row import SeedRow
from powergrid.ui.screens.setup.shelf import Item, Shelf
from powergrid.ui.setup_form import SetupForm
from powergrid.ui.shell import Screen, Shell
from powergrid.user.presets import readable_rules
from powergrid.user.settings import Settings
from powergrid.wording.differences import serious_note
from powergrid.wording.language import _, say
from powergrid.wording.names import map_title, warn_of_letters
from powergrid.wording.terms import edition_name

_SIDE = 640
_HOUSE = 170


class SetupScene(Screen):
    def __init__(
        self,
        app: Shell,
        path: Path | None = None,
        like: Replay | None = None,
        wish: Settings | None = None,
    ) -> None:
        """It starts as last left, `like` a game or as wished, and then takes the map at `path`."""
        super().__init__(app)
        self.shelf = Shelf()
        settings = _settings_of(like, app.settings) if like else wish or app.settings
        #: The last set-up, until the first update has taken up its map, which may be slow to read.
        self._last: Settings | None = settings
        self._item = self.shelf.items[0]
        map_ = self._item.load()
        assert map_ is not None  # the first is bundled
        house, faults = readable_rules(settings.house_rules)
        if faults:
            app.toast(_("A house rule is left out. {why}").format(why=say(faults[0])))
        self.form = SetupForm(map_, settings, house)
        self.board = BoardView(map_, app.patient)
        #: The board comes a frame after the rest, and only once it is the right one.
        self._has_board = False
        self._dropped = path
        self._regions = RegionPane(app, self._change)
        self._seed = SeedRow(app, like.seed() if like else None)

    def topic(self) -> tuple[Rules, None] | None:
        return None if self.form.why_not_rules() else (self.form.rules, None)

    def drop(self, path: Path) -> bool:
        self._dropped = path if looks_like_map(path) else None
        if self._dropped and isinstance(self.app.scene, MapBrowser):
            self.app.pop()
        return self._dropped is not None

    def key(self, name: str) -> bool:
        if name == "escape" and self.form.drafting:
            self._change(SetupForm.settle)
            return True
        return False

    def update(self, seconds: float) -> bool:
        appears, self._has_board = self._has_board != (self._last is None), self._last is None
        if self._last:
            last, self._last = self._last, None
            if item := self.shelf.find(last.map):
                house = self.form.house
                self._read(item, lambda map_: SetupForm(map_, last, house), complain=False)
        if self._dropped and self.app.scene is self:
            path, self._dropped = self._dropped, None
            item = self.shelf.find(str(path))
            if item is None:
                self.app.toast(_("There is no map at {path}").format(path=path))
            else:
                self._choose(item)
            return True
        if self.app.scene is self:
            self._regions.update(self.form, seconds)
        return self._seed.update(self.form) | self.board.update(seconds) | appears

    def draw(self, canvas: Canvas) -> None:
        form = self.form
        canvas.fill(canvas.box, theme.GROUND)
        side, rest = canvas.box.inset(theme.MARGIN).cut_left(_SIDE, theme.MARGIN)
        panel(canvas, side)
        self._draw_choices(canvas, side.inset(20, 14))
        top, rest = rest.cut_top(map_card.HEIGHT, theme.MARGIN)
        map_card.draw(canvas, top, self.shelf, self._item, self._browse)
        regions, frame = rest.cut_bottom(76, theme.MARGIN)
        canvas.add(Control("board", frame, partial(self._click_map, frame), focusable=False))
        if self._has_board or self.app.patient:
            lit = form.map.board.regions if form.drafting else form.regions
            self.board.draw(canvas, frame, Overlay(frozenset(lit)))
            if form.draft:
                draw_draft(canvas, self.board.camera.lens(frame), form, form.draft)
        canvas.plate(frame, None, 0, theme.LINE)
        panel(canvas, regions)
        self._regions.draw(canvas, regions.inset(theme.PADDING, 6).moved(0, -2), form)

    def _draw_choices(self, canvas: Canvas, box: Box) -> None:
        form = self.form
        title, box = box.cut_top(36, 4)
        canvas.text(
            _("New game").upper(), (title.x, title.cy), theme.BID, theme.TEXT, width=title.w
        )
        box = self._draw_players(canvas, self._draw_edition(canvas, box))
        buttons, box = box.cut_bottom(48, 12)
        options, box = box.cut_bottom(72, 2)
        differences.draw_summary(canvas, box.cut_top(4)[1], self.app, form.rules_in_regions)
        self._draw_options(canvas, options)
        back, start = buttons.cut_left(130, 10)
        button(canvas, Control("back", back, self.app.pop, keys=("escape",)), _("Back"))
        label = _("Open the table") if form.guests else _("Start the game")
        go = Control("main", start, self._start, off=form.why_not_start())
        main_button(canvas, go, label, theme.DARK)

    def _draw_edition(self, canvas: Canvas, box: Box) -> Box:
        """Returns the room below, as the next does."""
        form = self.form
        box = headed(canvas, _("Edition"), box, 24, 2)
        row, box = box.cut_top(34, 6)
        editions = [(name, edition_name(name)) for name in EDITIONS]
        choose = partial(self._change, SetupForm.choose, "edition")
        segmented(canvas, "edition", row, editions, form.edition, choose, off=form.why_not_edition)
        about, box = box.cut_top(42)
        abridged(canvas, self._about_edition(), about, theme.BODY, theme.MUTED)
        return box

    def _draw_players(self, canvas: Canvas, box: Box) -> Box:
        form = self.form
        box = headed(canvas, _("Players, clockwise"), box, 24, 2)
        row, box = box.cut_top(34, 8)
        even, row = row.cut_right(230, 8)
        choose = partial(self._change, SetupForm.choose, "count")
        counts = [(n, str(n)) for n in range(2, len(form.seats) + 1)]
        segmented(canvas, "players", row, counts, form.count, choose, off=form.why_not_count)
        draw_even_button(canvas, even, self.app, form)
        box = draw_seats(canvas, box, self.app, form)
        if warning := warn_of_letters(player.name for player in form.players):
            note, box = box.cut_top(2 * canvas.leading(theme.SMALL))
            abridged(canvas, warning, note, theme.SMALL, theme.ALERT)
        return box

    def _draw_options(self, canvas: Canvas, box: Box) -> None:
        form = self.form
        row, switches = box.cut_bottom(34, 6)
        left, right = switches.cut_left(_HOUSE, 36)
        right = right._replace(w=canvas.measure(_("Serious game"), theme.PROSE) + 60)
        tip = _("Money shows only while its owner holds a button.")
        flip = partial(setattr, form, "hide_money", not form.hide_money)
        switch(canvas, Control("hide_money", left, flip, tip), _("Hide money"), form.hide_money)
        tip = serious_note()
        flip = partial(setattr, form, "serious", not form.serious)
        switch(canvas, Control("serious", right, flip, tip), _("Serious game"), form.serious)
        house, seed = row.cut_left(_HOUSE, 36)
        label = _("House rules") + (f" ({len(form.house)})" if form.house else "…")
        tip = _("Money, limits, prices, fuel and special rules (H)")
        control = Control("house", house, self._edit_house, tip, keys=("h",))
        button(canvas, control, label, icon="sliders-horizontal")
        self._seed.draw(canvas, seed, form)

    def _about_edition(self) -> str:
        edition, meant = self.form.edition, self.form.map.suggested_rules
        text = {
            "classic": _("The full game of 2004, in three Steps. It ends at {n} cities."),
            "beginner": _("A short game to learn on, in Step 1 throughout. It ends at {n} cities."),
            "recharged": _("The 2018 rules, with a discounted plant. It ends at {n} cities."),
        }[edition].format(n=self.form.rules.end_cities)
        if meant not in (None, edition):
            text += " " + _("This map is meant for {edition}.").format(edition=edition_name(meant))
        elif meant is None and (own := self.shelf.made_for(edition, self._item)):
            text += " " + _("Its own board is “{map}”.").format(map=map_title(own.title))
        if self.form.rules.find(Trust):
            text += " " + _("A neutral Trust plays between the two of you.")
        return text

    def _click_map(self, frame: Box) -> None:
        point = self.board.camera.lens(frame).to_map(self.app.input.pointer or frame.center)
        if region := region_at(self.form.map, point):
            self._regions.choose(self.form, region)

    def _browse(self) -> None:
        self.app.push(MapBrowser(self.app, self.shelf, self._item, self._choose))

    def _edit_house(self) -> None:
        def done(house: tuple[Clause, ...]) -> None:
            if house != self.form.house:
                self._change(SetupForm.choose, "house", house)

        self.app.push(HousePage(self.app, self.form.rules_in_regions, done))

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
                if isinstance(self.app.scene, MapBrowser):
                    self.app.pop()
                if complain and (why := _why_changed(self.form, form)):
                    self.app.toast(why)
                self._item = item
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
            self.board, self._has_board = BoardView(form.map, self.app.patient), False
        self.form = form
        self.app.repaint()

    def _start(self) -> None:
        form, app = self.form, self.app
        app.change_settings(
            map=form.map.name,
            rules=form.edition,
            seats=tuple(form.players),
            guests=form.guests,
            hide_money=form.hide_money,
            serious=form.serious,
            house_rules=write_house_rules(form.house),
        )
        go = partial(app.go.host, guests=form.guests) if form.guests else app.go.play
        in_background(app, _("Dealing…"), form.prepare, lambda _none: go(form.start))


def prepare(settings: Settings) -> None:
    """Work out what the first frames of set-up and of the house rules would wait for."""
    shelf = Shelf()
    shelf.take_prepared()
    map_ = shelf.items[0].load()
    assert map_ is not None
    house = HouseForm(SetupForm(map_, settings).rules)
    for name in offered():
        house.cells(name)


def _settings_of(replay: Replay, settings: Settings) -> Settings:
    game, seats = replay.record, replay.seating.players
    return replace(
        settings,
        map=game.map.name,
        rules=game.setup.rules.name,
        seats=seats,
        guests=game.remote,
        hide_money=game.options.hide_money,
        serious=game.options.serious,
        house_rules=write_house_rules(game.setup.rules.house),
    )


def _why_changed(old: SetupForm, new: SetupForm) -> str | None:
    """Why another map could not keep the edition or the number of players."""
    if new.edition != old.edition and (why := new.why_not_edition(old.edition)):
        return why
    return new.why_not_count(old.count)
