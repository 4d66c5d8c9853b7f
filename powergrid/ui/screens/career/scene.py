"""The household's table, beside the pages of one of its people."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from powergrid.career.games import name_key, tidy_name
from powergrid.career.ledger import remove_player, rename_player
from powergrid.career.people import Household, Person
from powergrid.career.ratings import LEVEL_RATINGS, even_opponents
from powergrid.message import BadInput
from powergrid.ui.dialogs.household import show_warnings, with_household
from powergrid.ui.dialogs.rename import Rename
from powergrid.ui.kit import theme
from powergrid.ui.kit.background import in_background, in_thread
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Notice, Question, SecondThought
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button, hotkey, icon_button, main_button, segmented
from powergrid.ui.kit.widgets.frames import panel
from powergrid.ui.screens.career.games import GamesPage
from powergrid.ui.screens.career.ladder import Ladder
from powergrid.ui.screens.career.rating import RatingPage
from powergrid.ui.screens.career.record import RecordPage
from powergrid.ui.screens.career.tour import TourPage
from powergrid.ui.setup_form import against, table_size
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.career import rating_text, standing, tally_text
from powergrid.wording.faults import explain_fault
from powergrid.wording.language import _, pgettext
from powergrid.wording.names import LONGEST_NAME, default_name, shown_name

_GAP = theme.MARGIN
_SIDE = 380


class _Page(Protocol):
    def draw(self, canvas: Canvas, box: Box) -> None: ...


class CareerScene(Screen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.tab = "rating"
        self._reading: Future[Household] | None = in_thread(Household.load)
        self._show(Household([]), None)

    def update(self, seconds: float) -> bool:
        if self._reading and wait([self._reading], None if self.app.patient else 0).done:
            household, self._reading = self._reading.result(), None
            self._show(household, household.latest)
            show_warnings(self.app, household)
        return False

    def key(self, name: str) -> bool:
        """In the table, the arrows go from person to person, however far that scrolls."""
        people, focus = self.household.people, self.app.input.focus or ""
        if name not in ("up", "down") or not focus.startswith("person:"):
            return False
        at = int(focus.partition(":")[2]) + (1 if name == "down" else -1)
        if 0 <= at < len(people):
            self._choose(people[at])
            self.app.input.focus = f"person:{at}"
        return 0 <= at < len(people)

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.box, theme.GROUND)
        buttons, body = canvas.box.inset(_GAP).cut_bottom(50, _GAP)
        side, page = body.cut_left(_SIDE, _GAP)
        panel(canvas, side)
        title, side = side.inset(16, 12).cut_top(40, 6)
        canvas.text(_("Career").upper(), (title.x, title.cy), theme.BID, width=title.w)
        panel(canvas, page)
        if self._reading:
            canvas.text(_("Reading the career…"), page.center, theme.PROSE, theme.MUTED, CENTER)
        else:
            self._ladder.draw(canvas, side, self.person, self._choose)
        if self.person:
            self._draw_person(canvas, page.inset(20, 12), self.person)
        elif not self._reading:
            _draw_welcome(canvas, page)
        self._draw_buttons(canvas, buttons.inset(0, 2))

    def _draw_person(self, canvas: Canvas, box: Box, person: Person) -> None:
        head, box = box.cut_top(40)
        line, box = box.cut_top(24, 8)
        figure, head = head.cut_right(110, 12)
        canvas.text(
            rating_text(person.rating, person.skill.provisional),
            (figure.right, head.cy),
            theme.BID,
            theme.MONEY,
            RIGHT,
        )
        name = shown_name(person.name)
        end = canvas.text(name, (head.x, head.cy), theme.BID, width=head.w - 90).right + 14
        tools = [
            ("rename", "pencil-simple", _("Rename"), partial(self._ask_name, person)),
            ("remove", "trash", _("Remove from the career"), partial(self._ask_remove, person)),
        ]
        for i, (control, icon, tip, act) in enumerate(tools):
            icon_button(
                canvas, Control(control, Box(end + 38 * i, head.cy - 15, 30, 30), act, tip), icon
            )
        left, right = line.columns(2, 10)
        canvas.text(
            tally_text(person.wins, len(person.outings)),
            (left.x, line.cy),
            theme.PROSE,
            theme.MUTED,
            width=left.w,
        )
        canvas.text(
            _standing(person), (right.right, line.cy), theme.PROSE, theme.MUTED, RIGHT, right.w
        )
        row, box = box.cut_top(34, 12)
        tabs = [
            ("rating", _("Rating")),
            ("record", pgettext("of wins", "Record")),
            ("tour", _("Tour")),
            ("games", _("Games")),
        ]
        choose = partial(setattr, self, "tab")
        segmented(canvas, "tab", row, tabs, self.tab, choose)
        for number, (tab, _label) in enumerate(tabs, 1):
            hotkey(canvas, str(number), partial(choose, tab))
        self._pages[self.tab].draw(canvas, box)

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        app = self.app
        back, box = box.cut_left(130, _GAP)
        main, box = box.cut_right(360, _GAP)
        button(canvas, Control("back", back, app.pop, keys=("escape",)), _("Back"))
        if self._reading:
            return
        name = self.person.name if self.person else None
        daily = Control("daily", box.cut_right(220)[0], partial(app.go.daily, name), keys=("d",))
        button(canvas, daily, _("Deal of the day"), icon="cards")
        even = Control("main", main, self._play_even)
        main_button(canvas, even, _("Opponents at my level"), theme.DARK)

    def _play_even(self) -> None:
        settings = self.app.settings
        name = self.person.name if self.person else default_name(0, None)
        levels = even_opponents([self.household.rating_of(name)], table_size(settings) - 1)
        self.app.go.setup_over(wish=against(settings, name, levels))

    def _show(self, household: Household, person: Person | None) -> None:
        self.household = household
        self._ladder = Ladder(household)
        self._choose(person)
        self.app.repaint()

    def _choose(self, person: Person | None) -> None:
        self.person = person
        if person:
            self._ladder.reveal(person)
            self._pages: dict[str, _Page] = {
                "rating": RatingPage(self.household, person),
                "record": RecordPage(person),
                "tour": TourPage(self.app, person),
                "games": GamesPage(self.app, person),
            }

    def _ask_name(self, person: Person) -> None:
        rename = partial(self._rename, person)
        self.app.push(Rename(self.app, shown_name(person.name), LONGEST_NAME, rename))

    def _rename(self, person: Person, name: str) -> None:
        def rename() -> None:
            self._change(partial(rename_player, person.name, name), person.name, tidy_name(name))

        other = self.household.find(name)
        if other in (None, person):
            rename()
            return
        text = _(
            "{new} has a career already. The games of {old} are added to it and rated anew. "
            "This cannot be undone."
        ).format(old=shown_name(person.name), new=shown_name(name))
        self.app.push(
            Question(self.app, _("One and the same player?"), text, _("Join them"), rename)
        )

    def _ask_remove(self, person: Person) -> None:
        text = _(
            "The rating, record and tour of {name} are removed for good. The saved games stay, "
            "and so do the ratings of the others."
        ).format(name=shown_name(person.name))
        remove = partial(self._change, partial(remove_player, person.name), person.name, "")
        self.app.push(SecondThought(self.app, _("Remove this player?"), text, _("Remove"), remove))

    def _change(self, change: Callable[[], object], old: str, new: str) -> None:
        def work() -> BadInput | None:
            try:
                change()
            except BadInput as fault:
                return fault
            return None

        def done(fault: BadInput | None) -> None:
            if fault:
                self.app.push(Notice(self.app, _("That did not work"), explain_fault(fault)))
                return
            seats = tuple(
                replace(seat, name=new)
                if not seat.bot and name_key(seat.name) == name_key(old)
                else seat
                for seat in self.app.settings.seats
            )
            self.app.change_settings(seats=seats)  # or the next game would bring the old name back
            with_household(self.app, lambda now: self._show(now, now.find(new) or now.latest))

        in_background(self.app, _("Writing the career…"), work, done)


def _standing(person: Person) -> str:
    if not person.rated_games:
        return _("Not rated yet")
    text = standing(person.rating, LEVEL_RATINGS)
    return text + " · " + _("provisional") if person.skill.provisional else text


def _draw_welcome(canvas: Canvas, box: Box) -> None:
    canvas.sprite("trophy", (box.cx, box.cy - 90), 72, theme.BRASS)
    title = _("Your career begins with your first finished game.")
    canvas.text(title, (box.cx, box.cy - 16), theme.MAIN_BUTTON, theme.TEXT, CENTER, box.w - 40)
    text = _(
        "Everyone who plays here gets a rating on one scale with the bots, a record and a tour of "
        "the boards. It all stays on this computer."
    )
    canvas.paragraph(text, Box(box.cx - 260, box.cy + 10, 520, 0), theme.PROSE, theme.MUTED, CENTER)
