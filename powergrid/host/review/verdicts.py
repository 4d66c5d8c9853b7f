"""The questions that a review asks about a position. Each has one answer on any machine.

A trial deals the unseen cards afresh, lets bots finish the round and asks the bots' network how
the game will end. Moves are compared on the same deals, against the same rivals.
"""

from collections.abc import Iterator, Sequence
from math import fsum, inf, sqrt
from random import Random
from typing import NamedTuple, TypeAlias

from msgspec.structs import asdict

from powergrid.bots import decide
from powergrid.bots.reasons.upshot import Upshot
from powergrid.bots.search.candidates import candidates, variations
from powergrid.bots.search.rollout import making
from powergrid.bots.search.trials import Trials
from powergrid.host.review.findings import Comparison, Forecast, Forecasts, Grade, Luck, is_beaten
from powergrid.rules import Action, Ask, Game, Table

_LEAST_COST = int(Grade.INACCURACY)
#: The points by which a strong move beats the usual one, and by which cards are called luck.
_LEAST_FEAT, _LEAST_LUCK = 6, 4
#: More trials are made, up to the most, while a standard error is above so many points.
_STEADY = 2
_FEWEST_TRIALS, _MOST_TRIALS = 8, 32
#: The trials after which the search for a better move drops the hopeless ones.
_HEATS = (4, 8, 16)
_LUCK_TRIALS = _THIRD_MOVE_TRIALS = 48
#: To scrap so much more capacity than need be is a slip, whatever the fuel costs.
_MUCH_CAPACITY = 3


class _Standard(NamedTuple):
    """What a lead must be for a proof."""

    rounds: int
    #: The trials after which it may be content.
    counts: tuple[int, ...]
    #: In points, and in standard errors.
    least: float
    errors: float
    #: The largest standard error with which it stops early, as the figures are shown.
    steady: float = inf
    simple_rivals: bool = False


_CLEAR = _Standard(1, (16, 48, 96), _LEAST_COST, errors=3, steady=_STEADY)
_LASTING = _Standard(2, (24, 48, 96), least=2, errors=1.5)
_AGAINST_OTHERS = _Standard(1, (24, 48), least=2, errors=1, simple_rivals=True)
_NO_WORSE = _Standard(1, (48,), least=-_LEAST_COST, errors=0)


class Lead(NamedTuple):
    """In points, of one line over another."""

    mean: float
    error: float

    def at_least(self, errors: float) -> float:
        return self.mean - errors * self.error

    def at_most(self, errors: float) -> float:
        return self.mean + errors * self.error


class Suspicion(NamedTuple):
    """The most striking of many noisy comparisons, and so an overestimate."""

    other: Action
    #: What the move played cost; below 0, what it gained.
    cost: float


#: What became of a line in each trial.
_Results: TypeAlias = list[Forecasts]


def estimate(table: Table, effort: float = 1) -> Forecasts:
    """How the game is likely to end from here."""
    # All positions share their luck, so that the graph moves for the game's reasons alone.
    rounds = 2 if table.ask is Ask.POWER else 1
    trials = Trials(table, Random("chances"), rounds=rounds, even=True)
    line = trials.add(lambda _game: None)
    batch = _scaled(_FEWEST_TRIALS, effort)
    for count in range(batch, _scaled(_MOST_TRIALS, effort) + 1, batch):
        results = _run(trials, [line], count)[line]
        errors = (_summary([f.points(False) for f in own]).error for own in _by_seat(results))
        if max(errors) <= _STEADY:
            break
    return _average(results)


def suspect(table: Table, played: Action, beaten: bool, effort: float = 1) -> Suspicion | None:
    """The move that looks most clearly better than the one played.

    With none, it is the usual move if that looks much worse, and hardly any other will do either.
    """
    usual, seat = decide("normal", table, seed=0).action, table.seat
    ideas = candidates(table, usual)
    moves = list(dict.fromkeys([played, *ideas, *variations(table, played)]))
    trials = Trials(table, Random(f"suspect {table.moves}"))
    rivals = [trials.add(making(move)) for move in moves][1:]
    if not rivals:
        return None
    for heat, count in enumerate(_HEATS):
        results = _run(trials, [0, *rivals], _scaled(count, effort))
        leads = {line: _lead(results[line], results[0], seat, beaten) for line in rivals}
        rivals = [line for line in rivals if leads[line].at_most(2) >= _LEAST_COST]
        rivals = sorted(rivals, key=lambda line: -leads[line].mean)[: len(_HEATS) - heat]
        if not rivals:
            break
    feats = {move: _lead(results[0], results[moves.index(move)], seat) for move in ideas}
    if mends := [move for move in ideas if _is_slip(table, played, move)]:
        return Suspicion(min(mends, key=feats.__getitem__), Grade.MISTAKE)
    if rivals and leads[rivals[0]].mean >= _LEAST_COST * 0.75:
        return Suspicion(moves[rivals[0]], leads[rivals[0]].mean)
    as_good = sum(feat.mean < _LEAST_COST for move, feat in feats.items() if move != played)
    if feats[usual].mean >= _LEAST_FEAT and feats[usual].at_least(1) > 0 and as_good <= 1:
        return Suspicion(usual, -feats[usual].at_least(1))
    return None


