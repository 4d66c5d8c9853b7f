"""A game under review: how far the work is, and whose play and which move are on show."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from powergrid.bots.levels import ADVISER
from powergrid.bots.reasons import Reason, advantage
from powergrid.host.match import Match
from powergrid.host.replay import Replay
from powergrid.host.review.findings import Comparison, Forecasts, Transcript
from powergrid.host.review.procedure import Progress
from powergrid.host.review.remarks import Remark, Topic, remarks_for
from powergrid.host.review.reviewer import Reviewer, holds_up
from powergrid.host.review.store import read_review
from powergrid.learning.better_move import BetterMove
from powergrid.message import Message
from powergrid.rules import score
from powergrid.wording.language import _
from powergrid.wording.names import as_shown
from powergrid.wording.reasons import explain_reason
from powergrid.wording.review import decimal, percent

STAND_IN = ADVISER


class Study:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.players = as_shown(replay.record.players)
        people = [seat for seat, player in enumerate(replay.record.players) if player.bot is None]
        people = [seat for seat in people if seat not in replay.record.remote] or people
        self.game = Transcript.of(replay.timeline, people)
        self.review = read_review(self.game)
        #: Set while the work goes on.
        self.reviewer: Reviewer | None = None
        self.progress = Progress()
        #: Why there is no review; or, if there is one, why it could not be kept.
        self.failure: Message | None = None
        self.seat = (people or score(replay.timeline.table).ranking)[0]
        #: The move on show, as the number of moves before it.
        self.at = len(self.game.actions) - 1
        #: All that is said to the chosen seat, and the one on show.
        self.remarks: list[Remark] = []
        self.remark: Remark | None = None
        self.choose(self.seat)
        if self.review is None:
            self.start()

    @property
    def forecasts(self) -> Sequence[Forecasts]:
        return (self.review or self.progress).forecasts

    @property
    def mistakes(self) -> list[Comparison]:
        """Those of the chosen seat, the costliest first."""
        return self.review.mistakes_of(self.seat) if self.review else []

    @property
    def comparison(self) -> Comparison | None:
        """Of the move on show, if it is a mistake or a strong move."""
        about = self.remark and self.remark.about
        return about if isinstance(about, Comparison) else None

    @property
    def mistake(self) -> Comparison | None:
        return self.comparison if self.remark and self.remark.topic is Topic.MISTAKE else None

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
        if reviewer.finished:
            self.review, self.failure = reviewer.review, reviewer.failure
            self.choose(self.seat)
            self.stop()
        elif int(100 * reviewer.progress.share) == int(100 * self.progress.share):
            return False
        self.progress = reviewer.progress
        return True

    def choose(self, seat: int) -> None:
        """It opens on the seat's costliest mistake, or else on the first remark."""
        self.seat = seat
        if self.review:
            self.remarks = remarks_for(self.game, self.review, seat)
            worst = (r for r in self.remarks if r.about in self.mistakes[:1])
            self.pick(next(worst, self.remarks[0]))

    def pick(self, remark: Remark) -> None:
        self.at, self.remark = remark.at, remark

    def show(self, at: int) -> None:
        """A move, with what is said of it; if it is a mistake, whoever made it."""
        self.at = at = max(0, min(at, len(self.game.actions) - 1))
        mistakes = self.review.mistakes if self.review else ()
        said = [
            *(Remark(at, Topic.MISTAKE, mistake) for mistake in mistakes if mistake.at == at),
            *(remark for remark in self.remarks if remark.at == at and remark.about),
        ]
        self.remark = said[0] if said else None

    def next_remark(self, way: int) -> None:
        """Down or up the list, and round again."""
        remarks = self.remarks[::way]
        if self.remark in remarks:
            self.pick(remarks[(remarks.index(self.remark) + 1) % len(remarks)])
        else:
            self.pick(next((r for r in remarks if (r.at - self.at) * way >= 0), remarks[0]))

    def reason_against(self, mistake: Comparison) -> Reason | None:
        """What made the other move better than the one played."""
        return advantage(self.game.tables[mistake.at], mistake.other, self.game.actions[mistake.at])

    def puzzles(self) -> list[BetterMove]:
        """The chosen seat's mistakes, in the order of the game."""
        found = []
        for mistake in sorted(self.mistakes):
            played, rules = self.game.actions[mistake.at], self.game.tables[0].rules
            why = explain_reason(self.reason_against(mistake), rules) or _gain_of(mistake)
            accepts = partial(holds_up, played=played, mistake=mistake)
            found.append(
                BetterMove(self.replay.record, mistake.at, mistake.other, played, why, accepts)
            )
        return found

    def branch(self) -> Match:
        """A new game before the move on show. A program that a file names is never started."""
        players = list(self.replay.seating.players)
        for seat in self.replaced:
            players[seat] = replace(players[seat], bot=STAND_IN)
        players[self.trier] = replace(players[self.trier], bot=None)
        return Match.branch(self.replay.at(self.at), players)


def _gain_of(mistake: Comparison) -> str:
    """For a better move that no figure of the position explains."""
    old, new = mistake.after_played[mistake.seat], mistake.after_other[mistake.seat]
    if mistake.beaten:
        text = _("Expected place {n}, instead of {other}.")
        return text.format(n=decimal(new.place, 2), other=decimal(old.place, 2))
    text = _("Chance to win {n}, instead of {other}.")
    return text.format(n=percent(new.chance), other=percent(old.chance))
