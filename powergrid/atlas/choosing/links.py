"""Chooses the links of a board and prices them, both after the pattern of Germany."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import numpy as np

from powergrid.atlas import globe
from powergrid.atlas.choosing.routes import Pair, Route, tree
from powergrid.atlas.world import Floats

#: Germany has 83 links for 42 cities.
_LINKS_PER_CITY = 83 / 42
#: A route of more than so many times the usual effort is only taken if a city needs it.
_FAR = 3.4
_MOST_LINKS = 6
#: Shares of the links, and what the dearest of each share costs: Germany's, with a dearer end.
_SCALE = ((0, 0.03, 0.08, 0.2, 0.5, 0.75, 0.95, 1), (0, 0, 3, 6, 11, 16, 20, 24))
_MEAN_COST = 11.5
_DEAREST = 28


def choose(routes: dict[Pair, Route], homes: Sequence[int], luck: Random) -> list[Pair]:
    """Every region is linked in itself and to the rest; then come the most useful shortcuts."""
    count = len(homes)
    order = sorted(routes, key=lambda p: (homes[p[0]] != homes[p[1]], routes[p].effort))
    links = tree(order, count)
    usual = float(np.median([routes[link].effort for link in links]))
    paths = np.where(np.eye(count), 0, np.inf)
    for link in links:
        paths = _with(paths, link, routes[link].length)
    chance = {pair: luck.uniform(0.9, 1.1) for pair in order if pair not in links}
    while chance and len(links) < round(count * _LINKS_PER_CITY):
        degree = Counter(city for link in links for city in link)
        worth = {
            pair: chance[pair] * _worth(routes[pair], paths[pair], usual, [degree[c] for c in pair])
            for pair in chance
        }
        best = max(worth, key=worth.__getitem__)
        if not worth[best]:
            break
        links.append(best)
        paths = _with(paths, best, routes[best].length)
        del chance[best]
    return sorted(links)


def _worth(route: Route, way_round: float, usual: float, degrees: list[int]) -> float:
    lonely = min(degrees) == 1
    detour = way_round / route.length
    if route.effort > _FAR * usual * (1.7 if lonely or detour > 3 else 1) or detour < 1.04:
        return 0
    crowded = max(degrees) >= _MOST_LINKS
    return float(min(detour, 3) / route.effort * (2 if lonely else 0.5 if crowded else 1))


def _with(paths: Floats, link: Pair, length: float) -> Floats:
    through = paths[:, link[0], None] + length + paths[link[1]]
    return np.asarray(np.minimum(paths, np.minimum(through, through.T)))


def price(
    links: Sequence[Pair], routes: dict[Pair, Route], at: Floats, homes: Sequence[int]
) -> list[int]:
    """By real distance, and more over the sea."""
    ends = np.array(links)
    km = globe.distance(at[ends[:, 0]], at[ends[:, 1]]) + 0.1
    # The length on the board counts a little, or a cost would look wrong beside the next.
    km = km**0.8 * [routes[k].length ** 0.3 * (1 + 0.5 * routes[k].wet) for k in links]
    # An empty region would be hopeless to start in at its true distances, so they count for less.
    regions = np.array(homes)[ends]
    usual = np.array([np.median(km[(regions == r).any(axis=1)]) for r in range(max(homes) + 1)])
    km /= (usual[regions].prod(axis=1)) ** 0.3
    rank = np.argsort(np.argsort(km, kind="stable")) / (len(km) - 1)
    by_rank, by_length = np.interp(rank, *_SCALE), _MEAN_COST * km / km.mean()
    costs = by_rank + 0.5 * rank * (by_length - by_rank)
    return [min(round(cost), _DEAREST) for cost in costs.tolist()]