def confirm(
    table: Table, played: Action, other: Action, beaten: bool = False, strong: bool = False
) -> Comparison | None:
    """Whether `other` is clearly better, or with `strong` clearly worse, on fresh deals."""
    moves, least = ((other, played), _LEAST_FEAT) if strong else ((played, other), _LEAST_COST)
    if not strong and _is_slip(table, played, other):
        results = _proof(table, moves, beaten, _NO_WORSE)
    elif results := _proof(table, moves, beaten, _CLEAR._replace(least=least)):
        # More trials cannot cure a quirk of the imagined rivals or of the network. These can.
        for standard in _AGAINST_OTHERS, _LASTING:
            results = results and _proof(table, moves, beaten, standard) and results
    if not results:
        return None
    after_played, after_other = (_average(results[moves.index(m)]) for m in (played, other))
    if beaten and not is_beaten(after_other, table.seat):  # the better move shows that it was not
        return confirm(table, played, other)
    return Comparison(table.moves, table.seat, other, after_played, after_other, beaten)


def holds_up(table: Table, move: Action, played: Action, better: Action, beaten: bool) -> bool:
    """Whether a third move makes up at least two thirds of what the one played gave away."""
    trials = Trials(table, Random(f"third {table.moves}"))
    lines = [trials.add(making(each)) for each in (played, better, move)]
    old, *others = _run(trials, lines, _THIRD_MOVE_TRIALS)
    lost, regained = (_lead(new, old, table.seat, beaten) for new in others)
    return regained.at_least(1) > 0 and regained.mean >= lost.mean * 2 / 3


def weigh_cards(table: Table, played: Action, after: Table) -> Luck | None:
    """What the cards that a move turned up did to the chances, if clearly anything."""
    rng = Random(f"luck {table.moves}")

    def as_it_went(game: Game) -> None:
        dealt = Game.imagine(after, rng)
        game.pile = dealt.pile
        for name, value in asdict(dealt.table).items():
            setattr(game.table, name, value)

    trials = Trials(table, rng, rounds=1 + after.round - table.round, even=True)
    lines = [trials.add(making(played)), trials.add(as_it_went)]
    expected, actual = _run(trials, lines, _LUCK_TRIALS)
    leads = enumerate(_lead(actual, expected, seat) for seat in range(table.players))
    seats = tuple(s for s, lead in leads if abs(lead.mean) >= max(_LEAST_LUCK, 3 * lead.error))
    return Luck(table.moves, _average(expected), _average(actual), seats) if seats else None


def _is_slip(table: Table, played: Action, other: Action) -> bool:
    """A scrap that gives capacity away is a mistake to learn from, even where it cost nothing."""
    if table.ask is not Ask.SCRAP:
        return False
    old, new = Upshot(table, played), Upshot(table, other)
    gain = new.capacity - old.capacity
    return gain >= _MUCH_CAPACITY or (gain > 0 and new.running_cost <= old.running_cost)


def _proof(
    table: Table, moves: tuple[Action, Action], beaten: bool, standard: _Standard
) -> list[_Results] | None:
    """Trials in which the second move's lead meets the standard."""
    rounds, counts, least, errors, steady, simple_rivals = standard
    rng = Random(f"confirm {table.moves} {rounds}")
    trials = Trials(table, rng, rounds=rounds, simple_rivals=simple_rivals)
    lines = [trials.add(making(move)) for move in moves]
    for count in counts:
        results = _run(trials, lines, count)
        lead = _lead(results[1], results[0], table.seat, beaten)
        clear = lead.mean >= least and (not errors or lead.at_least(errors) > 0)
        if clear and (lead.error <= steady or count == counts[-1]):
            return results
        if lead.at_most(1) < least:
            break
    return None


def _run(trials: Trials, lines: list[int], count: int) -> list[_Results]:
    """Bring these lines up to `count` trials. Returns the results of all lines."""
    trials.run(lines, count)
    return [
        [
            tuple(Forecast(chance, *finish) for chance, finish in zip(*trial, strict=True))
            for trial in zip(*line, strict=True)
        ]
        for line in zip(trials.outcomes, trials.standings, strict=True)
    ]


def _lead(results: _Results, over: _Results, seat: int, beaten: bool = False) -> Lead:
    """From the trials that both have had."""
    pairs = zip(results, over, strict=False)
    return _summary([new[seat].points(beaten) - old[seat].points(beaten) for new, old in pairs])


def _summary(values: Sequence[float]) -> Lead:
    n = len(values)
    mean = fsum(values) / n
    return Lead(mean, sqrt(fsum((v - mean) * (v - mean) for v in values) / (n * (n - 1))))


def _by_seat(results: _Results) -> Iterator[tuple[Forecast, ...]]:
    return zip(*results, strict=True)


def _average(results: _Results) -> Forecasts:
    return tuple(
        Forecast(*(fsum(part) / len(part) for part in zip(*own, strict=True))).rounded()
        for own in _by_seat(results)
    )


def _scaled(trials: int, effort: float) -> int:
    return max(2, round(trials * effort))
