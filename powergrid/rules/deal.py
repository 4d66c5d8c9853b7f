"""Everything that luck decides before the first move."""

from collections.abc import Collection
from random import Random

from msgspec import Struct

from powergrid.rules.board import Board
from powergrid.rules.events import Event
from powergrid.rules.game import Game
from powergrid.rules.refusals import IllegalSetup, TooFewCities
from powergrid.rules.regions import check_regions, region_choices
from powergrid.rules.ruleset import Rules


class Setup(Struct, frozen=True, kw_only=True):
    """A deal. With the moves, it fixes a whole game."""

    board: Board
    rules: Rules
    regions: tuple[str, ...]
    order: tuple[int, ...]
    market: tuple[int, ...]
    #: Top first.
    deck: tuple[int, ...]
    #: The pile after the Step 3 shuffle. If it holds other plants than that pile, `seed` shuffles.
    step3_deck: tuple[int, ...] = ()
    #: Likewise, after each other shuffle that a rule asks for.
    reshuffles: tuple[tuple[int, ...], ...] = ()
    seed: int = 0

    def start(self, events: list[Event]) -> Game:
        return Game.start(self, events)


def deal(board: Board, rules: Rules, seed: int, regions: Collection[str] | None = None) -> Setup:
    """Shuffle, draw the first turn order and, unless they are given, the regions in play.

    The cards and the order follow from the seed alone, whatever the regions.
    """
    if regions is None:
        choices = region_choices(board, rules)
        if not choices:
            raise IllegalSetup(TooFewCities(None, rules.end_cities))
        regions = Random(f"regions {seed}").choice(choices)
    elif refusal := check_regions(board, rules, regions):
        raise IllegalSetup(refusal)
    rng = Random(f"deal {seed}")
    market, deck = rules.deck.deal(rules, rng)
    return Setup(
        board=board,
        rules=rules,
        regions=tuple(sorted(regions)),
        order=tuple(rng.sample(range(rules.players), rules.players)),
        market=tuple(sorted(market)),
        deck=tuple(deck),
        seed=seed,
    )
