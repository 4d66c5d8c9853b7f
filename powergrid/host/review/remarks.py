"""What a review has to say to one player, in the order of the game."""

from enum import Enum
from typing import NamedTuple

from powergrid.host.review.course import TurningPoint, turning_points
from powergrid.host.review.findings import Comparison, Luck, Review, Transcript
from powergrid.rules import Ask


class Topic(Enum):
    MISTAKE = "mistake"
    STRONG_MOVE = "strong"
    LUCK = "luck"
    TURNING_POINT = "turn"
    #: A round in which the player made no mistake.
    SOUND_ROUND = "round"
    #: What the player should do differently.
    ADVICE = "advice"


class Remark(NamedTuple):
    #: The move that it is about, as the number of moves before it.
    at: int
    topic: Topic
    about: Comparison | Luck | TurningPoint | None = None


def remarks_for(game: Transcript, review: Review, seat: int) -> list[Remark]:
    """Every round has one about the seat's own play, and the last is the advice."""
    mistakes = review.mistakes_of(seat)
    found = [
        *(Remark(mistake.at, Topic.MISTAKE, mistake) for mistake in mistakes),
        *(Remark(move.at, Topic.STRONG_MOVE, move) for move in review.strong_moves),
        *(Remark(luck.at, Topic.LUCK, luck) for luck in review.luck if seat in luck.seats),
        *(Remark(t.at, Topic.TURNING_POINT, t) for t in turning_points(game, review.forecasts)),
    ]
    faulty = {game.tables[mistake.at].round for mistake in mistakes}
    found += [
        Remark(table.moves, Topic.SOUND_ROUND)
        for table in game.tables
        if (table.ask, table.seat) == (Ask.BUILD, seat) and table.round not in faulty
    ]
    found.sort(key=lambda remark: remark.at)
    return [*found, Remark(len(game.actions) - 1, Topic.ADVICE)]


def round_around(game: Transcript, at: int) -> tuple[int, int]:
    """The positions at which the round of this move begins and ends."""
    within = [table.moves for table in game.tables[:-1] if table.round == game.tables[at].round]
    return within[0], within[-1] + 1
