"""Asking the strongest bot what it would do in a person's place."""

from powergrid.bots import LEVELS, Decision
from powergrid.bots.thinker import Thinker
from powergrid.ui.table.view import View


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

    def forget(self) -> None:
        if self.asking and self._thinker:
            self._thinker.cancel()
        self.asking, self.hint = False, None

    def close(self) -> None:
        if self._thinker:
            self._thinker.close()
