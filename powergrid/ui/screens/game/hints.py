"""Asking the strongest bot what it would do in a person's place."""

from msgspec.structs import astuple

from powergrid.advice.notices import Notice
from powergrid.bots import LEVELS, Decision
from powergrid.bots.thinker import Thinker
from powergrid.rules import Action
from powergrid.ui.screens.game.view import View
from powergrid.wording.language import _
from powergrid.wording.phrases import as_phrase, phrase
from powergrid.wording.reasons import explain_reason


class Adviser:
    def __init__(self) -> None:
        self._thinker: Thinker | None = None
        self.asking = False
        self.hint: Decision | None = None

    def ask(self, view: View) -> None:
        """A rival whose money is hidden is taken to be as rich as the player."""
        table = view.table.copy()
        own = table.money[table.seat]
        standing = table.auction.bid if table.auction else 0
        for seat, money in enumerate(view.money):
            if money is None and seat != table.seat:
                table.money[seat] = max(own, standing)
        self.forget()
        self._thinker = self._thinker or Thinker()
        self._thinker.start(LEVELS[-1], table, seed=0)
        self.asking = True

    def poll(self) -> Decision | None:
        """The hint, once, when it is ready."""
        if self.asking and self._thinker and (decision := self._thinker.poll()):
            self.asking, self.hint = False, decision
            return decision
        return None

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
        reason = explain_reason(self.hint.reason) or _("This is the move it would make.")
        return Notice(as_phrase(reason), "hint")

    def forget(self) -> None:
        if self.asking and self._thinker:
            self._thinker.cancel()
        self.asking, self.hint = False, None

    def close(self) -> None:
        if self._thinker:
            self._thinker.close()


def _unordered(action: Action) -> list[object]:
    """The order of a move's cities or plants makes no difference."""
    return [sorted(part) if type(part) is tuple else part for part in astuple(action)]
