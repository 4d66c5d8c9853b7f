"""From cities with positions to a whole plan."""

from collections.abc import Sequence
from random import Random

import numpy as np
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from powergrid.atlas.choosing import links, regions, routes
from powergrid.atlas.drawing.sheet import MapSheet
from powergrid.atlas.globe import Projection
from powergrid.atlas.plan import Plan, PlannedCity, Properties
from powergrid.rules import Link

#: Three regions of seven, which is the least that the rules' own numbers are meant for.
_SMALLEST_USUAL = 21


def plan(
    title: str, cities: Sequence[PlannedCity], land: BaseGeometry | None, luck: Random
) -> Plan:
    """The cities come best known first. If they name no regions, they are given some."""
    at = np.array([city.at for city in cities])
    sheet = MapSheet(at, land)
    possible = routes.possible(sheet)
    if names := list(dict.fromkeys(city.region for city in cities if city.region)):
        homes = [names.index(city.region) for city in cities]
    else:
        homes = regions.group(sheet.spots, possible, luck)
        names = regions.name(Projection.over(at).flat(at), homes, [city.name for city in cities])
    pairs = links.choose(possible, homes, luck)
    costs = links.price(pairs, possible, at, homes)
    top = {region: sheet.spots[np.equal(homes, region), 1].mean() for region in homes}
    order = sorted(range(len(cities)), key=lambda n: (top[homes[n]], sheet.spots[n, 1]))
    return Plan(
        title=title,
        cities=tuple(replace(cities[n], region=names[homes[n]]) for n in order),
        links=tuple(
            Link(cities[a].name, cities[b].name, cost)
            for (a, b), cost in zip(pairs, costs, strict=True)
        ),
        land=land,
        properties=_numbers(homes),
    )


def _numbers(homes: list[int]) -> Properties:
    """The rules' numbers, for a board too small or too finely divided for the usual ones."""
    sizes = sorted(np.bincount(homes).tolist())
    if len(homes) < _SMALLEST_USUAL:
        return {
            "regions_in_play": len(sizes),
            "step2_cities": len(homes) // 3,
            "end_cities": round(len(homes) * 0.75),
        }
    if sum(sizes[:3]) >= _SMALLEST_USUAL:
        return {}
    in_play = {
        f"regions_in_play_{players}p": min(len(sizes), -(-wanted * len(sizes) // len(homes)))
        for players, wanted in {2: 24, 3: 21, 4: 28, 5: 35, 6: 35}.items()
    }
    return dict(in_play)
