"""The true game behind a table with guests. No screen is given it, not even the host's own."""

from msgspec.structs import replace

from powergrid.bots.thinker import STAND_IN
from powergrid.history import marks
from powergrid.history.schema import Handover
from powergrid.history.timeline import Timeline
from powergrid.host.match import Match


class HostedMatch(Match):
    """Its `people` are those at every screen. Bid limits and fuel orders stay at their own."""

    def __init__(self, match: Match) -> None:
        """It takes the match over. A program that a file names is replaced by a level."""
        super().__init__(
            replace(match.record(), bid_limits=(), fuel_orders=()), match._seating, match.file
        )
        for seat in list(self.unclaimed):
            self.set_bot(seat, STAND_IN)

    @property
    def timeline(self) -> Timeline:
        return self._timeline

    @property
    def guests(self) -> tuple[int, ...]:
        return self._record.remote

    def set_guests(self, seats: set[int]) -> None:
        remote = tuple(seat for seat in range(len(self.players)) if seat in seats)
        if remote != self.guests:
            self._record = replace(self._record, remote=remote)
            self._changed()

    def rename(self, seat: int, name: str) -> None:
        """A name that is taken gets its seat's number."""
        players = list(self.players)
        others = {player.name.casefold() for n, player in enumerate(players) if n != seat}
        while name.casefold() in others:
            name = f"{name} {seat + 1}"
        players[seat] = replace(players[seat], name=name)
        self._seating.players = tuple(players)
        self._changed()

    def note_new_hands(self, seat: int) -> None:
        """Another person plays on in this seat."""
        notes = (*self._record.handovers, Handover(seat, self.table.moves))
        self._record = replace(self._record, handovers=notes)

    def note_hint(self, seat: int, at: int) -> None:
        self._record = marks.hinted(self._record, seat, at)
        self._save()

    def forget_lobby(self) -> None:
        """Seats that changed hands before the first move were never handed over."""
        if not self.table.moves:
            self._record = replace(self._record, handovers=())
            self._save()
