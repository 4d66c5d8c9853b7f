"""Asking the strongest bot what it would do in a person's place."""

from msgspec.structs import astuple

from powergrid.advice.notices import Notice
from powergrid.bots import Decision, decide
from powergrid.bots.thinker import STAND_IN, NoAnswer, Thinker
from powergrid.host.views import SeatView
from powergrid.rules import Action, Table
from powergrid.user.crashlog import write_crash_log
from powergrid.wording.language import _
from powergrid.wording.phrases import as_phrase, phrase
from powergrid.wording.reasons import explain_reason


class Adviser:
    def __init__(self) -> None:
        self._thinker: Thinker | None = None
        self._table: Table | None = None
        #: The hint is the stand-in's.
        self._second_best = False
        self.asking = False
        self.hint: Decision | None = None

    def ask(self, view: SeatView) -> None:
        """A rival whose money is hidden is taken to be as rich as the player."""
        table = view.table.copy()
        own = table.money[table.seat]
        standing = table.auction.bid if table.auction else 0
        for seat, money in enumerate(view.money):
            if money is None and seat != table.seat:
                table.money[seat] = max(own, standing)
        self.forget()
        self._thinker = self._thinker or Thinker()
        self._thinker.start_hint(table)
        self._table, self.asking = table, True

    def poll(self) -> Decision | None:
        """The hint, once, when it is ready."""
        if not (self.asking and self._thinker and self._table):
            return None
        try:
            self.hint = self._thinker.poll()
        except NoAnswer as fault:
            write_crash_log(fault)
            self.hint, self._second_best = decide(STAND_IN, self._table, seed=0), True
        self.asking = self.hint is None
        return self.hint

    def notice(self, drafted: Action | None) -> Notice | None:
        """The hint's reason, for as long as its move is the one drafted."""
        if self.asking:
            return Notice(phrase(_("Thinking about a hint…")), "hint")
        if (
            self.hint is None
            or drafted is None
            or _unordered(drafted) != _unordered(self.hint.action)
        ):
            return None
        if self._second_best:
            return Notice(
                phrase(_("The strongest bot failed: this is a normal bot's hint.")), "hint"
            )
        reason = explain_reason(self.hint.reason) or _("This is the move it would make.")
        return Notice(as_phrase(reason), "hint")

    def forget(self) -> None:
        if self.asking and self._thinker:
            self._thinker.cancel()
        self.asking, self.hint, self._second_best = False, None, False

    def close(self) -> None:
        if self._thinker:
            self._thinker.close()


def _unordered(action: Action) -> list[object]:
    """The order of a move's cities or plants makes no difference."""
    return [sorted(part) if type(part) is tuple else part for part in astuple(action)]
