"""Groups cities into regions of equal size, each compact and linked in itself, and names them."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import permutations
from random import Random

import numpy as np

from powergrid.atlas import plane
from powergrid.atlas.choosing.routes import Pair, Route, among, tree
from powergrid.atlas.world import Floats

CITIES_PER_REGION = 7
_ATTEMPTS = 10
_APART = 5000
_COMPASS = {
    "northwest": (-0.75, -0.75),
    "north": (0, -1),
    "northeast": (0.75, -0.75),
    "west": (-1, 0),
    "centre": (0, 0),
    "east": (1, 0),
    "southwest": (-0.75, 0.75),
    "south": (0, 1),
    "southeast": (0.75, 0.75),
}
#: A region further than this from its point of the compass would be misnamed.
_MISNAMED = 0.58


def group(spots: Floats, routes: dict[Pair, Route], luck: Random) -> list[int]:
    """For each city, the number of its region."""
    count = max(2, len(spots) // CITIES_PER_REGION)
    apart = plane.distances(spots)

    @cache
    def sprawl(cities: frozenset[int]) -> float:
        links = tree(among(cities, routes), len(spots))
        members = sorted(cities)
        gaps = _APART * (len(cities) - 1 - len(links))
        width = apart[members][:, members].sum() / len(cities)
        return float(sum(routes[link].effort for link in links) + gaps + width)

    def improved(homes: list[int]) -> tuple[float, list[int]]:
        """Swaps cities over borders while that helps."""
        members = [frozenset(n for n, h in enumerate(homes) if h == r) for r in range(count)]
        swapped = True
        while swapped:
            swapped = False
            borders = {
                (c, homes[d]) for p in routes for c, d in (p, p[::-1]) if homes[c] != homes[d]
            }
            for a, theirs in sorted(borders):
                for b in sorted(members[theirs]):
                    ours = homes[a]
                    if ours != theirs and (b, ours) in borders:
                        new = members[ours] ^ {a, b}, members[theirs] ^ {a, b}
                        if sum(map(sprawl, new)) < sprawl(members[ours]) + sprawl(members[theirs]):
                            members[ours], members[theirs] = new
                            homes[a], homes[b], swapped = theirs, ours, True
                            break
        return sum(map(sprawl, members)), homes

    sizes = [len(part) for part in np.array_split(spots, count)]
    best = min(improved(_sliced(spots, sizes, luck)) for _ in range(_ATTEMPTS))
    for _ in range(4 * _ATTEMPTS):
        if any(sprawl(frozenset(np.flatnonzero(np.equal(best[1], r)))) > _APART for r in best[1]):
            best = min(best, improved(_sliced(spots, sizes, luck)))
    return best[1]


def _sliced(spots: Floats, sizes: list[int], luck: Random) -> list[int]:
    """A first guess: cut the cities in two, roughly across their length, and so on."""
    homes = [0] * len(spots)

    def cut(cities: list[int], regions: range) -> None:
        if len(regions) == 1:
            for city in cities:
                homes[city] = regions[0]
            return
        turns = [luck.uniform(0, math.tau) for _ in range(3)]
        along = [(spots[cities] * (math.cos(t), math.sin(t))).sum(axis=1) for t in turns]
        order = [cities[n] for n in np.argsort(max(along, key=np.std), kind="stable")]
        split = luck.randint(max(1, len(regions) // 3), len(regions) // 2)
        first = sum(sizes[region] for region in regions[:split])
        cut(order[:first], regions[:split])
        cut(order[first:], regions[split:])

    cut(list(range(len(spots))), range(len(sizes)))
    return homes


def name(spots: Floats, homes: Sequence[int], cities: Sequence[str]) -> list[str]:
    """By the compass if that fits them all; else each after its first city."""
    regions = range(max(homes) + 1)
    if len(regions) <= 6:
        middles = np.array([spots[np.equal(homes, region)].mean(axis=0) for region in regions])
        middles -= (middles.min(axis=0) + middles.max(axis=0)) / 2
        reach = np.abs(middles).max(axis=0)
        middles /= np.maximum(reach, 0.7 * reach.max()) + 1e-9
        off = np.linalg.norm(middles[:, None] - np.array(list(_COMPASS.values())), axis=-1)
        choices = np.array(list(permutations(range(len(_COMPASS)), len(regions))))
        best = choices[(off[regions, choices] ** 2).sum(axis=1).argmin()]
        if off[regions, best].max() < _MISNAMED:
            return [list(_COMPASS)[point] for point in best]
    return [cities[homes.index(region)] for region in regions]
