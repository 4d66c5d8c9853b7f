"""The coach of a first game and of a first full one. It says each thing once, when it is due."""

from msgspec.structs import replace

from powergrid.host.match import Match
from powergrid.learning import progress
from powergrid.message import Message
from powergrid.rules import Ask, Table, must_pass
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.screens.game.bubble import draw_bubble
from powergrid.ui.table.arrangement import Arrangement
from powergrid.wording.coach import Page, talk, topics
from powergrid.wording.coach_full import full_pages, full_topics


class Coach:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._full = match.table.rules.last_step > 1
        #: Whoever has finished the first game needs to hear only what is new.
        self._basics = not (self._full and progress.FIRST_GAME in progress.load_solved()[0])
        self._playing = not match.table.over
        self._taught: set[str] = set()
        #: Topics and page numbers still to be shown.
        self.queue: list[tuple[str, int]] = []
        #: Why the progress could not be saved.
        self.warnings: list[Message] = []
        past = match.replay().timeline
        for n in range(past.length):  # a resumed game has had these
            self._due(past.table_at(n))

    @property
    def page(self) -> Page | None:
        if not self.queue:
            return None
        name, number = self.queue[0]
        return self._pages(name)[number]

    def consider(self) -> None:
        """The position has changed, so what was said about the last one no longer applies."""
        table = self._match.table
        due = self._due(table) if self._match.options.coach else []
        self.queue = [(name, i) for name in due for i in range(len(self._pages(name)))]
        if table.over and self._playing:
            self._playing = False
            self._note(progress.FULL_GAME if self._full else progress.FIRST_GAME)

    def mention(self, name: str) -> bool:
        """Something has come up on the screen. Returns whether that is news."""
        is_news = self._full and self._match.options.coach and name not in self._taught
        if is_news:
            self._taught.add(name)
            self.queue.append((name, 0))
        return is_news

    def draw(self, canvas: Canvas, places: Arrangement) -> None:
        page, table = self.page, self._match.table
        if page is None:
            return
        people = [seat for seat in (table.seat, *table.order) if seat in self._match.people]
        mine = places.players[table.order.index(people[0] if people else table.seat)]
        more, dismiss = len(self.queue) - 1, self._dismiss if self._full else None
        draw_bubble(canvas, places, page, mine, more, lambda: self.queue.pop(0), dismiss)

    def _dismiss(self) -> None:
        self.queue = []
        self._match.set_options(replace(self._match.options, coach=False))
        self._note(progress.COACH_DISMISSED)

    def _note(self, name: str) -> None:
        self.warnings += filter(None, [progress.note_solved(name)])

    def _pages(self, name: str) -> list[Page]:
        table = self._match.table
        page = full_pages(table).get(name)
        return [page] if page else talk(name, table)

    def _due(self, table: Table) -> list[str]:
        asked = not table.over and table.seat in self._match.people and not must_pass(table)
        names = ["welcome"] if self._basics else ["full game"]
        if asked and (self._basics or table.ask is Ask.PLACE):
            names += [name for name in topics(table) if not (self._full and name == "end")]
        if asked:
            names += [name for name in full_topics(table) if self._full or name == "weak"]
        due = [name for name in names if name not in self._taught]
        self._taught.update(due)
        return due
