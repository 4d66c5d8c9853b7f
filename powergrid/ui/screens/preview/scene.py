"""A map while it is being edited: the board where the game puts it, its faults, and a trial."""

import time
from functools import partial
from typing import Literal

from msgspec.structs import replace

from powergrid.maps import Report
from powergrid.maps.catalogue import MapEntry
from powergrid.maps.layout import Map
from powergrid.maps.summary import special_rules
from powergrid.message import Message
from powergrid.rules import EDITIONS, Rules
from powergrid.ui.kit import theme
from powergrid.ui.kit.background import in_background
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button, main_button, segmented
from powergrid.ui.kit.widgets.frames import headed, heading, panel
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.screens.preview.balance import BalancePanel
from powergrid.ui.screens.preview.facts import draw_facts, draw_rules
from powergrid.ui.screens.preview.findings import Findings
from powergrid.ui.screens.preview.picture import Picture
from powergrid.ui.screens.preview.tools import draw_tools, even_out
from powergrid.ui.screens.preview.watch import Watch
from powergrid.ui.setup_form import SetupForm
from powergrid.ui.shell import Screen, Shell
from powergrid.ui.table.arrangement import Arrangement, arrange, free_corner, is_landscape
from powergrid.ui.table.tools import add_camera_controls, camera_tools, draw_toolbar, toolbar_size
from powergrid.wording.language import _, ngettext, say
from powergrid.wording.terms import edition_name

_TRIAL_HEIGHT = 186
_TOOLS_HEIGHT = 36
#: Of the findings, on a map without faults: with no warnings, and with some.
_CLEAN_HEIGHT, _WARNED_HEIGHT = 92, 200


