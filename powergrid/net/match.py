"""A hosted game at one screen, the host's own included. It offers what any `Match` does."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from powergrid.history.record import Record
from powergrid.history.schema import Options
from powergrid.history.takeback import Undo
from powergrid.history.timeline import Entry
from powergrid.host.match import Match
from powergrid.host.seating import Seating
from powergrid.host.views import SeatView
from powergrid.message import Message
from powergrid.net.protocol import AskBack, Hinted, Objection, Play, Proposal, Roster, Vote
from powergrid.net.telling import shared_start
from powergrid.notation.moves import Move, move_to_json
from powergrid.rules import Action, IllegalAction, Table, check, must_pass
from powergrid.rules.blind import BlindSetup

if TYPE_CHECKING:  # the window starts without asyncio
    from powergrid.net.channel import Channel
    from powergrid.net.mirror import SeenMove

_OBJECTIONS = {
    Objection.NO_TAKEBACK: Message("The game has moved on, so that move was not taken back."),
    Objection.DECLINED: Message("Not everyone agrees to the rewind."),
    Objection.ILLEGAL: Message("The host has refused that move."),
}


class NetMatch(Match):
    """It shows the host's moves one `poll` at a time, so it may be some behind.

    Call `listen` in every frame.
    """

    def __init__(self, channel: "Channel") -> None:
        """The channel has its first snapshot."""
        assert channel.snapshot is not None
        self.channel, self._known = channel, channel.snapshot
        record = self._known.beginning
        assert isinstance(record.setup, BlindSetup)
        self._sights = list(record.setup.sights)
        self._shown: list[SeenMove] = []
        #: The move that is on its way to the host, and the bid limit that came with it.
        self._sent: tuple[Play, int | None] | None = None
        self._vote: Vote | None = None
        self._warnings: list[Message] = []
        record = replace(record, setup=replace(record.setup, sights=self._sights))
        super().__init__(record, Seating(self.roster.players, {}), channel.file)
        while self.behind:
            self._show_next()

    def close(self) -> None:
        self.channel.close()

    def listen(self) -> Entry | None:
        """Take up the news. If moves on show were taken back, returns the first of them."""
        self.channel.check()
        old, new = self._known, self.channel.snapshot
        if new is old or new is None:
            return None
        self._known, self._seating.players = new, new.roster.players
        before = self._sent, _standing(old.roster)
        if new.rejection and new.rejection is not old.rejection:
            self._warnings += filter(None, [_OBJECTIONS.get(new.rejection.why)])
            if self._sent and self._sent[0].at == new.rejection.at and new.rejection.why.is_of_move:
                self._sent = None
        if new.takebacks != old.takebacks:
            self._sent = None
        keep = shared_start(self._shown, new.moves)
        if keep < len(self._shown):
            del self._shown[keep:]
            self._sent = None
            self._go_to(keep)
            return self._timeline.entry_at(keep)
        if before != (self._sent, _standing(new.roster)) or (self.behind and not old.moves[keep:]):
            self._changed()
        return None

    # Looking

    @property
    def roster(self) -> Roster:
        return self._known.roster

    @property
    def behind(self) -> bool:
        """Whether the host has made moves that `poll` has yet to show."""
        return len(self._shown) < len(self._known.moves)

    @property
    def is_decided(self) -> bool:
        """Whether the game is over, though its last moves may not be on show yet."""
        return self._known.ending is not None

    def table_at(self, position: int) -> Table:
        return self._timeline.table_at(position)

    @property
    def sending(self) -> bool:
        return self._sent is not None

    @property
    def people(self) -> list[int]:
        return list(self.roster.yours)

    def view_for_hint(self) -> SeatView | None:
        if not self.options.serious:
            self.channel.send(Hinted(self.table.seat, self.table.moves))
        return super().view_for_hint()

    def record(self) -> Record:
        """Until the game is over it has no pile, and serves only to look through."""
        if self._known.ending and self.table.over:
            return self._known.ending
        record = super().record()
        return replace(record, setup=replace(record.setup, sights=tuple(self._sights)))

    def take_warnings(self) -> list[Message]:
        warnings, self._warnings = self._warnings, []
        return warnings + self.channel.take_warnings()

    def set_bot(self, seat: int, spec: str | None) -> None:
        raise NotImplementedError("seats are given by the host's `Server`")

    def set_options(self, options: Options) -> None:
        raise NotImplementedError("the options of a hosted game are settled when it is dealt")

    # Moving

    @property
    def may_move(self) -> bool:
        return self.roster.started and not (self.behind or self.sending or self.channel.fault)

    @property
    def awaits_person(self) -> bool:
        return self.may_move and super().awaits_person

    def spend(self, seconds: float) -> None:
        """For the clocks at this screen. The record gets the host's times."""
        table = self.table
        if self.roster.started and not table.over:
            asked = self.players[table.seat].bot is None and not self.behind
            self.stopwatch.spend(seconds, table.seat if asked else None, table.moves)

    def submit(self, action: Action, up_to: int | None = None) -> None:
        """The limit never leaves this computer."""
        table = self.table
        if refusal := check(table, action):
            raise IllegalAction(refusal)
        play = Play(table.moves, self._known.takebacks, move_to_json(Move(table.seat, action)))
        self._sent = play, up_to
        self.channel.send(play)
        self._changed()

    def think(self) -> None:
        """The bots are the host's."""

    def poll(self) -> Entry | None:
        if self.behind:
            return self._show_next()
        host_passes = must_pass(self.table) and not self.options.hide_money
        is_due = self.may_move and not (self.roster.proposal or host_passes)
        if is_due and (action := self._automatic()):
            self.submit(action, self._limits.get(self.table.seat))
        return None

    # Taking back

    @property
    def next_undo(self) -> Undo | None:
        undo = super().next_undo
        if undo is None or self.is_decided or self.sending:
            return None
        unseen = self._known.moves[len(self._shown) :]
        if any(seen.sight.drawn or seen.move.seat != undo.table.seat for seen in unseen):
            return None if self.options.serious else undo._replace(free=False)
        return undo

    def undo(self) -> None:
        """Ask for it. `listen` tells when it is done."""
        if undo := self.next_undo:
            self.channel.send(AskBack(undo.table.moves, undo.free))

    def redo(self) -> bool:
        return False

    @property
    def open_proposal(self) -> Proposal | None:
        """The rewind that is being voted on, unless this screen has no say or has said no."""
        proposal = self.roster.proposal
        if proposal is None or self._vote == Vote(proposal.number, False):
            return None
        return proposal if self.people and self.channel.online else None

    @property
    def to_vote_on(self) -> Proposal | None:
        """The rewind that this screen has yet to answer."""
        proposal = self.open_proposal
        if proposal is None or self._vote == Vote(proposal.number, True):
            return None
        return proposal if set(proposal.waiting) & set(self.people) else None

    def vote(self, proposal: Proposal, agree: bool) -> None:
        """Whoever asked for the rewind withdraws it by not agreeing."""
        self._vote = Vote(proposal.number, agree)
        self.channel.send(self._vote)

    def _show_next(self) -> Entry:
        position = len(self._shown)
        seen = self._known.moves[position]
        self._sights[position + 1 :] = [seen.sight]
        entry = self._timeline.play(seen.move.action, seen.reason)
        self._shown.append(seen)
        self._limits.pop(entry.seat, None)
        if self._sent and self._sent[1] is not None:
            self._limits[entry.seat] = self._sent[1]
        self._sent = None
        self._drop_spent_limits()
        self._changed()
        return entry

    def _changed(self) -> None:
        self.revision += 1

    def _save(self) -> None:
        """The channel does."""


def _standing(roster: Roster) -> object:
    """What a prompt depends on. Guests may come and go without spoiling a half-made move."""
    return roster.started, roster.players, roster.yours
