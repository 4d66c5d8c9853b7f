"""The land and the towns of a place."""

import math
from typing import Literal, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from powergrid.atlas import gazetteer, globe, plane, world
from powergrid.atlas.gazetteer import Locality
from powergrid.atlas.globe import Projection
from powergrid.atlas.world import Floats, Ints
from powergrid.message import BadInput, Message

FEWEST_CITIES = 14
RADII = range(5, 3001)
#: The most that a board can span, in kilometres, before no flat picture does it justice.
WIDEST = 11_000
_USUAL_RADII = (60, 80, 100, 150, 200, 300, 400, 600, 800, 1000, 1500, 2000, 3000)
_MOST_PLACES = 60
_NAMED = 3
_OUTLINED: tuple[tuple[Literal["country", "province"], world.Layer], ...] = (
    ("country", "countries"),
    ("province", "provinces"),
)
#: Islands within so many kilometres are all used, if the main one has too few towns.
_ARCHIPELAGO = 900


class Territory(NamedTuple):
    title: str
    #: In longitude and latitude. None for the land around a town, which has no border.
    land: BaseGeometry | None
    #: Numbers in the atlas, and those of them that were asked for by name.
    towns: Ints
    named: list[int]
    notes: list[Message]


def territory(text: str, radius: float | None, cities: int) -> Territory:
    """Of a place, or of several with + between them."""
    names = [name for name in text.split("+") if name.strip()] or [text]
    if len(names) > _MOST_PLACES:
        raise BadInput("A board can join {n} places at most.", n=_MOST_PLACES)
    if radius is not None and not RADII[0] <= radius <= RADII[-1]:
        raise BadInput("The radius must be from {low} to {high} km.", low=RADII[0], high=RADII[-1])
    found = [gazetteer.find(name, radius is not None) for name in names]
    places = list(dict.fromkeys(place for place, _ in found))
    if radius is not None and all(place.kind != "town" for place in places):
        raise BadInput("A radius goes with a town, and {place} is none.", place=places[0].name)
    share = -(-cities // len(places))
    parts = [
        _around(place, radius, share) if place.kind == "town" else _within(place, share)
        for place in places
    ]
    lands = [part.land for part in parts if part.land]
    whole = Territory(
        _title([part.title for part in parts]),
        shapely.union_all(lands) if len(lands) == len(parts) else None,
        np.unique(np.concatenate([part.towns for part in parts])),
        [town for part in parts for town in part.named],
        [note for _, notes in found for note in notes] + [n for p in parts for n in p.notes],
    )
    if len(whole.towns) < FEWEST_CITIES:
        raise BadInput(too_few(whole, len(whole.towns), cities))
    check_span(world.towns().at[whole.towns])
    return whole


def outline(place: Locality, cities: Floats) -> BaseGeometry:
    """Of a country or state. Far islands and exclaves are left out, unless a city is on them."""
    land = _within(place, 0).land
    assert land
    parts = np.array(plane.polygons(_whole(place)[0]))
    near = shapely.dwithin(parts, shapely.MultiPoint(cities), 0.1)
    return shapely.union_all([land, *parts[near]])


def land_under(cities: Floats) -> BaseGeometry | None:
    """The states or countries that these cities are in, if they are spread over all of each."""
    states = {p.outline: n for n, p in enumerate(world.provinces()) if p.outline is not None}
    points = shapely.points(cities)
    for kind, layer in _OUTLINED:
        found = shapely.STRtree(world.layer(layer)).query_nearest(points, 0.3, all_matches=False)
        if found.shape[1] < len(cities):
            continue
        lands = []
        for number in np.unique(found[1]).tolist():
            own = cities[found[0][found[1] == number]]
            land = outline(Locality(kind, states[number] if kind == "province" else number), own)
            view, coast = Projection.over(own), shapely.get_coordinates(land)
            spread, size = (np.hypot(*np.ptp(view.flat(p), axis=0)) for p in (own, coast))
            if spread + np.hypot(*np.ptp(view.flat(cities), axis=0)) / 5 < 0.7 * size:
                break
            lands.append(land)
        else:
            return shapely.union_all(lands)
    return None


def check_span(points: Floats) -> None:
    farthest = points[globe.distance(points, points[0]).argmax()]
    if (span := globe.distance(points, farthest).max()) > WIDEST:
        raise BadInput(
            "These places are {km} km apart, and a board spans {most} km at most.",
            km=100 * math.ceil(span / 100),
            most=WIDEST,
        )


def too_few(territory: Territory, count: int, wanted: int) -> Message:
    towns = world.towns()
    if territory.named or len(territory.towns):
        town = territory.named[0] if territory.named else int(territory.towns[0])
    else:
        assert territory.land
        middle = shapely.get_coordinates(territory.land.representative_point())
        town = int(globe.distance(towns.at, middle).argmin())
    return Message(
        "{place} has too few towns in the atlas: {n}, and a board needs {least}. "
        "Try “{town}” with a radius of {km} km, add a neighbour with +, or use a list of your own.",
        place=territory.title,
        n=count,
        least=FEWEST_CITIES,
        town=Locality("town", town).address,
        km=_radius_for(globe.distance(towns.at, towns.at[town]), wanted),
    )


def _title(names: list[str]) -> str:
    return " & ".join(names) if len(names) < 4 else f"{names[0]} & {len(names) - 1} more"


def _radius_for(away: Floats, cities: int) -> int:
    """Wide enough to choose from, and to reach beyond the town's own suburbs."""
    enough = (km for km in _USUAL_RADII if ((away > km / 3) & (away <= km)).sum() >= 2 * cities)
    return next(enough, _USUAL_RADII[-1])


def _around(town: Locality, radius: float | None, cities: int) -> Territory:
    at = world.towns().at
    away = globe.distance(at, at[town.number])
    notes = []
    if radius is None:
        radius = _radius_for(away, cities)
        notes.append(Message("Took the land within {km} km of {town}.", km=radius, town=town.name))
    return Territory(town.name, None, np.flatnonzero(away <= radius), [town.number], notes)


def _whole(place: Locality) -> tuple[BaseGeometry, Ints]:
    towns = world.towns()
    if place.kind == "country":
        return world.layer("countries")[place.number], np.flatnonzero(towns.country == place.number)
    province = world.provinces()[place.number]
    own = np.flatnonzero(towns.province == place.number)
    if province.outline is not None:
        return world.layer("provinces")[province.outline], own
    # Its border is taken to run midway between its own towns and its neighbours'.
    country = world.layer("countries")[province.country]
    everyone = np.flatnonzero(towns.country == province.country)
    cells = np.array(plane.cells(towns.at[everyone], country))
    ruled = shapely.union_all(cells[np.isin(everyone, own)])
    pixel = max(np.ptp(towns.at[own], axis=0).max(), 0.2) / 600
    winding = shapely.transform(
        ruled.segmentize(6 * pixel), lambda p: plane.wavy(p / pixel) * pixel
    )
    return plane.mended(winding) & country, own


def _within(place: Locality, cities: int) -> Territory:
    land, numbers = _whole(place)
    if not len(numbers) or land.is_empty:
        return Territory(place.name, land or None, numbers, [], [])
    towns, parts = world.towns(), np.array(plane.polygons(land))
    view = Projection.over(towns.at[numbers[:3]])
    flat = shapely.transform(parts, view.flat)
    spots = shapely.points(view.flat(towns.at[numbers]))
    coarse = shapely.simplify(flat, np.sqrt(shapely.area(flat)) / 150)
    home = shapely.STRtree(coarse).query_nearest(spots, all_matches=False)[1]
    people = np.bincount(home, towns.people[numbers] + 1, len(parts))
    kept = _mainland(coarse, people / people.sum())
    if kept[home].sum() < cities:
        kept |= (people > 0) & shapely.dwithin(coarse, coarse[people.argmax()], _ARCHIPELAGO)
    # Islands too small for Natural Earth have towns too.
    shown = shapely.box(*shapely.total_bounds(coarse[kept]))
    near = kept[home] & shapely.dwithin(spots, shown, 20 + shown.length / 40)
    notes = []
    if not near.all():
        names = ", ".join(towns.names[town] for town in numbers[~near][:_NAMED])
        notes.append(Message("Left out the far-off land around {towns}.", towns=names))
    near &= ~_abroad(towns.at[numbers], land)
    return Territory(place.name, shapely.MultiPolygon(list(parts[kept])), numbers[near], [], notes)


def _abroad(points: Floats, land: BaseGeometry) -> np.ndarray:
    """Which of its towns are well inside what Natural Earth draws as a neighbour."""
    shapely.prepare(land)
    abroad = ~shapely.contains_xy(land, points)
    spots = np.asarray(shapely.points(points[abroad]))
    dry = shapely.STRtree(spots).query(world.layer("countries"), "contains")[1]
    abroad[abroad] = np.isin(range(len(spots)), dry) & ~shapely.dwithin(land, spots, 0.08)
    return abroad


def _mainland(parts: np.ndarray, people: Floats) -> np.ndarray:
    """Which parts to show: the large ones, then any that cost little room for who lives there."""
    kept = np.arange(len(parts)) == people.argmax()
    area, bounds = shapely.area(parts) / shapely.area(parts).sum(), shapely.bounds(parts)
    large = np.flatnonzero((people > 0.08) | (area > 0.008))
    while True:
        whole = shapely.total_bounds(parts[kept])
        span = np.hypot(*(whole[2:] - whole[:2]))
        rest = large[~kept[large]]
        gaps = shapely.distance(parts[rest], shapely.GeometryCollection(list(parts[kept])))
        joining = rest[gaps < np.where(people[rest] > 0.08, 2000, np.clip(span / 5, 140, 400))]
        if not len(joining):
            break
        kept[joining] = True
    grown = np.maximum(bounds[:, 2:], whole[2:]) - np.minimum(bounds[:, :2], whole[:2])
    growth = (grown / np.maximum(whole[2:] - whole[:2], 0.7 * span)).max(axis=1) - 1
    return np.asarray(kept | (growth < np.where(people > 0, 0.14 + 4 * people, 0.02)))
