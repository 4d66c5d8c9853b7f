"""Which questions a review asks, and what it makes of the answers.

Its effort is counted in trials and never in seconds, so a game has the same review everywhere.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from itertools import count, takewhile
from math import ceil
from typing import Any, NamedTuple, TypeAlias

from powergrid.host.review.findings import Chances, Mistake, Review, Transcript
from powergrid.rules import Action, Ask, Bid, must_pass

#: The most mistakes reported for one seat.
MOST_MISTAKES = 5
#: A game of up to so many moves, on up to so many cities, gets full effort.
_USUAL_MOVES, _USUAL_CITIES = 450, 60
#: With less effort than this an answer is worthless, so fewer questions are asked instead.
_LEAST_EFFORT = 0.25
#: The suspicions that are put to the test, shared equally among the seats.
_SUSPICIONS_TESTED = 42


class Stage(Enum):
    """Each is worth the part of the whole work at which it begins and ends."""

    CHANCES = (0.0, 0.27)
    SEARCH = (0.27, 0.58)
    CONFIRMATION = (0.58, 1.0)


class Question(NamedTuple):
    stage: Stage
    at: int
    effort: float = 1
    better: Action | None = None


class Progress(NamedTuple):
    stage: Stage = Stage.CHANCES
    #: From 0 to 1.
    share: float = 0
    #: For the first positions, as far as they are known.
    chances: tuple[Chances, ...] = ()


#: Gives the answers in the order of the questions.
Oracle: TypeAlias = Callable[[Sequence[Question]], Iterable[Any]]


def answer(game: Transcript, question: Question) -> object:
    from powergrid.host.review import verdicts  # with numpy, which the window can do without

    stage, at, effort, better = question
    if stage is Stage.CHANCES:
        return verdicts.estimate(game.tables[at], effort)
    if better is None:
        return verdicts.suspect(game.tables[at], game.actions[at], effort)
    return verdicts.confirm(game.tables[at], game.actions[at], better)


def review(
    game: Transcript,
    oracle: Oracle | None = None,
    report: Callable[[Progress], object] = lambda _progress: None,
) -> Review:
    """Without an oracle, the work is done in this process."""
    chances: list[Chances] = []

    def ask(questions: list[Question]) -> Iterator[tuple[int, Any]]:
        answers = oracle(questions) if oracle else (answer(game, q) for q in questions)
        for done, (question, found) in enumerate(zip(questions, answers, strict=True), 1):
            yield question.at, found
            start, end = question.stage.value
            share = start + (end - start) * done / len(questions)
            report(Progress(question.stage, share, tuple(chances)))

    length, size = len(game.actions), max(1, len(game.tables[0].houses) / _USUAL_CITIES)
    fair = min(1, _USUAL_MOVES / (length * size))
    effort, stride = max(fair, _LEAST_EFFORT), ceil(_LEAST_EFFORT / fair)
    positions = [*[at for at in range(length) if _is_estimated(game, at)][::stride], length]
    for at, found in ask([Question(Stage.CHANCES, at, effort) for at in positions]):
        chances += [*chances[-1:] * (at - len(chances)), found]

    judged = [at for at in range(length - length // stride, length) if _is_judged(game, at)]
    suspicions = {
        at: s for at, s in ask([Question(Stage.SEARCH, at, effort) for at in judged]) if s
    }
    per_seat = max(2, round(_SUSPICIONS_TESTED / game.tables[0].players / size))
    tested = _first_of_each_seat(
        game, sorted(suspicions, key=lambda at: -suspicions[at].cost), per_seat
    )
    questions = [Question(Stage.CONFIRMATION, at, better=suspicions[at].better) for at in tested]
    return _concluded(game, chances, {at: found for at, found in ask(questions) if found})


def _is_estimated(game: Transcript, at: int) -> bool:
    """While the bids go round, the chances stay as they were when the plant was offered."""
    return game.tables[at].ask is not Ask.BID or game.tables[at - 1].ask is not Ask.BID


def _is_judged(game: Transcript, at: int) -> bool:
    """Not a forced pass, nor a raise that was outbid: that one cost nothing."""
    table = game.tables[at]
    if not isinstance(game.actions[at], Bid):
        return not must_pass(table)
    while game.tables[at + 1].ask is Ask.BID:
        at += 1
        if isinstance(game.actions[at], Bid):
            return False
    return True


def _first_of_each_seat(game: Transcript, moves: list[int], most: int) -> list[int]:
    seats = [game.tables[at].seat for at in moves]
    return [at for i, at in enumerate(moves) if seats[:i].count(seats[i]) < most]


def _concluded(game: Transcript, chances: list[Chances], mistakes: dict[int, Mistake]) -> Review:
    ranked = sorted(mistakes, key=lambda at: (-mistakes[at].points, at))
    kept = _first_of_each_seat(game, ranked, MOST_MISTAKES)
    for at in sorted(kept):
        # The verdict had more trials than the graph; but it did not know of any card drawn.
        if game.tables[at].unseen == game.tables[at + 1].unseen and not game.tables[at + 1].over:
            chances[at + 1] = mistakes[at].after_played
            for later in takewhile(lambda n: not _is_estimated(game, n), count(at + 2)):
                chances[later] = chances[at + 1]
    return Review(tuple(chances), tuple(mistakes[at] for at in kept))
