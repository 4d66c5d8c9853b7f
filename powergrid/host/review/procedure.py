"""Which questions a review asks, and what it makes of the answers.

Its effort is counted in trials and never in seconds, so a game has the same review everywhere.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from powergrid.host.review.course import is_estimated, steadied
from powergrid.host.review.findings import (
    Comparison,
    Forecasts,
    Review,
    Transcript,
    is_beaten,
)
from powergrid.rules import Action, Ask, Bid, must_pass

if TYPE_CHECKING:
    from powergrid.host.review.verdicts import Suspicion

#: A game of up to so many moves, on up to so many cities, gets full effort.
_USUAL_MOVES, _USUAL_CITIES = 450, 60
#: With less effort than this an answer is worthless, so fewer questions are asked instead.
_LEAST_EFFORT = 0.25
#: The suspected mistakes that are put to the test. A person gets the share of so many bots.
_MISTAKES_TESTED, _PERSON = 48, 3
_MOST_IN_A_ROUND = 2
_FEATS_TESTED, _DRAWS_TESTED = 8, 8


class Stage(Enum):
    """Each is worth the part of the whole work at which it begins and ends."""

    CHANCES = (0.0, 0.2)
    SEARCH = (0.2, 0.55)
    CONFIRMATION = (0.55, 0.93)
    LUCK = (0.93, 1.0)


class Inquiry(NamedTuple):
    stage: Stage
    at: int
    effort: float = 1
    #: The seat to act is judged by place and margin too.
    beaten: bool = False
    other: Action | None = None
    #: The other move is thought to be the worse one.
    strong: bool = False


class Progress(NamedTuple):
    stage: Stage = Stage.CHANCES
    #: From 0 to 1.
    share: float = 0
    #: For the first positions, as far as they are known.
    forecasts: tuple[Forecasts, ...] = ()


#: Gives the answers in the order of the questions.
Oracle: TypeAlias = Callable[[Sequence[Inquiry]], Iterable[Any]]


def answer(game: Transcript, question: Inquiry) -> object:
    from powergrid.host.review import verdicts  # with numpy, which the window can do without

    stage, at, effort, beaten, other, strong = question
    table = game.tables[at]
    if stage is Stage.CHANCES:
        return verdicts.estimate(table, effort)
    if stage is Stage.LUCK:
        return verdicts.weigh_cards(table, game.actions[at], game.tables[at + 1])
    if other is None:
        return verdicts.suspect(table, game.actions[at], beaten, effort)
    return verdicts.confirm(table, game.actions[at], other, beaten, strong)


def review(
    game: Transcript,
    oracle: Oracle | None = None,
    report: Callable[[Progress], object] = lambda _progress: None,
) -> Review:
    """Without an oracle, the work is done in this process."""
    rough: list[Forecasts] = []

    def ask(questions: list[Inquiry]) -> Iterator[tuple[Inquiry, Any]]:
        """Those that have an answer, each with it."""
        answers = oracle(questions) if oracle else (answer(game, q) for q in questions)
        for done, (question, found) in enumerate(zip(questions, answers, strict=True), 1):
            if found:
                yield question, found
            start, end = question.stage.value
            share = start + (end - start) * done / len(questions)
            report(Progress(question.stage, share, tuple(rough)))

    length, size = len(game.actions), max(1, len(game.tables[0].houses) / _USUAL_CITIES)
    fair = min(1, _USUAL_MOVES / (length * size))
    effort, stride = max(fair, _LEAST_EFFORT), ceil(_LEAST_EFFORT / fair)
    positions = [*[at for at in range(length) if is_estimated(game, at)][::stride], length]
    for question, found in ask([Inquiry(Stage.CHANCES, at, effort) for at in positions]):
        rough += [*rough[-1:] * (question.at - len(rough)), found]

    searches = [
        Inquiry(Stage.SEARCH, at, effort, is_beaten(rough[at], game.tables[at].seat))
        for at in range(length - length // stride, length)
        if _is_judged(game, at)
    ]
    confirmed: dict[Inquiry, Comparison] = dict(ask(_tests(game, dict(ask(searches)), size)))
    draws = _striking_draws(game, rough)[: ceil(_DRAWS_TESTED / size)]
    luck = [found for _, found in ask([Inquiry(Stage.LUCK, at) for at in sorted(draws)])]

    judged = {question.at: found.after_played for question, found in confirmed.items()}
    return Review(
        tuple(steadied(game, {at: rough[at] for at in positions}, judged)),
        tuple(found for question, found in confirmed.items() if not question.strong),
        tuple(found for question, found in confirmed.items() if question.strong),
        tuple(luck),
    )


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


def _tests(
    game: Transcript, suspicions: "Mapping[Inquiry, Suspicion]", size: float
) -> list[Inquiry]:
    """The suspicions that are worth the trials of a proof, in the order of the game."""
    ranked = sorted(suspicions, key=lambda question: -suspicions[question].cost)
    blamed = [question for question in ranked if suspicions[question].cost > 0]
    shares = [_PERSON if seat in game.people else 1 for seat in range(game.tables[0].players)]
    chosen: list[Inquiry] = []
    for seat, share in enumerate(shares):
        own = _round_by_round(game, [q for q in blamed if game.tables[q.at].seat == seat])
        chosen += own[: max(2, round(_MISTAKES_TESTED * share / sum(shares) / size))]
        feats = [q for q in ranked[len(blamed) :][::-1] if game.tables[q.at].seat == seat]
        most = max(1, round(_FEATS_TESTED / len(shares) / size))
        chosen += [question._replace(beaten=False, strong=True) for question in feats[:most]]
    others = {question.at: suspicion.other for question, suspicion in suspicions.items()}
    tests = [q._replace(stage=Stage.CONFIRMATION, effort=1, other=others[q.at]) for q in chosen]
    return sorted(tests, key=lambda question: question.at)


def _round_by_round(game: Transcript, ranked: list[Inquiry]) -> list[Inquiry]:
    """The first of every round comes before the second of any."""
    rounds = [game.tables[question.at].round for question in ranked]
    return [
        question
        for place in range(_MOST_IN_A_ROUND)
        for i, question in enumerate(ranked)
        if rounds[:i].count(rounds[i]) == place
    ]


def _striking_draws(game: Transcript, forecasts: Sequence[Forecasts]) -> list[int]:
    """The moves that turn up a card, those at which a chance jumps the most first."""

    def jump(at: int) -> float:
        pairs = zip(forecasts[at], forecasts[at + 1], strict=True)
        return max(abs(before.chance - after.chance) for before, after in pairs)

    moves = range(len(game.actions) - 1)
    return sorted(filter(game.turns_up_card, moves), key=jump, reverse=True)
