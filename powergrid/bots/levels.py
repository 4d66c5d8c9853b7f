"""The levels, and the names by which bots are seated."""

from collections.abc import Callable
from functools import cache, lru_cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from powergrid.bots.cast import CAST
from powergrid.bots.heuristic import Regular
from powergrid.bots.heuristic.ending import QUICK
from powergrid.bots.heuristic.style import Style, table_kind, tuned, tuned_style, varied
from powergrid.bots.novice import Novice
from powergrid.bots.programs import PREFIX, command_of
from powergrid.bots.reasons import Reason, reason_for
from powergrid.message import BadInput, Message
from powergrid.rules import Action, Table

if TYPE_CHECKING:
    from powergrid.bots.search.searcher import Searcher

#: Weakest first.
LEVELS = ("easy", "normal", "hard", "expert", "master")
#: The levels that look ahead, and so would keep the window waiting if they thought in it.
SEARCHING = LEVELS[2:]
#: The level that gives hints.
ADVISER = LEVELS[-1]

#: How far a seat's style strays from the tuned one, in spreads.
_VARIETY = 0.3
_STYLES = 16


class Decision(NamedTuple):
    action: Action
    reason: Reason | None = None
    #: In a hint for an auction, the most that the plant is worth.
    worth: int | None = None


class SeatedBot(Protocol):
    """A level in one seat of one game. Its move depends on the table alone."""

    def move(self, table: Table) -> Action: ...


def check_spec(spec: str) -> None:
    """Raises `BadInput` unless this is a level or `exec:COMMAND`."""
    if spec.startswith(PREFIX):
        command_of(spec)
    elif spec not in LEVELS:
        raise BadInput(
            Message(
                "There is no bot called “{name}”. Choose from {levels}, or exec:COMMAND.",
                name=spec,
                levels=", ".join(LEVELS),
            )
        )


def decide(
    spec: str, table: Table, seed: int, effort: float = 1.0, stop: Callable[[], bool] | None = None
) -> Decision:
    """A level's move for the seat to act. The same arguments give the same move anywhere.

    `effort` scales a search. Once `stop` returns true, it answers with the best it has.
    """
    if table.over:
        raise BadInput(Message("The game is over."))
    player = _kept_player(spec, table_kind(table.rules), seed, table.seat, effort, stop)
    if spec in SEARCHING:
        action, next_best = cast("Searcher", player).choose(table)
    else:
        action, next_best = player.move(table), None
    return Decision(action, reason_for(table, action, next_best))


def hint(table: Table, effort: float = 1.0, stop: Callable[[], bool] | None = None) -> Decision:
    """What the `ADVISER` would do, without any character's likings."""
    from powergrid.bots.search.depths import DEPTHS
    from powergrid.bots.search.searcher import Searcher

    adviser = Searcher(tuned_style(table_kind(table.rules)), 0, DEPTHS[ADVISER], effort, stop)
    action, next_best = adviser.choose(table)
    return Decision(action, reason_for(table, action, next_best), adviser.worth(table, action))


def new_player(
    level: str,
    kind: str,
    seed: int,
    seat: int,
    effort: float = 1.0,
    stop: Callable[[], bool] | None = None,
) -> SeatedBot:
    """A level for a `table_kind`, with the style that seed and seat give it."""
    if level not in LEVELS:
        raise BadInput(Message("“{name}” is not a level.", name=level))
    rng = Random(f"bot {seed} {seat}")
    bid_seed = rng.getrandbits(24)
    if level == "easy":
        return Novice(rng, bid_seed)
    style = _style(kind, rng.randrange(_STYLES), seat)
    if level == "normal":
        return Regular(style, bid_seed, QUICK)
    # With numpy, which the window can do without.
    from powergrid.bots.search.depths import DEPTHS
    from powergrid.bots.search.searcher import Searcher

    return Searcher(style, bid_seed, DEPTHS[level], effort, stop, CAST[seat])


@cache
def _style(kind: str, number: int, seat: int) -> Style:
    vector = varied(tuned(kind), Random(f"style {number}"), _VARIETY)
    return Style(CAST[seat].shifted(vector), CAST[seat].flourish)


_kept_player = lru_cache(maxsize=12)(new_player)
