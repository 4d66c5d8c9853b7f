"""What the game did to each person's rating. Asking for it writes the game into the career."""

from concurrent.futures import Future, wait

from powergrid.career.games import game_id
from powergrid.career.people import Household
from powergrid.career.ratings import Strength
from powergrid.history.marks import identity, marks_of
from powergrid.history.record import Record
from powergrid.ui.kit.background import in_thread
from powergrid.ui.shell import Shell
from powergrid.wording.career import change_text, rating_text
from powergrid.wording.language import _, say
from powergrid.wording.phrases import Phrase, as_phrase, phrase, strong


class RatingNotes:
    def __init__(self, app: Shell, record: Record) -> None:
        self._app, self._record = app, record
        if app.match:
            app.match.file.wait()
        self._job: Future[Household] | None = in_thread(Household.load)
        if app.patient:
            wait([self._job])

    def take(self) -> dict[int, Phrase]:
        """By seat, once, when they are ready."""
        if self._job is None or not self._job.done():
            return {}
        household, record, self._job = self._job.result(), self._record, None
        for warning in household.warnings:
            self._app.toast(say(warning))
        notes, marks = {}, marks_of(record)
        for outing in household.outings_in(
            game_id(identity(record), record.players, record.remote)
        ):
            seat, rating = outing.game.seats.index(outing.seat), outing.seat.rating
            if marks or rating is None or outing.change is None:
                notes[seat] = as_phrase(_("Not rated"))
            else:
                change = strong(change_text(outing.change))
                now = strong(rating_text(rating, Strength(rating, outing.seat.spread).provisional))
                notes[seat] = phrase(_("Rating {n} ({change})"), n=now, change=change)
        return notes
