"""A game under review: how far the work is, and whose play and which move are on show."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from powergrid.bots import LEVELS
from powergrid.host.match import Match
from powergrid.host.replay import Replay
from powergrid.host.review.findings import Chances, Mistake, Review, Transcript
from powergrid.host.review.procedure import Progress
from powergrid.host.review.reviewer import Reviewer
from powergrid.message import Message
from powergrid.rules import score

STAND_IN = LEVELS[-1]


class Study:
    def __init__(self, replay: Replay, kept: dict[Hashable, Review]) -> None:
        """`kept` holds the finished reviews, and gains this one."""
        self.replay = replay
        self.game = Transcript.of(replay.timeline)
        self._kept = kept
        self.review = kept.get(self.game.fingerprint())
        #: Set while the work goes on.
        self.reviewer: Reviewer | None = None
        self.progress = Progress()
        self.failure: Message | None = None
        people = [seat for seat, player in enumerate(replay.record.players) if player.bot is None]
        self.seat = (people or score(replay.timeline.table).ranking)[0]
        #: The move on show, as the number of moves before it.
        self.at = len(self.game.actions) - 1
        self.choose(self.seat)
        if self.review is None:
            self.start()

    @property
    def chances(self) -> Sequence[Chances]:
        return (self.review or self.progress).chances

    @property
    def mistakes(self) -> list[Mistake]:
        """Those of the chosen seat."""
        return self.review.mistakes_of(self.seat) if self.review else []

    @property
    def mistake(self) -> Mistake | None:
        """The move on show, if it is one."""
        return self.review.mistake_at(self.at) if self.review else None

    @property
    def trier(self) -> int:
        """The seat that a person takes in `branch`."""
        return self.mistake.seat if self.mistake else self.seat

    @property
    def replaced(self) -> list[int]:
        """The seats of programs, which `STAND_IN` takes in `branch`."""
        return [seat for seat in self.replay.seating.unclaimed if seat != self.trier]

    def start(self) -> None:
        self.stop()
        self.reviewer, self.progress, self.failure = Reviewer(self.game), Progress(), None

    def stop(self) -> None:
        if self.reviewer:
            self.reviewer.close()
        self.reviewer = None

    def poll(self) -> bool:
        """Take in the work done meanwhile; return whether there is anything new to show."""
        reviewer = self.reviewer
        if reviewer is None:
            return False
        self.review, self.failure = reviewer.review, reviewer.failure
        if self.review:
            self._kept[self.game.fingerprint()] = self.review
            self.choose(self.seat)
        if self.review or self.failure:
            self.stop()
        elif int(100 * reviewer.progress.share) == int(100 * self.progress.share):
            return False
        self.progress = reviewer.progress
        return True

    def choose(self, seat: int) -> None:
        self.seat = seat
        if self.mistakes:
            self.at = self.mistakes[0].at
        elif self.mistake:  # somebody else's
            self.show(len(self.game.actions))

    def show(self, at: int) -> None:
        self.at = max(0, min(at, len(self.game.actions) - 1))

    def next_mistake(self, way: int) -> None:
        """Down or up the list, and round again."""
        moves = [mistake.at for mistake in self.mistakes][::way]
        if moves:
            self.at = moves[(moves.index(self.at) + 1) % len(moves) if self.at in moves else 0]

    def branch(self) -> Match:
        """A new game before the move on show. A program that a file names is never started."""
        players = list(self.replay.seating.players)
        for seat in self.replaced:
            players[seat] = replace(players[seat], bot=STAND_IN)
        players[self.trier] = replace(players[self.trier], bot=None)
        return Match.branch(self.replay.at(self.at), players)
