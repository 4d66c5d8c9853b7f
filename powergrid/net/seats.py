"""Who has which seat at a hosted table, and who is in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from powergrid.bots.thinker import STAND_IN
from powergrid.history.timeline import Entry
from powergrid.message import Message
from powergrid.net import limits
from powergrid.net.hosted import HostedMatch
from powergrid.net.papers import Register, digest
from powergrid.net.protocol import GUEST, Attendance, Dismissal, Hello, Rejection, Roster
from powergrid.text import harmless, plain


@dataclass(eq=False)
class Party:
    """One screen at the table, and what it has been told."""

    #: Called when there may be news for it.
    wake: Callable[[], object]
    #: None for the host's own screen, which has every person's seat that is not a guest's.
    seat: int | None = None
    person: bool = True
    entries: Sequence[Entry] = ()
    takebacks: int | None = None
    roster: Roster | None = None
    rejection: Rejection | None = None
    dismissal: Dismissal | None = None


class GuestList:
    def __init__(self, match: HostedMatch) -> None:
        self._match, self._game = match, match.record().id
        self.register = Register.of(self._game)
        self.register.seats = {t: n for t, n in self.register.seats.items() if n in match.guests}
        if not match.table.over:  # an earlier copy of a game that has been finished
            self.register.served.clear()
        #: By seat, the guests who are in.
        self.parties: dict[int, Party] = {}
        self.warnings: list[Message] = []

    def keep(self) -> None:
        """Write the register. That comes before anybody is told what it says."""
        if warning := self.register.keep(self._game):
            self.warnings.append(warning)

    def attendance(self, seat: int) -> Attendance:
        if seat not in self._match.guests:
            return Attendance.HOST
        if seat in self.parties:
            return Attendance.IN
        return Attendance.AWAY if seat in self.register.seats.values() else Attendance.OPEN

    def seats_of(self, party: Party) -> list[int]:
        if party.seat is None:
            return [seat for seat in self._match.people if seat not in self._match.guests]
        return [party.seat] if self.parties.get(party.seat) is party else []

    def knows(self, hello: Hello) -> bool:
        return digest(hello.ticket) in self.register.seats

    def admit(self, hello: Hello, wake: Callable[[], object]) -> Party | Dismissal:
        """For one who has shown the secret. A bot that stood in gives the seat back."""
        match, seat = self._match, self.register.seats.get(digest(hello.ticket))
        if seat is None:
            seat = self._open_seat(hello.name)
            if hello.returning:
                return Dismissal.FREED
            if seat is None or match.table.over:
                return Dismissal.FULL
            if name := plain(harmless(hello.name), limits.NAME):
                match.rename(seat, name)
            match.file.wait()
            self.register.seats[digest(hello.ticket)] = seat
            self.keep()
        self._dismiss(seat, Dismissal.REPLACED)
        if match.players[seat].bot and not match.table.over:
            match.set_bot(seat, None)
        party = self.parties[seat] = Party(wake, seat, hello.person)
        return party

    def leave(self, party: Party) -> None:
        for seat in self.seats_of(party):
            del self.parties[seat]

    def stand_in(self, seat: int, wanted: bool) -> None:
        if self.attendance(seat) in (Attendance.AWAY, Attendance.OPEN):
            self._match.set_bot(seat, STAND_IN if wanted else None)

    def free(self, seat: int) -> None:
        """Whoever comes next with the code may have it."""
        if self.attendance(seat) in (Attendance.IN, Attendance.AWAY):
            self.register.seats = {t: n for t, n in self.register.seats.items() if n != seat}
            self.keep()
            self._dismiss(seat, Dismissal.FREED)
            self._match.note_new_hands(seat)
            self._match.rename(seat, f"Player {seat + 1}")

    def assign(self, seat: int, who: str | None) -> None:
        """Give a seat that no guest has to a person here (None), a level, or a `GUEST`."""
        if self.attendance(seat) in (Attendance.HOST, Attendance.OPEN):
            others = set(self._match.guests) - {seat}
            self._match.set_guests(others | {seat} if who == GUEST else others)
            self._match.set_bot(seat, None if who == GUEST else who)

    def _open_seat(self, name: str) -> int | None:
        """The one that bears this name already, or else the first."""
        match = self._match
        seats = [seat for seat in match.guests if self.attendance(seat) is Attendance.OPEN]
        seats.sort(key=lambda seat: match.players[seat].name.casefold() != name.casefold())
        return seats[0] if seats else None

    def _dismiss(self, seat: int, why: Dismissal) -> None:
        if party := self.parties.pop(seat, None):
            party.dismissal = why
            party.wake()
