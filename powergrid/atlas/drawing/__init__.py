"""Draws a given board as a Tiled map. Lengths are in pixels of the smallest window."""

import numpy as np

from powergrid.atlas.drawing import bends, ground, tmx
from powergrid.atlas.drawing.placing import place
from powergrid.atlas.drawing.sheet import MapSheet
from powergrid.atlas.plan import Plan


def draw(plan: Plan) -> str:
    """The text of a `.tmx` file. The plan's cities, regions, links and costs stay as they are."""
    pairs = plan.pairs
    sheet = MapSheet(np.array([city.at for city in plan.cities]), plan.land, pairs)
    spots, sides = place(sheet, [city.name for city in plan.cities], pairs)
    sheet.follow(spots)
    tracks = bends.tracks(spots, pairs, sheet.size)
    return tmx.write(plan, spots, sides, tracks, ground.lay(sheet, plan, tracks, sides))
