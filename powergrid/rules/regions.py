"""Which regions can be played together."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import islice

from powergrid.rules import refusals as no
from powergrid.rules.board import Board, linked_groups
from powergrid.rules.declaration import Clause
from powergrid.rules.editions import PLAYERS, rules_for
from powergrid.rules.memo import Memo
from powergrid.rules.ruleset import Rules

# A board of very many regions has more blocks than can be listed; a sample of them will do.
_TRIED_PER_REGION = 200
_KEPT_PER_REGION = 20
#: Regions and links looked at before a search is content with what it has, and before it gives up.
_ENOUGH_WORK, _MOST_WORK = 100_000, 800_000


def check_regions(board: Board, rules: Rules, regions: Collection[str]) -> no.RegionRefusal | None:
    """Why a game cannot be played to its end in these regions, or None if it can."""
    for region in regions:
        if region not in board.regions:
            return no.UnknownRegion(region)
    if not len(regions) == len(set(regions)) == rules.regions:
        return no.WrongRegionCount(rules.regions)
    return _checker(board, rules).check(regions)


@lru_cache(maxsize=64)
def region_choices(board: Board, rules: Rules) -> tuple[tuple[str, ...], ...]:
    """Blocks of regions that can be played: all of them, unless there are very many."""
    return tuple(_Blocks(board, rules).playable())


def draft_choices(board: Board, rules: Rules, drafted: Collection[str]) -> list[str]:
    """The regions that may be drafted next: beside those drafted, with a playable block ahead."""
    blocks = _Blocks(board, rules)
    beside = blocks.beside(drafted) if drafted else board.regions
    return [r for r in board.regions if r in beside and blocks.can_complete((*drafted, r))]


@lru_cache(maxsize=256)
def player_counts(
    board: Board, edition: str = "classic", house: tuple[Clause, ...] = ()
) -> tuple[int, ...]:
    """The numbers of players with which a game on this board can be played and finished."""
    games = (rules_for(board, players, edition, house) for players in PLAYERS)
    return tuple(r.players for r in games if not r.conflicts() and has_playable_regions(board, r))


@lru_cache(maxsize=256)
def has_playable_regions(board: Board, rules: Rules) -> bool:
    return any(_Blocks(board, rules).playable())


def split_regions(board: Board) -> list[str]:
    """Those whose cities are not all linked within them."""
    return [region for region, pieces in _pieces(board).of_region.items() if len(pieces) > 1]


class _Pieces:
    """A board cut into the parts of its regions that are linked within themselves."""

    def __init__(self, board: Board) -> None:
        home = dict(board.cities)
        inner = (link for link in board.links if home[link.a] == home[link.b])
        groups = linked_groups(home, inner)
        piece = {city: n for n, group in enumerate(groups) for city in group}
        self.region = [home[min(group)] for group in groups]
        self.of_region: dict[str, list[int]] = {region: [] for region in board.regions}
        for n, region in enumerate(self.region):
            self.of_region[region].append(n)
        self.linked: list[set[int]] = [set() for _ in groups]
        for a, b, _ in board.links:
            if piece[a] != piece[b]:
                self.linked[piece[a]].add(piece[b])
                self.linked[piece[b]].add(piece[a])
        island = {city: n for n, group in enumerate(board.islands()) for city in group}
        self.island = [island[min(group)] for group in groups]


_pieces = lru_cache(maxsize=16)(_Pieces)


class _Blocks:
    def __init__(self, board: Board, rules: Rules) -> None:
        self._board, self._rules, self._pieces = board, rules, _pieces(board)
        special, usual = dict(rules.land.special), rules.land.usual
        sites = [(region, special.get(name, usual)) for name, region in board.cities]
        self._size = Counter(region for region, site in sites if site.open_slots(rules.last_step))
        self._starts = {region for region, site in sites if site.start and site.open_slots(1)}
        self._needed = 1 if rules.end_within_area else rules.end_cities
        self._ranked = sorted(board.regions, key=lambda region: -self._size[region])
        self._rank = {region: i for i, region in enumerate(self._ranked)}
        self._neighbours = Memo(self._ranks_beside)
        self._work, self._budget = 0, _MOST_WORK

    def check(self, regions: Collection[str]) -> no.RegionRefusal | None:
        if self._rules.link_cap is None and not self._are_linked(regions):
            return no.RegionsApart()
        cities = sum(self._size[region] for region in regions)
        if cities < self._needed:
            return no.TooFewCities(cities, self._rules.end_cities)
        return no.NoStart() if self._starts.isdisjoint(regions) else None

    def beside(self, regions: Collection[str]) -> set[str]:
        """The other regions that could join these."""
        if not self._rules.land.needs_links:
            return set(self._ranked).difference(regions)
        pieces = self._pieces
        own = (piece for region in regions for piece in pieces.of_region[region])
        return {pieces.region[n] for piece in own for n in pieces.linked[piece]}.difference(regions)

    def can_complete(self, regions: tuple[str, ...]) -> bool:
        self._work, self._budget = 0, _ENOUGH_WORK
        return any(self.playable(regions))

    def playable(self, including: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
        count = self._rules.regions
        if sum(size for _, size in self._size.most_common(count)) < self._needed:
            return
        rank, neighbours = self._rank, self._neighbours
        seeds: list[tuple[tuple[int, ...], set[int]]]
        seeds = [((first,), set(range(first + 1))) for first in range(len(rank) * (not including))]
        for block, seen in seeds or [(tuple(map(rank.__getitem__, including)), set())]:
            rim = sorted(
                {n for region in block for n in neighbours[region]}.difference(block, seen)
            )
            kept = 0
            blocks = self._grow(block, rim, seen.union(block, rim))
            for numbers in islice(blocks, _TRIED_PER_REGION):
                named = tuple(sorted(self._ranked[i] for i in numbers))
                if not self.check(named):
                    self._budget, kept = _ENOUGH_WORK, kept + 1
                    yield named
                if kept == _KEPT_PER_REGION:
                    break
            if self._work > self._budget:
                return

    def _ranks_beside(self, rank: int) -> list[int]:
        return sorted(self._rank[region] for region in self.beside([self._ranked[rank]]))

    def _are_linked(self, regions: Collection[str]) -> bool:
        """Whether they form one block, or where islands are allowed, one on each island."""
        pieces = self._pieces
        left = {piece for region in regions for piece in pieces.of_region[region]}
        blocks = len({pieces.island[piece] for piece in left})
        if self._rules.island_fee is None:
            blocks = 1
        while left and blocks:
            blocks, rim = blocks - 1, [left.pop()]
            while rim:
                linked = pieces.linked[rim.pop()]
                self._work += 4 + len(linked) // 4
                rim += linked & left
                left -= linked
        return not left

    def _grow(
        self, block: tuple[int, ...], rim: list[int], seen: set[int]
    ) -> Iterator[tuple[int, ...]]:
        """Each touching block of the right size that extends `block` into its `rim`, once."""
        if len(block) >= self._rules.regions:
            yield block
            return
        for i, region in enumerate(rim):
            if self._work > self._budget:
                return
            beside = self._neighbours[region]
            fresh = [other for other in beside if other not in seen]
            self._work += 4 + (len(seen) + len(beside)) // 16
            further = sorted(rim[i + 1 :] + fresh)
            grown = self._grow((*block, region), further, seen.union(fresh))
            first = next(grown, None)
            if first is None:
                return  # later branches have even less room to grow
            yield first
            yield from grown


_checker = lru_cache(maxsize=16)(_Blocks)
