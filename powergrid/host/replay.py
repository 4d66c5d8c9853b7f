"""A game to look through. Nobody moves in it, and it is never saved."""

from powergrid.history.record import Record
from powergrid.history.timeline import Timeline
from powergrid.host.seating import Seating
from powergrid.host.seeds import Seed
from powergrid.host.views import SeatView, seat_view
from powergrid.message import Message
from powergrid.rules import deal
from powergrid.rules.blind import BlindSetup


class Replay:
    """It starts at the game's end; seek in its `timeline`. `Match.branch` plays on from it."""

    def __init__(self, record: Record, seating: Seating | None = None) -> None:
        self.record = record
        #: Who would play on.
        self.seating = seating or Seating.from_file(record.players)
        self.timeline = Timeline(record.setup, record.moves)
        self._secret = record.options.hide_money and not self.timeline.table.over
        #: Why no other game may branch off this one, if none may.
        self.binding: Message | None = None
        if isinstance(record.setup, BlindSetup):
            self.binding = Message("Only the host has the cards of this game, until it is over.")
        elif record.options.serious and not self.timeline.table.over:
            self.binding = Message("A serious game has no rewinds.")

    def at(self, position: int) -> "Replay":
        """Another replay of this game, after so many moves."""
        other = Replay(self.record, self.seating)
        other.timeline.seek(position)
        return other

    def seed(self) -> str | None:
        """What deals this game again. None until it is over, and if it was dealt some other way."""
        setup = self.record.setup
        if not self.timeline.table.over:
            return None
        dealt = deal(setup.board, setup.rules, setup.seed, setup.regions)
        if (dealt.market, dealt.deck, dealt.order) != (setup.market, setup.deck, setup.order):
            return None
        seed = Seed(setup.seed)
        if sorted(seed.regions_in(setup.rules)) != sorted(setup.regions):
            seed = seed.having(setup.board, setup.regions)
        return str(seed)

    def view(self) -> SeatView:
        """Hidden money stays hidden at every move, unless the game has been finished."""
        return seat_view(self.timeline, self.record.players, self._secret, ())
