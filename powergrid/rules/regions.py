"""Which regions can be played together."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import islice

from powergrid.rules import refusals as no
from powergrid.rules.board import Board
from powergrid.rules.editions import EDITIONS, rules_for
from powergrid.rules.ruleset import Rules

# A board of very many regions has more blocks than can be listed; a sample of them will do.
_TRIED_PER_REGION = 200
_KEPT_PER_REGION = 20


def check_regions(board: Board, rules: Rules, regions: Collection[str]) -> no.RegionRefusal | None:
    """Why a game cannot be played to its end in these regions, or None if it can."""
    for region in regions:
        if region not in board.regions:
            return no.UnknownRegion(region)
    if not len(regions) == len(set(regions)) == rules.regions:
        return no.WrongRegionCount(rules.regions)
    islands = board.islands(regions)
    if len(islands) > 1:
        return no.RegionsApart()
    cities = sum(map(len, islands))
    return no.TooFewCities(cities, rules.end_cities) if cities < rules.end_cities else None


@lru_cache(maxsize=64)
def region_choices(board: Board, rules: Rules) -> tuple[tuple[str, ...], ...]:
    """Blocks of regions that can be played: all of them, unless there are very many."""
    return tuple(_playable(board, rules))


@lru_cache(maxsize=64)
def player_counts(board: Board, edition: str = "classic") -> tuple[int, ...]:
    """The numbers of players with which a game on this board can finish."""
    return tuple(
        n for n in EDITIONS[edition] if any(_playable(board, rules_for(board, n, edition)))
    )


def _playable(board: Board, rules: Rules) -> Iterator[tuple[str, ...]]:
    size = Counter(city.region for city in board.cities)
    if sum(count for _, count in size.most_common(rules.regions)) < rules.end_cities:
        return
    ranked = sorted(board.regions, key=lambda region: -size[region])
    neighbours = _neighbours(board, ranked)
    for first in range(len(ranked)):
        blocks = _grow((first,), [], set(range(first + 1)), neighbours, rules.regions)
        named = (tuple(sorted(ranked[i] for i in b)) for b in islice(blocks, _TRIED_PER_REGION))
        large = (b for b in named if sum(size[region] for region in b) >= rules.end_cities)
        yield from islice((b for b in large if len(board.islands(b)) == 1), _KEPT_PER_REGION)


def _neighbours(board: Board, ranked: list[str]) -> list[list[int]]:
    rank = {region: i for i, region in enumerate(ranked)}
    home = {city.name: rank[city.region] for city in board.cities}
    found: list[set[int]] = [set() for _ in ranked]
    for a, b, _ in board.links:
        found[home[a]].add(home[b])
        found[home[b]].add(home[a])
    return [sorted(others) for others in found]


def _grow(
    block: tuple[int, ...], rim: list[int], seen: set[int], neighbours: list[list[int]], size: int
) -> Iterator[tuple[int, ...]]:
    """Each linked block of `size` that extends `block`, once."""
    if len(block) == size:
        yield block
        return
    fresh = [region for region in neighbours[block[-1]] if region not in seen]
    rim, seen = sorted(rim + fresh), seen.union(fresh)
    for i, region in enumerate(rim):
        grown = _grow((*block, region), rim[i + 1 :], seen, neighbours, size)
        first = next(grown, None)
        if first is None:
            return  # later branches have even less room to grow
        yield first
        yield from grown