class PreviewScene(Screen):
    """It takes the menu's place at the bottom of the stack, so leaving a game leads back to it."""

    def __init__(self, app: Shell, entry: MapEntry) -> None:
        super().__init__(app)
        self.picture: Picture | None = None
        self.findings = Findings(self._go_to)
        #: The trial game, from when the map has first been playable.
        self.form: SetupForm | None = None
        self.balance = BalancePanel()
        self._special: list[Message] = []
        self._tab = "rules"
        self._rules_scroll = Scroll("special")
        self._entry = entry
        self._watch = Watch(entry, app.patient)
        self._read_at = ""
        self._take_report()

    @property
    def report(self) -> Report:
        return self._watch.report

    @property
    def places(self) -> Arrangement:
        app, layout = self.app, self.picture.map.layout if self.picture else None
        window = Box(0, 0, app.surface.width / app.scale, app.surface.height / app.scale)
        landscape = layout is not None and is_landscape(layout)
        return arrange(window, landscape, 2)  # the board's place is the same for any number

    def topic(self) -> tuple[Rules, None] | None:
        return (self.form.rules, None) if self.form else None

    def drag(self, start: Point, by: Point) -> bool:
        return self.picture is not None and self.picture.camera.drag(self.places.board, start, by)

    def update(self, seconds: float) -> bool:
        if self._watch.update(seconds):
            self._take_report()
            self.app.repaint()
        smooth = self.app.settings.animations
        moved = self.picture is not None and self.picture.board.update(seconds, smooth)
        return self.balance.update() or moved

    def close(self) -> None:
        self.balance.close()

    def draw(self, canvas: Canvas) -> None:
        places = self.places
        canvas.fill(canvas.box, theme.GROUND)
        self._draw_title(canvas, places)
        trial, findings = places.column.inset(theme.MARGIN).cut_bottom(_TRIAL_HEIGHT, theme.MARGIN)
        tools, findings = findings.cut_bottom(_TOOLS_HEIGHT, theme.MARGIN)
        about = None
        if not self.report.faults:
            height = _WARNED_HEIGHT if self.report.warnings else _CLEAN_HEIGHT
            findings, about = findings.cut_top(height, theme.MARGIN)
        facts = Box(theme.MARGIN, places.side.y + 4, places.status.w, places.side.h - 12)
        for box in findings, trial, facts:
            panel(canvas, box)
        self._draw_findings(canvas, findings.inset(theme.PADDING))
        if about:
            self._draw_about(canvas, about)
        draw_tools(canvas, tools, self.app, self._entry, self.report)
        self._draw_trial(canvas, trial.inset(theme.PADDING + 2, theme.PADDING))
        # The board comes last, so that the page keys zoom as they do in a game.
        if self.picture:
            edition = self.form.edition if self.form else None
            draw_facts(canvas, facts.inset(14, 8), self.picture.map, edition)
            self._draw_board(canvas, places.board, self.picture)
        else:
            canvas.fill(places.board, theme.WELL)
            canvas.sprite("map-trifold", places.board.moved(0, -44).center, 64, theme.FAINT)
            text = _("The board will appear here as soon as the file can be read.")
            canvas.paragraph(
                text, Box.around(places.board.center, 320, 0), theme.PROSE, theme.MUTED, CENTER
            )

    def _take_report(self) -> None:
        report, before, frame = self.report, self.picture, self.places.board
        self._read_at = time.strftime("%H:%M:%S")
        self.findings.take(report)
        shown = report.map or (None if self.form else report.draft)
        if shown:
            self.picture = Picture(shown, report.corner, report.moved, self.app.patient)
            if before:
                self.picture.take_view(self.places.board, before, frame)
        if report.map:
            weighty = special_rules(report.map, minor=False)
            self._special = list(dict.fromkeys(weighty + special_rules(report.map)))
            self._form_for(report.map)

    def _form_for(self, map_: Map) -> None:
        """The count stays as chosen, and so does the edition unless the map names another."""
        old, edition = self.form, map_.suggested_rules or next(iter(EDITIONS))
        if old and old.map.suggested_rules == map_.suggested_rules:
            edition = old.edition
        self.form = SetupForm(map_, replace(self.app.settings, rules=edition, seats=()))
        if old:
            self.form.choose("count", old.count)
        self.balance.follow(map_.board, self.form.rules)

    def _choose(self, what: Literal["edition", "count"], choice: object) -> None:
        assert self.form is not None
        self.form.choose(what, choice)
        self.balance.follow(self.form.map.board, self.form.rules)

    def _go_to(self, at: Point) -> None:
        if self.picture:
            self.picture.go_to(self.places.board, at)

    def _play(self) -> None:
        app, form = self.app, self.form
        assert form is not None

        def deal() -> None:
            form.shuffle_regions()
            form.prepare()

        def begin(_nothing: None) -> None:
            app.go.play(form.start)
            app.toast(_("Leave the game, from its menu, to go back to the preview."))

        self.balance.stop()
        in_background(app, _("Dealing…"), deal, begin)

    def _draw_title(self, canvas: Canvas, places: Arrangement) -> None:
        path, box = self.report.path, places.status
        title = (self.picture.map.board.title if self.picture else path.stem).upper()
        read = _("Read at {time}").format(time=self._read_at)
        by = self.report.author and _("By {author}").format(author=self.report.author[:100])
        about = [line for line in (str(path.absolute()), by, self.report.description[:300]) if line]
        canvas.add(Control("file", box, tip=lambda: about, focusable=False))
        if places.landscape:
            end = canvas.text(read, (box.right - 4, box.cy), theme.BODY, theme.MUTED, RIGHT).x - 20
            x = canvas.text(title, (box.x + 4, box.cy), theme.TITLE, width=box.w / 2).right + 14
            canvas.text(path.name, (x, box.cy), theme.BODY, theme.MUTED, width=end - x)
            return
        panel(canvas, box)
        head, name, file, clock = box.inset(14, 8).rows(4)
        heading(canvas, _("Preview"), head)
        canvas.text(title, (name.x, name.cy), theme.TITLE, width=name.w)
        for row, text in (file, path.name), (clock, read):
            canvas.text(text, (row.x, row.cy + 2), theme.BODY, theme.MUTED, width=row.w)

    def _draw_board(self, canvas: Canvas, frame: Box, picture: Picture) -> None:
        camera, overlay = picture.camera, picture.overlay
        add_camera_controls(canvas, frame, camera, self.app.input, lambda: None)
        draw = partial(picture.board.draw, canvas, frame, overlay)
        canvas.region("board", frame, (picture.board.state(), camera.goal), draw)
        if cities := list(picture.map.layout.sites):
            tools = camera_tools(frame, camera, camera.aim_at(frame, cities))
            size, taken = toolbar_size(len(tools)), picture.occupied(frame)
            bar = free_corner(frame, size, (1, 0), taken) or free_corner(frame, size, (1, 0), ())
            draw_toolbar(canvas, bar or frame, tools)
        with canvas.clipped(frame):
            self.findings.draw_marks(canvas, frame, partial(picture.ring, frame))
        if self.report.faults:
            canvas.plate(frame, None, 0, theme.ALERT, 2)

    def _draw_findings(self, canvas: Canvas, box: Box) -> None:
        faults, warnings = len(self.report.faults), len(self.report.warnings)
        head, box = box.cut_top(32, 2)
        icon, color = ("warning", theme.ALERT) if faults else ("check-circle", theme.TEXT)
        text = ngettext("{n} fault", "{n} faults", faults) if faults else _("No faults")
        canvas.sprite(icon, (head.x + 20, head.cy), 24, color)
        at = head.x + 40, head.cy
        end = canvas.text(text.format(n=faults).upper(), at, theme.TITLE, color).right + 12
        if warnings:
            text = ngettext("{n} warning", "{n} warnings", warnings).format(n=warnings)
            at = head.right - 4, head.cy
            canvas.text(text, at, theme.NAME, theme.MONEY, RIGHT, at[0] - end)
        bottom = canvas.paragraph(self._advice(), box.inset(8, 0), theme.BODY, theme.MUTED)
        box = box.cut_top(bottom - box.y, 10)[1]
        if self.findings.notes:
            foot, box = box.cut_bottom(18, 12)
            canvas.rule(box.x, box.y - 2, box.w, 0, theme.LINE)
            self.findings.draw_list(canvas, box.cut_top(4)[1])
            text = _("Click one to go there, or press N for the next.")
            canvas.text(text, foot.center, theme.SMALL, theme.MUTED, CENTER, foot.w)

    def _draw_about(self, canvas: Canvas, box: Box) -> None:
        """The special rules, if there are any, and the balance."""
        assert self.form is not None
        panel(canvas, box)
        head, box = box.inset(theme.PADDING + 2, theme.PADDING).cut_top(26, 8)
        if self._special:
            tabs = [("rules", _("Special rules")), ("balance", _("Balance"))]
            segmented(canvas, "tab", head, tabs, self._tab, partial(setattr, self, "_tab"))
        else:
            heading(canvas, _("Balance"), head)
        if self._special and self._tab == "rules":
            draw_rules(canvas, box, [say(rule) for rule in self._special], self._rules_scroll)
        else:
            tune = partial(even_out, self.app, self.report, self.form.rules)
            self.balance.draw(canvas, box, self.form.map, tune)

    def _advice(self) -> str:
        if not self.report.faults:
            return _("Edit the map in Tiled. Whenever you save it, this picture follows.")
        if self.form:
            return _("The picture is of the last save that had no faults. Mend these and save.")
        if self.picture:
            return _("The picture shows as much as could be read. Mend these and save.")
        return _("Nothing can be drawn yet. Mend this and save.")

    def _draw_trial(self, canvas: Canvas, box: Box) -> None:
        box = headed(canvas, _("Try it against bots"), box, 22, 6)
        buttons, box = box.cut_bottom(48, 12)
        if form := self.form:
            first, second = box.rows(2, 8)
            editions = [(name, edition_name(name)) for name in EDITIONS]
            choose, why_not = partial(self._choose, "edition"), form.why_not_edition
            segmented(canvas, "edition", first, editions, form.edition, choose, off=why_not)
            label, row = second.cut_left(100, 6)
            canvas.text(_("Players"), (label.x + 4, label.cy), theme.PROSE, width=label.w)
            counts = [(n, str(n)) for n in range(2, len(form.seats) + 1)]
            choose = partial(self._choose, "count")
            segmented(canvas, "players", row, counts, form.count, choose, off=form.why_not_count)
        else:
            text = _("Once the map has no faults, you can start a game on it here.")
            canvas.paragraph(text, box, theme.BODY, theme.MUTED)
        back, start = buttons.cut_left(100, 10)
        leave = Control("menu", back, self.app.go.menu, _("Close the preview"), commits=True)
        button(canvas, leave, _("Menu"))
        off = _("The map cannot be played until its faults are mended.")
        play = Control("main", start, self._play, off=off if self.report.faults else None)
        main_button(canvas, play, _("Play this map"), theme.DARK)
