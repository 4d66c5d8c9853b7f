"""Asking the strongest bot what it would do in a person's place."""

from msgspec.structs import astuple, replace

from powergrid.advice.notices import TurnNotice
from powergrid.bots import Decision, decide
from powergrid.bots.thinker import STAND_IN, NoAnswer, Thinker
from powergrid.host.views import SeatView
from powergrid.rules import Action, Bid, Offer, Pass, Table
from powergrid.ui.screens.game.prompts.auction import AuctionPrompt
from powergrid.ui.screens.game.prompts.prompt import Prompt
from powergrid.user.crashlog import write_crash_log
from powergrid.wording.language import _
from powergrid.wording.phrases import Span, as_phrase, phrase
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

    def notice(self, prompt: Prompt) -> TurnNotice | None:
        """What there is to say for the hint, for as long as its move is the one drafted."""
        if self.asking and prompt.turn.money is None:
            return TurnNotice(phrase(_("Hold K to see the hint.")), "hint")
        if self.asking:
            return TurnNotice(phrase(_("Thinking about a hint…")), "hint")
        hint, drafted = self.hint, prompt.action()
        if hint is None or drafted is None:
            return None
        limit = _limit(hint, prompt)
        advised = replace(hint.action, bid=limit) if limit else hint.action
        if _unordered(drafted) != _unordered(advised):
            return None
        if self._second_best:
            return TurnNotice(
                phrase(_("The strongest bot failed: this is a normal bot's hint.")), "hint"
            )
        said = explain_reason(hint.reason, prompt.turn.table.rules)
        if hint.worth and (limit or isinstance(hint.action, Pass)):
            worth = _("Worth up to {n}.") if limit else _("Worth only {n}.")
            return TurnNotice((*phrase(worth, n=limit or hint.worth), Span(f" {said}")), "hint")
        return TurnNotice(as_phrase(said or _("This is the move it would make.")), "hint")

    def forget(self) -> None:
        if self.asking and self._thinker:
            self._thinker.cancel()
        self.asking, self.hint, self._second_best = False, None, False

    def close(self) -> None:
        if self._thinker:
            self._thinker.close()


def fill_in_limit(hint: Decision, prompt: Prompt) -> None:
    """After a hint to bid has been drafted: let the window bid up to what the plant is worth."""
    if isinstance(prompt, AuctionPrompt) and (limit := _limit(hint, prompt)):
        prompt.amount, prompt.up_to = limit, True


def _limit(hint: Decision, prompt: Prompt) -> int | None:
    contested = isinstance(prompt, AuctionPrompt) and not prompt.unopposed
    return hint.worth if contested and isinstance(hint.action, Offer | Bid) else None


def _unordered(action: Action) -> list[object]:
    """The order of a move's cities or plants makes no difference."""
    return [sorted(part) if type(part) is tuple else part for part in astuple(action)]
