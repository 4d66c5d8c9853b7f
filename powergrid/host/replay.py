"""A game to look through. Nobody moves in it, and it is never saved."""

from powergrid.history.record import Record
from powergrid.history.timeline import Timeline
from powergrid.host.seating import Seating
from powergrid.host.views import SeatView, seat_view


class Replay:
    """It starts at the game's end; seek in its `timeline`. `Match.branch` plays on from it."""

    def __init__(self, record: Record, seating: Seating | None = None) -> None:
        self.record = record
        #: Who would play on.
        self.seating = seating or Seating.from_file(record.players)
        self.timeline = Timeline(record.setup, record.moves)
        self._secret = record.options.hide_money and not self.timeline.table.over

    def at(self, position: int) -> "Replay":
        """Another replay of this game, after so many moves."""
        other = Replay(self.record, self.seating)
        other.timeline.seek(position)
        return other

    def view(self) -> SeatView:
        """Hidden money stays hidden at every move, unless the game has been finished."""
        return seat_view(self.timeline, self.record.players, self._secret, ())
