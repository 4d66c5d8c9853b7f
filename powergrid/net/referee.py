"""The one judge of a hosted game. It hears requests and has news, and knows no socket or clock."""

import secrets
from dataclasses import dataclass
from typing import assert_never

from msgspec.structs import replace

from powergrid.history.takeback import Undo
from powergrid.net import telling
from powergrid.net.hosted import HostedMatch
from powergrid.net.protocol import (
    AskBack,
    Attendance,
    Goodbye,
    Hinted,
    Objection,
    Play,
    Proposal,
    Rejection,
    Request,
    Roster,
    Update,
    Vote,
)
from powergrid.net.seats import GuestList, Party
from powergrid.notation.moves import Spelling, move_from_json
from powergrid.rules import check

#: Seconds for which a bot waits after a person's move, so that it can still be undone freely.
UNDO_TIME = 1.0


@dataclass
class _Ballot:
    number: int
    asker: Party
    undo: Undo
    agreed: set[int]


class Referee:
    def __init__(self, match: HostedMatch) -> None:
        self.match = match
        self.guests = GuestList(match)
        self.register = self.guests.register
        self.welcome = telling.welcome(match.record(), match.timeline)
        self._city = Spelling(match.table.area.names)
        self._ballot: _Ballot | None = None
        self._undo_time = 0.0

    @property
    def all_served(self) -> bool:
        return self.register.served >= set(self.register.seats.values())

    @property
    def busy(self) -> bool:
        """Whether the next move needs nobody but `advance`."""
        match = self.match
        return self.register.started and not (match.table.over or match.awaits_person)

    def start(self) -> None:
        self.match.forget_lobby()
        self.register.started = True
        self.guests.keep()

    def advance(self, seconds: float) -> bool:
        """Let time pass, and make a move that needs no person. Returns whether anything changed."""
        match, before = self.match, self.match.revision
        self._undo_time -= seconds
        if self.register.started and self._ballot is None:
            match.spend(seconds)
            match.think()
            if self._undo_time <= 0 or match.table.seat in match.people:
                match.poll()
        return match.revision != before

    def hear(self, party: Party, request: Request) -> None:
        """Raises `BadInput` for a move that is none."""
        match request:
            case Play():
                if why := self._play(party, request):
                    party.rejection = Rejection(why, request.at)
            case AskBack():
                if not self._ask_back(party, request):
                    party.rejection = Rejection(Objection.NO_TAKEBACK, request.to)
            case Vote():
                self._vote(party, request)
            case Hinted(seat, at):
                table = self.match.table
                if seat in self.guests.seats_of(party) and at <= table.moves and not table.over:
                    self.match.note_hint(seat, at)
            case Goodbye():
                if self.match.table.over:
                    self.register.served.update(self.guests.seats_of(party))
                    self.guests.keep()
            case _:
                assert_never(request)

    def settle(self) -> None:
        """After any change, and before anybody hears of it: nothing is told that is not saved."""
        if ballot := self._ballot:
            if ballot.undo.table.seat not in self.guests.seats_of(ballot.asker):
                self._ballot = None
            elif not self._yet_to_agree(ballot):
                self._take_back(ballot.undo)
        self.match.file.wait()

    def news(self, party: Party) -> Update | None:
        """What the party has not been told. It counts as told from now on."""
        match, takebacks = self.match, self.register.takebacks
        entries, roster = match.timeline.entries, self.roster(party)
        keep = telling.shared_start(party.entries, entries)
        moved = not keep == len(entries) == len(party.entries) or takebacks != party.takebacks
        if not (moved or party.rejection or roster != party.roster):
            return None
        hidden = match.options.hide_money
        update = Update(
            keep,
            takebacks,
            tuple(telling.told(match.timeline, n, hidden) for n in range(keep, len(entries))),
            None if roster == party.roster else roster,
            party.rejection,
            telling.ending(match.record()) if moved and match.table.over else None,
        )
        party.entries, party.takebacks = entries, takebacks
        party.roster, party.rejection = roster, None
        return update

    def roster(self, party: Party) -> Roster:
        players, proposal = self.match.players, None
        if ballot := self._ballot:
            table = ballot.undo.table
            proposal = Proposal(ballot.number, table.seat, table.moves, self._yet_to_agree(ballot))
        return Roster(
            self.register.started,
            tuple(replace(player, bot=telling.public_bot(player.bot)) for player in players),
            tuple(map(self.guests.attendance, range(len(players)))),
            tuple(self.guests.seats_of(party)),
            proposal,
        )

    def _play(self, party: Party, play: Play) -> Objection | None:
        table, move = self.match.table, move_from_json(play.move, self._city)
        if move.seat not in self.guests.seats_of(party):
            return Objection.OTHER_SEAT
        now = table.moves, self.register.takebacks
        if not self.register.started or (play.at, play.takebacks) != now:
            return Objection.STALE
        if move.seat != table.seat:
            return Objection.OUT_OF_TURN
        if check(table, move.action):
            return Objection.ILLEGAL
        self.match.submit(move.action)
        self._decline()
        self._undo_time = UNDO_TIME if party.person else 0
        return None

    def _ask_back(self, party: Party, ask: AskBack) -> bool:
        seats = self.guests.seats_of(party)
        undo = self.match.undo_for(seats)
        if undo is None or undo.table.moves != ask.to or self._ballot or self.match.table.over:
            return False
        if undo.free:
            self._take_back(undo)
        elif not ask.free:
            self._ballot = _Ballot(secrets.randbits(32), party, undo, set(seats))
        return undo.free or not ask.free

    def _vote(self, party: Party, vote: Vote) -> None:
        ballot, seats = self._ballot, self.guests.seats_of(party)
        if ballot is None or ballot.number != vote.proposal or not seats:
            return
        if vote.agree:
            ballot.agreed.update(seats)
        elif party is ballot.asker:
            self._ballot = None
        else:
            self._decline()

    def _decline(self) -> None:
        if ballot := self._ballot:
            ballot.asker.rejection = Rejection(Objection.DECLINED, ballot.undo.table.moves)
        self._ballot = None

    def _yet_to_agree(self, ballot: _Ballot) -> tuple[int, ...]:
        people = (n for n in self.match.people if self.guests.attendance(n) is not Attendance.OPEN)
        return tuple(seat for seat in people if seat not in ballot.agreed)

    def _take_back(self, undo: Undo) -> None:
        self._ballot = None
        self.register.takebacks += 1
        self.guests.keep()
        self.match.take_back(undo)
