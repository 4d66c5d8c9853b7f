"""Draws a given board as a Tiled map. Lengths are in pixels of the smallest window."""

import numpy as np

from powergrid.atlas.drawing import bends, ground, tmx
from powergrid.atlas.drawing.placing import place
from powergrid.atlas.drawing.sheet import MapSheet
from powergrid.atlas.plan import Plan
from powergrid.atlas.world import Floats
from powergrid.message import BadInput, Message


def draw(plan: Plan) -> str:
    """The text of a `.tmx` file. The plan's cities, regions, links and costs stay as they are."""
    pairs = plan.pairs
    sheet = MapSheet(_positions(plan), plan.land, pairs, plan.on_earth)
    spots, sides = place(sheet, [city.name for city in plan.cities], pairs)
    sheet.follow(spots)
    tracks = bends.tracks(spots, pairs, sheet.size)
    return tmx.write(plan, spots, sides, tracks, ground.lay(sheet, plan, tracks, sides))


def _positions(plan: Plan) -> Floats:
    known = {n: city.at for n, city in enumerate(plan.cities) if city.at}
    both_ways = [*plan.pairs, *(pair[::-1] for pair in plan.pairs)]
    while lost := [n for n in range(len(plan.cities)) if n not in known]:
        beside = {n: [known[b] for a, b in both_ways if a == n and b in known] for n in lost}
        best = max(lost, key=lambda n: len(beside[n]))
        if not beside[best]:
            raise BadInput(Message("{city} has no position.", city=plan.cities[best].name))
        known[best] = tuple(np.mean(beside[best], axis=0))
    return np.array([known[n] for n in range(len(plan.cities))], float)
