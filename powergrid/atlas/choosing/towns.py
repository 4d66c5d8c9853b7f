"""Picks towns that are well known, and spread over the land."""

from random import Random

import numpy as np

from powergrid.atlas import world
from powergrid.atlas.globe import Projection
from powergrid.atlas.lands import Territory
from powergrid.atlas.world import Floats

#: Each draw takes a town to be about so many times better or less known, as a logarithm.
_LUCK = 0.45
_SPREAD = 2.4
_LONG_NAME = 12


def pick(territory: Territory, count: int, luck: Random) -> list[int]:
    """Up to `count` numbers in the atlas, no two of one name, the best known first."""
    towns, numbers = world.towns(), territory.towns
    names = np.unique([world.town_keys()[n] for n in numbers], return_inverse=True)[1]
    letters = np.array([len(towns.names[n]) for n in numbers])
    fame = 0.9 * np.log(towns.people[numbers] + 1000) + 0.7 * np.log(towns.spellings[numbers] + 6)
    fame -= 0.15 * np.maximum(letters - _LONG_NAME, 0)
    fame[0] += 1  # the largest town is not outshone by its own suburb
    fame[np.isin(numbers, [c.capital for c in world.countries() if c.capital is not None])] += 2
    fame[np.isin(numbers, territory.named)] += 100
    flat = Projection.over(towns.at[numbers]).flat(towns.at[numbers])
    if len(set(names.tolist())) < 2:
        return [int(town) for town in numbers[:1]]
    chance = np.array([luck.gauss(0, _LUCK) for _ in numbers])
    # How far apart towns can be is only known once some have been picked.
    spacing = np.hypot(*np.ptp(flat, axis=0)) / np.sqrt(count) + 1
    for _ in range(3):
        picked, gaps = _greedily(flat, fame + chance, names, count, spacing)
        spacing = 1.15 * np.median(gaps[len(gaps) // 2 :]) + 0.1
    for place in 2 * list(range(len(picked))):
        picked[place] = _best_nearby(flat, fame + chance / 8, names, picked, place, spacing)
    return [int(numbers[n]) for n in sorted(picked, key=lambda n: -fame[n])]


def _best_nearby(
    flat: Floats, fame: Floats, names: np.ndarray, picked: list[int], place: int, spacing: float
) -> int:
    """Osaka for Kobe: a town gives way to a better known neighbour that has nearly as much room."""
    town, others = picked[place], picked[:place] + picked[place + 1 :]
    near = np.flatnonzero(np.hypot(*(flat - flat[town]).T) < 0.7 * spacing)
    near = near[~np.isin(names[near], names[others])]
    room = np.linalg.norm(flat[near, None] - flat[others], axis=-1).min(axis=1) / spacing
    worth = fame[near] + 5 * np.log(np.clip(room / 0.55, 1e-3, 1))
    return int(near[worth.argmax()])


def _greedily(
    flat: Floats, fame: Floats, names: np.ndarray, count: int, spacing: float
) -> tuple[list[int], list[float]]:
    picked: list[int] = []
    gaps, gap, free = [], np.full(len(flat), 2 * spacing), np.ones(len(flat), bool)
    while len(picked) < count and free.any():
        room = np.log(np.clip(gap / spacing, 1e-3, 1.2))
        worth = fame + _SPREAD * room + 4 * np.minimum(room + 0.85, 0)
        best = int(np.where(free, worth, -np.inf).argmax())
        picked.append(best)
        gaps.append(float(gap[best]))
        free &= names != names[best]
        gap = np.minimum(gap, np.hypot(*(flat - flat[best]).T))
    return picked, gaps
