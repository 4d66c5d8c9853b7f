"""A game played by the rules without its pile, by someone who is told each card as it is drawn."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from powergrid.rules.actions import Action
from powergrid.rules.deal import Setup
from powergrid.rules.events import Drawn, Event
from powergrid.rules.game import Game
from powergrid.rules.plants import STEP_3_CARD
from powergrid.rules.table import Table

#: Stands in a pile for a card that nobody has seen.
UNSEEN = -1


class ImpossibleDraw(ValueError):
    """The rules draw more or fewer cards than were told, or one that cannot be in the pile."""


class Sight(Struct, frozen=True, omit_defaults=True):
    """All that the pile shows in one move: the cards turned up, and then the back of the next."""

    drawn: tuple[int, ...] = ()
    top: Literal["low", "high"] | None = None

    @classmethod
    def of(cls, events: Sequence[Event], after: Table) -> "Sight":
        return cls(tuple(event.card for event in events if isinstance(event, Drawn)), after.top)


class BlindSetup(Setup, frozen=True, kw_only=True):
    """Its `deck` is the cards drawn before the first move, and `UNSEEN` for each of the others."""

    #: By position, what was seen on the way there. A move's is needed before it is made.
    sights: Sequence[Sight]

    def start(self, events: list[Event]) -> Game:
        game = BlindGame.start(self, events)
        assert isinstance(game, BlindGame)
        game.sights = self.sights
        game.confirm(events)
        return game


class BlindGame(Game):
    sights: Sequence[Sight] = ()
    #: The cards that the move under way has yet to draw.
    due: tuple[int, ...] = ()

    def copy(self) -> "BlindGame":
        return BlindGame(self.table.copy(), self.pile, sights=self.sights)

    def apply(self, action: Action, events: list[Event] | None = None) -> None:
        """After `ImpossibleDraw`, this copy is of no more use."""
        events = [] if events is None else events
        self.due, known = self.sights[self.table.moves + 1].drawn, len(events)
        super().apply(action, events)
        self.confirm(events[known:])

    def confirm(self, events: Sequence[Event]) -> None:
        sight = self.sights[self.table.moves]
        if Sight.of(events, self.table).drawn != sight.drawn:
            raise ImpossibleDraw
        self.table.top = sight.top

    def top_card(self) -> int:
        if self.due:
            card, self.due, pile = self.due[0], self.due[1:], list(self.pile)
            if card not in pile and (UNSEEN not in pile or not self._is_unseen(card)):
                raise ImpossibleDraw
            pile[pile.index(card if card in pile else UNSEEN)] = pile[0]
            self.pile = card, *pile[1:]
        if self.pile[0] == UNSEEN:
            raise ImpossibleDraw
        return self.pile[0]

    def _is_unseen(self, card: int) -> bool:
        return self.table.step3_card_in_pile if card == STEP_3_CARD else card in self.table.unseen
