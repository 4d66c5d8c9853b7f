"""Everything that luck decides before the first move."""

from collections.abc import Collection
from random import Random

from msgspec import Struct

from powergrid.rules.board import Board
from powergrid.rules.plants import HIGHEST_LOW_PLANT, PLANTS, STEP_3_CARD
from powergrid.rules.refusals import IllegalSetup, TooFewCities
from powergrid.rules.regions import check_regions, region_choices
from powergrid.rules.ruleset import MARKET_SIZE, Rules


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
    seed: int = 0


def deal(board: Board, rules: Rules, seed: int, regions: Collection[str] | None = None) -> Setup:
    """Shuffle, draw the first turn order and, unless they are given, the regions in play."""
    if regions is None:
        choices = region_choices(board, rules)
        if not choices:
            raise IllegalSetup(TooFewCities(None, rules.end_cities))
        regions = Random(f"regions {seed}").choice(choices)
    elif refusal := check_regions(board, rules, regions):
        raise IllegalSetup(refusal)
    rng = Random(f"deal {seed}")
    market, deck = _deal_plants(rules, rng)
    if rules.last_step == 3:
        deck.append(STEP_3_CARD)
    return Setup(
        board=board,
        rules=rules,
        regions=tuple(sorted(regions)),
        order=tuple(rng.sample(range(rules.players), rules.players)),
        market=tuple(sorted(market)),
        deck=tuple(deck),
        seed=seed,
    )


def _deal_plants(rules: Rules, rng: Random) -> tuple[list[int], list[int]]:
    plants = sorted(PLANTS)
    if rules.top_plant is not None:
        market, top = plants[:MARKET_SIZE], rules.top_plant
        rest = [plant for plant in plants[MARKET_SIZE:] if plant != top]
        return market, [top, *rng.sample(rest, len(rest) - rules.removed)]
    low = [plant for plant in plants if plant <= HIGHEST_LOW_PLANT]
    high = plants[len(low) :]
    rng.shuffle(low)
    market, (top, *rest) = low[:MARKET_SIZE], low[MARKET_SIZE:]
    rest = rest[rules.removed_low :] + rng.sample(high, len(high) - rules.removed)
    rng.shuffle(rest)
    return market, [top, *rest]
